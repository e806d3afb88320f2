"""A person stops a task or an agent, and the hub holds it to that."""

import asyncio
from dataclasses import replace

import pytest
from playwright.async_api import expect

from cards.ports import Actor
from handraise import AsyncClient
from hub.chat.stop_buttons import StopButtons
from hub.store.tables import Agent, Ask
from hub.team import agents, names
from tests.fakes.loopback import Fault, eventually
from tests.fakes.model import PROCEED, draft
from tests.fakes.receiver import Receiver
from tests.harness.consent import plain_browser
from tests.harness.mcp import mcp_client, plant_tool

slow = pytest.mark.slow
COMMIT = {"tool": "Bash", "input": {"command": "git commit -m x"}}
HOOK = {"session_id": "s", "tool_name": "Bash", "tool_input": {"command": "make deploy"}}


async def stop(chat, caller, person=None):
    root = await chat.root(caller.channels[chat.name])
    await chat.push(person or caller.person, root, "Stop")
    return root, await chat.shown(person or caller.person)


def refusal(response):
    return response.status_code, response.json().get("code")


async def test_stop_cancels_ends_and_refuses_until_a_person_resumes(scene, chat, agent):
    granted = await agent.ask(task="t", action=COMMIT)
    await chat.press(agent.person, granted, "Approve for this task")
    await agent.answer(granted)
    waiting = await agent.ask(task="t")

    root, told = await stop(chat, agent)

    assert ("can still start others" in told.text, list(told.buttons)) == (
        True,
        ["Resume", "Stop agent"],
    )
    assert await agent.status(waiting) == "cancelled"
    await chat.root(root.channel, f"Stopped by {agent.person.name}")
    assert ("can still start others" in root.text, list(root.buttons)) == (
        True,
        ["Resume", "Stop agent"],
    )
    await chat.card(granted, "ended when the task was stopped")
    for path, body in {
        "/v1/asks": {"task": "t", "kind": "approval", "title": "Again?", "action": COMMIT},
        "/v1/tasks": {"key": "t"},
        "/v1/runs": {"task": "t"},
    }.items():
        assert refusal(await agent.post(path, body)) == (403, "stopped")
    assert await agent.status(await agent.ask(task="another")) == "pending"

    await chat.push(agent.person, root, "Resume")
    await eventually(lambda: list(root.buttons) == ["Stop"])
    assert await agent.status(await agent.ask(task="t", action=COMMIT)) == "pending"


async def test_only_those_who_answer_for_an_agent_and_admins_may_stop_it(scene, chat):
    group, [approver] = scene.group(1)
    agent, colleague, admin = scene.agent(approvers=group), scene.person(), scene.person(admin=True)
    ask = await agent.ask()
    for outsider in (colleague, scene.stranger()):
        assert "Only an admin" in (await stop(chat, agent, outsider))[1].text
    assert "Only an admin" in await chat.command(colleague, f"stop {agent.name}")
    assert await agent.status(ask) == "pending"

    assert "on every task" in await chat.command(approver, f"stop “{agent.name.upper()}”")
    assert refusal(await agent.post("/v1/runs", {"task": "new"})) == (403, "stopped")
    assert "Only an admin" in await chat.command(colleague, f"resume {agent.name}")
    assert "may go on" in await chat.command(admin, f"resume {agent.name}")
    assert (await agent.post("/v1/runs", {"task": "new"})).is_success


async def test_the_command_explains_itself_and_does_nothing_on_a_slip(scene, agent):
    for typed, said in {
        "help": "stop AGENT",
        "stpo x": "not a command",
        "stop": agent.name,
        "stop y": "No agent",
    }.items():
        assert said in await scene.slack.command(agent.person, typed)
    assert "stop AGENT" in await scene.discord.command(agent.person, "help")
    assert (await agent.post("/v1/runs")).is_success


@slow
async def test_closing_reopening_or_replaying_does_not_lift_a_stop(scene, agent):
    task = await agent.ok("/v1/tasks", {"key": "t"})
    body, key = {"task": "t", "kind": "approval", "title": "Go?"}, {"Idempotency-Key": "k"}
    ask = (await agent.post("/v1/asks", body, headers=key)).json()["id"]
    await scene.slack.press(agent.person, ask, "Approve")
    await stop(scene.slack, agent)

    assert (await agent.ok(f"/v1/tasks/{task['id']}/close"))["stopped"]
    assert refusal(await agent.post("/v1/tasks", {"key": "t"})) == (403, "stopped")
    assert refusal(await agent.post("/v1/asks", body, headers=key)) == (403, "stopped")
    assert refusal(await agent.post(f"/v1/tasks/{task['id']}/notes", {"text": "x"})) == (
        403,
        "stopped",
    )


