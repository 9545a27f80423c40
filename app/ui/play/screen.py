"""Puts the Play screen together."""

import asyncio
from functools import partial

import chess

from app.browser.address import replace_address
from app.browser.dom import Element, el
from app.game.game import Game
from app.train.rating import rate_game
from app.ui.ending import Ending
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.kit.notices import toast
from app.ui.openings.label import opening_of
from app.ui.play.actions import Actions
from app.ui.play.coach import Coach
from app.ui.play.current_game import current_game, is_first_visit, new_game, rematch
from app.ui.play.evaluation import Evaluation
from app.ui.play.hints import Hints
from app.ui.play.insights import GameInsights
from app.ui.play.keeping import keeping_buttons
from app.ui.play.new_game import ask_for_setup
from app.ui.play.session import Session
from app.ui.play.welcome import welcome
from app.ui.screen import Screen

# The engine starts this long after the board, so that the two do not compete.
_WARM_UP_DELAY = 0.3


class PlayScreen(Screen):
    """`#play` is the current game, and `#play/ID` makes a library game the current one.

    Carry a `Game` to start it, or a `chess.Board` to offer a game from there.
    """

    def build(self) -> Element:
        game = self.carried if isinstance(self.carried, Game) else self._chosen_game()
        self.session = session = Session(self, game)
        self.view = view = GameView(self, game, session.play)
        self._actions = Actions(session)
        ending = self._ending()
        self._welcome = welcome() if self.carried is None and is_first_visit(self.app) else None
        notes = el("div.notes")
        hints, coach = Hints(self, session, view), Coach(self, session, view)
        insights = GameInsights(session, view, notes)
        notes.append(coach.note, hints.note)
        self._actions.toolbar.prepend(hints.button, coach.toggle)
        tools = el(
            "div.toolbar",
            Evaluation(self, view).toggle,
            insights.button,
            *keeping_buttons(self.app, session, view),
            button("Play a friend", partial(self.app.go, "friend"), icon="link", style="tool"),
        )
        self.keys.update(n=self._ask_for_game, u=session.undo, i=insights.toggle)
        session.ended.connect(lambda: rate_game(game, self.app.store))
        session.changed.connect(self._draw)
        view.ticked.connect(session.check_flag)

        if self.carried is game or self.argument:
            session.save()
            replace_address("play")
        if isinstance(self.carried, chess.Board):
            self._ask_for_game(self.carried)
        self._draw()
        self.run(self._warm_up())
        about = [str(game.time_control), *(["Chess960"] if game.board.chess960 else [])]
        content = view.lay_out(
            el(
                "header.panel-head",
                el("div", view.status, el("p.muted", " · ".join(about))),
                button("New game", self._ask_for_game, icon="plus"),
            ),
            self._actions.questions,
            ending,
            notes,
            opening_of(self, view),
            self._welcome,
            view.moves.element,
            view.stepper.element,
            self._actions.toolbar,
            tools,
        )
        content.classList.add("play")
        return content

    def _ending(self) -> Element:
        def open_in(screen: str) -> None:
            self.app.go(f"{screen}/{self.session.game.id}")

        return Ending(
            self.app,
            self.view,
            button("Review game", partial(open_in, "review"), icon="chart", style="primary"),
            button("Rematch", lambda: self._begin(rematch(self.app, self.session.game)), icon="flip"),
            button("Analyse", partial(open_in, "analyse"), icon="analyse"),
        ).element

    def _chosen_game(self) -> Game:
        game = self.app.profile.library.load(self.argument) if self.argument else None
        if self.argument and game is None:
            toast("That game is not in this profile's library.")
        return game or current_game(self.app)

    async def _warm_up(self) -> None:
        self.session.let_computer_move()
        await asyncio.sleep(_WARM_UP_DELAY)
        if self.session.computer is not None and not self.session.game.result:
            self.app.engines.opponent.start()

    def _draw(self) -> None:
        game = self.session.game
        if self.session.computer is None and self.app.settings.auto_flip and not game.result:
            self.view.orient(game.board.turn)
        has_advanced = len(game.plies) > self.view.ply
        self.view.refresh()
        self._actions.draw()
        if self._welcome and (game.plies or game.result):
            self._welcome.remove()
        premove = self.view.board.take_premove() if game.board.turn in game.local_colors else None
        if premove and has_advanced:  # an undo also gives the turn back
            self.session.play(premove)

    def _ask_for_game(self, start: chess.Board | None = None) -> None:
        self.run(self._replace_game(start))

    async def _replace_game(self, start: chess.Board | None) -> None:
        old = self.session.game
        setup = await ask_for_setup(self.app, start=start, replaces_a_game=old.in_progress)
        if setup is None:
            return
        if not (old.plies or old.title or old.source):
            self.app.profile.library.delete(old.id)
        self._begin(new_game(self.app, setup, start))

    def _begin(self, game: Game) -> None:
        game.resume(self.app.now())
        self.app.go("play", game)
