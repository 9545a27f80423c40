"""Checks for JSON that came from another device. Each returns the value with its type, or refuses it."""

import enum
import json
import re
import unicodedata
from typing import Any, TypeVar

from app.core.shallow_json import load_json

MAX_NAME = 40
MAX_RATING = 9999

_Choice = TypeVar("_Choice", bound=enum.Enum)


class RefusedError(ValueError):
    """Something from the other side was not accepted, and changed nothing. The message says why."""


class MalformedError(RefusedError):
    def __init__(self) -> None:
        super().__init__("It is malformed.")


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def load(source: str | bytes) -> object:
    try:
        return load_json(source)
    except ValueError:
        raise MalformedError from None


def row(value: object, length: int) -> list[Any]:
    if not isinstance(value, list) or len(value) != length:
        raise MalformedError
    return value


def items(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise MalformedError
    return value


def number(value: object, most: int) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise MalformedError
    return value


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise MalformedError
    return value


def text(value: object, pattern: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise MalformedError
    return value


def choice(value: object, options: type[_Choice]) -> _Choice:
    try:
        return options(value)
    except ValueError:
        raise MalformedError from None


def identifier(value: object) -> str:
    return text(value, "[0-9a-f]{12}")


def name(value: object) -> str:
    """A short name on one line, without the invisible characters that could disguise text around it."""
    if not isinstance(value, str):
        raise MalformedError
    joiners = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two
    visible = "".join(
        letter
        for letter in " ".join(value.split())
        if letter in joiners or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(visible[:MAX_NAME].split()) or "Friend"
