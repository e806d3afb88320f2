"""The hub against half-sent requests, slips in its settings, and a full disk."""

import asyncio
import re
import resource
import sys
from contextlib import suppress

import pytest

from hub.api.serving.http_limits import MAX_HEAD
from tests.harness.mcp import mcp_client
from tests.harness.process import COMMAND, HubProcess, run_program

# Under a limit on the size of files, Python would leave .pyc files that are cut short.
NO_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "1"}

pytestmark = pytest.mark.slow

START = b"GET /healthz HTTP/1.1\r\nHost: hub\r\n"


async def reply_to(scene, *pieces):
    """All that the hub sends until it closes the connection."""
    reader, writer = await asyncio.open_connection("127.0.0.1", scene.hub.port)
    received = asyncio.create_task(reader.read())
    with suppress(ConnectionError):
        for piece in pieces:
            writer.write(piece)
            await writer.drain()
    try:
        return await asyncio.wait_for(received, 60)
    except ConnectionError:
        return b"reset"
    finally:
        writer.close()


async def test_a_huge_head_is_refused_and_a_large_one_is_not(scene):
    def head(size):
        return START + b"Connection: close\r\nX-Filler: " + b"a" * size + b"\r\n\r\n"

    assert b" 200 " in await reply_to(scene, head(MAX_HEAD - 1000))
    assert (await reply_to(scene, head(MAX_HEAD))).startswith(b"HTTP/1.1 431 ")
    endless = await reply_to(scene, START + b"X-Filler: ", *[b"a" * 2**20] * 64, b"\r\n\r\n")
    assert endless.startswith((b"HTTP/1.1 431 ", b"reset"))


async def test_pipelined_requests_are_answered_in_their_order(scene):
    paths = (b"/healthz", b"/v1/proxy/none", b"/v1/nothing")
    requests = b"".join(b"GET %b HTTP/1.1\r\nHost: hub\r\n\r\n" % path for path in paths)

    replies = await reply_to(scene, requests + START + b"Connection: close\r\n\r\n")

    assert re.findall(rb"HTTP/1.1 (\d+)", replies) == [b"200", b"401", b"404", b"200"]


async def test_a_half_sent_request_is_dropped_but_a_long_poll_is_not(scene, agent):
    waiting = asyncio.create_task(agent.get(ask := await agent.ask(), wait=30))
    silent, half, second, blank = await asyncio.gather(
        *(reply_to(scene, each) for each in (b"", START, START + b"\r\n" + START, b"\r\n"))
    )
    assert (silent, half[:13], blank[:13]) == (b"", b"HTTP/1.1 408 ", b"HTTP/1.1 408 ")
    assert second.startswith(b"HTTP/1.1 200 ")
    await scene.slack.press(agent.person, ask, "Approve")
    assert (await waiting)["status"] == "approved"


async def test_slips_are_named_at_the_start_and_by_doctor_with_no_value(own_scene):
    scene = await own_scene(HANDRAISE_SECRET_ENTYR="page", HANDRAISE_TOKEN="an agent's")
    (scene.catalog / "github.toml.txt").write_text("blocked = true")
    (scene.catalog / "notion.toml").write_text('[api_key]\nprefix = "Bearer"')
    (scene.hub.folder / ".env").write_text(
        "HANDRAISE_METRICS_TOKEN=\u201cMarker1\u201d\nHANDRAISE_VAULT_NAMESPACE=Marker${c}2\n"
        "HANDRAISE_CONTACT=a@${HOME}\nHANDRAISE_PORT_8420_TCP=set-by-kubernetes\n"
    )
    await scene.hub.start()

    for said in (scene.hub.log, (await scene.hub.run("doctor")).out):
        for slip in (
            "Perhaps you meant HANDRAISE_SECRET_ENTRY.",
            "rename it to github.toml.",
            'Write prefix = "Bearer ".',
            "HANDRAISE_METRICS_TOKEN: It starts or ends with a curly quote",
            "HANDRAISE_VAULT_NAMESPACE: In .env it has a ${…}",
        ):
            assert slip in said
        assert not [
            each for each in ("Marker", "_TOKEN: There", "CONTACT:", "_TCP") if each in said
        ]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
async def test_a_hub_that_cannot_write_is_not_ready_and_says_why(own_scene):
    scene = await own_scene(HANDRAISE_LOG_LEVEL="WARNING", **NO_BYTECODE)
    await scene.hub.start()
    agent, pid = scene.agent(), scene.hub.process.pid
    run, ask = await agent.start_run(), await agent.ask()
    for chat in scene.chats:
        await chat.card(ask)
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (2**14, usual[1]))
    refused = await agent.post("/v1/asks", {"kind": "approval", "title": "Go?"})
    assert (refused.status_code, "its disk is full" in refused.text) == (503, True)
    assert (await scene.hub.http.get("/readyz")).status_code == 503
    assert "its disk is full" in scene.hub.log
    for chat in scene.chats:
        await chat.press(agent.person, ask, "Approve")
        assert "its disk is full" in await chat.told(agent.person)
    async with mcp_client(run) as mcp:
        assert (
            "its disk is full"
            in (await mcp.refusal("request_connection", vendor="acme"))["message"]
        )

    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    assert (await scene.hub.http.get("/readyz")).status_code == 200
    assert await agent.ask()


@pytest.mark.slow
async def test_a_command_and_doctor_say_that_they_cannot_write(tmp_path):
    async with HubProcess(tmp_path, {"HANDRAISE_CHROMIUM": "none", **NO_BYTECODE}) as hub:
        assert hub.database  # while it is open here, a command need not make SQLite's other files
        limited = ("sh", "-c", 'ulimit -f 32; exec "$@"', "sh", COMMAND)
        added = await run_program(*limited, "people", "add", "Sam", env=hub.env, cwd=tmp_path)
        doctor = await run_program(*limited, "doctor", env=hub.env, cwd=tmp_path)
    said = "The database cannot be written, because its disk is full or failing."
    assert (added.code, added.err) == (1, f"Error: {said}\n")
    assert f"FIX   Database: {said}" in doctor.out
