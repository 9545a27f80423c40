"""The analysis board: a move tree that is edited, judged by the engine and kept as a draft."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

import chess
from chess.pgn import Arrow, ChildNode, GameNode

from app.controllers.analyse.engine_lines import EngineLines
from app.controllers.board.board_state import BoardState
from app.controllers.board.typed_moves import read_moves
from app.controllers.learn.explorer import Explorer
from app.controllers.services import Services
from app.core.positions import numbered_san, side_name
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Game
from app.game.tree import MOVE_MARKS, SIGNS
from app.library.details import Details
from app.library.drafts import Draft, Drafts
from app.library.saving_analyses import Saved, save_analysis, state_side
from app.pgn.writer import write_pgn_in_slices

_SAVE_DELAY = 0.35  # writing a long game takes a few frames, so it waits for the piece to land
_LARGE_SAVE_DELAY = 2
_UNDO_SECONDS = 20


class AnalysisController:
    def __init__(self, services: Services, scope: Scope, drafts: Drafts, draft: Draft) -> None:
        self._services = services
        self._scope = scope
        self._saving = Slot(scope)
        self._has_unsaved_edit = False
        self.drafts, self.draft, self.tree = drafts, draft, draft.tree
        self.board = BoardState(self.tree, services.settings, self.play, lambda: chess.COLORS, draft.bottom)
        self.board.play_line = self.play
        self.engine = EngineLines(services, scope, self.board)
        self.shows_insights = services.settings.insights_in_analysis
        self.explorer: Explorer | None = None  # while it is open
        self.exploring = Scope()  # closes with the explorer
        self.edited: Signal[[]] = Signal()  # before the board's `changed`
        self.edited_after_leaving: Signal[[]] = Signal()  # a notice's Undo outlives the screen
        scope.on_close(self.save_draft)
        scope.on_close(self._close_explorer)
        if services.settings.explorer_in_analysis:
            self._open_explorer()
        scope.watch(services.page_closing, self.save_draft)
        if self.tree.is_large:
            self._saving.start(self._save_soon())
        else:
            self.save_draft()
        self.board.refresh()

    def go_to(self, node: GameNode) -> None:
        self.tree.go_to(node)
        self.board.note_step()

    def switch_line(self, step: int) -> None:
        """To another variation; where there is none, to the start or the end."""
        if self.tree.switch_line(step):
            self.board.note_step()
        else:
            self.board.seek(0 if step < 0 else len(self.tree.line))

    def play(self, *moves: chess.Move) -> None:
        if self.tree.play(*moves):
            self._edit()
        else:
            self.board.refresh()
        self.board.note_move(self.tree.board)

    def play_best(self) -> None:
        if self.engine.lines:
            self.play(self.engine.lines[0].moves[0])

    def promote(self) -> None:
        self._edit(self.tree.promote)

    def make_main_line(self) -> None:
        self._edit(self.tree.make_main_line)

    def delete(self) -> None:
        if isinstance(node := self.tree.node, ChildNode):
            restore = self.tree.delete()
            self._edit()
            text = f"Deleted from {numbered_san(self.tree.board, node.move)}."
            self._services.say(text, action=("Undo", partial(self._edit, restore)), seconds=_UNDO_SECONDS)

    def mend(self, text: str, *, inserts: bool) -> str:
        """Typed moves replace as many from the shown one on, or go before it. Gives a problem, or nothing."""
        if not isinstance(node := self.tree.node, ChildNode):
            return ""
        typed = read_moves(self._services.profile, node.parent.board(), text)
        if typed.problem:
            return typed.problem
        if inserts and len(typed.moves) % 2:
            return "Type a move for each side, so that the later moves stay with their players."
        is_main = node.is_mainline()
        misfit, undo = self.tree.mend(typed.moves, 0 if inserts else len(typed.moves))
        self.draft.is_mended |= is_main
        self._edit()
        told = "The later moves are kept."
        if misfit:
            move = numbered_san(misfit.parent.board(), misfit.move)
            told = (
                f"The later moves are kept until {move}, which is not legal now. The old line is a variation."
            )

        def take_back() -> None:
            self.draft.is_mended |= is_main  # it may have been saved meanwhile
            self._edit(undo)

        self._services.say(told, action=("Undo", take_back), seconds=_UNDO_SECONDS)
        return ""

    def annotate(self, comment: str, mark: int | None, sign: int | None = None) -> None:
        self.tree.set_comment(comment)
        self.tree.set_nag(MOVE_MARKS, mark)
        self._edit(partial(self.tree.set_nag, SIGNS, sign))

    def keep_drawing(self, arrows: list[Arrow]) -> None:
        node = self.tree.node
        undo = partial(self._edit, partial(node.set_arrows, node.arrows()))
        self._edit(partial(node.set_arrows, arrows))
        if not arrows:
            self._services.say("The drawing was erased.", action=("Undo", undo))

    def toggle_insights(self) -> None:
        self._show_beside_moves(insights=not self.shows_insights)

    def toggle_explorer(self) -> None:
        self._show_beside_moves(explorer=self.explorer is None)

    def _show_beside_moves(self, *, insights: bool = False, explorer: bool = False) -> None:
        """One at a time, so that the moves keep their room."""
        self.shows_insights = insights
        self._close_explorer()
        if explorer:
            self._open_explorer()
        self._services.change_setting("insights_in_analysis", insights)
        self._services.change_setting("explorer_in_analysis", explorer)
        self.board.refresh()

    def _open_explorer(self) -> None:
        self.shows_insights, self.exploring = False, Scope()
        self.explorer = Explorer(self._services, self.exploring, self.board)

    def _close_explorer(self) -> None:
        self.exploring.close()
        self.explorer = None

    async def id_to_review(self) -> str:
        """Of the game in the library, where it is put if it is not there yet."""
        is_current = await self.is_in_library() and not self.draft.is_mended
        return self.draft.game_id if is_current else (await self.save_to_library())[0].id

    async def details(self) -> Details | None:
        """To be shown for changing. None for a game that Kibitz saw being played."""
        library, tags = self._services.library, self.tree.game.headers
        if game := await self._saved_game():
            return Details.of(tags, library.identity.side(game)) if game.origin.has_details else None
        own = (color for color in chess.COLORS if library.identity.is_own_name(tags[side_name(color)]))
        details = Details.of(tags, next(own, None))
        today = datetime.fromtimestamp(self._services.now()).date().isoformat()
        return replace(details, date=today) if details == Details(result=details.result) else details

    async def is_in_library(self) -> bool:
        return await self._saved_game() is not None

    async def save_with(self, old: Details, new: Details) -> tuple[Game, Saved]:
        new.write_to(self.tree)
        game, saved = await self.save_to_library()
        state_side(self._services.library, game, old, new)
        return game, saved

    async def _saved_game(self) -> Game | None:
        return await self._services.library.load(self.draft.game_id) if self.draft.game_id else None

    async def save_to_library(self, *, as_copy: bool = False) -> tuple[Game, Saved]:
        """Update the game that was opened, or else add one. From then on, Save updates that."""
        outcome = await save_analysis(self._services.library, self.draft, as_copy=as_copy)
        self._edit()  # the main line may have been put back, and the draft has a game now
        return outcome

    def save_draft(self, pgn: str = "") -> None:
        """`pgn` is the tree's text, if that is at hand."""
        self.draft.bottom = self.board.bottom
        self._saving.clear()
        if self._has_unsaved_edit:
            self.drafts.save_edit(self.draft, pgn)
        else:
            self.draft.stored_pgn = self.draft.stored_pgn or pgn
            self.drafts.save_place(self.draft)
        self._has_unsaved_edit = False

    def _edit(self, change: Callable[[], object] = lambda: None) -> None:
        change()
        self._has_unsaved_edit = True
        if self._scope.is_closed:
            self.save_draft()
            self.edited_after_leaving.emit()
            return
        self._saving.start(self._save_soon())
        self.edited.emit()
        self.board.refresh()

    async def _save_soon(self) -> None:
        await asyncio.sleep(_LARGE_SAVE_DELAY if self.tree.is_large else _SAVE_DELAY)
        self.save_draft(await write_pgn_in_slices(self.tree.game))
