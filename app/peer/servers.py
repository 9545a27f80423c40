"""The STUN and TURN servers that a person may enter, and why a connection did not come."""

import re
from dataclasses import dataclass, replace

from app.peer.endpoint import Endpoint
from app.store.document import fitting
from app.store.profiles import Store

_DOCUMENT = "device"  # backups leave this one out, and so the TURN password too
_HOST_AND_PORT = r"([0-9a-z](?:[0-9a-z.-]*[0-9a-z])?|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"


@dataclass
class Servers:
    """As typed. With none, which is the default, no third party is ever contacted."""

    stun: str = ""
    turn: str = ""
    user: str = ""
    password: str = ""
    keeps_password: bool = False  # from a file; a site always does

    def ice_servers(self) -> list[dict[str, str]]:
        """As RTCPeerConnection takes them. Raises ValueError with a sentence for the user."""
        servers = [{"urls": _address("stun", self.stun, "")}] if self.stun.strip() else []
        if self.turn.strip():
            address = _address("turn", self.turn, r"(\?transport=(udp|tcp))?")
            if not (self.user.strip() and self.password):
                raise ValueError("A TURN server needs a user name and a password. Enter them in Settings.")
            servers.append({"urls": address, "username": self.user.strip(), "credential": self.password})
        return servers

    def verdict(self, found: Endpoint) -> tuple[bool, str]:
        """Whether the servers gave this endpoint what they should, and that in words."""
        if self.turn.strip():
            if found.is_relayed:
                return True, "The TURN server works."
            return False, "The TURN server offered no relay. Check its address, user name and password."
        if found.is_public:
            return True, "The STUN server works."
        return False, "The STUN server did not answer. Check its address."


def _address(scheme: str, typed: str, options: str) -> str:
    address = typed.strip().lower()
    if not re.match(f"{scheme}s?:", address):
        address = f"{scheme}:{address}"
    found = re.fullmatch(f"{scheme}s?:{_HOST_AND_PORT}{options}", address)
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise ValueError(f"The {scheme.upper()} server's address should look like {scheme}:example.org:3478.")
    return address


def why_no_connection(own: Endpoint, other: Endpoint) -> str:
    """The likeliest cause, going by the addresses that each side found."""
    if not other.candidates:
        return "Your friend's browser found no network to use. It may be offline, or set to block WebRTC."
    if own.is_relayed or other.is_relayed:
        return "Even the TURN server did not help. The invite may be too old, or the other page closed."
    if own.is_public and other.is_public:
        return "One of your networks blocks direct connections. A TURN server in Settings gets around that."
    return (
        "You are probably on different networks, or on one that keeps devices apart, as guest Wi-Fi does. "
        "Join the same network, or both enter a STUN or TURN server in Settings."
    )


class KeptServers:
    """Other files opened from the same disk may read what a page stores. So a page that `is_file` holds the
    password in memory alone, unless the person says otherwise."""

    def __init__(self, store: Store, *, is_file: bool) -> None:
        self._document = store.document(_DOCUMENT)
        self._password = ""
        self.is_file = is_file
        if (stored := self.read()).password:
            self.keep(stored)  # the second release stored it unasked

    def read(self) -> Servers:
        entry = self._document.get("servers")
        servers = Servers(**fitting(entry if isinstance(entry, dict) else {}, Servers()))
        return replace(servers, password=servers.password or self._password)

    def keep(self, servers: Servers) -> None:
        self._password, is_stored = servers.password, servers.keeps_password or not self.is_file
        stored = vars(servers if is_stored else replace(servers, password=""))
        if stored != self._document.get("servers"):
            self._document.set("servers", stored)
