import dataclasses
import random
import zlib

import pytest

from app.game.clock import TimeControl
from app.peer import codes
from app.peer.endpoint import Endpoint
from app.peer.fields import RefusedError
from app.peer.invites import Invite, Purpose, Reply
from app.peer.match_conditions import Person, Seat, Terms

FINGERPRINT = random.Random(0).randbytes(32).hex(":").upper()
SDP = f"""v=0\r
m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r
a=candidate:1 1 udp 2113937151 0a1b2c3d-1111-2222-3333-444455556666.local 50000 typ host generation 0\r
a=candidate:2 1 TCP 2105524479 127.0.0.1 9 typ host tcptype active\r
a=candidate:3 1 UDP 1677729535 127.0.0.1 50001 typ srflx raddr 0.0.0.0 rport 0\r
a=ice-ufrag:Ab+/\r
a=ice-pwd:0123456789abcdefghijklmn\r
a=fingerprint:sha-256 {FINGERPRINT}\r
a=setup:actpass\r
"""
ENDPOINT = Endpoint.from_sdp(SDP)
TERMS = Terms(
    "0123456789ab", Person("Zoë <b>", 1500), Person(""), Seat.GUEST, TimeControl(300.0, 3), rated=True
)
INVITE = Invite(Purpose.PLAY, Seat.HOST, TERMS, ENDPOINT)


def test_an_endpoint_keeps_what_a_data_channel_needs():
    assert [candidate.split()[-1] for candidate in ENDPOINT.candidates] == ["srflx", "host"]
    assert (ENDPOINT.is_public, ENDPOINT.is_relayed) == (True, False)
    assert Endpoint.from_sdp(ENDPOINT.to_sdp()) == ENDPOINT


@pytest.mark.parametrize(
    "wrapping", ["{}", " {}\n", "Shall we play? {} See you", "“{}”.", "file:///Kibitz2x/#friend={}"]
)
def test_a_code_is_found_in_what_people_paste(wrapping):
    code = INVITE.code
    assert code.isalnum() and len(code) < 450
    for spelling in (code, f"{code[:70]}\r\n{code[70:140]}\r\n{code[140:]}"):
        kind, payload = codes.decode(wrapping.format(spelling))
        assert (kind, Invite.from_payload(payload)) == (codes.Kind.INVITE, INVITE)


def test_every_cut_and_every_changed_letter_is_noticed():
    code = INVITE.code
    for at in range(len(code)):
        for damaged in (code[:at], code[:at] + ("a" if code[at] != "a" else "b") + code[at + 1 :]):
            with pytest.raises(RefusedError, match=r"cut off or altered|not a whole"):
                codes.decode(damaged)


def test_another_version_is_named():
    with pytest.raises(RefusedError, match="another version"):
        codes.decode(INVITE.code.replace("Kibitz1", "Kibitz2"))


@pytest.mark.parametrize(("host", "guest"), [(True, True), (True, False), (False, True)])
def test_a_game_is_rated_only_if_both_agree(host, guest):
    invite = dataclasses.replace(INVITE, terms=dataclasses.replace(TERMS, rated=host))
    sent = invite.reply(Person("Guest", 900), ENDPOINT, rated=guest)
    terms = invite.settle(Reply.from_payload(codes.decode(sent.code)[1]))
    assert terms == invite.settle(sent)
    assert (terms.guest, terms.rated) == (Person("Guest", 900), host and guest)


def test_the_reply_to_another_invite_is_refused():
    with pytest.raises(RefusedError, match="another invite"):
        INVITE.settle(Reply("else", Person("Guest"), False, ENDPOINT))


def test_an_invite_cannot_add_lines_to_the_session_description():
    endpoint = dataclasses.replace(ENDPOINT, user="abcd\r\nm=video 9")
    with pytest.raises(RefusedError):
        Invite.from_payload(codes.decode(dataclasses.replace(INVITE, endpoint=endpoint).code)[1])


@pytest.mark.parametrize("payload", [b"", b"\xff" * 9, zlib.compress(b" " * 10**6, wbits=-15)], ids=len)
def test_a_payload_that_is_no_invite_is_refused(payload):
    with pytest.raises(RefusedError):
        Invite.from_payload(payload)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  A \n B\x00", "A B"), ("\u202eab\ud800", "ab"), ("x" * 39 + " yz", "x" * 39), (" ", "Friend")],
    ids=["spaces", "invisible", "long", "empty"],
)
def test_a_name_is_one_short_visible_line(typed, name):
    assert Person(typed).name == Person(name).name == name
