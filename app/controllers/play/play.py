"""A game at this board, against the computer or between two people."""

import asyncio
from collections.abc import Sequence

import chess

from app.controllers.board.game import Action, GameController, StandingOffer
from app.controllers.play.computer import Computer
from app.controllers.play.help import Coach, Evaluation, Hints
from app.controllers.play.starting import clock_lock, make_current
from app.controllers.services import Services
from app.core import tasks
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Game
from app.library.ratings import are_ratings_loaded, load_ratings, rate_game
from app.uci.interface import EngineError

_TICK_SECONDS = 0.1
_LOOK_AHEAD_FROM = 12  # plies; a shorter game is reviewed in a moment, and many are given up sooner
_WARM_UP_DELAY = 0.3  # the engine starts this long after the board, so that the two do not compete


class PlayController(GameController):
    """Every change is saved at once, and then the computer gets its turn."""

    def __init__(self, services: Services, scope: Scope, game: Game) -> None:
        super().__init__(services, game)
        self._library = services.library
        self._computer = Computer(services)
        self._thinking = Slot(scope)
        self.saved: Signal[[]] = Signal()
        self.reopened: Signal[[Game]] = Signal()  # with the game that goes on in place of this finished one
        self.shows_insights = False
        self.hints = Hints(services, scope, game, self.board, self._grant_help, self.save)
        self.coach = Coach(services, scope, game, self._grant_help, self._commit, self.board.refresh)
        self.evaluation = Evaluation(services, scope, self.board, self._grant_standing_help)
        if game.time_control:
            scope.on_close(services.platform.tabs.hold(clock_lock(game)))
        else:
            game.resume(services.now())
        scope.on_close(self._put_away)
        scope.watch(services.page_closing, self._put_away)
        scope.watch(services.page_hidden, self._save_running_clock)
        scope.watch(services.page_returned, self._returned)
        scope.watch(self._library.changed_elsewhere, self._changed_elsewhere)
        scope.run(self._keep_time())
        if not are_ratings_loaded(services.store):
            scope.run(self._load_ratings())
        self._show()

    @property
    def computer_side(self) -> chess.Color | None:
        return next((color for color in chess.COLORS if self.game.player(color).level), None)

    @property
    def actions(self) -> Sequence[Action]:
        clock = (Action.PAUSE, Action.RESUME) if self.game.time_control else ()
        return Action.UNDO, Action.OFFER_DRAW, Action.RESIGN, Action.CLAIM_DRAW, *clock

    @property
    def is_paused(self) -> bool:
        """By the person. The coach stops the clocks too, and starts them again by itself."""
        return self.game.is_paused and not self.coach.is_holding

    @property
    def has_standing_help(self) -> bool:
        """Any that goes on from move to move, as a hint does not."""
        is_coached = self.coach.is_on and self.computer_side is not None
        return is_coached or self.evaluation.is_on or self.shows_insights

    def can(self, action: Action) -> bool:
        game = self.game
        match action:
            case Action.UNDO:
                return game.undo_length > 0
            case Action.OFFER_DRAW:
                return not game.result and game.draw_offer is None
            case Action.RESIGN:
                return not game.result
            case Action.PAUSE:
                return bool(game.time_control) and game.in_progress and not game.is_paused
            case Action.RESUME:
                return self.is_paused
            case Action.CLAIM_DRAW:
                return game.claimable_draw() is not None
        return False

    def act(self, action: Action, side: chess.Color) -> None:
        game, now = self.game, self.services.now()
        if not self.can(action):
            return
        match action:
            case Action.UNDO if game.result:
                self._reopen()
                return
            case Action.UNDO:
                if self.coach.is_holding:
                    game.resume(now)
                game.undo(now)
            case Action.OFFER_DRAW:
                game.offer_draw(side)
            case Action.RESIGN:
                game.resign(side, now)
            case Action.PAUSE:
                game.pause(now)
            case Action.RESUME:
                game.resume(now)
            case Action.CLAIM_DRAW:
                game.claim_draw(now)
        self._commit()

    def play(self, move: chess.Move) -> None:
        game = self.game
        game.play(move, self.services.now())
        if game.board.turn == self.computer_side and not game.result:
            self.coach.watch_move()
        self._commit()

    @property
    def offers(self) -> Sequence[StandingOffer]:
        side = self.game.draw_offer
        is_for_a_person = side is not None and self.computer_side is None
        return [StandingOffer(Action.OFFER_DRAW, bool(side), answerable=True)] if is_for_a_person else []

    def answer(self, offer: Action, *, accept: bool) -> None:
        if self.game.draw_offer is not None:
            self.game.answer_draw(accept=accept, now=self.services.now())
            self._commit()

    def toggle_insights(self) -> None:
        self.shows_insights = not self.shows_insights
        if self.shows_insights and not (self.game.assisted or self.game.result):
            self._grant_standing_help()
            self.services.say("Insights counts as a hint, so a game played with it is unrated.")
        self.board.refresh()

    def save(self) -> None:
        make_current(self._library, self.game)
        self.saved.emit()

    def carry_on(self) -> None:
        """Let the coach or the computer get to work, if it is their turn."""
        game, side = self.game, self.computer_side
        self.coach.carry_on()
        if self._thinking.is_busy or side is None or game.result:
            return
        its_turn = game.board.turn == side and not (game.is_paused or self.coach.is_holding)
        if its_turn or game.draw_offer is not None:
            self._thinking.start(self._think(side))

    def _reopen(self) -> None:
        """A result stands, with what it did to the rating, so play goes on in a copy."""
        now = self.services.now()
        copy = self.game.copy_to_play_on(self.services.store.new_id(), now)
        copy.undo(now)
        make_current(self._library, copy)
        self.reopened.emit(copy)

    def _grant_help(self) -> bool:
        if is_news := self._library.grant_help(self.game):
            self.save()  # a first visit's game was not the current one yet
        return is_news

    def _grant_standing_help(self) -> bool:
        """The bar and Insights can be turned off at no cost until the person has moved."""
        is_set_position = self.game.board.root().chess960_pos() is None
        return (self.game.undo_length > 0 or is_set_position) and self._grant_help()

    def _commit(self) -> None:
        """The game has changed: whatever the computer was thinking about is out of date."""
        self._thinking.clear()
        self.coach.follow()
        if self.evaluation.is_on or self.shows_insights:
            self._grant_standing_help()
        if self.game.result and not self._was_over:
            self._rate()
        self.save()
        self._show()
        self.carry_on()
        self._look_ahead()

    def _rate(self) -> None:
        if are_ratings_loaded(self.services.store):
            rate_game(self.game, self.services.store)
        else:
            tasks.spawn(self._load_ratings()).add_done_callback(lambda _: self._rate())

    async def _load_ratings(self) -> None:
        """Years of results are in the database, and the board does not wait for them."""
        await asyncio.sleep(_WARM_UP_DELAY)
        await load_ratings(self.services.store)
        self.board.refresh()

    def _look_ahead(self) -> None:
        """While the person thinks, so that the review is ready when the game ends."""
        game, side = self.game, self.computer_side
        is_idle = game.result is not None or game.board.turn != side
        has_spare = len(self.services.platform.analysts.background) > 1
        if side is not None and is_idle and has_spare and len(game.plies) >= _LOOK_AHEAD_FROM:
            self.services.opened.reviews.look_ahead(game)

    def _show(self) -> None:
        if self.computer_side is None and self.services.settings.auto_flip and not self.game.result:
            self.board.bottom = self.game.board.turn
        super()._show()

    async def _think(self, side: chess.Color) -> None:
        try:
            if self.game.draw_offer is None:
                self.play(await self._computer.choose_move(self.game))
                return
            accept = await self._computer.accepts_draw(self.game, side)
        except EngineError as error:
            self.services.say(
                f"The computer could not move. {error}", action=("Try again", self.carry_on), seconds=30
            )
            return
        if not accept:
            self.services.say("The computer declines the draw.")
        self.answer(Action.OFFER_DRAW, accept=accept)

    async def _keep_time(self) -> None:
        self.carry_on()
        await asyncio.sleep(_WARM_UP_DELAY)
        if self.computer_side is not None and not self.game.result:
            self.services.opponent.start()
        while self.game.time_control:
            await asyncio.sleep(_TICK_SECONDS)
            if (
                self.game.move_timer.running_since is not None
                and self.game.time_to_flag(self.services.now()) == 0
            ):
                self._changed_elsewhere(self.game.id)  # another tab may have seen the flag fall
                if self.game.check_flag(self.services.now()):
                    self._commit()

    def _save_running_clock(self) -> None:
        if self.game.time_control and self.game.move_timer.running_since is not None:
            self.save()

    def _put_away(self) -> None:
        self._thinking.clear()
        is_running = self.game.time_control and self.game.move_timer.running_since is not None
        self.game.pause(self.services.now())
        if is_running:
            self.save()

    def _returned(self) -> None:
        self._show()
        self.carry_on()

    def _changed_elsewhere(self, id: str) -> None:
        """Follow the other tab, and leave the computer's move to it."""
        if id == self.game.id and self._library.catch_up(self.game):
            self.game.move_timer.run_on()
            self._thinking.clear()
            self.coach.follow()
            self._show()
