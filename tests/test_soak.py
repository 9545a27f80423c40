from tools.bench.soak.memory import rises

LEVEL = {
    "Python, MB": 37.7,
    "Python objects": 24_000,
    "JS, MB": 11.0,
    "DOM nodes": 900,
    "listeners": 90,
    "workers": 2,
    "process, MB": 500,
}


def test_warming_up_and_the_kept_games_are_no_leak():
    assert rises({10: LEVEL | {"process, MB": 300}, 20: LEVEL, 50: LEVEL | {"Python objects": 26_000}}) == []


def test_a_leak_in_a_worker_is_a_fault():
    assert rises({10: LEVEL, 20: LEVEL, 50: LEVEL | {"process, MB": 650}}) == [
        "memory is not level: process, MB rose from 500 at game 20 to 650 at game 50"
    ]
