import dataclasses
import random
from datetime import datetime

import pytest

from app.library.ratings import set_starting_rating
from app.store.backup import make_backup, read_backup
from app.store.restoring import Restore
from app.train.choice import choose_puzzle
from app.train.exercise import Outcome
from app.train.history import History
from app.train.repeats import Card, GameMistake, Repeats, wait_in_words
from app.train.results import record_outcome
from app.train.schedule import Schedule
from tests.train.examples import FORK, PIN, SKEWER

DAY = 86400
DRILL = Card(
    dataclasses.replace(FORK, id="drill"),
    GameMistake("game", 2, False, "1… h6", "Ann", "This allows a fork."),
)
LADDER = [dataclasses.replace(FORK, id=f"r{rating}", rating=rating) for rating in range(600, 2400, 5)]


@pytest.fixture
def record(profile, clock):
    return lambda puzzle, outcome, who=profile: record_outcome(who, Card(puzzle), Outcome(outcome), clock())


def test_only_the_first_try_is_rated(profile, record):
    assert record(FORK, "failed").rating_change is None  # a provisional rating is shown no fall
    assert record(FORK, "solved").rating_change is None
    assert str(History(profile).rating) == "≈900"


def test_a_hint_spares_the_rating_and_the_streak_but_the_puzzle_returns(profile, record):
    record(FORK, "solved")
    consequence = record(PIN, "hinted")
    assert consequence.rating_change is None and consequence.returns_at
    assert (History(profile).streak, History(profile).rating.results) == (1, 1)


def test_streaks(profile, record):
    for puzzle, outcome in zip(LADDER, ["solved"] * 3 + ["failed", "solved"], strict=False):
        record(puzzle, outcome)
    history = History(profile)
    assert (history.streak, history.best_streak, history.solved) == (1, 3, 4)


def test_a_solved_puzzle_does_not_return(profile, record):
    assert record(FORK, "solved").returns_at is None
    assert Repeats(profile).queue() == []


def test_a_failed_puzzle_returns_soon_then_ever_later_and_soon_again_after_a_lapse(profile, record, clock):
    waits = []
    for outcome in ("failed", "solved", "solved", "solved", "solved", "failed"):
        due = record(FORK, outcome).returns_at
        waits.append(due - clock.time)
        start = (
            due
            if due - clock() < DAY / 2
            else datetime.fromtimestamp(due).replace(hour=0, minute=0, second=0).timestamp()
        )
        assert list(Repeats(profile).due(start - 1)) == []
        assert list(Repeats(profile).due(due)) == [Card(FORK)]
        assert [Repeats(profile).count_due(time) for time in (start - 1, start)] == [0, 1]
        clock.time = due
    assert waits[0] == pytest.approx(600, abs=10) == waits[-1]
    assert DAY - 10 <= waits[1] <= waits[2] < waits[3] < waits[4]


def test_a_clock_that_was_set_back_breaks_nothing(record, clock):
    record(FORK, "failed")
    clock.time -= 400 * DAY
    assert record(FORK, "solved").returns_at > clock.time


def test_a_drill_is_due_at_once_and_is_not_rated(profile, clock):
    Repeats(profile).add([DRILL])
    assert list(Repeats(profile).due(clock())) == [DRILL]
    assert record_outcome(profile, DRILL, Outcome.SOLVED, clock()).rating_change is None
    assert History(profile).tries == {}
    assert list(Repeats(profile).due(clock())) == []


def test_a_retired_card_stays_away(profile, clock):
    repeats = Repeats(profile)
    repeats.add([DRILL])
    repeats.retire("drill")
    repeats.add([DRILL])
    assert record_outcome(profile, DRILL, Outcome.FAILED, clock()).returns_at is None
    assert (repeats.queue(), repeats.count_due(clock())) == ([], 0)


