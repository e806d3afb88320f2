"""Using a tool that exists."""

import asyncio

import pytest
from aiohttp import web
from playwright.async_api import expect
from sqlmodel import update

from hub.store.tables import Run
from tests.fakes.model import PROCEED, draft
from tests.harness.mcp import mcp_client, plant_tool

pytestmark = pytest.mark.slow

CANCEL = """
  await ctx.fetch("/orders");
  return (await ctx.fetch(`/orders/${encodeURIComponent(input.id)}`, { method: "DELETE" })).status;
"""


@pytest.fixture
async def run(scene):
    return await scene.connected(agent=scene.agent())


def writes_sent(scene, run):
    return [seen.path for seen in scene.vendor.calls_with(run.key) if seen.method != "GET"]


async def test_a_first_write_asks_and_once_means_these_arguments_once(scene, run, chat):
    tool = plant_tool(run, CANCEL, writes=["DELETE /orders/*"])
    async with mcp_client(run) as agent:
        assert (await agent.tools())[tool].annotations.destructive_hint
        assert (await agent.refusal(tool, id=7))["reason"] == "input_invalid"
        assert not scene.vendor.calls_with(run.key)

        ask = (await agent.call(tool, id="7"))["pendingActionId"]
        card = await chat.card(ask, '"id": "7"')
        assert list(card.buttons) == ["Approve once", "Always for this version", "Deny"]
        await chat.press(run.person, ask, "Approve once")
        await run.answer(ask)
        other = (await agent.call(tool, id="8"))["pendingActionId"]
        racing = await asyncio.gather(*[agent.call(tool, id="7") for _ in range(3)])
        assert (racing.count(200), writes_sent(scene, run)) == (1, ["/v1/orders/7"])

        await chat.press(run.person, other, "Deny")
        await run.answer(other)
        for _ in range(2):
            assert (await agent.refusal(tool, id="8"))["reason"] == "tool_denied"
    assert len(scene.hub.audited(kind="tool_approval", actor=f"agent:{run.name}")) == 3
    assert scene.hub.audited(event="credential.used", ask=ask, method="DELETE", version=1)


async def test_once_does_not_follow_a_tool_to_another_target(scene, run):
    body = """const id = await (await ctx.fetch("/latest")).text();
        await ctx.fetch(`/orders/${encodeURIComponent(id)}`, { method: "DELETE" });"""
    tool, latest = plant_tool(run, body, writes=["DELETE /orders/*"]), ["draft-7", "live-9"]
    scene.vendor.replies[run.key] = lambda _: web.Response(text=latest.pop(0))
    async with mcp_client(run) as agent:
        first = (await agent.call(tool, id="x"))["pendingActionId"]
        await scene.slack.press(run.person, first, "Approve once")
        await run.answer(first)
        await scene.slack.card((await agent.call(tool, id="x"))["pendingActionId"], "orders/live-9")
    assert not writes_sent(scene, run)


async def test_always_holds_for_one_agent_and_one_version_and_can_be_undone(scene, inbox):
    run = await scene.builder()
    tool = plant_tool(run, CANCEL, "cancel_order", ["DELETE /orders/*"])
    async with mcp_client(run) as agent:
        ask, covered = [(await agent.call(tool, id=n))["pendingActionId"] for n in "12"]
        waiting = asyncio.create_task(agent.call(tool, wait=30, id="1"))
        await scene.slack.press(run.person, ask, "Always for this version")
        assert (await waiting, await run.status(covered)) == (200, "approved")
        assert await agent.call(tool, id="3") == 200

        second = draft(CANCEL + "// <img src=x onerror=alert(1)>", "renamed")
        script = scene.model.script(second, PROCEED)
        job = await run.build(script.goal, **{"from": tool})
        assert (job["result"]["tool"], job["result"]["version"]) == (tool, 2)
        assert CANCEL in script.told[0]
        assert (await agent.call(tool, id="4"))["reason"] == "awaiting_approval"

        page = await inbox.page(run.person)
        await page.get_by_role("link", name="Tools").click()
        await expect(page.locator("main")).to_contain_text("version 2 · 1 attempt, 2,000 tokens")
        await page.get_by_role("link", name=tool).click()
        await expect(page.locator("main")).to_contain_text("<img src=x")
        stranger = await inbox.page(scene.person())
        for url in (page.url, job["url"]):
            assert (await stranger.goto(url)).status == 404

        await page.get_by_role("button", name="Roll back to this").click()
        await expect(page.locator("main")).to_contain_text("Version 1, current")
        assert await agent.call(tool, id="5") == 200
        await page.get_by_role("button", name="Ask again").click()
        await expect(page.locator("main")).not_to_contain_text("without asking")
        assert (await agent.call(tool, id="2"))["reason"] == "awaiting_approval"
        async with agent.client.listen(tools_list_changed=True) as changes:
            await page.get_by_role("button", name="Demote").click()
            await asyncio.wait_for(anext(aiter(changes)), 20)
        assert tool not in await agent.tools()

    await page.goto(job["url"])
    await expect(page.locator("main")).to_contain_text("Draft 1: passed")
    await page.get_by_role("link", name="Tools").click()
    await page.get_by_role("button", name="Withdraw").click()
    await expect(page.locator("main")).not_to_contain_text("Build approvals")
    assert (await run.acquire("Something else", wait=0))["status"] == "awaiting_approval"
    assert writes_sent(scene, run) == [f"/v1/orders/{n}" for n in "135"]


