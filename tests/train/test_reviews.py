"""From games to drills and figures, with an analyst that sees only mates in one."""

import asyncio

import chess
import pytest
from chess.engine import Cp, Mate, PovScore

from app.game.game import Game, Player
from app.openings.names import Opening, OpeningNames, pack_names
from app.openings.table import OpeningTable, pack_table, position_key
from app.review import is_reviewed
from app.train.attempt import Attempt
from app.train.digest import digest_games, undigested
from app.train.drills import is_sound_alternative
from app.train.ownership import likely_names, set_own_names
from app.train.progress import OpeningRecord, Progress
from app.train.repeats import Repeats
from app.train.review_all import ReviewAll, unreviewed
from app.uci.search import Line, SearchResult

MISSED_MATE = "e4 e5 Bc4 Nc6 Qh5 Nf6 d3 Nxh5"
ME, OTHER = Player("Me", profile="main"), Player("Ann")

_after_e4 = chess.Board()
_after_e4.push_san("e4")
NAMES = OpeningNames(
    pack_names([(position_key(_after_e4), Opening("B00", "King's Pawn: Main", (_after_e4.peek(),)))])
)
BOOK = OpeningTable(pack_table({}))


class Analyst:
    name = "Mates in one"

    def __init__(self, before_search=lambda: None):
        self.searches = 0
        self.before_search = before_search

    async def search(self, board, limit, *, root_moves=(), **_):
        await asyncio.sleep(0)
        self.before_search()
        self.searches += 1
        moves = list(root_moves or board.legal_moves)
        mates = [move for move in moves if board.san(move).endswith("#")]
        line = Line(PovScore(Mate(1) if mates else Cp(0), board.turn), ((mates or moves)[0],), 1)
        return SearchResult(line.moves[0], (line,))


@pytest.fixture
def add_game(profile, clock):
    def add(white=ME, black=OTHER, moves=MISSED_MATE, fen=chess.STARTING_FEN, source=""):
        game = Game(f"g{clock():.0f}", clock(), white, black, chess.Board(fen), source=source)
        for san in moves.split():
            game.record(game.board.parse_san(san))
        game.resign(chess.WHITE, 0)
        profile.library.save(game)
        return game

    return add


def review_all(profile, analyst=None):
    job = ReviewAll(profile)
    asyncio.run(job.run(analyst or Analyst(), BOOK, NAMES, lambda: None))
    return job


def test_a_missed_mate_becomes_a_drill_linked_to_its_game(profile, add_game):
    game = add_game()
    review_all(profile)
    (drill,) = Repeats(profile).of_game(game.id)
    assert (drill.origin.ply, drill.origin.label, drill.origin.opponent) == (7, "4. d3", "Ann")
    assert "Qxf7#" in drill.origin.explanation
    attempt = Attempt(drill.puzzle)
    attempt.advance()
    assert attempt.board == game.position(6)
    assert attempt.play(chess.Move.from_uci("h5f7")) and attempt.is_finished


def test_a_blunder_that_many_moves_avoid_takes_any_of_them(profile, add_game):
    game = add_game(OTHER, ME)
    review_all(profile)
    (drill,) = Repeats(profile).of_game(game.id)  # and not the opponent's 4. d3
    assert (drill.origin.label, drill.origin.has_alternatives) == ("3… Nf6", True)
    board = game.position(5)
    for san, is_sound in (("g6", True), ("Qe7", True), ("a6", False)):
        assert asyncio.run(is_sound_alternative(Analyst(), board, board.parse_san(san))) == is_sound


def test_a_mistake_on_the_first_move_with_two_mates_to_choose_from(profile, add_game):
    add_game(moves="Kf1 h6", fen="7k/5ppp/8/8/8/8/8/RR4K1 w - - 0 1")
    review_all(profile)
    ((_, drill),) = Repeats(profile).queue()
    assert Attempt(drill.puzzle).awaits_solver


def test_the_same_mistake_twice_is_one_drill_and_two_in_the_figures(profile, add_game):
    add_game(), add_game()
    review_all(profile)
    progress = Progress(profile)
    assert len(Repeats(profile).queue()) == 1
    assert progress.themes == {"mateIn1": 2} and len(progress.accuracies) == 2
    assert progress.openings == [OpeningRecord("King's Pawn", chess.WHITE, losses=2)]
    assert undigested(profile) == unreviewed(profile) == []


def test_imported_games_count_once_the_person_says_who_they_are(profile, add_game):
    add_game(Player("Knightly"), OTHER, source="…")
    add_game(Player("Ben"), Player("Knightly"), source="…")
    review_all(profile)
    assert Progress(profile).accuracies == Repeats(profile).queue() == []
    assert likely_names(profile.library.summaries())[0] == ("Knightly", 2)
    set_own_names(profile, {"Knightly": True})
    digest_games(profile, undigested(profile), NAMES)
    assert (len(Progress(profile).accuracies), len(Repeats(profile).queue())) == (2, 2)


def test_two_unnamed_people_at_one_board_get_drills_but_no_figures(profile, add_game):
    add_game(Player("White"), Player("Black"))
    review_all(profile)
    assert (len(Repeats(profile).queue()), Progress(profile).accuracies) == (2, [])


def test_a_deleted_game_leaves_the_figures(profile, add_game):
    game = add_game()
    review_all(profile)
    profile.library.delete(game.id)
    assert Progress(profile).accuracies == []


def test_a_stopped_run_resumes_without_repeating_a_search(profile, add_game):
    add_game()
    whole = Analyst()
    review_all(profile, whole)
    game = add_game()

    def stop():
        if first.searches == 5:
            raise asyncio.CancelledError

    first, second = Analyst(stop), Analyst()
    with pytest.raises(asyncio.CancelledError):
        review_all(profile, first)
    assert [summary.id for summary in unreviewed(profile)] == [game.id]
    review_all(profile, second)
    assert first.searches + second.searches == whole.searches
    assert is_reviewed(profile.library.load(game.id))


def test_a_game_deleted_during_its_review_stays_deleted(profile, add_game):
    game = add_game()
    review_all(profile, Analyst(lambda: profile.library.delete(game.id)))
    assert profile.library.ids() == []


def test_a_game_that_cannot_be_reviewed_is_named_and_the_rest_go_on(profile, add_game):
    good = add_game()
    add_game(moves="e4 -- d4")
    job = review_all(profile)
    assert job.refusals == ["Me – Ann: Move 1 is a pass, which the engine cannot grade."]
    assert is_reviewed(profile.library.load(good.id))
