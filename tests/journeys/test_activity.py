"""The Activity page: its figures, who sees them, and its button."""

import asyncio
import html
import re
from datetime import timedelta

import pytest
from playwright.async_api import expect
from sqlmodel import select

from hub.connections.catalog.loader import Catalog
from hub.definitions.rule_files import read_rules
from hub.policy.answers import PolicyCards
from hub.store.tables import ActionGrant, Agent, Ask
from tests.contract.web import signed_in
from tests.harness.latency import slowed
from tests.harness.mcp import mcp_client, plant_tool

pytestmark = pytest.mark.slow


def rule(command, then, more=""):
    lines = f'name = "{then}s"', f'arguments.command = "{command}"', f'then = "{then}"', more
    return "\n".join(['[[rules]]\ntool = "Bash"', *lines, ""])


async def run(agent, command, task="work"):
    return await agent.ask(action={"tool": "Bash", "input": {"command": command}}, task=task)


async def outcome(agent, command):
    return await agent.status(await run(agent, command, "another"))


async def answer(client, ask, action="approve"):
    await client.post(f"/asks/{ask}", data={"csrf": client.csrf, "action": action})


async def approve_often(agent, *clients, command="git commit -m {}"):
    for number in range(3):
        ask = await run(agent, command.format(number))
        for client in clients:
            await answer(client, ask)
    return ask


async def press(client, ask):
    return await client.post("/activity/grants", data={"csrf": client.csrf, "ask": ask})


async def words(client):
    page = (await client.get("/activity")).text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def grants_of(agent):
    with agent.hub.database.reading() as tx:
        query = select(ActionGrant).join(Agent).where(Agent.name == agent.name)
        return tx.exec(query.where(ActionGrant.kind != "once")).all()


async def test_the_figures_count_cards_waits_and_rules_for_ones_own_agents(scene):
    agent, other = scene.agent(rules=rule("ls *", "allow") + rule("rm *", "deny")), scene.agent()
    for command in ("ls a", "ls b", "rm a", "make waiting"):
        await run(agent, command)
    await run(other, "make other")
    slow, old = await run(agent, "make slow"), await run(agent, "make old")
    with scene.hub.database.writing() as tx:
        tx.get(Ask, slow).created_at -= timedelta(minutes=10)
        tx.get(Ask, old).created_at -= timedelta(days=40)
        other_id = tx.exec(select(Agent.id).filter_by(name=other.name)).one()

    async with signed_in(scene, agent.person) as client:
        await answer(client, slow, "deny")
        said = await words(client)
        assert (await client.get(f"/activity?agent={other_id}")).status_code == 404
        assert "3 cards in 90 days" in (await client.get("/activity?days=90")).text
    for expected in ("2 cards in 30 days", "wait was 10 minutes", "decided 3 of 4 actions"):
        assert expected in said
    assert other.name not in said.split()
    async with signed_in(scene, scene.person(admin=True)) as admin:
        assert "1 card in 30 days" in (await admin.get(f"/activity?agent={other_id}")).text


async def test_the_grant_needs_the_quorum_and_covers_only_what_was_shown(scene):
    group, (first, second) = scene.group(2)
    rules = rule("git commit --amend *", "deny") + rule("git commit -a *", "ask")
    agent = scene.agent(approvers=group, quorum=2, rules=rules)
    async with signed_in(scene, first) as one, signed_in(scene, second) as two:
        ask = await approve_often(agent, one, two)
        assert "approved 3 times" in await words(one)
        for outsider in (agent.person, scene.person(admin=True)):
            async with signed_in(scene, outsider) as client:
                assert "Only this agent's approvers" in await words(client)
                assert (await press(client, ask)).status_code == 403

        await asyncio.gather(press(one, ask), press(one, ask))
        assert f"1 of 2 approvals, from {first.name}" in await words(two)
        assert grants_of(agent) == []
        replies = await asyncio.gather(press(two, ask), press(two, ask))
        assert [reply.status_code for reply in replies] == [303, 303]
        assert f"Always allowed by {first.name}, {second.name}" in await words(one)

    [grant] = grants_of(agent)
    assert "git commit" in grant.scope
    commands = ("git commit -m new", "git push", "git commit -a -q", "git commit --amend -q")
    outcomes = [await outcome(agent, command) for command in commands]
    assert outcomes == ["approved", "pending", "pending", "denied"]
    assert scene.hub.audited(event="ask.raised", ask=grant.ask_id, actor=f"person:{first.name}")


async def test_pages_draw_the_hubs_backticks_as_code_and_keep_those_of_a_command(scene):
    agent = scene.agent(scene.person(admin=True), rules=rule("npm test:*", "allow"))
    async with signed_in(scene, agent.person) as client:
        await press(client, await approve_often(agent, client))
        [grant] = grants_of(agent)
        waiting, own = await run(agent, "make all"), f"/agents/{grant.agent_id}"
        cards = (f"/asks/{grant.ask_id}", f"/asks/{waiting}", f"/audit?q={grant.ask_id}")
        for path in ("/accounts", "/activity", own, *cards):
            page = re.sub(r"(?s)<textarea.*?</textarea>", "", (await client.get(path)).text)
            assert "<code>" in page, path
            assert "`" not in page, path

        for ask in (await run(agent, "make `id`"), await agent.ask(title="Run echo `id`?")):
            assert "`id`" in (await client.get(f"/audit?q={ask}")).text
        assert (await client.get(own)).text.count("`id`") == 2


