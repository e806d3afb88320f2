"""Begin and end transactions, in the way that each database needs."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, Engine
from sqlmodel import func, select

from hub.store.transaction import Clock, Tx

EVENTS_CHANNEL = "handraise"

_TOPICS_A_NOTICE = 100  # it holds 8,000 bytes
_READ_ONLY = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
# The time-out frees the lock from a replica that has frozen or been cut off.
_LOCK = (
    "SELECT set_config('idle_in_transaction_session_timeout', '15s', true), "
    f"pg_advisory_xact_lock({int.from_bytes(b'handrais')})"
)


class PostgresqlSessions:
    def __init__(self, engine: Engine, clock: Clock, process_id: str) -> None:
        self._engine, self._clock, self._process_id = engine, clock, process_id

    @contextmanager
    def reading(self) -> Iterator[Tx]:
        with self._engine.connect() as connection, Tx(connection, _READ_ONLY, self._clock) as tx:
            yield tx

    @contextmanager
    def writing(self) -> Iterator[Tx]:
        with self._engine.connect() as connection, Tx(connection, _LOCK, self._clock) as tx:
            yield tx
            self._notify(tx)
            tx.commit()

    def close(self) -> None:
        self._engine.dispose()

    def _notify(self, tx: Tx) -> None:
        """PostgreSQL delivers these with the commit, to every other server."""
        topics = [*tx.events]
        for start in range(0, len(topics), _TOPICS_A_NOTICE):
            payload = " ".join([self._process_id, *topics[start : start + _TOPICS_A_NOTICE]])
            tx.exec(select(func.pg_notify(EVENTS_CHANNEL, payload)))


class SqliteSessions:
    """Keeps its connections at hand, since the pool costs more than most transactions do.

    Writers have their own, because a connection loses its cache of pages when another one writes.
    """

    def __init__(self, engine: Engine, clock: Clock) -> None:
        self._engine, self._clock = engine, clock
        self._idle_readers: list[Connection] = []
        self._idle_writers: list[Connection] = []

    def reading(self) -> AbstractContextManager[Tx]:
        return self._lend(self._idle_readers, "BEGIN", commits=False)

    def writing(self) -> AbstractContextManager[Tx]:
        # A plain BEGIN that reads and then writes fails at once under contention.
        return self._lend(self._idle_writers, "BEGIN IMMEDIATE", commits=True)

    def close(self) -> None:
        for idle in (self._idle_readers, self._idle_writers):
            while idle:
                idle.pop().close()
        self._engine.dispose()

    @contextmanager
    def _lend(self, idle: list[Connection], begin: str, *, commits: bool) -> Iterator[Tx]:
        try:
            connection = idle.pop()
        except IndexError:
            connection = self._engine.connect()
        try:
            with Tx(connection, begin, self._clock) as tx:
                yield tx
                if commits:
                    tx.flush()
                tx.run_sql("COMMIT" if commits else "ROLLBACK")
        except BaseException:
            connection.close()  # which rolls back
            raise
        idle.append(connection)
