"""Writes that wait together share a commit, and each still behaves as if it were alone."""

import asyncio
import threading
from contextlib import suppress
from functools import partial

import pytest
from sqlalchemy.exc import DBAPIError
from sqlmodel import col, select

from hub import audit
from hub.errors import Conflict
from hub.store import writer
from hub.store.database import Database
from hub.store.tables import Fact, Person
from hub.team import names, people


@pytest.fixture
def database(hub, monkeypatch):
    for limit in ("_SHORTEST_GROUP", "_LONGEST_GROUP", "_GROUP_ON_LOOP", "_LOOP_PATIENCE"):
        monkeypatch.setattr(writer, limit, 60)  # however slow the machine
    return hub[Database]


@pytest.fixture(params=[False, True], ids=["long", "brief"])
def together(request):
    return partial(queued_up, is_brief=request.param)


async def queued_up(database, *works, is_brief, meanwhile=lambda writes: None):
    """They all wait behind one that holds the writer, and then fails."""
    holding, all_waiting = threading.Event(), threading.Event()

    def hold(tx):
        holding.set()
        all_waiting.wait()
        fail(tx)

    held = asyncio.ensure_future(database.write(hold))
    await asyncio.to_thread(holding.wait)
    briefs = is_brief if isinstance(is_brief, list) else [is_brief] * len(works)
    writes = [
        asyncio.ensure_future(database.write(work, is_brief=brief))
        for work, brief in zip(works, briefs, strict=True)
    ]
    await asyncio.sleep(0)
    meanwhile(writes)
    await asyncio.sleep(0.01)
    all_waiting.set()
    return (await asyncio.gather(held, *writes, return_exceptions=True))[1:]


def noting(name, then=lambda tx: tx):
    def work(tx):
        tx.add(Fact(name=f"note:{name}", value=tx.operator))
        audit.record(tx, "noted", tx.operator, name=name)
        tx.announce(name)
        return then(tx)

    return work


def fail(tx):
    raise KeyError


def notes(database):
    with database.reading() as tx:
        found = tx.exec(select(Fact).where(col(Fact.name).startswith("note:")))
        return {fact.name.removeprefix("note:"): fact.value for fact in found}


async def test_they_share_one_transaction_but_not_its_operator(database, together):
    def as_admin(tx):
        tx.operator = "person:admin"
        return tx

    first, second, third = await together(database, noting("a"), noting("b", as_admin), noting("c"))

    assert first is second is third
    assert notes(database) == dict.fromkeys("abc", "operator")


@pytest.mark.parametrize("failing", ["a", "b", "c"])
async def test_one_that_fails_leaves_nothing_and_spoils_no_other(database, together, failing):
    works = [noting(name, fail) if name == failing else noting(name) for name in "abc"]

    with database.changes.watching(failing) as lost:
        outcomes = await together(database, *works)

    assert [isinstance(each, KeyError) for each in outcomes] == [n == failing for n in "abc"]
    assert notes(database).keys() == {*"abc"} - {failing}
    assert await lost.events_within(0) == []
    with database.reading() as tx:
        audit.verify(tx)
        assert [e["name"] for e in audit.export(tx) if e["event"] == "noted"] == [*notes(database)]


async def test_one_that_the_database_refuses_spoils_no_other(database, together):
    with database.changes.watching("c") as kept:
        outcomes = await together(database, noting("a"), noting("a"), noting("c"))

    assert [isinstance(each, DBAPIError) for each in outcomes] == [False, True, False]
    assert notes(database).keys() == {"a", "c"}
    assert await kept.events_within(0) == [None]


async def test_one_that_is_cancelled_before_its_turn_does_not_run(database, together):
    await together(database, *map(noting, "abc"), meanwhile=lambda writes: writes[1].cancel())

    assert notes(database).keys() == {"a", "c"}


async def test_if_the_connection_is_lost_every_one_is_told(database, together):
    def lose(tx):
        tx.connection().invalidate()
        tx.flush()

    outcomes = await together(database, noting("a"), noting("b", lose))

    assert all(isinstance(each, Exception) for each in outcomes)
    assert notes(database) == {}


@pytest.mark.parametrize("database_env", ["sqlite"], indirect=True)
async def test_if_a_full_disk_undoes_the_transaction_none_is_told_that_it_committed(
    database, together
):
    def fill_the_disk(tx):
        tx.connection().exec_driver_sql("PRAGMA max_page_count=1")  # it stays at its present size
        tx.insert(Fact(name="large", value="x" * 2**20))

    with database.changes.watching("a") as lost:
        first, second, third = await together(database, noting("a"), fill_the_disk, noting("c"))

    assert [isinstance(each, DBAPIError) for each in (first, second, third)] == [True, True, False]
    assert notes(database).keys() == {"c"}
    assert await lost.events_within(0) == []


async def test_a_later_one_sees_what_an_earlier_one_wrote(database, together):
    def adding(*wanted):
        return [partial(people.add, name=name) for name in wanted]

    await together(database, *adding("one", "two"))
    outcomes = await together(database, *adding("three", "one", "four", "three"))

    assert [isinstance(each, Conflict) for each in outcomes] == [False, True, False, True]
    with database.reading() as tx:
        assert {p.name for p in names.everyone(tx, Person)} == {"one", "two", "three", "four"}
        assert audit.verify(tx).entries == 4


@pytest.mark.parametrize("database_env", ["sqlite"], indirect=True)
async def test_only_brief_ones_run_on_the_event_loop_and_in_their_order(database):
    ran = []

    def work(name, tx):
        ran.append((name, threading.current_thread() is threading.main_thread()))

    await queued_up(database, *(partial(work, n) for n in "abc"), is_brief=[True, True, False])

    assert ran == [("a", True), ("b", True), ("c", False)]


@pytest.mark.parametrize("database_env", ["sqlite"], indirect=True)
async def test_a_brief_one_does_not_need_a_loop_that_is_blocked(hub):
    database, has_run = hub[Database], threading.Event()
    write = asyncio.ensure_future(
        database.write(noting("a", lambda _: has_run.set()), is_brief=True)
    )
    await asyncio.sleep(0)

    assert has_run.wait(30)
    await write
    assert notes(database).keys() == {"a"}


async def test_a_read_keeps_nothing_that_it_changed(database):
    with suppress(DBAPIError), database.reading() as tx:
        tx.insert(Fact(name="note:a", value=""))
    await database.write(noting("b"))

    assert notes(database).keys() == {"b"}


@pytest.mark.parametrize("database_env", ["sqlite"], indirect=True)
async def test_every_write_after_the_end_fails(database):
    database.close()
    for name in "ab":
        with pytest.raises(RuntimeError):
            await asyncio.wait_for(database.write(noting(name)), 30)
