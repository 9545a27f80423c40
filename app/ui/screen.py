"""What every screen has in common."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from app.browser.dom import Element
from app.core.signals import Signal
from app.core.tasks import Scope, call
from app.ui.context import App
from app.ui.routes import Route

R = TypeVar("R", bound=Route)


class Screen(Generic[R]):
    """Made when it is entered and dropped when it is left, which closes its `scope`."""

    def __init__(self, app: App, route: R) -> None:
        self.app = app
        self.route = route
        self.scope = Scope()
        self.entered: Signal[[]] = Signal()
        self.keys: dict[str, Callable[[], object]] = {}  # shortcuts, by `event.key`

    async def build(self) -> Element:
        """Make the screen's content. It is called once."""
        raise NotImplementedError

    def on_entering(self, action: Callable[[], object]) -> None:
        """For what needs the content to be in the page: measuring, the focus, a dialog."""
        self.scope.watch(self.entered, lambda: call(action))


AnyScreen = Screen[Any]
