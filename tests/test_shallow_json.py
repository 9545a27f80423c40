import json
import random

import pytest

from app.core.shallow_json import DEEPEST, TooDeepError, load_json


@pytest.mark.parametrize("depth", [0, 5, DEEPEST, DEEPEST + 1, 300])
def test_only_nesting_counts_whatever_the_strings_hold(depth):
    rng = random.Random(depth)

    def text():
        return "".join(rng.choices('"\\[]{}é', k=rng.randrange(50)))

    value = text()
    for _ in range(depth):
        value = rng.choice([[text(), value, text()], {text(): value}])
    for source in (json.dumps(value), json.dumps(value, ensure_ascii=False).encode("utf-16")):
        if depth <= DEEPEST:
            assert load_json(source) == value
        else:
            with pytest.raises(TooDeepError):
                load_json(source)
