import random

from app.store.backend import MemoryBackend
from app.train.exercise import Outcome
from app.train.history import History
from tests.store.test_store import tab


def test_a_large_document_is_the_same_whichever_tab_writes_and_whatever_is_in_its_tail():
    rng, backend, expected = random.Random(1), MemoryBackend(), {}
    documents = [tab(backend).document("large") for _ in range(2)]
    documents[0].update(expected := {str(number): number for number in range(300)})

    def double(name, value):
        return 2 * value

    for step in range(200):
        name, value = str(rng.randrange(400)), rng.choice([None, step])
        documents[rng.random() < 0.1].set(name, value)
        expected = {name: value for name, value in {**expected, name: value}.items() if value is not None}
        assert documents[0].parsed(double) == {name: 2 * value for name, value in expected.items()}
    assert tab(backend).document("large").entries() == expected


def test_one_more_entry_leaves_the_body_of_a_large_document_alone():
    document = tab(backend := MemoryBackend()).document("large")
    document.update(dict.fromkeys(map(str, range(300)), 1))
    body = backend.items["kibitz:doc:large"]
    document.set("more", 1)
    assert backend.items["kibitz:doc:large"] == body and len(backend.items["kibitz:doc:large+"]) < 100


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
