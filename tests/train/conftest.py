import random

import pytest

from app.store.backend import MemoryBackend
from app.store.profiles import Store
from app.store.records import Records


class Clock:
    def __init__(self):
        self.time = 1_750_000_000.0

    def __call__(self):
        self.time += 1
        return self.time


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def new_store(clock):
    """Stores made on the same `items` are two tabs; others are two devices."""
    return lambda items=None: Store(Records(MemoryBackend(items)), clock, random.Random(clock()))


@pytest.fixture
def store(new_store):
    return new_store()


@pytest.fixture
def profile(store):
    return store.last_profile()
