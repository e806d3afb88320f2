"""Groups, quorums, rules, grants, reminders and bound threads, on a running hub."""

import pytest
from playwright.async_api import expect

from tests.fakes.loopback import eventually
from tests.harness.mcp import mcp_client, plant_tool

WIDE = "Any call of this tool for an hour"


def bash(command, **more):
    return {"action": {"tool": "Bash", "input": {"command": command, **more}}}


async def test_a_quorum_counts_each_person_once_and_only_while_they_belong(scene, inbox):
    group, (first, second, third) = scene.group(3)
    agent, slack, discord = scene.agent(), scene.slack, scene.discord
    too_many = await scene.hub.run(
        "agents", "set", agent.name, "--approvers", group, "--quorum", "4"
    )
    assert "has 3" in too_many.err
    await scene.hub.run("agents", "set", agent.name, "--approvers", group.upper(), "--quorum", "2")
    ask = await agent.ask(**bash("make deploy"))
    card = await slack.card(ask, "0 of 2")
    assert sorted(card.pinged) == sorted(person.ids["slack"] for person in (first, second, third))
    assert ask in await slack.home(first)

    await slack.press(agent.person, ask, "Approve")
    assert "can answer" in await slack.told(agent.person)
    await slack.press(first, ask, WIDE)
    await discord.card(ask, f"1 of 2 approvals: {first.name}")
    await discord.press(first, ask, "Approve")
    assert "is counted" in await discord.told(first)
    assert "Nothing waits" in await slack.home(first)

    await scene.hub.run("people", "set", first.name, "--leave", group)
    await slack.press(second, ask, WIDE)
    await slack.card(ask, f"1 of 2 approvals: {second.name}")
    assert await agent.status(ask) == "pending"
    await inbox.press(third, ask, "Approve")
    answer = await agent.answer(ask)
    assert answer["answered_by"] == [second.name, third.name]
    assert answer["answer"] == {"approved": True, "note": None}  # not all chose the wide one

    denied = await agent.ask(**bash("make clean"))
    await slack.press(second, denied, "Approve")
    await discord.press(third, denied, "Deny")
    assert (await agent.answer(denied))["status"] == "denied"
    key_card = await (await agent.start_run()).card_for("acme")
    assert (await slack.card(key_card)).pinged == [agent.person.ids["slack"]]


async def test_an_edit_clears_the_votes_and_a_press_on_the_old_card_approves_nothing(scene):
    group, (first, second) = scene.group(2)
    rules = 'rules = [{name = "no sudo", arguments.command = "sudo *", then = "deny"}]'
    agent, slack = scene.agent(approvers=group, quorum=2, rules=rules), scene.slack
    ask = await agent.ask(**bash("make deploy"))
    await slack.press(first, ask, "Approve")
    card = await slack.card(ask, "1 of 2")
    stale = card.buttons["Approve"]
    await slack.press(second, ask, "Edit")
    form = await slack.form(second)
    assert "make deploy" in form["blocks"][1]["element"]["initial_value"]
    await slack.submit(second, form, {"Arguments": '{"command": "sudo make"}'})
    assert "no sudo" in await slack.told(second)
    await slack.submit(second, form, {"Arguments": '{"command": "make staging"}'})
    await slack.card(ask, "0 of 2")
    await slack.click(first, card, stale)
    assert "Read it again" in await slack.told(first)
    for person in (first, second):
        await slack.press(person, ask, "Approve")
    assert (await agent.answer(ask))["answer"]["input"] == {"command": "make staging"}

    for fields in (
        bash("curl -H 'Authorization: Bearer abc123'"),
        bash("ls") | {"editable": False},
    ):
        assert "Edit" not in (await slack.more(first, await agent.ask(**fields))).buttons


async def test_twenty_five_like_calls_cost_one_card_and_a_denial_stands(scene, agent, inbox):
    slack, person = scene.slack, agent.person
    denied = await agent.ask(**bash("rm -rf data", description="Tidy up"))
    await slack.fill(person, denied, "Deny with note", {"Note for the agent": "Never"})
    first, open_too = [await agent.ask(**bash(f"ls {n}")) for n in "ab"]
    await slack.press(person, first, WIDE)
    assert (await agent.answer(open_too))["status"] == "approved"

    later = [await agent.ask(**bash(f"ls {n}")) for n in range(25)]
    assert {await agent.status(ask) for ask in later} == {"approved"}
    assert len(scene.hub.audited(event="ask.approved", rule="task_grant", earlier=first)) == 25
    again = await agent.get(await agent.ask(**bash("rm -rf data", description="Free space")))
    assert (again["status"], again["answer"]["note"], again["deliveries"]) == (
        "denied",
        "Never",
        [],
    )
    others = (bash("ls") | {"task": "other"}, {"action": {"tool": "Write"}})
    assert [await agent.status(await agent.ask(**fields)) for fields in others] == ["pending"] * 2
    assert not any(slack.copies(ask) for ask in later)

    listed = (await scene.hub.run("grants", "list", "--json")).json
    assert [row["allows"] for row in listed if row["agent"] == agent.name] == ["Bash"]
    page = await inbox.page(person)
    await page.goto(f"{scene.hub.url}/asks/{later[0]}")
    await expect(page.locator(".outcome")).to_contain_text("Approved by a grant for this task")
    await page.get_by_role("link", name="Accounts").click()
    await page.get_by_role("button", name="End it").click()
    await expect(page.get_by_role("button", name="End it")).to_have_count(0)
    assert await agent.status(await agent.ask(**bash("ls z"))) == "pending"


