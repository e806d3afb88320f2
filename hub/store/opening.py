"""Open the hub's database, and say what to do if that fails."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy.exc import DBAPIError

from hub.errors import Misconfigured
from hub.settings import Settings
from hub.store.database import Database, database_url
from hub.store.failures import cannot_write
from hub.store.liveness import sole_server
from hub.store.migrate import HEAD, migrate, revision_of


@contextmanager
def open_database(
    settings: Settings, *, to_serve: bool = False, upgrades: bool = True
) -> Iterator[Database]:
    """Made if it is new. Only one process can open SQLite `to_serve`."""
    with ExitStack() as stack:
        with _explained(settings):
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            database = Database(database_url(settings))
            if not database.is_shared:
                # SQLite gives its other files this one's mode.
                (settings.data_dir / "handraise.db").touch(mode=0o600)
                if to_serve:
                    stack.enter_context(sole_server(settings.data_dir))
            stack.callback(database.close)
            with database.reading() as tx:
                found = revision_of(tx) or HEAD
            migrate(database, HEAD if upgrades else min(found, HEAD))
        yield database


@contextmanager
def _explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Misconfigured(
            "data_dir_unusable",
            f"{settings.data_dir} cannot be used: {error.strerror}. Set HANDRAISE_DATA_DIR.",
        ) from None
    except (DBAPIError, ValueError) as error:
        cause = str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else "bad URL"
        if reason := cannot_write(error):  # the file is sound, so a restore would only do harm
            raise Misconfigured(
                "database_unusable", f"The database cannot be opened: {reason}."
            ) from None
        setting = "HANDRAISE_DATABASE_URL" if settings.database_url else "HANDRAISE_DATA_DIR"
        remedy = (
            "" if settings.database_url else ", or move handraise.db* aside and restore a backup"
        )
        raise Misconfigured(
            "database_unusable", f"The database cannot be opened: {cause}. Check {setting}{remedy}."
        ) from None
