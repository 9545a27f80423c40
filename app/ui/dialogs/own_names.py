"""The dialogs that ask which player is this person."""

from collections.abc import Sequence
from functools import partial

import chess

from app.browser.dom import el
from app.core.positions import side_name
from app.library.identity import AnyGame, Identity
from app.ui.kit.controls import switch
from app.ui.kit.dialogs import Dialog, choose
from app.ui.kit.words import counted

_TITLE = "Which player are you?"
_WHY = "Only your own moves become drills, and only your own games count in your progress."
_NEITHER = "neither"


async def ask_for_side(identity: Identity, game: AnyGame) -> None:
    def label(color: chess.Color) -> str:
        name = game.player(color).name
        return name if name == side_name(color) else f"{name} ({side_name(color)})"

    options: dict[str, str] = {chess.COLOR_NAMES[color]: label(color) for color in chess.COLORS}
    if answer := await choose(_TITLE, _WHY, {**options, _NEITHER: "Neither: these are other people"}):
        identity.answer_side(game, None if answer == _NEITHER else answer == chess.COLOR_NAMES[chess.WHITE])


async def ask_for_names(identity: Identity, games: Sequence[AnyGame]) -> bool:
    """False if the person cancels."""
    names = identity.candidates(games)
    answers = {name: identity.is_own_name(name) for name, _ in names}
    if identity.should_ask(games) and [count for _, count in names[1:2]] < [count for _, count in names[:1]]:
        answers[names[0][0]] = True  # in a person's own collection, their name leads
    switches = (
        switch(f"{name} ({counted(count, 'game')})", answers[name], partial(answers.__setitem__, name))
        for name, count in names
    )
    dialog = Dialog(_TITLE, el("p", _WHY), el("div.own-names", *switches))
    dialog.add_button("Cancel")
    dialog.add_button("None is me", _NEITHER)
    dialog.add_button("Continue", "yes", style="primary")
    if not (answer := await dialog.answer()):
        return False
    identity.answer_names(dict.fromkeys(answers, False) if answer == _NEITHER else answers)
    return True


async def ask_once(identity: Identity, games: Sequence[AnyGame]) -> bool:
    """Only if there are names that the person has not been asked about. False if they cancel."""
    return not (identity.should_ask(games) and identity.candidates(games)) or await ask_for_names(
        identity, games
    )
