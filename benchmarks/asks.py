"""Raising asks: how soon one shows, how many are taken, and what it costs to wait for them."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import closing

import aiohttp

from benchmarks.measuring import QUIET, megabytes, show, timed
from hub.asks.lifecycle import MAX_OPEN_ASKS
from tests.fakes.chat import Message

WARM_UP, ROUNDS = 10, 100
CALLERS, SECONDS = 32, 10
WAITING = 5000


async def ask_to_card(scene):
    person, slack = scene.person(), scene.slack
    bare, first, later = [], [], []

    async def time_card(agent, samples):
        with timed(samples):
            raising = asyncio.create_task(_raise(http, agent, "task"))
            await _next_card(slack, len(slack.messages))
        await raising
        await asyncio.sleep(QUIET)

    async with aiohttp.ClientSession() as http:
        # A new channel for each, and rounds far apart, keep chat's pacing out of it.
        agents = [scene.agent(person, {"slack": slack.new_channel()}) for _ in range(ROUNDS)]
        for samples in (first, later):
            for agent in agents:
                await time_card(agent, samples)
        for _ in range(ROUNDS):
            with timed(bare):
                await (await http.get(f"{scene.hub.url}/healthz")).read()
            await asyncio.sleep(QUIET)
    show("ask to card: a request that does nothing", bare[WARM_UP:])
    show("ask to card: in a thread that exists", later[WARM_UP:])
    show("ask to card: the first, which opens the thread", first[WARM_UP:])


async def asks_a_second(scene):
    async def count(agent, until):
        done = 0
        while time.monotonic() < until:
            await _raise(http, agent, f"task-{done // MAX_OPEN_ASKS}")
            done += 1
        return done

    print(f"bare SQLite commits a second, with full sync: {_bare_commits(scene.hub.folder):.0f}")
    person = scene.person()
    async with aiohttp.ClientSession() as http:
        for name, channels in (("the inbox", {}), ("Slack and Discord", None)):
            agents = [scene.agent(person, channels) for _ in range(CALLERS)]
            began = time.monotonic()
            done = await asyncio.gather(*(count(agent, began + SECONDS) for agent in agents))
            rate = sum(done) / (time.monotonic() - began)
            print(f"asks accepted a second at {CALLERS} callers, for {name}: {rate:.0f}")
        posted = sum(len(chat.messages) for chat in scene.chats) / SECONDS
        print(f"messages posted a second meanwhile: {posted:.0f}")


async def many_waiting(scene):
    person, slack = scene.person(), scene.slack
    card = Message("1.1", slack.new_channel(), None, {})
    agents = [scene.agent(person, {}) for _ in range(50)]

    async def raise_some(agent, count):
        return [(agent, await _raise(http, agent, f"task-{n}")) for n in range(count)]

    async def wait(agent, ask):
        url, status = f"{scene.hub.url}/v1/asks/{ask}?wait=60", "pending"
        while status == "pending":
            async with http.get(url, headers=_bearer(agent)) as response:
                status = (await response.json())["status"]

    async def time_clicks(waits):
        samples = []
        for ask, waiting in waits:
            with timed(samples):
                clicking = asyncio.create_task(
                    slack.click(person, card, slack.forged(ask, "approve"))
                )
                await waiting
            await clicking
            await asyncio.sleep(QUIET / 2)
        return samples

    unlimited = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=unlimited) as http:
        for count in (200, WAITING + 200, 2 * WAITING + 200):
            raised = await asyncio.gather(*(raise_some(a, count // len(agents)) for a in agents))
            waits = []
            for some in raised:
                waits += [(ask, asyncio.create_task(wait(agent, ask))) for agent, ask in some]
                await _until_served(http, scene.hub)
            await asyncio.sleep(2)
            memory = megabytes(scene.hub)
            show(f"click with {count - 200} others waiting", await time_clicks(waits[-200:]))
            print(f"{'':<52} {memory:.0f} MB")
            for _, waiting in waits:
                waiting.cancel()
            await scene.hub.restart()


async def _until_served(http, hub):
    """/readyz reads the database, so it queues behind the polls that have just arrived."""
    await asyncio.sleep(QUIET)
    await (await http.get(f"{hub.url}/readyz")).read()


async def _raise(http, agent, task):
    body = {"task": task, "kind": "approval", "title": "Deploy?"}
    async with http.post(f"{agent.hub.url}/v1/asks", json=body, headers=_bearer(agent)) as response:
        assert response.status == 201
        return (await response.json())["id"]


def _bearer(agent):
    return {"Authorization": f"Bearer {agent.token}"}


async def _next_card(chat, seen):
    while True:
        await asyncio.sleep(0.001)
        if len(chat.messages) > seen and next(reversed(chat.messages.values())).buttons:
            return


def _bare_commits(folder):
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t(x)"
        )
        samples = []
        for n in range(1000):
            with timed(samples):
                database.execute("INSERT INTO t VALUES (?)", [n])
    return 1000 / statistics.mean(samples)
