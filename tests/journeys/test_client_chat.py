"""Evidence, replies and Stop, through the `handraise` command and library."""

import asyncio
import json
import os
import pty
import sys
from asyncio.subprocess import PIPE

import pytest

from handraise import AsyncClient, Client, HandraiseError, cli
from tests.fakes.loopback import PATIENCE, eventually
from tests.harness.process import run_program
from tests.harness.programs import free_port
from tests.journeys.test_client import HANDRAISE, command, env_of, nth_ask


async def stop(scene, agent):
    await scene.slack.push(agent.person, await scene.slack.root(agent.channels["slack"]), "Stop")


async def posted(chat, agent, probe):
    root = await chat.root(agent.channels[chat.name])
    return await eventually(lambda: next(filter(probe, chat.replies(root)), None))


async def start_script(agent, script):
    """Once it has printed its first line."""
    process = await asyncio.create_subprocess_exec(
        HANDRAISE, "run", "--", "sh", "-c", script, env=env_of(agent), stdout=PIPE, stderr=PIPE
    )
    await asyncio.wait_for(process.stdout.readline(), PATIENCE)
    return process


async def refusal(call):
    with pytest.raises(HandraiseError) as refused:
        await call
    return refused.value.code


@pytest.mark.parametrize(
    ("typed", "label", "url"),
    [
        ("CI=https://ci.example/?a=b", "CI", "https://ci.example/?a=b"),
        ("n=2=http://ci.example", "n=2", "http://ci.example"),
        ("https://a.example/x?u=https://b", "a.example/x", "https://a.example/x?u=https://b"),
    ],
)
def test_a_link_may_have_a_label(typed, label, url):
    parsed = cli._parser().parse_args(["note", "Done", "--link", typed])
    assert parsed.link == [{"label": label, "url": url}]


@pytest.mark.parametrize("words", ["note x", "connections request x", "run"])
def test_a_wrong_flag_shows_its_own_commands_usage(capsys, words):
    with pytest.raises(SystemExit):
        cli._parser().parse_args([*words.split(), "--wrong"])
    assert capsys.readouterr().err.startswith(f"usage: handraise {words.removesuffix(' x')} ")


def test_a_bad_file_is_refused_before_anything_is_sent(tmp_path):
    good, large, empty = tmp_path / "good", tmp_path / "large", tmp_path / "empty"
    good.write_text("x")
    large.touch()
    os.truncate(large, 20 * 2**20 + 1)
    empty.touch()
    bad = {large: "over 20 MB", empty: "is empty", tmp_path / "gone": "Cannot read"}
    with Client(f"http://127.0.0.1:{free_port()}", "t", patience=0) as client:
        for path, said in bad.items():
            with pytest.raises(HandraiseError, match=said):
                client.note("Done", files=[good, path])
        with pytest.raises(HandraiseError, match="upload_file"):
            client.approve("Ship?", files=[good], idempotency_key="k")


async def test_the_library_shows_evidence_and_follows_its_own_task(scene, agent, tmp_path):
    (diff := tmp_path / "a.diff").write_text("+ one")
    async with AsyncClient(scene.hub.url, agent.token, task="a/b c") as client:
        assert await client.task_messages() == {"messages": [], "stopped": False}
        assert await refusal(client.task_messages("misspelt")) == "task_not_found"
        await client.note("Started", files=[diff])
        shown = await posted(scene.discord, agent, lambda message: message.files)
        assert shown.files == {"a.diff": b"+ one"}

        fields = {"files": [await client.upload_file(b"ok", "b.log")], "idempotency_key": "k"}
        raised = await client.raise_ask("approval", "Ship?", **fields)
        assert (await client.raise_ask("approval", "Ship?", **fields)).id == raised.id
        waiting = asyncio.create_task(client.task_messages(wait=600))
        await scene.slack.say(agent.person, await scene.slack.card(raised.id), "Not the EU")
        [message] = (await waiting)["messages"]
        assert (message["person"], message["text"]) == (agent.person.name, "Not the EU")

        assert (await client.close_task())["status"] == "closed"
        assert (await client.task_messages(after=message["id"], wait=0.05))["messages"] == []
        assert await refusal(client.note("More")) == "task_closed"


async def test_a_runs_token_finds_only_its_own_task_and_hears_of_a_stop(scene, agent):
    async with AsyncClient(scene.hub.url, (await agent.start_run("t")).token) as client:
        assert (await client.note("Started"))["task"] == "t"
        assert await refusal(client.task_messages("general")) == "wrong_task"
        waiting = asyncio.create_task(client.task_messages(wait=600))
        await stop(scene, agent)
        assert (await waiting)["stopped"]
        assert (await client.task_messages(wait=600))["stopped"]
        assert await refusal(client.note("More")) == "stopped"


