"""A click, the inbox and the pending list, with a short past and with a long one."""

import sqlite3
from collections import defaultdict
from contextlib import closing

import aiohttp

from benchmarks.measuring import click_while_waiting, own_scene, show, timed

SHORT, LONG, ASKS_A_TASK = 10_000, 1_000_000, 20
OPEN, WARM_UP, ROUNDS = 20, 5, 30


async def long_history(scene):
    async with own_scene() as other, aiohttp.ClientSession() as http:
        await other.hub.start()
        agents = {SHORT: await _with_past(scene, SHORT), LONG: await _with_past(other, LONG)}
        samples = defaultdict(list)
        for _ in range(WARM_UP + ROUNDS):
            for size, each in ((SHORT, scene), (LONG, other)):
                await _one_round(http, each, agents[size], samples, size)
    _compare(samples, agents)


async def long_task(scene):
    """One task has all of the past, and is still in use."""
    async with own_scene() as other:
        await other.hub.start()
        hubs, samples = {200: scene, 200_000: other}, defaultdict(list)
        agents = {size: await _with_past(each, size, size) for size, each in hubs.items()}
        for _ in range(WARM_UP + ROUNDS):
            for size, each in hubs.items():
                with timed(samples["its page", size]):
                    assert (await each.hub.http.get("/tasks/t0")).status_code == 200
                with timed(samples["a new ask", size]):
                    ask = await agents[size].ask(task="0")
                await agents[size].ok(f"/v1/asks/{ask}/cancel")
    _compare(samples, hubs)


def _compare(samples, sizes):
    for measure in dict.fromkeys(name for name, _ in samples):
        short, long = (show(f"{measure}, {n} past", samples[measure, n][WARM_UP:]) for n in sizes)
        print(f"{'':<52} {long / short:.2f} times")


async def _one_round(http, scene, agent, samples, size):
    slack, hub, ask = scene.slack, scene.hub, await agent.ask(task="now")
    url, card = f"{hub.url}/v1/asks/{ask}?wait=30", await slack.card(ask)
    clicks = samples["a click", size]
    await click_while_waiting(http, slack, agent.person, card, ask, url, agent.token, clicks)
    for name, path in (("the pending page", "/"), ("the tasks page", "/tasks")):
        with timed(samples[name, size]):
            assert (await hub.http.get(path)).status_code == 200
    with timed(samples["the pending list in chat", size]):
        await slack.command(agent.person)


async def _with_past(scene, size, asks_a_task=ASKS_A_TASK):
    """One agent has all of it, and its person is in a group, which makes for the most work."""
    _, [person] = scene.group(1)
    agent = scene.agent(person, {"slack": scene.slack.new_channel()})
    ask = await agent.ask(task="past")
    await scene.slack.press(person, ask, "Approve")
    await scene.slack.card(ask, "Approved")
    await scene.hub.kill()
    with closing(sqlite3.connect(scene.hub.data / "handraise.db")) as database, database:
        database.execute("PRAGMA cache_size=-500000")
        of_task, fresh = f"n / {asks_a_task}", "hex(randomblob(16))"
        tasks, made = size // asks_a_task, "datetime('now', -n || ' seconds') || '.000000'"
        _multiply(database, "task", tasks, id="'t' || n", key="n", created_at=made)
        drawn = {"job": "NULL", "root_drawn": "NULL"}  # or the hub would redraw every root
        _multiply(database, "thread", tasks, id="'h' || n", task_id="'t' || n", **drawn)
        _multiply(database, "ask", size, id="'a' || n", task_id=f"'t' || ({of_task})")
        posted = {"ask_id": "'a' || n", "thread_id": f"'h' || ({of_task})", "key": fresh}
        _multiply(database, "post", size, id="NULL", undrawn="0", **posted)
    await scene.hub.start()
    waiting = scene.agent(person, {})
    for _ in range(OPEN):
        await waiting.ask()
    await scene.hub.http.post(scene.sign_in_url(person))
    return agent


def _multiply(database, table, count, **changed):
    """Copies of the table's one row, in which `n` numbers each."""
    names = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(name, f'"{name}"') for name in names)
    numbers = f"WITH RECURSIVE c(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM c LIMIT {count})"
    one = f"(SELECT * FROM {table} LIMIT 1)"
    database.execute(f"{numbers} INSERT INTO {table} SELECT {values} FROM {one}, c")