async def test_no_grant_is_made_under_an_ask_rule_or_after_a_denial_or_new_rules(scene):
    agent = scene.agent(rules=rule("git tag *", "ask"))
    async with signed_in(scene, agent.person) as client:
        ruled = await approve_often(agent, client, command="git tag v{}")
        assert "The rule “asks” puts this to people" in await words(client)
        denied = await approve_often(agent, client)
        await answer(client, await run(agent, "git commit -m no"), "deny")
        assert [(await press(client, ask)).status_code for ask in (ruled, denied)] == [409, 409]

        outdated = await approve_often(agent, client, command="git add {}")
        set_rules(agent, rule("git add *", "deny"))
        assert "rules have changed" in (await press(client, outdated)).text
    assert grants_of(agent) == []


def set_rules(agent, text):
    core = agent.hub.core
    with agent.hub.database.writing() as tx:
        row = tx.exec(select(Agent).filter_by(name=agent.name)).one()
        core[PolicyCards].set_rules(tx, row, read_rules(text.encode(), "toml", core[Catalog]))


async def test_a_proposal_can_be_turned_down_and_ends_with_the_rules(scene):
    group, (first, second) = scene.group(2)
    agent = scene.agent(approvers=group, quorum=2)
    async with signed_in(scene, first) as one, signed_in(scene, second) as two:
        ask = await approve_often(agent, one, two)

        async def propose():
            await press(one, ask)
            return scene.hub.audited(kind="grant_proposal", actor=f"person:{first.name}")[-1]["ask"]

        await answer(two, turned_down := await propose(), "deny")
        waiting = await propose()
    set_rules(agent, rule("ls *", "allow"))
    assert [await agent.status(each) for each in (turned_down, waiting)] == ["denied", "cancelled"]
    assert await outcome(agent, "git commit -m new") == "pending"


async def test_someone_whom_a_rule_names_is_not_shown_the_agents_other_actions(scene):
    group, [named] = scene.group(1)
    agent = scene.agent(rules=rule("git tag *", "ask", f'approvers = "{group}"'))
    async with signed_in(scene, agent.person) as client:
        await approve_often(agent, client)
    async with signed_in(scene, named) as client:
        await run(agent, "git tag v1")
        said = await words(client)
    assert "git commit" not in said
    assert "1 card in 30 days" in said


async def test_a_grant_for_a_proxied_write_lets_the_next_through_and_ends_with_its_key(scene):
    caller = await scene.connected()
    async with signed_in(scene, caller.person) as client:
        for number in range(3):
            await caller.proxy("POST", "/orders", json={"n": number})
            ask = scene.hub.audited(kind="approval", actor=f"agent:{caller.name}")[-1]["ask"]
            await answer(client, ask)
        await press(client, ask)
        assert (await caller.proxy("POST", "/orders", json={"n": 9})).is_success
        write = scene.hub.audited(connection=caller.connection, use="write")[-1]
        assert write["approved_by"] == [caller.person.name]
        assert "Not sent" not in (await client.get(f"/asks/{write['ask']}")).text

        await client.post(f"/accounts/{caller.connection}/revoke", data={"csrf": client.csrf})
        assert "no longer has this connection" in (await press(client, ask)).text
    assert grants_of(caller) == []


async def test_a_grant_for_a_built_tool_covers_its_version(scene):
    caller = await scene.connected()
    body = """const path = `/orders/${encodeURIComponent(input.id)}`;
        return (await ctx.fetch(path, { method: "DELETE" })).status;"""
    tool = plant_tool(caller, body, writes=["DELETE /orders/*"])
    async with mcp_client(caller) as agent, signed_in(scene, caller.person) as client:
        for number in "123":
            ask = (await agent.call(tool, id=number))["pendingActionId"]
            await answer(client, ask, "once")
        await press(client, ask)
        assert await agent.call(tool, id="4") == 200
    assert [grant.kind for grant in grants_of(caller)] == ["version"]


async def test_a_double_click_makes_one_grant(scene, agent, inbox):
    async with signed_in(scene, agent.person) as client:
        await approve_often(agent, client)
    page = await inbox.page(agent.person)
    await slowed(page)
    await page.get_by_role("link", name="Activity").click()
    waits = page.get_by_role("region", name="Time to answer")
    await expect(waits.get_by_role("row", name="Under a minute 3 100%")).to_be_visible()

    await page.get_by_role("button", name="Always allow").dblclick(delay=60)
    await expect(page.get_by_text(f"Always allowed by {agent.person.name}")).to_be_visible()
    assert len(grants_of(agent)) == 1
