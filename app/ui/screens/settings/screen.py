"""The Settings screen."""

from functools import partial

import chess

from app.browser.dom import Element, el
from app.drawing.sprite import piece_image, piece_sets
from app.store.settings import BOARD_THEMES, COLOR_SCHEMES, HINT_LIMITS, NOTATIONS
from app.ui import routes
from app.ui.dialogs.shortcuts import show_shortcuts
from app.ui.kit.controls import button, choices, switch
from app.ui.screen import Screen
from app.ui.screens.settings.servers import servers_section

_BOARD_SWITCHES = {
    "animation": "Animate moves",
    "coordinates": "Show coordinates",
    "legal_moves": "Mark legal moves",
    "sound": "Sounds",
}
_PLAY_SWITCHES = {
    "premoves": "Premoves",
    "auto_queen": "Always promote to a queen",
    "auto_flip": "Flip the board after each move, for two players",
}


def _theme_sample(theme: str) -> Element:
    return el("span.theme-sample", data_board_theme=theme)


def _set_sample(name: str) -> Element:
    return el("span.set-sample", *(piece_image(chess.Piece.from_symbol(symbol), name) for symbol in "KqNb"))


class SettingsScreen(Screen[routes.Settings]):
    async def build(self) -> Element:
        settings, change = self.app.settings, self.app.change_setting
        sets = {name: name.capitalize() for name in piece_sets()}
        themes = choices(
            "Board", BOARD_THEMES, settings.board_theme, partial(change, "board_theme"), picture=_theme_sample
        )
        pieces = choices(
            "Pieces", sets, settings.piece_set, partial(change, "piece_set"), picture=_set_sample
        )
        return el(
            "div.page",
            el("h1", "Settings"),
            el(
                "section.card",
                el("h2", "Look"),
                el("div.theme-choices", themes),
                el("div.set-choices", pieces),
                choices("Colours", COLOR_SCHEMES, settings.color_scheme, partial(change, "color_scheme")),
                choices("Notation", NOTATIONS, settings.notation, partial(change, "notation")),
                switch("Scores and opening codes", settings.scores, partial(change, "scores")),
            ),
            self._switches("Board and sound", _BOARD_SWITCHES),
            self._switches("Play", _PLAY_SWITCHES),
            el(
                "section.card",
                el("h2", "Help while playing"),
                choices("Hints per game", HINT_LIMITS, settings.hints, partial(change, "hints")),
                switch(
                    "Coach: stop me after a blunder against the computer",
                    settings.coach,
                    partial(change, "coach"),
                ),
                el("p.muted", "A game with a hint, the coach or an undo is unrated."),
            ),
            servers_section(self.app),
            el(
                "div.row",
                button("Keyboard shortcuts", show_shortcuts, icon="keyboard"),
                el("a.button", "About Kibitz", href="#about"),
            ),
        )

    def _switches(self, title: str, labels: dict[str, str]) -> Element:
        settings = self.app.settings
        rows = (
            switch(label, getattr(settings, name), partial(self.app.change_setting, name))
            for name, label in labels.items()
        )
        return el("section.card", el("h2", title), *rows)
