"""The tag pairs above a game."""

import re

from app.pgn.problems import quoted
from app.pgn.syntax import QUOTE, RESULT, SPACE, TAG_START

_KNOWN_NAMES = (
    "Event Site Date Round White Black Result FEN SetUp Variant TimeControl WhiteElo BlackElo ECO Opening "
    "Termination Annotator"
)
_SPELLINGS = {name.lower(): name for name in _KNOWN_NAMES.split()}
_NAME = r"[A-Za-z0-9][A-Za-z0-9_+#=:-]{0,80}+"
_KNOWN_NAME = f"(?i:{_KNOWN_NAMES.replace(' ', '|')})"

# What begins a tag, well formed or not: prose in square brackets does not.
OPENING = rf"(?:{TAG_START}|\[{_KNOWN_NAME}{SPACE}[^\[\]\n]{{0,200}}+\](?={SPACE}*+(?:\n|\Z)))"

_STANDARD = re.compile(rf'\s*+\[({_NAME}) "([^"\\\n]*+)"\]')
_LOOSE = re.compile(
    rf"\[\s*+({_NAME})\s*+"
    # The value ends at the first quote before a bracket, so quotes inside it need no escape.
    rf"(?:{QUOTE}((?:(?>\\.|.)){{0,4000}}?){QUOTE}{SPACE}*+(?:\]|(?=\n|\Z))"
    rf"|{QUOTE}([^\"“”\[\]]{{0,400}}+){QUOTE}\s*+\]"
    rf"|['‘]([^\[\]\n]{{0,400}})['’]{SPACE}*+\]"
    rf"|(?<=\s)([^\"“”\[\]\n]{{1,400}}+)\])"
)
_NEXT_BRACKET = re.compile(r"\s*+(?:(?:;|(?<=\n)%)[^\n]*+\s*+){0,50}(?=\[(?!%))")
# Words between two tags, which hold neither a move nor a result.
_STRAY_LINE = re.compile(rf"\s*+(?![^\n]*?(?:[a-h][1-8]|{RESULT}))[^\n]++(?=\n\[(?P<next>{_NAME}) )")
_REST_OF_TAG = re.compile(r"[^\]\n]*+\]?")
_ESCAPE = re.compile(r'\\(["\\])')


def read_tags(text: str, position: int) -> tuple[dict[str, str], list[str], int]:
    """The tags that start at `position`, what was wrong with them, and where they end."""
    tags: dict[str, str] = {}
    faults: list[str] = []
    while True:
        if match := _STANDARD.match(text, position):
            name, value = match.groups()
        elif not (bracket := _NEXT_BRACKET.match(text, position)):
            stray = _STRAY_LINE.match(text, position)
            if not stray or stray["next"] in tags or stray["next"] == "Event":
                return tags, faults, position
            faults.append(f"{quoted(stray[0])} among the tags was skipped.")
            position = stray.end()
            continue
        elif match := _LOOSE.match(text, bracket.end()):
            name, value = match[1], _ESCAPE.sub(r"\1", match[match.lastindex or 0]).replace("\n", " ")
        else:
            rest = _REST_OF_TAG.match(text, bracket.end())
            assert rest
            faults.append(f'{quoted(rest[0])} was skipped: a tag looks like [Name "value"].')
            position = rest.end()
            continue
        name = _SPELLINGS.get(name.lower(), name)
        if name in tags:
            # A game may be tags alone, with no moves and no result.
            if name == next(iter(tags)) and len(tags) > 1 and _is_new_block(name, match[0]):
                return tags, faults, position
            if tags[name] != value.strip():
                faults.append(f"the {name} tag is given twice; {quoted(tags[name])} was dropped.")
        tags[name] = value.strip()
        position = match.end()


def _is_new_block(name: str, tag: str) -> bool:
    return name == "Event" or tag.count("\n") > 1
