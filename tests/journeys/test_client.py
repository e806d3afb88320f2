"""The `handraise` command and library, against a running hub."""

import asyncio
import inspect
import os
import signal
import sys

import pytest

from handraise import AsyncClient, Client, HandraiseError, Unreachable, cli
from handraise.operations import Operations
from tests.fakes.cable import Cable
from tests.fakes.loopback import PATIENCE, eventually
from tests.harness.process import COMMAND, run_program
from tests.harness.programs import free_port

pytestmark = pytest.mark.slow

HANDRAISE = COMMAND.with_name("handraise")


def env_of(agent):
    return {
        "PATH": os.environ["PATH"],
        "HANDRAISE_URL": f"{agent.hub.url}/",
        "HANDRAISE_TOKEN": agent.token,
    }


def command(env, *arguments):
    return asyncio.create_task(run_program(HANDRAISE, *arguments, env=env))


async def nth_ask(agent, n=1):
    def raised():
        return agent.hub.audited(event="ask.raised", actor=f"agent:{agent.name}")[n - 1 :]

    return (await eventually(raised))[0]["ask"]


async def waits_at(agent, n):
    return f"Waiting for an answer: {agent.hub.url}/asks/{await nth_ask(agent, n)}"


async def test_approve_exits_with_zero_only_if_approved(scene, agent):
    outcomes = []
    for n, label in enumerate(("Approve", "Deny"), 1):
        waiting = command(env_of(agent), "approve", "Ship?", "--details", "Tests pass")
        await scene.slack.press(agent.person, await nth_ask(agent, n), label)
        outcomes.append((await waiting).code)
    outcomes.append((await command(env_of(agent), "approve", "Ship?", "--expires-in", "0.1")).code)
    for broken in (
        {"HANDRAISE_TOKEN": "wrong"},
        {"HANDRAISE_URL": "hub:8420"},
        {"HANDRAISE_URL": scene.vendor.url},
    ):
        failed = await command(env_of(agent) | broken, "approve", "Ship?")
        outcomes.append(failed.code)
        assert "Traceback" not in failed.err
    assert outcomes == [0, 1, 1, 2, 2, 2]


async def test_ask_prints_the_answer_alone(scene, agent):
    waiting = command(
        env_of(agent) | {"HANDRAISE_TASK": "t"}, "ask", "Which?", "--option", "a", "--option", "b"
    )
    ask = await nth_ask(agent)
    await scene.discord.press(agent.person, ask, "b")
    assert ((await waiting).out, (await agent.get(ask))["task"]) == ("b\n", "t")


@pytest.mark.parametrize(
    ("arguments", "env", "said"),
    [
        (["Caf\udce9?"], {}, "UTF-8"),
        (["Ship?"], {"HANDRAISE_TASK": "\udce9"}, "UTF-8"),
        (["Ship?"], {"HANDRAISE_URL": "http://127.0.0.1:1/\udce9"}, "HANDRAISE_URL"),
        (["Ship?", "--expires-in", "nan"], {}, "number of seconds"),
        (["Ship?", "--expires-in", "inf"], {}, "number of seconds"),
        (["Ship?"], {"all_proxy": "socks5://me:hunter2@127.0.0.1:1"}, "ALL_PROXY"),
        (["Ship?"], {"all_proxy": "ftp://me:hunter2@127.0.0.1:1"}, "ALL_PROXY"),
        (["Ship?"], {"HANDRAISE_URL": "https://127.0.0.1:1", "SSL_CERT_FILE": "/no"}, "SSL_CERT"),
    ],
)
def test_what_cannot_be_sent_never_exits_as_a_denial(monkeypatch, capsys, arguments, env, said):
    unused = {"HANDRAISE_URL": f"http://127.0.0.1:{free_port()}", "HANDRAISE_TOKEN": "t"}
    monkeypatch.setattr(os, "environ", unused | env)
    monkeypatch.setattr(sys, "argv", ["handraise", "approve", *arguments])
    with pytest.raises(SystemExit) as ended:
        cli.main()
    error = capsys.readouterr().err
    assert (ended.value.code, said in error, "hunter2" in error) == (2, True, False)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
