"""Liveness and leader election among the servers that share a database.

On PostgreSQL it keeps one session, which hears the others' commits and holds advisory locks: one
says that the server lives, and one that it leads. PostgreSQL ends the session of a server that
dies or falls silent, and with it the locks. On SQLite there is only one server.
"""

import asyncio
import logging
import socket
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hub.errors import Misconfigured
from hub.store.database import Database, Tx
from hub.store.engines import POSTGRESQL_OPTIONS
from hub.store.sessions import EVENTS_CHANNEL

if TYPE_CHECKING:
    from psycopg import AsyncConnection

log = logging.getLogger(__name__)

BEAT = 1
# After the database comes back, each server gets this long to take up its place again.
GRACE = 5

_SILENCE = 10  # after which either end drops the session
_CUT_OFF_AFTER = 20
_LEAD_LOCK = int.from_bytes(b"handlead")
_LOCKS_HELD = (
    "SELECT (classid::bigint << 32) | objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND "
    "granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


class _Countdown:
    def __init__(self, seconds: float, action: Callable[[], None]) -> None:
        self._seconds, self._action = seconds, action
        self._timer: asyncio.TimerHandle | None = None

    def restart(self) -> None:
        self.cancel()
        self._timer = asyncio.get_running_loop().call_later(self._seconds, self._action)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()


class Liveness:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.id = database.process_id if database.is_shared else "local"
        self.present, self.absent = asyncio.Event(), asyncio.Event()
        self.leading, self.following = asyncio.Event(), asyncio.Event()
        self.cut_off = asyncio.Event()  # absent for so long that others should have its clicks
        self.returns = 0  # how often it has lost its session
        self._calm_from = 0.0
        self._set(self.present, self.absent, to=not database.is_shared)
        self._set(self.leading, self.following, to=not database.is_shared)

    @property
    def can_judge_others(self) -> bool:
        return self.present.is_set() and time.monotonic() >= self._calm_from

    def living(self, tx: Tx) -> set[str]:
        return {f"{lock:014x}" for lock in tx.connection().exec_driver_sql(_LOCKS_HELD).scalars()}

    async def run(self) -> None:
        """Until cancelled. A server rides out a short outage, so that clicks still get a reply."""
        if not self._database.is_shared:
            return
        import psycopg

        url = self._database.engine.url.set(drivername="postgresql").render_as_string(False)
        connect = psycopg.AsyncConnection.connect
        patience = _Countdown(_CUT_OFF_AFTER, self._give_up)
        while True:
            try:
                async with await connect(url, autocommit=True, **POSTGRESQL_OPTIONS) as session:
                    with _dropped_if_silent(session) as silence:
                        await self._attend(session, [patience, silence])
            except psycopg.Error as error:
                if self.present.is_set():
                    log.warning("The database is not answering (%s)", type(error).__name__)
                    self.returns += 1
                self._set(self.present, self.absent, to=False)
                await asyncio.sleep(BEAT / 2)

    def _give_up(self) -> None:
        """It cannot tell whether the database is down, or whether the others still reach it."""
        self._set(self.leading, self.following, to=False)
        self.cut_off.set()

    async def _attend(self, session: "AsyncConnection[Any]", countdowns: list[_Countdown]) -> None:
        await session.execute(f"SET idle_session_timeout = '{_SILENCE}s'")
        await session.execute(f"LISTEN {EVENTS_CHANNEL}")
        await session.execute("SELECT pg_advisory_lock(%s::bigint)", [int(self.id, 16)])
        self._calm_from = time.monotonic() + GRACE * bool(self.returns)
        self._set(self.present, self.absent, to=True)
        self.cut_off.clear()
        changes, has_lock = self._database.changes, False
        changes.wake_all()  # whatever was said meanwhile is lost
        while True:
            for countdown in countdowns:
                countdown.restart()
            if not has_lock and (self.leading.is_set() or self.can_judge_others):
                tried = await session.execute("SELECT pg_try_advisory_lock(%s)", [_LEAD_LOCK])
                has_lock = await tried.fetchone() == (True,)
                self._set(self.leading, self.following, to=has_lock)
            else:
                await session.execute("SELECT 1")
            async for notice in session.notifies(timeout=BEAT):
                sender, *topics = notice.payload.split(" ")
                if sender != self.id:
                    changes.publish(dict.fromkeys(topics))

    @staticmethod
    def _set(yes: asyncio.Event, no: asyncio.Event, *, to: bool) -> None:
        (yes if to else no).set()
        (no if to else yes).clear()


@contextmanager
def _dropped_if_silent(session: "AsyncConnection[Any]") -> Iterator[_Countdown]:
    """TCP does not notice a pooler that hangs, and to cancel a query psycopg needs an answer."""
    with socket.socket(fileno=socket.dup(session.fileno())) as wire:

        def drop() -> None:
            with suppress(OSError):
                wire.shutdown(socket.SHUT_RDWR)

        silence = _Countdown(_SILENCE, drop)
        silence.restart()
        try:
            yield silence
        finally:
            silence.cancel()


@contextmanager
def sole_server(data_dir: Path) -> Iterator[None]:
    """By SQLite's own file lock, which every system drops when its process dies."""
    (file := data_dir / "serve.lock").touch(0o600)
    with closing(sqlite3.connect(file, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Misconfigured(
                "already_serving",
                f"Another hub is serving the SQLite database in {data_dir}. Stop it, or use "
                "PostgreSQL (HANDRAISE_DATABASE_URL), which several can share.",
            ) from None
        yield
