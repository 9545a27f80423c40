"""What the reader reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """Something that was not read, or was read by a guess. `str()` gives the whole message."""

    cause: str
    line: int | None = None
    game: int | None = None
    """The game's place in the file, from 1."""
    players: str = ""
    move: str = ""
    """Such as `12... Ke3`."""
    file: str = ""
    """Its name, where several files are read together."""

    def __str__(self) -> str:
        game = f"Game {self.game}" if self.game else ""
        places = [
            f"{game} ({self.players})" if game and self.players else game,
            f"line {self.line}" if self.line else "",
            f"move {self.move}" if self.move else "",
        ]
        place = ", ".join(filter(None, places))
        message = f"{place}: {self.cause}" if place else self.cause
        message = message[:1].upper() + message[1:]
        return f"{quoted(self.file)}: {message}" if self.file else message


def shortened(text: str, length: int = 40) -> str:
    """The start of `text`, on one printable line."""
    words = " ".join(text[: length * 10].split())
    printable = "".join(character if character.isprintable() else "�" for character in words)
    return printable if len(printable) <= length else printable[: length - 1] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"
