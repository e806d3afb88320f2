"""One transaction: the session that all work on the database is given."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlmodel import SQLModel

from hub.store.loading import by_primary_key
from hub.store.prepared import DriverSession

T = TypeVar("T")
Row = TypeVar("Row", bound=SQLModel)
Clock = Callable[[], datetime]

_OPERATOR = "operator"


class Tx(DriverSession):
    """One transaction, with one moment as its time."""

    def __init__(self, connection: Connection, begin: str, clock: Clock) -> None:
        super().__init__(connection, expire_on_commit=False)
        self.driver, self._clock = connection.connection.driver_connection, clock
        self.run_sql(begin)
        self.now = clock()
        self.events: dict[str, object] = {}
        self.operator = _OPERATOR  # who manages the team in it: the shell's user, or an admin

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """For a further write in this transaction. It starts afresh, and fails by itself."""
        self.expunge_all()
        self.now, self.operator = self._clock(), _OPERATOR
        announced = {topic: e[:] if isinstance(e, list) else e for topic, e in self.events.items()}
        try:
            with self.begin_nested():
                self.connection()  # sends the SAVEPOINT now, since `Prepared` would not
                yield
        except Exception:
            self.events = announced
            raise

    @property
    def is_lost(self) -> bool:
        """Whether an error has undone all of it, and not only a savepoint."""
        if not self.is_active or self.connection().invalidated:
            return True
        # SQLite may roll back by itself, as on a full disk, and SQLAlchemy does not notice.
        return isinstance(self.driver, sqlite3.Connection) and not self.driver.in_transaction

    def get(self, entity: type[T], ident: Any, **options: Any) -> T | None:  # type: ignore[override]
        """`get_one` comes here too."""
        is_plain = isinstance(ident, str | int) and not any(options.values())
        if is_plain and self.identity_key(entity, ident) not in self.identity_map:
            table: Any = entity
            return by_primary_key(table).first(self, key=ident)
        return super().get(entity, ident, **options)

    def insert(self, row: Row) -> Row:
        self.add(row)
        self.flush()
        return row

    def announce(self, topic: str, event: object = None) -> None:
        """Tell this topic's listeners once this transaction has committed."""
        self.events[topic] = event