async def test_an_interrupted_wait_takes_its_card_back(agent, stop):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        HANDRAISE, "approve", "Ship?", env=env_of(agent), stderr=pipe
    )
    assert b"/asks/" in await process.stderr.readline()
    process.send_signal(stop)
    assert (await process.wait(), await agent.status(await nth_ask(agent))) == (130, "cancelled")


async def test_run_hands_over_a_runs_environment_and_ends_the_run(scene, agent):
    program = "import os, sys; print(*os.environ.values()); sys.exit(7)"
    done = await command(env_of(agent), "run", "--task", "t", "--", sys.executable, "-c", program)
    assert (done.code, agent.token in done.out, "hr_run_" in done.out) == (7, False, True)
    assert (await command(env_of(agent), "run", "--", "/no/such/program")).code == 127
    assert len(scene.hub.audited(event="run.ended", actor=f"agent:{agent.name}")) == 2


@pytest.mark.parametrize("prefix", ["HANDRAISE_", "PAPERCLIP_"])
async def test_the_connections_commands_work_from_either_set_of_variables(scene, agent, prefix):
    run = await agent.start_run()
    env = {name: value for name, value in run.run["env"].items() if name.startswith(prefix)}
    line, indented = (
        await command(env, "connections", "search", "acme"),
        await command(env, "connections", "search", "acme", "--json"),
    )
    assert (line.out.count("\n"), indented.out.startswith('{\n  "'), line.json) == (
        1,
        True,
        indented.json,
    )

    waiting = command(env, "connections", "request", "via:composio:salesforce", "--wait")
    await scene.slack.press(agent.person, await nth_ask(agent), "Composio")
    await scene.slack.fill(agent.person, await nth_ask(agent, 2), "Enter key", {"API key": "ck_1"})
    done = await waiting
    assert done.json["state"] == "ready"
    assert done.err.splitlines() == [await waits_at(agent, n) for n in (1, 2)]


async def test_outside_a_run_the_connections_commands_say_so(agent):
    for env in ({}, env_of(agent)):
        done = await command(env, "connections", "search", "acme")
        assert (done.code, done.out, "need an active run's environment" in done.err) == (
            2,
            "",
            True,
        )


async def test_the_library_calls_a_vendor_and_waits_for_a_writes_approval(scene):
    run = await scene.connected()
    async with AsyncClient(scene.hub.url, run.token) as client:
        assert (await client.request_connection("acme"))["connectionId"] == run.connection
        read = await client.proxy(run.connection, "GET", "/orders", params={"a": "b c"})
        assert read.json()["path"] == "/v1/orders"

        writing = asyncio.create_task(
            client.proxy(run.connection, "POST", "/orders", json={"n": 1})
        )
        await scene.slack.press(run.person, await nth_ask(run, 2), "Approve")
        assert (await writing).status_code == 200
        writing = asyncio.create_task(
            client.proxy(run.connection, "POST", "/orders", json={"n": 2})
        )
        await scene.slack.press(run.person, await nth_ask(run, 3), "Deny")
        with pytest.raises(HandraiseError, match="denied"):
            await writing

        pending = await client.wait((await client.raise_ask("approval", "Go?")).id, timeout=0.1)
        assert (pending.status, bool(pending)) == ("pending", False)


async def test_the_vendor_gets_the_callers_whole_query_and_preferences(scene):
    run = await scene.connected()
    async with AsyncClient(scene.hub.url, run.token) as client:
        prefer = {"prefer": "count=exact, wait=9"}
        await client.proxy(run.connection, "GET", "/#1?a=%20&b", params={"a": 2}, headers=prefer)
        for path in ("../../../healthz", "/orders/../stock", "./orders"):
            with pytest.raises(HandraiseError, match="segment"):
                await client.proxy(run.connection, "GET", path)
    [seen] = scene.vendor.calls_with(run.key)
    assert (seen.path, seen.query) == ("/v1/%231", "a=%20&b&a=2")
    assert seen.headers["Prefer"] == "count=exact"


