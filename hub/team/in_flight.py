"""Cut the calls that are under way on this server when a person stops their task or agent."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from types import TracebackType

from sqlalchemy.exc import NoResultFound

from hub.errors import HubError, Stopped
from hub.store.database import Database, Tx
from hub.team import tasks, tokens

# Raises `Stopped` if the call's work has been stopped.
StopCheck = Callable[[Tx], object]


def of_token(token: str, task_key: str | None) -> StopCheck:
    return lambda tx: tasks.require_caller_not_stopped(tx, tokens.holder(tx, token), task_key)


class _StoppableCall:
    def __init__(self, database: Database, calls: set["_StoppableCall"], check: StopCheck) -> None:
        self._database, self._calls, self.check = database, calls, check
        self._scope = asyncio.Timeout(None)
        self._cause: Stopped | None = None

    async def __aenter__(self) -> None:
        await self._scope.__aenter__()
        self._calls.add(self)

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._calls.remove(self)
        try:
            await self._scope.__aexit__(kind, error, traceback)
        except TimeoutError:
            unsure = "A request that had already left may have been carried out."
            raise Stopped(f"{self._cause} {unsure}") from None
        # A stop cancels the card that the call waits for.
        if isinstance(error, HubError) and error.code == "cancelled":
            await self._database.read(self.check)

    def stop(self, cause: Stopped) -> None:
        self._cause = cause
        with suppress(RuntimeError):  # it is ending already
            self._scope.reschedule(0)


class InFlight:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._calls: set[_StoppableCall] = set()

    def until_stopped(self, check: StopCheck) -> _StoppableCall:
        """Enter it before the call is admitted, so that no stop can fall between the two."""
        return _StoppableCall(self._database, self._calls, check)

    async def watch(self) -> None:
        """Runs while the hub serves."""
        with self._database.changes.watching(tasks.STOPS_TOPIC) as watch:
            while True:
                for call, cause in await self._database.read(partial(_stopped, [*self._calls])):
                    call.stop(cause)
                await watch.events_within(None)


def _stopped(calls: Iterable[_StoppableCall], tx: Tx) -> list[tuple[_StoppableCall, Stopped]]:
    found = []
    for call in calls:
        try:
            call.check(tx)
        except Stopped as cause:
            found.append((call, cause))
        except (HubError, NoResultFound):  # what else is wrong with a call is not for this to judge
            continue
    return found