@pytest.mark.slow
async def test_the_commands_show_evidence_and_print_replies(scene, agent, tmp_path):
    (log := tmp_path / "ci.log").write_text("ok")
    env, chat = env_of(agent), scene.discord
    flags = ["--link", "CI=https://ci.example/?run=8", "--file", log, "--markdown"]
    assert (await run_program(HANDRAISE, "note", "-", *flags, env=env, given=b"**Go**")).code == 0
    assert "ci.example" in (await posted(chat, agent, lambda m: "**Go**" in m.text)).text
    assert (await posted(chat, agent, lambda m: m.files)).files == {"ci.log": b"ok"}

    asking = command(env, "ask", "Which?", "--option", "a", "--to", agent.person.name, *flags)
    card = await scene.slack.card(ask := await nth_ask(agent), "ci.example")
    await scene.slack.say(agent.person, card, "One\nTwo")
    printed = (await command(env, "messages", "--wait", "600")).out
    number = printed.split()[0]
    assert printed == f"{number} {agent.person.name}: One\n  Two\n"
    await scene.slack.fill(agent.person, ask, "Other", {"Your answer": "Neither"})
    assert (await asking).out == "Neither\n"

    await stop(scene, agent)
    done = await command(env, "messages", "--after", number, "--wait", "600", "--json")
    assert (done.code, done.json) == (1, {"messages": [], "stopped": True})


async def test_stop_ends_a_command_and_all_that_it_started(scene, agent):
    await agent.ask()
    script = "(sleep 60 &); sleep 60 & echo started; sleep 60; echo went on"
    process = await start_script(agent, script)
    await stop(scene, agent)
    # The pipes close only once every process that holds them has gone.
    out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert (process.returncode, out) == (143, b"")
    assert f"stopped by {agent.person.name}." in err.decode()


@pytest.mark.slow
async def test_a_stop_after_a_restart_reaches_a_wait_and_kills_a_stubborn_command(own_scene):
    scene = await own_scene()
    await scene.hub.start()
    agent = scene.agent()
    await scene.slack.card(await agent.ask())
    process = await start_script(agent, "trap '' TERM; (setsid sleep 90 &); echo started; sleep 90")
    async with AsyncClient(scene.hub.url, agent.token, patience=0) as client:
        waiting = asyncio.create_task(client.task_messages(wait=600))
        [started] = scene.hub.audited(event="run.started")
        await client.end_run(started["run"])  # as the command could do itself
        await scene.hub.kill()
        await scene.hub.start()
        await stop(scene, agent)
        assert (await waiting)["stopped"]
    await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 143


@pytest.mark.slow
async def test_a_command_keeps_its_terminal(agent):
    ours, theirs = pty.openpty()
    on_terminal = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    script = 'read n </dev/tty; trap "exit $n" INT; echo reading; read more'
    program = [sys.executable, "-c", on_terminal, HANDRAISE, "run", "--", "sh", "-c", script]
    process = await asyncio.create_subprocess_exec(*program, env=env_of(agent), stdin=theirs)
    os.close(theirs)
    with os.fdopen(ours, "r+b", buffering=0) as terminal:
        terminal.write(b"7\n")
        while b"reading" not in await asyncio.to_thread(terminal.readline):
            pass
        terminal.write(b"\x03")
        assert await asyncio.wait_for(process.wait(), PATIENCE) == 7


@pytest.mark.slow
@pytest.mark.parametrize("event", ["PreToolUse", "PermissionRequest"])
async def test_the_hook_halts_claude_code_during_a_wait_and_after_it(scene, agent, event):
    call = {"hook_event_name": event, "session_id": "s", "tool_name": "Bash"}
    given = json.dumps(call | {"tool_input": {"command": "make deploy"}}).encode()

    def hook():
        return run_program(HANDRAISE, "hook", "claude-code", env=env_of(agent), given=given)

    waiting = asyncio.create_task(hook())
    await nth_ask(agent)
    await stop(scene, agent)
    for done in (await waiting, await hook()):
        assert (done.code, done.json["continue"]) == (0, False)
        assert agent.person.name in done.json["stopReason"]


async def test_the_mcp_address_as_the_hubs_is_pointed_out(agent):
    async with AsyncClient(f"{agent.hub.url}/mcp", agent.token) as client:
        with pytest.raises(HandraiseError, match="without /mcp"):
            await client.note("Done")


async def test_a_hook_that_is_typed_in_a_terminal_says_how_to_install_it():
    ours, theirs = pty.openpty()
    with os.fdopen(ours), os.fdopen(theirs):
        process = await asyncio.create_subprocess_exec(
            HANDRAISE, "hook", "codex", stdin=theirs, stderr=PIPE
        )
        _, said = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert (process.returncode, b"hook codex --install" in said) == (2, True)
