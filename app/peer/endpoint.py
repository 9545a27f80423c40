"""The few facts in a WebRTC session description that a data channel needs.

Sending these alone halves the invite. It also means that the browser is only ever handed a description that
we wrote ourselves, from checked fields.
"""

import re
from dataclasses import dataclass
from typing import Self

from app.peer import fields

_MAX_CANDIDATES = 10
_TOKEN = "[0-9A-Za-z+/=_-]{4,256}"
# Priority, address, port and type. TURN over TCP or TLS gives UDP candidates too.
_CANDIDATE = r"([0-9]{1,10} [0-9A-Za-z.:-]{2,64} [0-9]{1,5}) typ (host|srflx|prflx|relay)"


@dataclass(frozen=True)
class Endpoint:
    user: str
    password: str
    fingerprint: str
    role: str
    candidates: tuple[str, ...]

    @property
    def is_public(self) -> bool:
        """Whether a STUN or TURN server gave it an address that other networks may reach."""
        return any(not candidate.endswith("host") for candidate in self.candidates)

    @property
    def is_relayed(self) -> bool:
        return any(candidate.endswith("relay") for candidate in self.candidates)

    @classmethod
    def from_sdp(cls, sdp: str) -> Self:
        def attribute(prefix: str) -> str:
            found = re.search(rf"^a={prefix}(\S+)", sdp, re.MULTILINE)
            return found[1] if found else ""

        found = re.finditer(rf"^a=candidate:\S+ 1 (?i:udp) ({_CANDIDATE})", sdp, re.MULTILINE)
        # A machine with many network adapters must not crowd out the addresses that a server found.
        candidates = sorted((match[1] for match in found), key=lambda candidate: candidate.endswith("host"))
        fingerprint = attribute("fingerprint:sha-256 ").replace(":", "").lower()
        credentials = (attribute("ice-ufrag:"), attribute("ice-pwd:"))
        return cls.from_json([*credentials, fingerprint, attribute("setup:"), candidates[:_MAX_CANDIDATES]])

    def to_sdp(self) -> str:
        lines = [
            "v=0",
            "o=- 1 1 IN IP4 0.0.0.0",
            "s=-",
            "t=0 0",
            "a=group:BUNDLE 0",
            "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
            "c=IN IP4 0.0.0.0",
            "a=mid:0",
            "a=sctp-port:5000",
            f"a=ice-ufrag:{self.user}",
            f"a=ice-pwd:{self.password}",
            f"a=fingerprint:sha-256 {bytes.fromhex(self.fingerprint).hex(':').upper()}",
            f"a=setup:{self.role}",
        ]
        for index, candidate in enumerate(self.candidates):
            related = "" if candidate.endswith("host") else " raddr 0.0.0.0 rport 0"
            lines.append(f"a=candidate:{index} 1 udp {candidate}{related}")
        return "\r\n".join([*lines, ""])

    def to_json(self) -> list[object]:
        return [self.user, self.password, self.fingerprint, self.role, self.candidates]

    @classmethod
    def from_json(cls, value: object) -> Self:
        user, password, fingerprint, role, candidates = fields.row(value, 5)
        return cls(
            fields.text(user, _TOKEN),
            fields.text(password, _TOKEN),
            fields.text(fingerprint, "[0-9a-f]{64}"),
            fields.text(role, "actpass|active|passive"),
            tuple(fields.text(each, _CANDIDATE) for each in fields.items(candidates, _MAX_CANDIDATES)),
        )
