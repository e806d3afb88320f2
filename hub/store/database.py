"""Transactions on SQLite or PostgreSQL.

Writers take turns on both: each holds one lock from its start, as the audit chain needs anyway.
What a writing transaction has read therefore stays true until it commits.
"""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import URL, Engine, make_url
from sqlalchemy.exc import DBAPIError

from hub.settings import Settings
from hub.store.changes import Changes
from hub.store.engines import make_engine
from hub.store.prepared import DriverSession, Prepared
from hub.store.sessions import PostgresqlSessions, SqliteSessions
from hub.store.transaction import Clock, Tx
from hub.store.writer import Writer

__all__ = ["Database", "Tx", "database_url"]

T = TypeVar("T")

_READERS = 4
_PAGE_READERS = 2


class Database:
    def __init__(self, url: URL) -> None:
        self.engine = make_engine(url, synchronous="FULL")
        self.changes = Changes()
        self.is_shared = url.get_backend_name() != "sqlite"  # other servers may use it too
        self.process_id = secrets.token_hex(7)
        self.clock: Clock = partial(datetime.now, UTC)
        self.writer = Writer(self.writing, self.changes)
        self._peeker: DriverSession | None = None
        self._sessions = (
            PostgresqlSessions(self.engine, self._now, self.process_id)
            if self.is_shared
            else SqliteSessions(self.engine, self._now)
        )
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self._page_readers = ThreadPoolExecutor(_PAGE_READERS, "page-reader")

    def reading(self) -> AbstractContextManager[Tx]:
        return self._sessions.reading()

    def writing(self) -> AbstractContextManager[Tx]:
        return self._sessions.writing()

    async def read(self, work: Callable[[Tx], T]) -> T:
        return await self._read_in(self._readers, work)

    async def look_up(self, work: Callable[[Tx], T]) -> T:
        """For a few rows by their keys. On SQLite that costs less than reaching another thread."""
        if self.is_shared:
            return await self.read(work)
        with self.reading() as tx:
            return work(tx)

    async def peek(self, query: Prepared, **values: Any) -> Sequence[Sequence[Any]]:
        """`look_up` for a single statement, which on SQLite needs no transaction around it."""
        if self.is_shared:
            return await self.read(partial(query.rows, **values))
        if self._peeker is None:
            session = DriverSession(self.engine)
            session.driver = session.connection().connection.driver_connection
            self._peeker = session
        return query.rows(self._peeker, **values)

    async def read_page(self, work: Callable[[Tx], T]) -> T:
        """For what may take long. It has its own queue, so no token check waits behind it."""
        return await self._read_in(self._page_readers, work)

    def _now(self) -> datetime:
        return self.clock()

    async def _read_in(self, threads: ThreadPoolExecutor, work: Callable[[Tx], T]) -> T:
        def run() -> T:
            with self.reading() as tx:
                return work(tx)

        return await asyncio.get_running_loop().run_in_executor(threads, run)

    async def write(self, work: Callable[[Tx], T], *, is_brief: bool = False) -> T:
        """Returns once `work` has committed. If it raises, nothing that it did is kept.

        Work that `is_brief` touches a few rows by their keys, and may be run on the event loop.
        """
        return await self.writer.write(work, is_brief=is_brief and not self.is_shared)

    def job_engine(self) -> Engine:
        """For the job runner's own bookkeeping: if a power cut loses some, a job only reruns."""
        return make_engine(self.engine.url, synchronous="NORMAL")

    def checkpoint(self) -> None:
        """Move what SQLite's log holds into the database file, which someone may copy by itself."""
        if not self.is_shared:
            with suppress(DBAPIError), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint")

    def close(self) -> None:
        self.writer.close()
        self._readers.shutdown()
        self._page_readers.shutdown()
        if self._peeker:
            self._peeker.close()
        self._sessions.close()


def database_url(settings: Settings) -> URL:
    if settings.database_url:
        url = make_url(settings.database_url.get_secret_value().strip())
        return url.set(drivername="postgresql+psycopg")
    return URL.create("sqlite", database=str(settings.data_dir / "handraise.db"))
