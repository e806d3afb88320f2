"""Hand the items that arrive together to one `Database.write`, which can treat them in bulk."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from hub.store.database import Database, Tx

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST = 100  # so that its write is a brief one


class Batch(Generic[Item, Result]):
    def __init__(
        self, database: Database, work: Callable[[Tx, Sequence[Item]], Sequence[Result]]
    ) -> None:
        self._database = database
        self._work = work
        self._waiting: deque[tuple[Item, asyncio.Future[Result]]] = deque()
        self._draining: asyncio.Task[None] | None = None

    async def submit(self, item: Item) -> Result:
        """Returns once the item's transaction has committed. It never waits for company."""
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await result

    async def _drain(self) -> None:
        while self._waiting:
            futures: list[asyncio.Future[Result]] = []
            try:
                results = await self._database.write(partial(self._run, futures), is_brief=True)
            except Exception as error:  # noqa: BLE001 (each submitter raises it)
                # If it failed before it took any, as for want of the lock, it fails those in line.
                for future in futures or [future for _, future in self._take()]:
                    if not future.cancelled():
                        future.set_exception(error)
            else:
                for future, result in zip(futures, results, strict=True):
                    if not future.cancelled():
                        future.set_result(result)

    def _run(self, futures: list[asyncio.Future[Result]], tx: Tx) -> Sequence[Result]:
        """It also takes those that came while it waited for its turn."""
        taken = self._take()
        futures += (future for _, future in taken)
        return self._work(tx, [item for item, _ in taken])

    def _take(self) -> list[tuple[Item, asyncio.Future[Result]]]:
        return [self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST))]
