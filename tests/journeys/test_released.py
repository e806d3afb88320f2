"""What each recorded release offered is still offered, and what it stored still opens."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url
from sqlmodel import SQLModel, select, update

from hub import audit
from hub.asks.delivery.retries import redraw_old_roots
from hub.asks.delivery.steps import fingerprint
from hub.asks.presenter import CardPresenter
from hub.settings import Settings
from hub.store.database import Database, database_url
from hub.store.migrate import revision_of
from hub.store.tables import Ask, Connection, Note, Run, Task, Thread
from hub.vault.vault import Vault
from tests.fakes.chat import Message
from tests.fakes.loopback import eventually
from tests.harness.process import MASTER_KEY, HubProcess
from tests.harness.scene import Caller, Human, service_files
from tests.released.features import FEATURES, RecordedVendor
from tests.released.surface import surface


def each_release_with(file, named="*"):
    files = Path(__file__).parents[1].glob(f"released/{named}/{file}")
    folders = sorted(found.parent for found in files)
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


@pytest.fixture
async def vendor():
    async with RecordedVendor() as vendor:
        yield vendor


async def scene_with_database_of(release, own_scene, request, **env):
    dump = (release / "database.sql").read_text()
    env |= MASTER_KEY | {"HANDRAISE_KEEP_ASKS_DAYS": "36500"}  # a record grows old
    if release.name.endswith("-postgresql"):
        url = request.getfixturevalue("new_postgres_database")()
        with psycopg.connect(url) as database:
            database.execute(dump)
        return await own_scene(**env, HANDRAISE_DATABASE_URL=url)
    scene = await own_scene(**env)
    scene.hub.data.mkdir()
    with closing(sqlite3.connect(scene.hub.data / "handraise.db")) as database:
        database.executescript(dump)
    return scene


def restore_chats(scene, outside):
    for chat in scene.chats:
        chat.channels |= outside[chat.name]["channels"]
        chat.messages |= {m["id"]: Message(**m) for m in outside[chat.name]["messages"]}
        chat.directs |= outside[chat.name].get("directs", {})
    for _ in range(1000):  # so that no new channel takes the id of a recorded one
        scene.slack.new_user()
    for channel in scene.slack.channels.values():
        channel["drained_at"] = 0  # by the clock of the machine that recorded it


@each_release_with("surface.txt")
async def test_no_public_name_has_gone(agent, release):
    released = set((release / "surface.txt").read_text().splitlines())
    assert released - await surface(agent) == set()


@pytest.mark.slow
@each_release_with("database.sql")
async def test_its_database_opens_whole_and_its_buttons_work(own_scene, release, request, vendor):
    scene = await scene_with_database_of(
        release, own_scene, request, HANDRAISE_EGRESS_ALLOW=vendor.host
    )
    hub, outside = scene.hub, json.loads((release / "outside.json").read_text())
    features, scene.vendor = outside.get("features", {}), vendor
    vendor.keys |= {each["key"] for each in (outside, *features.values()) if "key" in each}
    (scene.catalog / "acme.toml").write_text(service_files(vendor.url)["acme"])
    restore_chats(scene, outside)
    person, asks = Human(**outside["person"]), outside["asks"]
    agent = Caller(hub, outside["token"], "", person, {})
    assert not scene.slack.copies(asks["unposted"])

    await hub.start()
    await scene.slack.card(asks["unposted"])
    await scene.slack.press(person, asks["approval"], "Approve")
    await scene.discord.press(person, asks["question"], "South")
    assert await agent.status(asks["approval"]) == "approved"
    assert (await agent.get(asks["question"]))["answer"]["choices"] == ["South"]
    await scene.discord.card(asks["approval"], "Approved")
    assert [len(chat.copies(ask)) for chat in scene.chats for ask in asks.values()] == [1] * 6
    with hub.database.reading() as tx:
        audit.verify(tx)
        kept = tx.get_one(Connection, outside["connection"])
        assert [*hub.core[Vault].open(tx, kept.id, kept.secret_id).values()] == [outside["key"]]
    for name, facts in features.items():
        await FEATURES[name].check(scene, facts)
    assert " ERROR " not in hub.log


@pytest.mark.slow
@each_release_with("database.sql", "0.1.0*")
async def test_a_backup_upgrades_nothing_and_restores_whole(own_scene, release, request):
    def revision_in(url):
        with closing(Database(url)) as database, database.reading() as tx:
            return revision_of(tx)

    def contents(hub):
        with hub.database.reading() as tx:
            tables = (t for t in SQLModel.metadata.sorted_tables if not t.name.startswith("audit"))
            return {t.name: len(tx.execute(t.select()).all()) for t in tables}, [
                ask.model_dump() for ask in tx.exec(select(Ask).order_by(Ask.id))
            ]

    old = (await scene_with_database_of(release, own_scene, request)).hub
    file, given = old.folder / "hub.backup", old.env.get("HANDRAISE_DATABASE_URL")
    assert (done := await old.run("backup", str(file))).code == 0, done.err

    live = database_url(Settings(_env_file=None, data_dir=old.data, database_url=given))
    assert [revision_in(url) for url in (live, make_url(f"sqlite:///{file}"))] == ["0006"] * 2
    (old.folder / "new").mkdir()
    async with HubProcess(old.folder / "new", MASTER_KEY) as new:
        assert (done := await new.run("restore", str(file))).code == 0, done.err
        assert contents(new) == contents(old)


@pytest.mark.slow
@each_release_with("database.sql", "0.1.0*")
async def test_an_active_tasks_root_gets_stop_once(own_scene, release, request):
    scene = await scene_with_database_of(release, own_scene, request)
    hub, outside = scene.hub, json.loads((release / "outside.json").read_text())
    restore_chats(scene, outside)

    def threads():
        """Of the task that the record has no job for, and no open card."""
        with hub.database.reading() as tx:
            return tx.exec(select(Thread).join(Task).where(Task.key == "task")).all()

    def last_used(ago):
        with hub.database.writing() as tx:
            for table in (Task, Ask, Note, Run):
                tx.exec(update(table).values(created_at=tx.now - ago))

    def as_served(tx, task):
        root = hub.core[CardPresenter].root(tx, task)  # which does not know the server's port
        return fingerprint(root.model_copy(update={"url": f"{hub.url}/tasks/{task.id}"}))

    async def would_redraw():
        await redraw_old_roots(hub.database, as_served)
        return any(thread.job for thread in threads())

    roots = [getattr(scene, each.platform).messages[each.place["thread"]] for each in threads()]
    assert [root.buttons for root in roots] == [{}, {}]
    last_used(timedelta(days=2))
    assert not await would_redraw()

    last_used(timedelta(hours=1))
    await hub.start()
    await eventually(lambda: all("Stop" in root.buttons for root in roots))
    await eventually(lambda: not any(thread.job for thread in threads()))
    await hub.kill()
    assert not await would_redraw()
