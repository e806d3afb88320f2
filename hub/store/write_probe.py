"""Find out whether the database can be written, by writing to it."""

import secrets

from hub.store.database import Database
from hub.store.tables import Fact

PROBE_BYTES = 2**18  # too large to fit in the slack of a full disk
_NAME = "write_probe"


async def probe(database: Database) -> None:
    """Raises what any other write would."""
    filler = secrets.token_hex(PROBE_BYTES // 2)
    await database.write(lambda tx: tx.merge(Fact(name=_NAME, value=filler)))
    await database.write(lambda tx: tx.merge(Fact(name=_NAME, value="")))
    database.writer.unwritable = None
