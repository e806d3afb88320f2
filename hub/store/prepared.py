"""Run the few statements that every click, ask and proxied call pays for.

On SQLite such a statement takes a few microseconds, and SQLAlchemy's way to it ten times as long.
So it is compiled once, and given to the driver directly. On PostgreSQL the network takes the time.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Delete, Dialect, Insert, Select, Update
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

Values = Mapping[str, Any]


class DriverSession(Session):
    driver: Any  # the DBAPI connection of its transaction

    def run_sql(self, sql: str) -> None:
        if isinstance(self.driver, sqlite3.Connection):
            on_sqlite(self.driver.execute, sql)
        else:
            self.connection().exec_driver_sql(sql)


def on_sqlite(
    execute: Callable[[str, Any], sqlite3.Cursor], sql: str, parameters: object = ()
) -> list[Any]:
    """It fails as it would through SQLAlchemy."""
    try:
        return execute(sql, parameters).fetchall()
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error


class Prepared:
    """It neither flushes the session nor applies a column's default."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete) -> None:
        self._statement = statement
        self._compiled: _Compiled | None = None

    def rows(self, tx: DriverSession, **values: Any) -> Sequence[Sequence[Any]]:
        if not isinstance(tx.driver, sqlite3.Connection):
            result = tx.connection().execute(self._statement, values)
            return result.all() if result.returns_rows else []
        compiled = self._for(tx)
        found = on_sqlite(tx.driver.execute, compiled.sql, compiled.bound(values))
        return [*map(compiled.decoded, found)]

    def value(self, tx: DriverSession, **values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(tx, **values)), None)

    def run_for_each(self, tx: DriverSession, many: Sequence[Values]) -> None:
        if not isinstance(tx.driver, sqlite3.Connection):
            tx.connection().execute(self._statement, many)
            return
        compiled = self._for(tx)
        on_sqlite(tx.driver.executemany, compiled.sql, [*map(compiled.bound, many)])

    def _for(self, tx: DriverSession) -> "_Compiled":
        self._compiled = self._compiled or _Compiled(self._statement, tx.connection().dialect)
        return self._compiled


class _Compiled:
    def __init__(self, statement: Any, dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect)
        assert not compiled.prefetch
        self.sql, binds = str(compiled), compiled.binds
        self._constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._encoders = [
            (name, binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup
        ]
        self._decoders = [
            (at, decode)
            for at, column in enumerate(statement.exported_columns)
            if (decode := column.type.dialect_impl(dialect).result_processor(dialect, None))
        ]

    def bound(self, values: Values) -> list[Any]:
        given = {**self._constants, **values} if self._constants else values
        return [encode(given[name]) if encode else given[name] for name, encode in self._encoders]

    def decoded(self, row: Sequence[Any]) -> tuple[Any, ...]:
        values = [*row]
        for at, decode in self._decoders:
            if values[at] is not None:
                values[at] = decode(values[at])
        return tuple(values)
