"""Bring a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import inspect

from hub.errors import Misconfigured
from hub.store.database import Database, Tx

HEAD = "0018"


def migrate(database: Database, to: str = HEAD) -> None:
    with database.reading() as tx:
        if revision_of(tx) == to:
            return
    # Alembic is slow to import, and most starts have no use for it.
    from alembic import command
    from alembic.config import Config

    with database.writing() as tx:
        if (revision_of(tx) or "") > HEAD:
            raise Misconfigured(
                "database_too_new", "A newer release of Handraise made this database. Upgrade."
            )
        config = Config(attributes={"connection": tx.connection()})
        folder = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        command.upgrade(config, to)


def revision_of(tx: Tx) -> str | None:
    if not inspect(tx.connection()).has_table("alembic_version"):
        return None
    return tx.connection().exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
