"""`async def` tests run on a loop whose clock jumps ahead when everything waits, so pauses cost nothing."""

import asyncio
import inspect
import selectors

import pytest

from app.core import tasks


class _JumpingSelector(selectors.DefaultSelector):
    time = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "the test waits for something that will never happen"
        self.time += timeout
        return super().select(0)


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__(_JumpingSelector())

    def time(self):
        return self._selector.time


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    failures = []
    stop_listening = tasks.failed.connect(failures.append)
    try:
        with asyncio.Runner(loop_factory=JumpingLoop) as runner:
            runner.run(
                test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
            )
    finally:
        stop_listening()
        if failures:
            raise failures[0]
    return True
