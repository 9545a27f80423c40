"""The part of the DOM that Kibitz uses, for the type checker. At run time these are JavaScript's objects.

One protocol stands for every kind of element, and one for every kind of event.
"""

from collections.abc import Iterable
from typing import Any, Protocol


class File(Protocol):
    name: str
    size: int

    def slice(self, start: int, end: int) -> "File": ...
    async def arrayBuffer(self) -> Any: ...


class Transfer(Protocol):
    """What is dropped or pasted."""

    files: Iterable[File]
    types: Iterable[str]

    def getData(self, format: str) -> str: ...


class Box(Protocol):
    left: float
    top: float
    width: float


class Style(Protocol):
    left: str
    top: str
    transform: str
    width: str

    def setProperty(self, name: str, value: str) -> None: ...


class ClassList(Protocol):
    def add(self, name: str) -> None: ...
    def remove(self, name: str) -> None: ...


class Element(Protocol):
    checked: bool
    childElementCount: int
    children: Iterable["Element"]
    classList: ClassList
    className: str
    clientHeight: int
    clientWidth: int
    disabled: bool
    files: Iterable[File]
    hidden: bool
    innerHTML: str
    outerHTML: str
    isConnected: bool
    lastElementChild: "Element"
    offsetHeight: int
    offsetLeft: int
    offsetTop: int
    offsetWidth: int
    parentElement: "Element"
    scrollTop: float
    selectionEnd: int
    selectionStart: int
    style: Style
    tabIndex: int
    textContent: str
    textLength: int
    title: str
    value: str

    def addEventListener(self, event: str, listener: object) -> None: ...
    def append(self, *children: "Element | str") -> None: ...
    def before(self, *siblings: "Element | str") -> None: ...
    def blur(self) -> None: ...
    def checkValidity(self) -> bool: ...
    def click(self) -> None: ...
    def close(self) -> None: ...
    def closest(self, selector: str) -> "Element | None": ...
    def contains(self, other: "Element") -> bool: ...
    def focus(self) -> None: ...
    def getAttribute(self, name: str) -> str | None: ...
    def getBoundingClientRect(self) -> Box: ...
    def hasPointerCapture(self, pointer: int) -> bool: ...
    def matches(self, selector: str) -> bool: ...
    def prepend(self, *children: "Element | str") -> None: ...
    def querySelector(self, selector: str) -> "Element | None": ...
    def querySelectorAll(self, selector: str) -> Iterable["Element"]: ...
    def remove(self) -> None: ...
    def removeAttribute(self, name: str) -> None: ...
    def replaceChildren(self, *children: "Element | str") -> None: ...
    def requestSubmit(self) -> None: ...
    def scrollIntoView(self, to_top: bool = True) -> None: ...
    def scrollTo(self, left: float, top: float) -> None: ...
    def select(self) -> None: ...
    def setAttribute(self, name: str, value: str) -> None: ...
    def setPointerCapture(self, pointer: int) -> None: ...
    def showModal(self) -> None: ...


class Event(Protocol):
    altKey: bool
    button: int
    buttons: int
    clientX: float
    clientY: float
    clipboardData: Transfer
    ctrlKey: bool
    currentTarget: Element
    data: object
    dataTransfer: Transfer
    defaultPrevented: bool
    detail: int
    isComposing: bool
    isPrimary: bool
    isTrusted: bool
    key: str
    metaKey: bool
    newURL: str
    pointerId: int
    pointerType: str
    relatedTarget: Element | None
    shiftKey: bool
    target: Element
    timeStamp: float
    type: str

    def preventDefault(self) -> None: ...
    def stopPropagation(self) -> None: ...