RULES = """
[[rules]]
name = "looking"
tool = "bash"
arguments.command = ["git status *", "ls *"]
then = "allow"

[[rules]]
name = "no deletes"
service = "acme"
method = "DELETE"
then = "deny"
note = "Archive it instead."

[[rules]]
name = "small refunds"
service = "acme"
path = "/refunds"
arguments = {{ amount = [5, 10] }}
then = "allow"

[[rules]]
name = "deploys"
arguments.command = "make deploy*"
then = "ask"
approvers = "{group}"
"""


async def test_rules_decide_tool_calls_proxied_writes_and_built_tools(scene, agent, tmp_path):
    group, [deployer] = scene.group(1)
    (file := tmp_path / "rules.toml").write_text(RULES.format(group=group))
    dry_run = ("rules", "test", str(file), "--tool", "Bash", "--expect", "allow", "--command")
    assert (await scene.hub.run(*dry_run, "git status")).out == "allow, by the rule looking\n"
    assert (await scene.hub.run(*dry_run, "git status; rm x")).code == 1
    await scene.hub.run("rules", "set", agent.name, str(file))

    allowed, chained = await agent.ask(**bash("ls -l")), await agent.ask(**bash("ls && rm x"))
    assert [await agent.status(ask) for ask in (allowed, chained)] == ["approved", "pending"]
    assert scene.hub.audited(event="ask.approved", ask=allowed, rule="looking")
    await scene.slack.press(agent.person, chained, WIDE)
    await agent.answer(chained)
    deploy = await agent.ask(**bash("make deploy"))  # that grant does not reach another's rule
    assert (await scene.slack.card(deploy)).pinged == [deployer.ids["slack"]]
    assert deploy in await scene.slack.command(deployer)

    run = await scene.connected(agent=agent)
    refused = (await run.proxy("DELETE", "/orders/1")).json()
    assert (refused["code"], refused["note"]) == ("denied", "Archive it instead.")
    sent = [("", 5), ("", 500), ("?amount=500", 5)]
    replies = [await run.proxy("POST", f"/refunds{q}", json={"amount": n}) for q, n in sent]
    assert [reply.status_code for reply in replies] == [200, 428, 428]

    body = 'await ctx.fetch("/orders/1", {method: "DELETE"}); return 1'
    tool = plant_tool(run, body, writes=["* **"], schema={"type": "object"})
    async with mcp_client(run) as mcp:
        assert (await mcp.refusal(tool))["reason"] == "tool_denied"
        assert (await mcp.call("request_approval", title="Look?", **bash("ls")))[
            "status"
        ] == "approved"
    assert [request.method for request in scene.vendor.calls_with(run.key)] == ["POST"]


@pytest.mark.slow
async def test_reminders_and_escalation_outlive_a_restart(own_scene):
    scene = await own_scene()
    await scene.hub.start()
    group, [backup] = scene.group(1)
    agent = scene.agent(reminders=["1s"], backup=group, escalate_after="3s")
    ask, answered = await agent.ask(title="Ship?"), await agent.ask(title="Answered?", task="other")
    await agent.ok(f"/v1/asks/{answered}/cancel")

    def reminders(chat):
        return [m for m in chat.messages.values() if " after " in m.text]

    await eventually(lambda: reminders(scene.slack))
    await scene.hub.restart()
    await eventually(lambda: all(len(reminders(chat)) == 2 for chat in scene.chats))
    for chat in scene.chats:
        first, second = reminders(chat)
        assert {first.thread, second.thread} == {(await chat.card(ask)).thread}
        assert first.pinged[-1:] == [agent.person.ids[chat.name]]
        assert backup.ids[chat.name] in second.pinged
    await scene.discord.press(backup, ask, "Approve")
    assert (await agent.answer(ask))["answered_by"] == [backup.name]


async def test_a_task_is_bound_to_the_conversation_that_started_it(scene, agent, chat):
    channel = agent.channels[chat.name]
    started, elsewhere = chat.conversation(channel), chat.conversation(chat.new_channel())

    async def bind(key, message, **more):
        thread = {"platform": chat.name, "id": message.id, **more}
        return await agent.post("/v1/tasks", {"key": key, "thread": thread})

    task = (await bind("here", started)).json()
    ask = await agent.ask(task="here")
    assert (await chat.card(ask)).thread == started.id
    await agent.ok(f"/v1/tasks/{task['id']}/close")
    await chat.card(ask, "Cancelled")
    assert (chat.roots(channel), started.text) == ([started], "Hello")

    assert (await bind("there", elsewhere, channel=elsewhere.channel)).status_code == 403
    await bind("there", elsewhere)
    card = await chat.card(await agent.ask(task="there"))
    assert (chat.messages[card.thread].channel, chat.replies(elsewhere)) == (channel, [])


@pytest.mark.parametrize("field", ["approvers", "quorum", "rules", "rule"])
async def test_an_agent_cannot_name_its_own_approvers(agent, field):
    ask = {"kind": "approval", "title": "Ship?"}
    for path, body in (("/v1/asks", ask), ("/v1/tasks", {"key": "a"})):
        assert (await agent.post(path, body | {field: 1})).status_code == 422


async def test_new_reminders_keep_an_agents_grants_and_a_new_backup_ends_them(scene, agent):
    commit = {"tool": "Bash", "input": {"command": "git commit -m x"}}
    await scene.slack.press(agent.person, ask := await agent.ask(action=commit), "Always allow")
    await agent.answer(ask)

    async def after(*flags):
        done = await scene.hub.run("agents", "set", agent.name, *flags)
        return done.err, await agent.status(await agent.ask(action=commit))

    assert await after("--remind-after=15m") == ("", "approved")
    told, status = await after(f"--backup={scene.group(1)[0]}", "--escalate-after=4h")
    assert (told, status) == ("This change ended 1 of the agent's grants.\n", "pending")
