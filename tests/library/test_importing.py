import random

import chess
import chess.pgn
import pytest

from app.game.game import Origin, Player
from app.library import importing
from app.library.importing import Added, Importer
from app.library.opening_names import known_openings, name_openings
from app.pgn import index_pgn, write_pgn
from app.pgn.convert import to_pgn
from app.pgn.plain import plain_moves
from app.store.space import space_used
from tests.games import EASY, game_after
from tests.tab import Tab, wait


def pgn(moves, **tags):
    tags = {"White": "Ann", "Black": "Ben", "Date": "2024.05.06", "Result": "1-0", **tags}
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {tags['Result']}\n\n"
    )


def random_games(count):
    rng = random.Random(5)
    for number in range(count):
        board = chess.Board()
        while len(board.move_stack) < 10 + number * 7 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        tree = chess.pgn.Game.from_board(board)
        tree.headers.update(White='A "quoted" name', Date="1959.??.??", TimeControl="60+1")
        for node in tree.mainline():
            node.set_clock(rng.randrange(60))
        yield write_pgn(tree)


async def imported(tab, text, **options):
    job = Importer(tab.library, **options)
    await job.add_text(text)
    return job


@pytest.fixture(params=["read at once", "read when opened"])
def either_way(request, monkeypatch):
    if request.param == "read when opened":
        monkeypatch.setattr(importing, "CHECKED_AT_ONCE", 0)


async def test_a_game_stored_unread_is_the_same_game_and_takes_no_room_from_play(monkeypatch):
    text, checked, unchecked = "".join(random_games(12)), Tab(), Tab()
    ids = (await imported(checked, text)).ids
    monkeypatch.setattr(importing, "CHECKED_AT_ONCE", 0)
    job = await imported(unchecked, text)
    assert (job.ids, job.unchecked, space_used(unchecked.store.records)) == (ids, 12, 0)
    for id in ids:
        assert await unchecked.library.summary(id) == await checked.library.summary(id)
        ours, theirs = await unchecked.library.load(id), await checked.library.load(id)
        assert (ours.plies, write_pgn(to_pgn(ours))) == (theirs.plies, write_pgn(to_pgn(theirs)))


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 e5 3. Nf3",
        "1. e4 (1. d4) e5",
        "1. e4 e5 2. Sf3",
        "1. e4 wow e5",
        "1. e4 2. d4 d5",
        "1. e4 {x",
        "",
    ],
)
def test_only_plain_moves_may_be_stored_unread(moves):
    assert plain_moves(next(index_pgn(pgn(moves)))) is None


async def test_an_illegal_move_in_a_game_stored_unread_is_reported_when_it_is_opened(monkeypatch):
    monkeypatch.setattr(importing, "CHECKED_AT_ONCE", 0)
    (id,) = (await imported(tab := Tab(), pgn("1. e4 e5 2. Ke3 Nc6"))).ids
    game = await tab.library.load(id)
    assert len(game.plies) == 2 and "Nc6" in game.source
    assert tab.store.records.problems[0].startswith("Ann – Ben, move 2. Ke3: it is illegal")


