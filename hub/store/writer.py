"""Carry out writes in turn, and let those that wait together share one commit.

Writes run in a thread of their own. But SQLite lets go of the interpreter at each statement, and
winning it back from a busy event loop costs several times as much as the statement. So for brief
writes the thread lends its transaction to the loop, and only waits for the lock and the disk.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, suppress
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from hub.store.changes import Changes
from hub.store.failures import cannot_write
from hub.store.transaction import Tx
from hub.store.turns import FairQueue

T = TypeVar("T")
_Reply = Callable[[], None]  # tells a caller the outcome, once the transaction has committed

# A transaction takes in further writes for a few times as long as the last commit took, within
# these seconds. So a slow disk is shared, and on a fast one no write waits long for the others.
_SHORTEST_GROUP, _LONGEST_GROUP, _COMMITS_A_GROUP = 0.004, 0.02, 4
_GROUP_ON_LOOP = 0.01
_LOOP_PATIENCE = 0.1


@dataclass(frozen=True)
class _Write(Generic[T]):
    work: Callable[[Tx], T]
    is_brief: bool
    loop: asyncio.AbstractEventLoop
    result: Future[T]


class Writer:
    def __init__(self, writing: Callable[[], AbstractContextManager[Tx]], changes: Changes) -> None:
        self._writing, self._changes = writing, changes
        self.unwritable: str | None = None  # why, from a failed write until a probe succeeds
        self._waiting: FairQueue[_Write[Any]] = FairQueue()
        self._is_called = False  # the thread has yet to look at the queue again
        self._is_closed = False
        self._last_commit_took = 0.0
        self._thread = ThreadPoolExecutor(1, "writer")

    async def write(self, work: Callable[[Tx], T], *, is_brief: bool) -> T:
        write = _Write(work, is_brief, asyncio.get_running_loop(), Future())
        self._waiting.put(write)
        if not self._is_called:
            self._is_called = not self._is_closed  # or a later write would wait, and not fail
            self._thread.submit(self._commit_waiting)
        return await asyncio.wrap_future(write.result)

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown()

    def _commit_waiting(self) -> None:
        self._is_called = False
        while first := self._next_write():
            self._commit_with_others(first)

    def _commit_with_others(self, first: _Write[Any]) -> None:
        group = [first]
        try:
            with self._writing() as tx:
                if first.is_brief:
                    replies = _on_loop(first.loop, partial(self._work, tx, group, only_brief=True))
                else:
                    replies = self._work(tx, group, only_brief=False)
                events, worked_until = tx.events, time.monotonic()
        except BaseException as error:  # noqa: BLE001 (each caller raises it)
            self.unwritable = cannot_write(error) or self.unwritable
            for write in group:
                write.result.set_exception(error)
            return
        self._last_commit_took = time.monotonic() - worked_until
        # From this thread, so that listeners hear of it even if the caller was cancelled.
        with suppress(RuntimeError):  # the loop has closed, and its listeners with it
            first.loop.call_soon_threadsafe(self._changes.publish, events)
        for reply in replies:
            reply()

    def _work(self, tx: Tx, group: list[_Write[Any]], *, only_brief: bool) -> list[_Reply]:
        """Does the group's one write, and adds others to it while there is time."""
        [first] = group
        window = max(self._last_commit_took * _COMMITS_A_GROUP, _SHORTEST_GROUP)
        window = _GROUP_ON_LOOP if only_brief else min(window, _LONGEST_GROUP)
        deadline = time.monotonic() + window
        replies: list[_Reply] = [partial(first.result.set_result, first.work(tx))]
        tx.flush()
        while time.monotonic() < deadline and (write := self._next_write(only_brief=only_brief)):
            group.append(write)
            replies.append(_run_in_savepoint(tx, write))
        return replies

    def _next_write(self, *, only_brief: bool = False) -> _Write[Any] | None:
        while write := self._waiting.take(lambda write: write.is_brief or not only_brief):
            if write.result.set_running_or_notify_cancel():
                return write
        return None


def _run_in_savepoint(tx: Tx, write: _Write[Any]) -> _Reply:
    try:
        with tx.savepoint():
            result = write.work(tx)
    except Exception as error:
        if tx.is_lost:
            raise
        return partial(write.result.set_exception, error)
    return partial(write.result.set_result, result)


def _on_loop(loop: asyncio.AbstractEventLoop, work: Callable[[], T]) -> T:
    """Or here after all, if the loop does not come to it: it may itself be waiting for the lock."""
    outcome: Future[T] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except BaseException as error:  # noqa: BLE001 (the writer raises it)
                outcome.set_exception(error)

    with suppress(RuntimeError):  # the loop has closed
        loop.call_soon_threadsafe(run, context=Context())
        wait([outcome], _LOOP_PATIENCE)
    return work() if outcome.cancel() else outcome.result()
