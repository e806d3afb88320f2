"""A command's last calls to the hub, which must not keep it long once it has been told to end."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from handraise.replies import Unreachable

T = TypeVar("T")

_GRACE = 3  # seconds for all of them, well within the 10 that Docker gives
_LOOK_AGAIN = 0.1


class Shutdown:
    def __init__(self) -> None:
        self._left: float | None = None

    def hurry(self) -> None:
        """A signal has come. A handler may call this."""
        if self._left is None:
            self._left = _GRACE

    def finish(self, call: Callable[[], T]) -> T:
        """In a thread, since a hub that hangs would hold the request itself."""
        result: Future[T] = Future()

        def make() -> None:
            try:
                result.set_result(call())
            except Exception as error:  # noqa: BLE001 (the caller raises it)
                result.set_exception(error)

        Thread(target=make, daemon=True).start()
        while not wait([result], _LOOK_AGAIN).done:
            if self._left is not None:
                self._left -= _LOOK_AGAIN
                if self._left <= 0:
                    raise Unreachable("The hub did not answer in time.", "unreachable")
        return result.result()


shutdown = Shutdown()  # one, as signals are the whole process's
