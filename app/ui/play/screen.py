"""Puts the Play screen together."""

import asyncio

import chess

from app.browser.dom import Element, el
from app.game.game import Game
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.kit.notices import toast
from app.ui.openings.label import opening_of
from app.ui.play.actions import Actions
from app.ui.play.coach import Coach
from app.ui.play.current_game import current_game, new_game
from app.ui.play.evaluation import Evaluation
from app.ui.play.hints import Hints
from app.ui.play.insights import GameInsights
from app.ui.play.keeping import keeping_buttons
from app.ui.play.new_game import ask_for_setup
from app.ui.play.session import Session
from app.ui.screen import Screen
from app.ui.shell import replace_address
from app.ui.train.rating import rating_note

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
        self.tools = el("div.toolbar", Evaluation(self, view).toggle)  # ways to look at the game
        self.tools.append(*keeping_buttons(self.app, session, view))
        self.notes = el("div.notes")  # what other features have to say
        self.afterwards = el("div.afterwards")  # what to do with a finished game
        insights = GameInsights(session, view, self.notes)
        self.tools.append(insights.button)
        self.tools.append(button("Play a friend", lambda: self.app.go("friend"), icon="link", style="tool"))
        self.keys["i"] = insights.toggle
        hints, coach = Hints(self, session, view), Coach(self, session, view)
        self._actions.toolbar.prepend(hints.button, coach.toggle)
        self.notes.append(coach.note, hints.note)
        self.afterwards.append(rating_note(self.app, session))
        self.afterwards.append(button("Review game", self._review, icon="chart", style="primary"))
        self.afterwards.append(button("Analyse", lambda: self.app.go(f"analyse/{game.id}"), icon="analyse"))
        self.keys.update(n=self._ask_for_game, u=session.undo)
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
        return view.lay_out(
            el(
                "header.panel-head",
                el("div", view.status, el("p.muted", " · ".join(about))),
                button("New game", self._ask_for_game, icon="plus"),
            ),
            self._actions.questions,
            self.afterwards,
            self.notes,
            opening_of(self, view),
            view.moves.element,
            view.stepper.element,
            el("div.toolbars", self._actions.toolbar, self.tools),
        )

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
        self.afterwards.hidden = game.result is None
        premove = self.view.board.take_premove() if game.board.turn in game.local_colors else None
        if premove and has_advanced:  # an undo also gives the turn back
            self.session.play(premove)

    def _review(self) -> None:
        self.app.go(f"review/{self.session.game.id}")

    def _ask_for_game(self, start: chess.Board | None = None) -> None:
        self.run(self._replace_game(start))

    async def _replace_game(self, start: chess.Board | None) -> None:
        old = self.session.game
        setup = await ask_for_setup(self.app, start=start, replaces_a_game=old.in_progress)
        if setup is None:
            return
        if not (old.plies or old.title or old.source):
            self.app.profile.library.delete(old.id)
        game = new_game(self.app, setup, start)
        game.resume(self.app.now())
        self.app.go("play", game)
