"""Take turns between agents, so that one agent's writes never stand before everyone else's."""

from collections import OrderedDict, deque
from collections.abc import Callable
from contextvars import ContextVar
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")

PEOPLE = ""
# Whose work the current task is doing: an agent's id, or some other name for a source of load.
load_owner: ContextVar[str] = ContextVar("load_owner", default=PEOPLE)


class FairQueue(Generic[T]):
    """Round robin between owners, but people have every other turn. It is thread-safe."""

    def __init__(self) -> None:
        self._by_owner: OrderedDict[str, deque[T]] = OrderedDict()
        self._last: str | None = None
        self._lock = Lock()

    def put(self, item: T) -> None:
        with self._lock:
            self._by_owner.setdefault(load_owner.get(), deque()).append(item)

    def take(self, fits: Callable[[T], bool] = lambda _: True) -> T | None:
        """The item whose turn it is. One that does not fit keeps its turn."""
        with self._lock:
            if not self._by_owner:
                return None
            is_peoples_turn = PEOPLE in self._by_owner and self._last != PEOPLE
            owner = PEOPLE if is_peoples_turn else next(iter(self._by_owner))
            if not fits(self._by_owner[owner][0]):
                return None
            self._last, items = owner, self._by_owner.pop(owner)
            item = items.popleft()
            if items:
                self._by_owner[self._last] = items
            return item
