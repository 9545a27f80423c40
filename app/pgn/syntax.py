"""The patterns that the index and the tokenizer share, so that both see the same comments and results.

Files may be hostile, so every pattern runs in linear time. Groups repeat inside `(?>…)`, because
`(?:…)*+` misbehaves before Python 3.11.5.
"""

import re
from itertools import pairwise

DASH = "[-‐‑‒–—―−]"
SPACE = r"[^\S\n]"
QUOTE = '["“”„‟«»″]'

TAG_START = rf"\[{SPACE}*+[A-Za-z][\w+\#=:-]{{0,80}}+{SPACE}*+{QUOTE}"

# A comment that lacks its closing brace ends where the tags of the next game begin.
_LINE_GOES_ON = rf"\n(?!{SPACE}*+{TAG_START})"
PLAIN_COMMENT = r"\{[^{}]*+\}"
NESTED_COMMENT = rf"\{{(?>(?:[^{{}}\n]++|{_LINE_GOES_ON}|{PLAIN_COMMENT})*)\}}"
BROKEN_COMMENT = rf"\{{(?>(?:[^}}\n]++|{_LINE_GOES_ON})*)\}}?"
COMMENT = rf"(?:{PLAIN_COMMENT}|{NESTED_COMMENT}|{BROKEN_COMMENT})"

LONGEST_LINE = 78  # of the export format, which allows 79: see `_unwrapped` in tokens.py for the last
# Where a comment may be broken between lines: not in a command, nor before a %, whose line would be skipped.
COMMENT_BREAK = r"(?<=\S)(?<!%clk)(?<!%emt)(?<!%eval)(?<!%cal)(?<!%csl) (?=[^\s%])"

_TO = rf"{SPACE}?(?:{DASH}|:){SPACE}?"
_HALF = r"(?:1[/⁄]2|½|0[.,]5)"
RESULT = rf"(?:\*|(?<![\w$/:-])(?:1{_TO}0|0{_TO}1|{_HALF}{_TO}{_HALF}|1/2|½)(?![\w/:-]|\.\d))"

FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
# A lone N is a knight only right after a move number: elsewhere it marks a novelty.
# Russian scores name the files in Latin letters, but a, c and e are often typed in Cyrillic.
_FILE = "[a-hA-Hасе]"
_LETTER = (
    rf"(?:[КKк][рpР]|(?:[KQRB]|(?<=\.)N|(?<=\. )N) |[A-Za-zŞşКФЛСТкфлт]|[{FIGURINES}][\ufe0e\ufe0f]?{SPACE}?)"
)
_LINK = rf"(?:[xX×х:]|{DASH}|(?<=[1-8]){SPACE}(?:[x×]|{DASH}){SPACE})"
_PROMOTED = rf"(?:[A-Za-zФЛСКТ{FIGURINES}][\ufe0e\ufe0f]?)"
_CASTLE = "[O0oО]"
_CASTLE_LINK = rf"(?:{DASH}|{SPACE}{DASH}{SPACE})"
MOVE_PARTS = (
    rf"(?P<lead>{_LETTER})??(?P<origin>{_FILE}?[1-8]?)(?P<link>{_LINK})?(?P<target>{_FILE}[1-8])"
    rf"(?:(?<=[18])(?P<promotion>[=/]?{_PROMOTED}|\({_PROMOTED}\)))?"
)
# A pawn's capture by its two files alone, as on a score sheet: cd, or cxd.
_NEIGHBOURS = "|".join(f"{one}[x:]?{other}|{other}[x:]?{one}" for one, other in pairwise("abcdefgh"))
SHORT_CAPTURE = rf"(?:{_NEIGHBOURS})(?:=?[QRBNDT])?"
CASTLING = rf"{_CASTLE}(?:{_CASTLE_LINK}{_CASTLE}){{1,2}}|[Oo]{{2,3}}"
NULL_MOVE = rf"{DASH}{{2}}|Z0|0000|@@@@"
_UNNAMED_PARTS = re.sub(r"\?P<\w+>", "?:", MOVE_PARTS)
# The letters that may follow a move are those of "e.p." and "ch"; a digit starts the next move's number.
MOVE = (
    rf"(?!\d{_FILE})(?:{_UNNAMED_PARTS}|{SHORT_CAPTURE}|{CASTLING}|{NULL_MOVE})"
    rf"(?=e\.?p|ch\b|\d+\.|(?![\w@]|{DASH}\w))"
)
NUMBER = rf"\d{{1,4}}+(?:{SPACE}?[.…](?:{SPACE}?[.…]){{0,9}}+|\)|(?=\s)|(?={_FILE}[1-8x]|[KQRBN]))"
