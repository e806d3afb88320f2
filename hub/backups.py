"""Copy all of a hub's state to one file, and back. The file is SQLite, whatever the hub runs on."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

from hub import audit, jobs
from hub.asks import threads
from hub.errors import Invalid
from hub.jobs import JobName, queue
from hub.settings import Settings
from hub.store.database import Database, Tx
from hub.store.migrate import HEAD, migrate, revision_of
from hub.store.tables import FileContent
from hub.vault.vault import Vault

_ROWS_AT_ONCE = 2000
_JOBS = sa.Table(
    "backup_job",
    sa.MetaData(),
    sa.Column("name", sa.String()),
    sa.Column("subject", sa.String()),
    sa.Column("due", sa.Float()),
)


def back_up(database: Database, file: Path) -> None:
    """One moment's state, with its unfinished jobs. The master key is not in it."""
    with ExitStack() as stack:
        draft = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=file.parent)), "draft")
        draft.touch(0o600)
        with _opened(draft) as copy:
            with database.reading() as tx:
                migrate(copy, revision_of(tx) or HEAD)
            with database.writing():  # for that moment, no job can be added or make progress
                unfinished = queue.unfinished(database)
                snapshot = stack.enter_context(database.reading())
                snapshot.execute(sa.text("SELECT count(*) FROM audithead"))
            with copy.writing() as tx:
                _copy(snapshot, tx, _tables_in(tx))
                _JOBS.create(tx.connection())
                for job in unfinished:
                    tx.execute(_JOBS.insert().values(job._asdict()))
        draft.replace(file)


def is_backup(file: Path) -> bool:
    uri = f"{file.absolute().as_uri()}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as database:
        return bool(database.execute(f"PRAGMA table_info({_JOBS.name})").fetchone())
    return False


@contextmanager
def opened_backup(file: Path, settings: Settings) -> Iterator[Database]:
    """A copy of it, brought up to this release, and known to open with the master key."""
    with (
        tempfile.TemporaryDirectory(dir=settings.data_dir) as folder,
        _opened(shutil.copyfile(file, Path(folder, "backup"))) as backup,
    ):
        try:
            with backup.reading() as tx:
                tx.execute(_JOBS.select().limit(1)).all()
                whole = tx.execute(sa.text("PRAGMA quick_check")).scalar() == "ok"
        except DBAPIError:
            whole = False
        if not whole:
            raise Invalid("bad_backup", f"{file} is not a whole backup of a hub.")
        migrate(backup)
        with backup.writing() as tx:
            Vault(tx, settings)
        yield backup


def restore(database: Database, backup: Database) -> None:
    """In one transaction, so a running server sees the old state or the new."""
    with backup.reading() as source, database.writing() as tx:
        _copy(source, tx, SQLModel.metadata.sorted_tables)
        under_way = {job[:2] for job in queue.unfinished(database)}
        for name, subject, due in source.execute(_JOBS.select()):
            if name != JobName.DRAW_THREAD and (name, subject) not in under_way:
                jobs.enqueue(tx, JobName(name), subject, delay=due - time.time())
        threads.start_over(tx)
        audit.record(tx, "backup.restored", tx.operator)


@contextmanager
def _opened(file: Path) -> Iterator[Database]:
    database = Database(sa.URL.create("sqlite", database=str(file)))
    try:
        yield database
    finally:
        database.close()


def _tables_in(tx: Tx) -> list[sa.Table]:
    """They may be an earlier release's. A column that still exists is read as it is today."""
    found = sa.MetaData()
    found.reflect(tx.connection(), only=lambda name, _: name != "alembic_version")
    today = {(t.name, c.name): c.type for t in SQLModel.metadata.sorted_tables for c in t.columns}
    for table in found.sorted_tables:
        for column in table.columns:
            column.type = today.get((table.name, column.name), column.type.as_generic())
    return found.sorted_tables


def _copy(source: Tx, target: Tx, tables: list[sa.Table]) -> None:
    on_postgresql = target.connection().dialect.name != "sqlite"
    with _audit_unguarded(target, on_postgresql):
        for table in reversed(tables):
            target.execute(table.delete())
    for table in tables:
        at_once = 1 if table.name == FileContent.__tablename__ else _ROWS_AT_ONCE
        rows = source.execute(table.select().execution_options(yield_per=at_once))
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
        if on_postgresql and (serial := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
            last = sa.func.coalesce(sa.func.max(serial), 1)
            target.execute(sa.select(sa.func.setval(sequence, last)))


@contextmanager
def _audit_unguarded(tx: Tx, on_postgresql: bool) -> Iterator[None]:
    run = tx.connection().exec_driver_sql
    if on_postgresql:
        # The copy holds the writers' lock for longer than a replica may.
        run("SET LOCAL idle_in_transaction_session_timeout = 0")
        run("ALTER TABLE auditentry DISABLE TRIGGER USER")
        yield
        run("ALTER TABLE auditentry ENABLE TRIGGER USER")
        return
    triggers = run("SELECT name, sql FROM sqlite_master WHERE name GLOB 'audit_no_*'").all()
    for name, _ in triggers:
        run(f"DROP TRIGGER {name}")
    yield
    for _, definition in triggers:
        run(definition)