async def test_exporting_everything_and_importing_it_adds_nothing(either_way):
    tab = Tab(game_after("e4 e5 Nf3", black=EASY), game_after("f3", id="two"), game_after("Nf3", id="three"))
    original = pgn("1. d4 {solid} d5 2. c4")
    renamed = await tab.library.load((await imported(tab, original)).ids[0])
    renamed.title, renamed.white = "My best", Player("Anna")
    tab.library.save(renamed)
    await wait()
    games = [await tab.library.load(game.id) for game in await tab.library.index()]
    job = await imported(tab, "".join(write_pgn(to_pgn(game)) for game in games) + original)
    assert job.counts == {Added.KNOWN: 5}


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        (pgn("1. e4 e5"), pgn("1. e4 {[%eval 0.2]} e5 {[%eval 0.3]}", Annotator="lichess.org"), 1),
        (
            pgn("1. e4", Site="https://lichess.org/abcdEFGH"),
            pgn("1. e4 e5", Site="https://lichess.org/abcdEFGH/black"),
            1,
        ),
        (
            pgn("1. e4", Site="https://lichess.org/abcdEFGH"),
            pgn("1. e4", Site="https://lichess.org/abcdefgh"),
            2,
        ),
        (
            pgn("1. e4", Link="https://www.chess.com/game/live/12"),
            pgn("1. e4", White="Anna", Link="https://www.chess.com/live/game/12"),
            1,
        ),
        (pgn("1. e4"), pgn("1. e4", Date="2024.05.07"), 2),
        (pgn("1. e4", ChapterName="One"), pgn("1. e4", ChapterName="Two"), 2),
        (pgn("1. e4 {sharp}"), pgn("1. e4"), 1),
        (pgn("1. e4 {sharp}"), pgn("1. e4 {dull}"), 2),
    ],
)
async def test_a_game_is_known_by_site_and_id_or_by_players_date_and_moves(either_way, first, second, games):
    tab = Tab()
    await imported(tab, first + second)
    assert not (await imported(tab, second + first)).new_ids
    assert len(await tab.library.index()) == games


async def test_a_known_game_takes_the_notes_that_come_with_its_twin(either_way):
    tab = Tab()
    (id,) = set((await imported(tab, pgn("1. e4 e5") + pgn("1. e4 {sharp} e5"))).ids)
    await wait()
    assert "sharp" in (await tab.reloaded().library.load(id)).source


async def test_a_live_game_is_known_when_it_is_fetched():
    tab = Tab(game_after("e4", id="lichess-abcdEFGH", origin=Origin.SITE))
    job = await imported(tab, pgn("1. e4", Site="https://lichess.org/abcdEFGH"), origin=Origin.SITE)
    assert (job.ids, job.new_ids) == (["lichess-abcdEFGH"], [])


async def test_with_no_database_adding_many_games_leaves_room_to_play(monkeypatch):
    tab = Tab()
    tab.database.failure = "Blocked."
    assert (await imported(tab, pgn("1. e4"))).counts == {Added.NEW: 1}
    monkeypatch.setattr("app.store.space.CAPACITY", 400_000)
    job = await imported(tab, pgn("1. d4"))
    assert (job.counts, job.has_room, job.ids) == ({Added.NO_ROOM: 1}, False, [])


async def test_openings_are_named_by_the_tags_or_else_by_the_moves(either_way):
    tab = Tab(game_after("e4 c5"))
    ids = (
        await imported(tab, pgn("1. e4 e5") + pgn("1. d4", ECO="A40", Opening="Queen's Pawn") + pgn("1. a3"))
    ).ids
    by_moves = ("B00", "King's Pawn: Main")
    await name_openings(tab.library, tab.openings, games := await tab.library.index())
    assert await known_openings(tab.library, games) == {
        "one": by_moves,
        ids[0]: by_moves,
        ids[1]: ("A40", "Queen's Pawn"),
    }


async def test_a_collection_keeps_its_chapters_in_order():
    tab = Tab()
    ids = (await imported(tab, "".join(pgn("1. e4", ChapterName=name) for name in "CAB"))).ids
    study = await tab.library.collections.create("Study", ids[:2])
    await wait()
    await tab.library.collections.append(study.id, reversed(ids))
    deleted = await tab.library.delete(ids[1])
    assert [game.title for game in await tab.library.chapters(study.id)] == ["C", "B"]
    tab.library.save(deleted)
    await wait()
    again = tab.reloaded()
    assert [game.title for game in await again.library.chapters(study.id)] == ["C", "A", "B"]
    assert (
        [each.name for each in await again.library.collections.all()],
        space_used(again.store.records),
    ) == (["Study"], 0)
