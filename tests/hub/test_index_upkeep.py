import asyncio

from hub import audit, background_tasks
from hub.audit import index
from hub.store.database import Database
from hub.store.liveness import Liveness
from tests.fakes.loopback import eventually


async def test_the_index_catches_up_by_itself_after_a_flood(hub, monkeypatch):
    monkeypatch.setattr(index, "_EVERY", 0.01)
    database, liveness = hub[Database], hub[Liveness]
    liveness.leading.set()
    flood = [{"event": "task.closed", "actor": audit.HUB, "task": "t"}] * 1200

    async def is_whole():
        return await database.read(index.backlog) == 0

    async with background_tasks.running(lambda: index.keep_up(database, liveness)):
        await asyncio.sleep(0)
        await database.write(lambda tx: audit.record_all(tx, flood))
        await eventually(is_whole)
    assert await database.read(index.indexed) >= len(flood)
