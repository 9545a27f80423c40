import random

import pytest

from app.store.backend import MemoryBackend
from app.store.document import NotLoadedError
from app.train.exercise import Outcome
from app.train.history import History
from tests.store.test_store import tab
from tests.tab import Tab, wait


@pytest.mark.parametrize("seed", range(4))
async def test_a_document_is_the_same_whichever_tab_writes_it_and_wherever_its_entries_lie(seed):
    rng, expected = random.Random(seed), {}
    tabs = [first := Tab(), Tab(beside=first)]
    for each in tabs:
        await each.profile.load()

    def double(name, value):
        return 2 * value

    for step in range(150):
        writer = rng.choice(tabs)
        changes = {str(rng.randrange(200)): rng.choice([None, step]) for _ in range(rng.choice([1, 30]))}
        writer.profile.document("large").update(changes)
        expected = {name: value for name, value in (expected | changes).items() if value is not None}
        if rng.random() < 0.4:
            await rng.choice(tabs).store.pages.move("main:large")
        await wait(1)
        for each in tabs:
            assert each.profile.document("large").parsed(double) == {k: 2 * v for k, v in expected.items()}
    fresh = first.reloaded()
    await fresh.profile.load()
    assert fresh.profile.document("large").entries() == expected
    assert 0 < len(await fresh.database.keys("page:")) <= 22


async def test_a_change_made_during_a_move_stays_and_a_document_is_never_read_in_part():
    here = Tab()
    here.profile.document("large").update({"a": 1, "b": 1})
    write = here.database.write

    async def interrupted(changes):
        here.profile.document("large").set("a", 2)
        await write(changes)

    here.database.write = interrupted
    await here.store.pages.move("main:large")
    profile = here.reloaded().profile
    with pytest.raises(NotLoadedError):
        profile.document("large").get("b")
    await profile.load("large")
    assert profile.document("large").entries() == {"a": 2, "b": 1}


def test_a_history_that_is_continued_is_the_one_that_is_read_afresh():
    rng, profile = random.Random(2), tab(backend := MemoryBackend()).last_profile()
    for step in range(40):
        entry = [step + rng.choice([0, 0, -5]), 900 + step, rng.choice(list(Outcome)).value]
        profile.document("puzzle-history").set(str(rng.randrange(100)), entry)
        kept, fresh = History(profile), History(tab(backend).last_profile())
        assert (kept.ratings, list(kept.tries), kept.streak) == (
            fresh.ratings,
            list(fresh.tries),
            fresh.streak,
        )
