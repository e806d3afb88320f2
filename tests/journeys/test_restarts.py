"""The hub is killed at the worst moments, on both databases."""

import asyncio
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.fakes.loopback import Fault, eventually

pytestmark = pytest.mark.slow


async def test_cards_and_open_forms_outlive_a_kill(own_scene, database_env):
    scene = await own_scene(**database_env)
    await scene.hub.start()
    agent = scene.agent()
    person, asks = agent.person, {}
    for chat in scene.chats:
        approval, question = await agent.ask(), await agent.ask("question")
        await chat.press(person, question, "Answer")
        asks[chat] = approval, question, await chat.form(person)
    expiring = await scene.agent().ask(expires_in=5)
    await scene.posted(expiring)

    await scene.hub.restart()

    for chat, (approval, question, form) in asks.items():
        waiting = asyncio.create_task(agent.answer(approval))
        await chat.press(person, approval, "Approve")
        assert (await waiting)["status"] == "approved"
        await chat.submit(person, form, {"Your answer": "still here"})
        assert (await agent.answer(question))["answer"] == {"text": "still here"}
        await chat.card(expiring, "Expired")
    assert (await scene.hub.run("audit", "verify")).code == 0


@pytest.mark.parametrize(
    ("database_env", "how"),
    [("sqlite", signal.SIGKILL), ("postgresql", signal.SIGKILL), ("sqlite", signal.SIGTERM)],
    indirect=["database_env"],
)
async def test_work_in_flight_is_finished_once(own_scene, database_env, how):
    scene = await own_scene(**database_env)
    await scene.hub.start()
    never = asyncio.Event()

    # A key that the vendor has yet to answer for.
    run, key = await scene.agent().start_run(), scene.vendor.new_key()
    checking = Fault(until=never)
    scene.vendor.faults[key].append(checking)
    key_ask = await run.card_for("acme")
    await scene.slack.fill(run.person, key_ask, "Enter key", {"API key": key})

    # An answer that is saved, but not yet drawn.
    answered = scene.agent()
    answered_ask = await answered.ask()
    redraw = Fault(status=503, until=never)
    scene.slack.faults["chat.update", answered.channels["slack"]].append(redraw)
    await scene.slack.card(answered_ask)
    await scene.discord.press(answered.person, answered_ask, "Approve")

    # A root, and a card, that each platform has stored without saying so.
    stalls, unposted = [checking, redraw], {}
    for passed in (0, 1):
        agent = scene.agent()
        for chat in scene.chats:
            stalls.append(Fault(stored=True, until=never))
            chat.fail_posts(agent.channels[chat.name], *[Fault()] * passed, stalls[-1])
        unposted[await agent.ask()] = agent
    await eventually(lambda: all(stall.reached.is_set() for stall in stalls))

    await scene.hub.restart(how)

    assert (await run.answer(key_ask))["status"] == "answered"
    assert len(scene.hub.audited(event="grant.made")) == 1
    await scene.slack.card(answered_ask, "Approved")
    for ask, agent in unposted.items():
        await scene.drawn(agent)
        await agent.ok(f"/v1/asks/{ask}/cancel")
        for chat in scene.chats:
            await chat.card(ask, "Cancelled")
            assert (len(chat.roots(agent.channels[chat.name])), len(chat.copies(ask))) == (1, 1)
    assert " ERROR " not in scene.hub.log


async def test_after_a_sigterm_the_database_file_alone_is_whole(own_scene, tmp_path):
    scene = await own_scene()
    await scene.hub.start()
    ask = await scene.agent(channels={}).ask()

    await scene.hub.kill(signal.SIGTERM)

    with closing(sqlite3.connect(shutil.copy(scene.hub.data / "handraise.db", tmp_path))) as copy:
        assert copy.execute("SELECT id FROM ask").fetchall() == [(ask,)]


async def test_a_stop_releases_waiting_agents_and_hosts_stay_frozen(own_scene):
    scene = await own_scene()
    await scene.hub.start()
    run, key = await scene.agent().start_run(), scene.vendor.new_key()
    ask = await run.card_for("acme")
    waiting = asyncio.create_task(run.get(ask, wait=60))
    await scene.slack.card(ask)
    acme = scene.catalog / "acme.toml"
    acme.write_text(acme.read_text().replace("/v1", "/elsewhere"))
    scene.hub.env["HANDRAISE_SLACK_SECRET_ENTRY"] = "page"

    await scene.hub.restart(signal.SIGINT)

    assert (await waiting)["status"] == "pending"
    await scene.slack.press(run.person, ask, "Enter key")  # from before modals were turned off
    assert "/secure/" in await scene.slack.told(run.person)
    await scene.discord.fill(run.person, ask, "Enter key", {"API key": key})
    assert (await run.answer(ask))["status"] == "answered"
    assert [request.path for request in scene.vendor.requests_with(key)] == ["/v1/me"]