async def test_whatever_its_code_does_a_tool_stays_within_what_it_declares(scene, run):
    mutation = """{ method: "POST", headers: { "content-type": "application/json" },
                    body: '{"query": "mutation { a }"}' }"""
    forged = """Deno.stdout.writeSync(new TextEncoder().encode(JSON.stringify({ fetch: {
        url: ctx.baseUrl + "/a/../../admin", method: "GET", headers: [], body: "" } }) + "\\n"));
        await new Promise((done) => setTimeout(done, 9000));"""
    cases = [
        (f"try {{ {CANCEL} }} catch {{ return 1; }}", [], "annotation_mismatch"),
        (f'await ctx.fetch("/graphql", {mutation});', [], "annotation_mismatch"),
        (CANCEL, ["POST /orders/*"], "annotation_mismatch"),
        ('await ctx.fetch("/orders?_method=DELETE");', [], "method_override"),
        ('await ctx.fetch("https://other.example/v1");', [], "host_not_allowed"),
        ('await ctx.fetch("/../admin");', [], "host_not_allowed"),
        (forged, [], "bad_path"),
        ('for (;;) await ctx.fetch("/loop").catch(() => {});', [], "repeated_request"),
        ("for (let n = 0; ; n++) await ctx.fetch(`/page/${n}`);", [], "call_budget"),
    ]
    async with mcp_client(run) as agent:
        for body, declared, reason in cases:
            refused = await agent.refusal(plant_tool(run, body, writes=declared), id="1")
            assert refused["reason"] == reason
    paths = [seen.path.split("/")[2] for seen in scene.vendor.calls_with(run.key)]
    loops = paths.count("loop")  # on a busy machine, a delay can pass for a pause
    assert paths == ["orders"] * 2 + ["loop"] * max(loops, 10) + ["page"] * 100
    assert not writes_sent(scene, run)
    assert not scene.hub.audited(kind="tool_approval", actor=f"agent:{run.name}")


async def test_a_failure_after_a_write_says_so_and_a_run_has_a_budget(scene, run):
    body = 'await ctx.fetch("/orders", { method: "POST" }); throw new Error("late");'
    tool = plant_tool(run, body, writes=["POST /orders"])
    async with mcp_client(run) as agent:
        ask = (await agent.call(tool, id="1"))["pendingActionId"]
        await scene.slack.press(run.person, ask, "Approve once")
        failed = await agent.refusal(tool, wait=30, id="1")
        assert (failed["writesSent"], "already written" in failed["message"]) == (1, True)
        with scene.hub.database.writing() as tx:
            tx.exec(update(Run).filter_by(id=run.run["id"]).values(tool_calls=1000))
        assert (await agent.refusal(tool, id="1"))["reason"] == "call_budget"


async def test_a_tool_serves_only_its_persons_agents_that_have_the_connection(scene, run):
    tool = plant_tool(run, 'return (await ctx.fetch("/orders")).status;', "count_orders")
    named = {"vendor": "acme", "name": "count_orders"}
    sibling, outsider = await scene.agent(run.person).start_run(), await scene.connected()
    for caller in (sibling, outsider):
        async with mcp_client(caller) as agent:
            assert tool not in await agent.tools()
            assert (await agent.refusal(tool, id="1"))["reason"] == "tool_not_found"
            assert (await agent.refusal("promote", **named))["reason"] == "tool_not_found"

    ask = await sibling.card_for("acme")
    await scene.slack.press(run.person, ask, "Allow this agent to use it")
    async with mcp_client(sibling, "legacy") as agent:
        found = await agent.call("find_tool", query="how many orders")
        assert [(each["tool"], each["promoted"]) for each in found["tools"]] == [(tool, False)]
        borrowed = named | {"input": {"id": "1"}, "connectionId": outsider.connection}
        assert (await agent.refusal("run_tool", **borrowed))["reason"] == "connection_not_in_scope"
        assert (await agent.call("promote", **named))["workingSetSize"] == 1
        assert "notifications/tools/list_changed" in agent.notices

        scene.vendor.keys.remove(run.key)
        assert await agent.call(tool, id="1") == 401
        assert await sibling.card_for("acme") != ask
        assert (await agent.call("demote", **named))["changed"]
        assert tool not in await agent.tools()


async def test_a_full_name_in_place_of_a_short_one_is_pointed_out(run):
    tool = plant_tool(run, "return 1;", name="refund")
    async with mcp_client(run) as agent:
        for refusal in (
            (await agent.refusal("run_tool", vendor="acme", name=tool, input={}))["message"],
            (await agent.refusal("refund"))["message"],
            (await run.acquire("Refund in part", **{"from": "refund"}))["error"],
        ):
            assert f"Perhaps you meant {tool}" in refusal
