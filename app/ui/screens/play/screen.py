"""Puts the Play screen together."""

from functools import partial

import chess

from app.browser.address import replace_address
from app.browser.dom import Element, el, find
from app.controllers.board.game import Action
from app.controllers.play.play import PlayController
from app.controllers.play.starting import game_to_play, is_first_visit, new_game, rematch, replace_game
from app.drawing.boot_picture import keep_boot_picture
from app.game.game import Game
from app.library.ratings import load_ratings
from app.ui import routes
from app.ui.kit.controls import button
from app.ui.kit.ending import Ending
from app.ui.kit.game_controls import GameControls
from app.ui.kit.menu import Item, Items, menu_button
from app.ui.kit.opening_label import opening_of
from app.ui.screen import Screen
from app.ui.screens.play.help import HelpView
from app.ui.screens.play.welcome import welcome_question

_RARE_ACTIONS = Action.OFFER_DRAW, Action.PAUSE


class PlayScreen(Screen[routes.Play]):
    async def build(self) -> Element:
        app, route = self.app, self.route
        game = route.game or await game_to_play(app, route.id)
        welcome = welcome_question(app) if route == routes.Play() and is_first_visit(app) else None
        self._play = play = PlayController(app, self.scope, game)
        self._controls = controls = GameControls(self, play, rare=_RARE_ACTIONS)
        self._panel = panel = controls.panel
        help = HelpView(self, play, panel)
        controls.toolbar.prepend(help.buttons)
        controls.toolbar.append(menu_button(self._menu))
        self.keys.update(n=self._ask_for_game, u=partial(controls.ask, Action.UNDO))
        self.scope.watch(play.reopened, lambda copy: app.go(routes.Play(game=copy)))
        self._ending = self._make_ending(game)
        self.scope.watch(play.ended, self._suggest_backup)
        self.scope.watch(play.ended, self._lead_back_to_workout)
        self.scope.watch(app.page_hidden, self._keep_picture)
        self.scope.watch(app.page_closing, self._keep_picture)
        self.scope.on_close(self._keep_picture)
        if welcome:
            panel.mark_stage("welcome", True)
            self.scope.watch(play.board.changed, partial(self._end_welcome, welcome))
        if game.id in app.library:
            replace_address(routes.Play().address)
        elif route.id:  # a copy, which a reload makes again until it is saved
            self.scope.watch(play.saved, partial(replace_address, routes.Play().address))
        if route.start is not None:
            self.on_entering(partial(self._ask_for_game, route.start))
        about = [str(game.time_control), *(["Chess960"] if game.board.chess960 else [])]
        return panel.with_players(
            el(
                "header.panel-head",
                el("div", panel.status, el("p.muted", " · ".join(about))),
                button("New game", self._ask_for_game, icon="plus"),
            ),
            controls.questions,
            self._ending,
            help.notes,
            opening_of(self, play.board),
            welcome,
            panel.moves.element,
            panel.stepper,
            controls.toolbar,
        )

    def _menu(self) -> Items:
        go = self.app.go
        return (
            Item("New game", self._ask_for_game, "plus"),
            *map(self._controls.menu_item, _RARE_ACTIONS),
            Item("Save as", self._save_as, "edit"),
            Item("Export", self._export, "download"),
            Item("Play a friend", partial(go, routes.Friend()), "link"),
            Item("Play on Lichess", partial(go, routes.Lichess()), "globe"),
        )

    def _end_welcome(self, welcome: Element) -> None:
        if self._play.game.plies or self._play.game.result:
            welcome.remove()
            self._panel.mark_stage("welcome", False)

    def _keep_picture(self) -> None:
        if self._play.game.id in self.app.library:
            keep_boot_picture(self.app.platform.private, self._play.game.board, self._play.board.bottom)

    def _make_ending(self, game: Game) -> Element:
        def open_in(route: type[routes.Review | routes.Analyse]) -> None:
            self.app.go(route(game.id if game.id in self.app.library else self.route.id))

        return Ending(
            self,
            self._panel,
            button("Review game", partial(open_in, routes.Review), icon="chart", style="primary"),
            button("Rematch", self._rematch, icon="flip"),
            button("Analyse", partial(open_in, routes.Analyse), icon="analyse"),
        ).element

    async def _ask_for_game(self, start: chess.Board | None = None) -> None:
        from app.ui.screens.play.new_game import ask_for_choices  # it stays out of start-up

        await ask_for_choices(
            self.app,
            lambda choices: self._begin(new_game(self.app, choices, start)),
            start=start,
            replaces_a_game=self._play.game.in_progress,
        )

    async def _rematch(self) -> None:
        await load_ratings(self.app.store)
        self._begin(rematch(self.app, self._play.game))

    def _begin(self, game: Game) -> None:
        replace_game(self.app, self._play.game, game)
        self.app.go(routes.Play(game=game))

    # What follows is imported on first use, to keep start-up short.

    async def _save_as(self) -> None:
        from app.ui.dialogs.naming import name_game

        if await name_game(self._play.game):
            self._play.save()
            self._play.board.refresh()
            self.app.say("The game is in Games, and each new move is saved with it.")

    def _export(self) -> None:
        from app.ui.dialogs.exporting import open_export

        open_export(self.app, self._play.game, self._play.board.position)

    def _lead_back_to_workout(self) -> None:
        from app.habits.workout import Kind
        from app.ui.kit.way_back import way_back_to_workout

        if link := way_back_to_workout(self.app, Kind.FINISH, self._play.game.id):
            review = find(self._ending, ".primary")
            review.classList.remove("primary")
            review.before(link)

    def _suggest_backup(self) -> None:
        from app.ui.dialogs.backups import remind_in_passing

        self.scope.run(remind_in_passing(self.app))