@slow
@pytest.mark.parametrize("whole_agent", [False, True])
async def test_a_yes_from_before_a_stop_is_never_handed_out_again(scene, agent, whole_agent):
    slack, key = scene.slack, {"Idempotency-Key": "k"}
    body = {"task": "t", "kind": "approval", "title": "Go?"}
    call = {"run_id": "t", "call_id": "c", "spec": {"fn": "pay", "kwargs": {}}}
    ask = (await agent.post("/v1/asks", body, headers=key)).json()["id"]
    await agent.ok("/humanlayer/v1/function_calls", call)
    listing = await slack.slash(agent.person)
    await slack.tick(agent.person, listing, *listing.ticks)
    await slack.push(agent.person, listing, "Approve ticked")
    assert "saved on 2 cards" in await slack.told(agent.person)

    if whole_agent:
        told = await slack.slash(agent.person, f"stop {agent.name}")
    else:
        _, told = await stop(slack, agent)
    assert refusal(await agent.send("GET", f"/v1/asks/{ask}")) == (403, "stopped")
    await slack.push(agent.person, told, next(iter(told.buttons)))
    assert f"lifted {agent.person.name}'s stop" in await slack.told(agent.person)

    assert refusal(await agent.send("GET", f"/v1/asks/{ask}")) == (403, "approval_ended")
    assert refusal(await agent.post("/v1/asks", body, headers=key)) == (403, "approval_ended")
    polled = await agent.send("GET", "/humanlayer/v1/function_calls/c")
    assert polled.json()["status"]["approved"] is False
    await slack.press(agent.person, again := await agent.ask(task="t"), "Approve")
    assert await agent.status(again) == "approved"


@slow
async def test_a_stopped_agent_learns_it_on_a_task_that_it_has_not_used(scene, agent):
    await scene.slack.command(agent.person, f"stop {agent.name}")
    async with AsyncClient(scene.hub.url, agent.token, task="new") as client:
        assert await client.task_messages(wait=30) == {"messages": [], "stopped": True}


@slow
async def test_the_proxy_tools_and_builds_refuse_and_what_is_under_way_is_cut(scene):
    agent = scene.agent(channels={"slack": scene.slack.new_channel()})
    run = await scene.builder(agent)
    tool, by_agent = (
        plant_tool(run, 'return (await ctx.fetch("/orders")).status'),
        replace(run, token=agent.token),
    )
    unspent = (await run.proxy("DELETE", "/orders/1")).json()["ask_id"]
    await scene.slack.press(run.person, unspent, "Approve")
    script, never = scene.model.script(draft("return 1"), PROCEED), asyncio.Event()
    scene.model.faults[script.goal].append(thinking := Fault(until=never))
    scene.vendor.faults[run.key].extend(held := [Fault(until=never), Fault(until=never)])
    job = await run.acquire(script.goal, wait=0, ignoreExisting=True)
    async with mcp_client(run) as mcp:
        reading = asyncio.create_task(run.proxy("GET", "/orders"))
        writing = asyncio.create_task(run.proxy("POST", "/orders", wait=60))
        running = asyncio.create_task(mcp.refusal(tool, id="7"))
        for fault in (thinking, *held):
            await fault.reached.wait()
        await scene.slack.root(run.channels["slack"], "Waiting for 1")

        root, _ = await stop(scene.slack, run)

        assert [refusal(await call) for call in (reading, writing)] == [(403, "stopped")] * 2
        assert (await running)["reason"] == "stopped"
        assert "stopped by" in str((await run.finished(job))["result"])
        for name, arguments in {tool: {"id": "7"}, "ask_person": {"title": "Why?"}}.items():
            assert (await mcp.refusal(name, **arguments))["reason"] == "stopped"
    sent = len(scene.vendor.calls_with(run.key))
    assert refusal(await run.proxy("GET", "/orders")) == (403, "stopped")
    assert refusal(await by_agent.proxy("GET", "/orders", headers={"Handraise-Task": "task"})) == (
        403,
        "stopped",
    )
    assert (await run.acquire("Anything else"))["code"] == "stopped"
    assert len(scene.vendor.calls_with(run.key)) == sent
    assert (await by_agent.proxy("GET", "/orders")).status_code == 200

    await scene.slack.push(run.person, root, "Stop agent")
    assert refusal(await by_agent.proxy("GET", "/orders")) == (403, "stopped")
    assert (await scene.hub.run("agents", "resume", run.name)).code == 0
    await scene.slack.push(run.person, root, "Resume")
    assert (await run.proxy("DELETE", "/orders/1")).status_code == 428
    never.set()