def test_two_tabs_lose_nothing(new_store, record):
    items = {}
    first, second = new_store(items).last_profile(), new_store(items).last_profile()
    record(FORK, "solved", first)
    record(PIN, "failed", second)
    record(SKEWER, "failed", first)
    for tab in (first, second):
        assert list(History(tab).tries) == ["fork", "pin", "skewer"]
        assert len(Repeats(tab).queue()) == 2


async def test_two_devices_agree_after_swapping_backups(new_store, record, clock):
    laptop, phone = new_store(), new_store()
    Repeats(laptop.last_profile()).add([DRILL])
    record_outcome(laptop.last_profile(), DRILL, Outcome.SOLVED, clock())
    record(FORK, "solved", laptop.last_profile())
    record(PIN, "failed", phone.last_profile())
    Repeats(phone.last_profile()).add([DRILL])  # found anew, later: this must not reset it
    backups = await make_backup(phone), await make_backup(laptop)
    for device, backup in zip((laptop, phone), backups, strict=True):
        assert [step async for step in Restore(device, read_backup(backup)).steps({"main": "main"})]
        assert History(device.last_profile()).rating.value == 1004
        assert list(Repeats(device.last_profile()).due(clock())) == []


@pytest.mark.parametrize("junk", [7, "x", [], [1, 2, 3], [1, 2, 3, 0, 0], {"puzzle": 1}, [None] * 5])
def test_malformed_entries_are_passed_over(profile, record, junk):
    for name in ("puzzle-history", "cards", "schedule"):
        profile.document(name).set("junk", junk)
    profile.document("schedule").set("fork", junk)
    record(FORK, "failed")
    assert list(History(profile).tries) == ["fork"]
    assert len(Repeats(profile).queue()) == 1


def test_puzzles_follow_the_rating_and_do_not_come_twice(profile, record):
    rng, strength = random.Random(0), 1700
    for _ in range(60):
        history = History(profile)
        puzzle = choose_puzzle(LADDER, history, rng)
        assert puzzle.id not in history.tries and abs(puzzle.rating - history.rating.value) < 250
        record(
            puzzle,
            "solved" if rng.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400)) else "failed",
        )
    assert abs(History(profile).rating.value - strength) < 250


def test_choice_by_theme_comes_round_again(profile, record):
    record(PIN, "solved")
    assert choose_puzzle([FORK, PIN], History(profile), random.Random(0), theme="pin") == PIN
    assert choose_puzzle([FORK, PIN], History(profile), random.Random(0), theme="skewer") is None


@pytest.mark.parametrize(
    ("seconds", "words"), [(5, "1 minute"), (599, "10 minutes"), (DAY - 2, "1 day"), (70 * DAY, "2 months")]
)
def test_wait_in_words(seconds, words):
    assert wait_in_words(seconds) == words


def test_a_failure_under_a_clock_that_ran_ahead_freezes_neither_the_streak_nor_its_repeat(
    record, profile, clock
):
    clock.time += 365 * DAY
    record(FORK, "failed")
    clock.time -= 365 * DAY
    record(PIN, "solved")
    record(SKEWER, "solved")
    assert (History(profile).streak, list(Repeats(profile).due(clock()))) == (2, [Card(FORK)])


def test_what_is_due_on_a_day_is_due_that_morning(profile, clock):
    clock.time = datetime(2025, 3, 4, 21).timestamp()
    schedule = Schedule(profile.document("repertoire-schedule"))
    day = datetime.fromtimestamp(schedule.record("e4", Outcome.SOLVED, clock()))
    assert (
        day.replace(hour=8).timestamp() - DAY < schedule.due_times()["e4"] <= day.replace(hour=8).timestamp()
    )


async def test_a_restore_does_not_replay_an_earned_rating_from_the_new_devices_start(new_store, record):
    old, new = new_store(), new_store()
    record(FORK, "solved", old.last_profile())
    set_starting_rating(new.last_profile(), 1800)
    assert [step async for step in Restore(new, read_backup(await make_backup(old))).steps()]
    assert History(new.last_profile()).rating == History(old.last_profile()).rating