async def test_a_service_is_proposed_by_the_command_or_the_library(scene, agent):
    given = ["Widgets", "--host", "widgets.example", "--auth", "header", "--auth-name", "X-Key"]
    waiting = command(env_of(agent), "connections", "propose", *given, "--wait")
    await scene.slack.fill(agent.person, await nth_ask(agent), "Enter key", {"API key": "wk_1"})
    done = await waiting
    connected = done.json
    assert done.err.splitlines() == [await waits_at(agent, 1)]
    async with AsyncClient(scene.hub.url, agent.token) as client:
        again = await client.propose_service(
            "Widgets", ["widgets.example"], auth="header", auth_name="X-Key"
        )
        assert (again["state"], again) == ("ready", connected)

        waiting = asyncio.create_task(client.propose_service("B", ["b.example"], until_ready=True))
        await scene.slack.press(agent.person, await nth_ask(agent, 2), "Decline")
        with pytest.raises(HandraiseError, match="declined"):
            await waiting


async def test_a_need_gets_the_routes_that_the_apps_name_gets(own_scene):
    scene = await own_scene(HANDRAISE_OAUTH__GOOGLE__CLIENT_ID="")
    await scene.hub.start()
    agent = scene.agent()

    async def search(query):
        reply = await client.search_connections(query)
        return [result["service"] for result in reply["results"]], reply["instruction"]

    async with AsyncClient(scene.hub.url, (await agent.start_run()).token) as client:
        by_name, advice = await search("gmail")
        assert await search("read my mail") == (by_name, advice)

        found, advice = await search("customers have to be able to email me about this job")
        assert (found[0], found[-1], "Gmail" in advice) == ("agentmail", by_name[-1], False)
        assert (await search("which deals may close this month"))[0][-1].endswith(":close")


def test_each_method_shows_its_signature_and_docstring():
    for name in (name for name in dir(Operations) if not name.startswith("_")):
        blocking, awaitable = getattr(Client, name), getattr(AsyncClient, name)
        assert (inspect.isfunction(blocking), inspect.iscoroutinefunction(awaitable)) == (
            True,
            True,
        )
        assert blocking.__doc__, name
    with Client("http://127.0.0.1:1", "t") as client:
        assert str(inspect.signature(client.cancel)) == "(ask_id: str) -> handraise.replies.Ask"


async def test_waits_outlive_a_restart(own_scene):
    scene = await own_scene()
    await scene.hub.start()
    agent = scene.agent()
    with Client(scene.hub.url, agent.token) as blocking:
        async with AsyncClient(scene.hub.url, agent.token) as client:
            approval = asyncio.create_task(asyncio.to_thread(blocking.approve, "Ship?"))
            first = await nth_ask(agent)
            await scene.hub.kill()
            question = asyncio.create_task(client.ask("Which?", options=["a", "b"]))
            await scene.hub.start()
            await scene.slack.press(agent.person, first, "Deny")
            await scene.slack.press(agent.person, await nth_ask(agent, 2), "a")
            denied = await approval
            assert (denied.status, bool(denied)) == ("denied", False)
            assert (await question).answer == {"choices": ["a"]}
    assert len(scene.hub.audited(event="ask.raised")) == 2


def test_a_hub_that_never_answers_is_an_error():
    with (
        Client(f"http://127.0.0.1:{free_port()}", "t", patience=0.2) as client,
        pytest.raises(Unreachable),
    ):
        client.approve("Ship?")


@pytest.mark.parametrize("words", [("--",), ("--secret", "DB", "--")], ids=["running", "waiting"])
async def test_a_run_that_is_told_to_end_does_not_wait_for_a_silent_hub(scene, agent, words):
    async with Cable(scene.hub.port) as cable:
        env = env_of(agent) | {"HANDRAISE_URL": f"http://127.0.0.1:{cable.port}"}
        program = ("sh", "-c", "echo started >&2; exec sleep 100")
        process = await asyncio.create_subprocess_exec(
            HANDRAISE, "run", *words, *program, env=env, stderr=asyncio.subprocess.PIPE
        )
        await asyncio.wait_for(process.stderr.readline(), PATIENCE)
        cable.plugged_in.clear()
        process.terminate()
        said = (await process.communicate())[1].decode()
        cable.plugged_in.set()
    assert "lapses within an hour. The hub did not answer in time" in said
