"""handraise-hub backup, and handraise-hub restore"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import select

from hub import backups
from hub.cli.output import AsJson, report
from hub.errors import Invalid
from hub.jobs import queue
from hub.settings import Settings
from hub.store.database import Database
from hub.store.opening import open_database
from hub.store.tables import Person
from hub.vault.vault import Vault


def backup(file: Path, as_json: AsJson = False) -> None:
    """Write all of the hub's state to a file, also while it serves."""
    settings = Settings()
    # So that an earlier release can still open both the database and the backup.
    with open_database(settings, upgrades=False) as database, _naming(file):
        if file.exists() and file.stat().st_size and not backups.is_backup(file):
            raise Invalid("bad_backup", f"{file} exists, and is not a backup. Name a new file.")
        if not _in_use(database):
            where = "that database" if settings.database_url else settings.data_dir
            raise Invalid("bad_backup", f"There is no hub in {where}. Use the server's settings.")
        with database.writing() as tx:
            Vault(tx, settings)
        queue.make_tables(database)
        backups.back_up(database, file)
    words = f"Wrote {file}. It needs the master key, which is not in it: keep that somewhere else."
    report(as_json, {"file": str(file)}, words)


def restore(file: Path, as_json: AsJson = False) -> None:
    """Put a backup in the place of all that the hub has, after backing that up."""
    settings, earlier = Settings(), None
    with (
        open_database(settings) as database,
        _naming(file),
        backups.opened_backup(file, settings) as source,
    ):
        queue.make_tables(database)
        if _in_use(database):
            earlier = settings.data_dir / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}.backup"
            backups.back_up(database, earlier)
        backups.restore(database, source)
    words = f"Restored {file}." + (f" What the hub had before is in {earlier}." if earlier else "")
    report(as_json, {"restored": str(file), "earlier": earlier and str(earlier)}, words)


def _in_use(database: Database) -> bool:
    with database.reading() as tx:
        return tx.exec(select(Person.id)).first() is not None


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Invalid("bad_backup", f"{file} cannot be used: {error.strerror}.") from None
