"""Connect to SQLite or PostgreSQL, with the options that the hub relies on."""

import sqlite3
from functools import partial
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

from hub.store.prepared import on_sqlite

# So that a database which has vanished is an error soon, and not a wait.
POSTGRESQL_OPTIONS: dict[str, Any] = {"connect_timeout": 10, "tcp_user_timeout": 15_000}
_SAVEPOINTS = {
    "do_savepoint": ["SAVEPOINT s"],
    "do_release_savepoint": ["RELEASE s"],
    "do_rollback_to_savepoint": ["ROLLBACK TO s", "RELEASE s"],
}


def make_engine(url: URL, *, synchronous: str) -> Engine:
    if url.get_backend_name() != "sqlite":
        return create_engine(
            url, hide_parameters=True, pool_pre_ping=True, connect_args=POSTGRESQL_OPTIONS
        )
    engine = create_engine(
        url,
        hide_parameters=True,
        max_overflow=-1,  # idle ones are kept outside the pool
        connect_args={"timeout": 30, "isolation_level": "IMMEDIATE", "cached_statements": 512},
    )
    # SQLAlchemy compiles each savepoint anew, for its name. Nested ones may share a name.
    for method, sql in _SAVEPOINTS.items():
        setattr(engine.dialect, method, partial(_run_on_driver, sql))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("journal_mode=WAL", f"synchronous={synchronous}", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _run_on_driver(statements: list[str], connection: Connection, _name: str) -> None:
    for sql in statements:
        on_sqlite(connection.connection.driver_connection.execute, sql)  # type: ignore[union-attr]