@slow
async def test_the_operators_stop_halts_claude_code_ends_standing_grants_and_is_sent(scene, agent):
    async with Receiver() as receiver:
        await receiver.listen_for(scene, agent)
        always = await agent.ask(action=COMMIT)
        await scene.slack.press(agent.person, always, "Always allow")
        hook = "/v1/hooks/claude-code"
        waiting = asyncio.create_task(agent.ok(hook, HOOK | {"hook_event_name": "PreToolUse"}))
        await scene.slack.root(agent.channels["slack"], "Claude Code")

        assert (await scene.hub.run("agents", "stop", agent.name)).code == 0

        output = await waiting
        assert (output["continue"], output["hookSpecificOutput"]["permissionDecision"]) == (
            False,
            "deny",
        )
        assert "stopped by the operator" in output["stopReason"]
        later = await agent.ok(hook, HOOK | {"hook_event_name": "PermissionRequest"})
        assert later["hookSpecificOutput"]["decision"]["interrupt"] is True
        assert (await receiver.event("task.stopped"))["stopped_by"] == "the operator"
    root = await scene.slack.root(agent.channels["slack"], "All of this agent's work is stopped")
    await scene.slack.push(agent.person, root, "Resume agent")
    assert await agent.status(await agent.ask(action=COMMIT)) == "pending"
    await eventually(lambda: not any("Stopped" in r.text for r in scene.slack.roots(root.channel)))


@slow
async def test_the_root_shows_a_stop_before_the_cards_are_redrawn(scene):
    agent, slack = scene.agent(channels={"slack": scene.slack.new_channel()}), scene.slack
    asks = [await agent.ask() for _ in range(3)]
    await slack.card(asks[-1])
    await slack.root(agent.channels["slack"], "Waiting for 3")
    slack.faults["chat.update", agent.channels["slack"]].extend(
        [Fault(), held := Fault(until=asyncio.Event())]
    )
    root, _ = await stop(slack, agent)
    await held.reached.wait()
    assert "Stopped" in root.text
    held.until.set()


async def test_stop_and_resume_in_the_inbox(scene, agent, inbox):
    task, ask = await agent.ok("/v1/tasks", {"key": "general"}), await agent.ask()
    page = await inbox.page(agent.person)
    await page.goto(task["url"])
    await page.get_by_role("button", name="Stop", exact=True).click()
    await expect(page.locator("main")).to_contain_text("its agent can still start others")
    assert await agent.status(ask) == "cancelled"
    await page.get_by_role("button", name="Stop agent").click()
    await expect(page.locator("main")).to_contain_text("All of this agent's work is stopped")

    await page.get_by_role("link", name="Agents").click()
    await page.get_by_role("link", name=agent.name).click()
    await expect(page.get_by_role("button", name="Run")).to_be_disabled()
    await page.get_by_role("button", name="Resume agent").click()
    await expect(page.get_by_role("button", name="Stop agent")).to_be_visible()
    assert (await agent.post("/v1/runs", {"task": "new"})).is_success


async def test_stop_on_a_removed_agents_notice_says_that_it_was_removed(scene, agent):
    who = Actor(surface="web", user_id=agent.person.id)
    with scene.hub.database.writing() as tx:
        agents.remove(tx, stored := names.find(tx, Agent, agent.name))
        told = scene.hub.core[StopButtons].press(tx, who, stored.id, "stop_agent")
    assert told.text.startswith(f"{agent.name} has been removed")


async def test_the_inbox_offers_no_card_that_a_stop_has_yet_to_reach(scene):
    agent = scene.agent(channels={})
    action = {"tool": "Bash", "input": {"command": "make"}}
    halted, other = await agent.ask(task="halted", action=action), await agent.ask(task="other")
    with scene.hub.database.writing() as tx:
        task = tx.get_one(Ask, halted).task
        task.halted_by, task_id = "person:someone", task.id

    async with plain_browser() as web:
        web.base_url = scene.hub.url
        await web.post(scene.sign_in_url(agent.person))
        pending = (await web.get("/")).text
        assert (other in pending, halted in pending) == (True, False)
        assert (await web.get("/count")).json() == 1
        for path in (f"/asks/{halted}", f"/tasks/{task_id}"):
            shown = (await web.get(path, headers={"Handraise-Have": f"{halted}.00"})).text
            assert "Cancelled by someone" in shown
            assert "Approve" not in shown
