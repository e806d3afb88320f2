"""Vendors' own programs and SDKs, unchanged, under `handraise run --with`."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
from aiohttp import web

from tests.fakes.loopback import eventually
from tests.harness.installs import from_conda, from_npm, from_pypi
from tests.harness.run_with import run_with, started_with

pytestmark = [pytest.mark.slow, pytest.mark.fetches]

PROGRAMS = Path(__file__).with_name("programs")
NOTE = 'Not <today> & "not" caf\u00e9'
QUIET_GH = {"GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "0", "DO_NOT_TRACK": "1"}
SERVICES = {"stripe": "stripe", "github": "github", "octokit": "github"}
KEY_LABELS = {"github": "Personal access token", "stripe": "Restricted or secret key"}
EVENTS = {
    "openai": lambda text: f"data: {json.dumps({'choices': [{'delta': {'content': text}}]})}",
    "anthropic": lambda text: (
        "event: content_block_delta\ndata: "
        + json.dumps({"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}})
    ),
}


@pytest.fixture(scope="module")
async def python():
    return await from_pypi(
        *("requests==2.34.2", "httpx==0.29.0", "aiohttp==3.14.5", "stripe==17.2.0"),
        *("openai==3.76.1", "anthropic==2.25.0", "pygithub==2.11.0"),
    )


@pytest.fixture(scope="module", params=["20.20.2", "24.16.0"])
async def node(request):
    script = shutil.copy(
        PROGRAMS / "clients.mjs", (await from_npm("octokit@5.0.7", "stripe@23.4.0")).parent
    )
    return await from_conda("nodejs", request.param) / "node", script


@pytest.fixture(scope="module")
async def gh():
    return await from_conda("gh", "2.102.0") / "gh"


async def new_key(scene, agent, service):
    return (await scene.connected(service, agent, KEY_LABELS.get(service, "API key"))).key


async def deny(scene, agent, running, number=1):
    """The finished command, which has shown the note and the card's address."""
    card = await running.card(number)
    await scene.slack.fill(agent.person, card, "Deny with note", {"Note for the agent": NOTE})
    done = await running.finished()
    assert f"{NOTE}. See {scene.hub.url}/asks/{card}" in done.out + done.err, done
    return done


async def reads_and_is_refused(scene, agent, vendor, service, *command):
    key = await new_key(scene, agent, service)
    checks = len(vendor.requests_with(key))
    async with started_with(agent, service, *command, vendor.url) as running:
        done = await deny(scene, agent, running)
    [read] = vendor.requests_with(key)[checks:]
    assert (done.code, read.method, done.out.splitlines()[0]) == (0, "GET", read.path)
    assert "placeholder" not in str(read.headers)
    assert len(done.err.splitlines()) == 1, done.err


@pytest.mark.parametrize("name", ["requests", "httpx", "aiohttp", "stripe", "github"])
async def test_a_python_library_reads_and_shows_a_refusal(scene, agent, python, name):
    command = (python, PROGRAMS / "clients.py", name)
    await reads_and_is_refused(scene, agent, scene.secure, SERVICES.get(name, "shop"), *command)


@pytest.mark.parametrize("name", ["fetch", "octokit", "stripe"])
async def test_a_node_library_reads_and_shows_a_refusal(scene, agent, node, name):
    await reads_and_is_refused(scene, agent, scene.secure, SERVICES.get(name, "shop"), *node, name)


async def test_node_reaches_a_service_over_plain_http(scene, agent, node):
    await reads_and_is_refused(scene, agent, scene.vendor, "acme", *node, "fetch")


@pytest.mark.parametrize("name", EVENTS)
async def test_a_models_events_arrive_one_by_one(scene, agent, python, name):
    async def events():  # each is sent only once the command has printed the last
        for word in ("one", "two", "three"):
            yield f"{EVENTS[name](word)}\n\n".encode()
            await eventually(lambda word=word: word in running.out)

    key = await new_key(scene, agent, name)
    scene.secure.replies[key] = lambda _: web.Response(
        body=events(), content_type="text/event-stream"
    )
    command = (python, PROGRAMS / "clients.py", name, scene.secure.url)
    async with started_with(agent, name, *command) as running:
        await scene.slack.press(agent.person, await running.card(), "Approve")
        done = await deny(scene, agent, running, 2)
    assert (done.code, done.out.split()[:3]) == (0, ["one", "two", "three"])


async def test_each_library_outlasts_a_long_wait(scene, python, node):
    """httpx would give up after 5 s without `100 Continue`, and fetch would fail with it."""

    async def held(*command):
        agent, service = scene.agent(), SERVICES.get(command[-1], "shop")
        key = await new_key(scene, agent, service)
        scene.secure.replies[key] = lambda _: web.json_response({"path": "", "message": "Made"})
        async with started_with(agent, service, *command, scene.secure.url) as running:
            card = await running.card()
            await asyncio.sleep(6.5)
            await scene.slack.press(agent.person, card, "Approve")
            done = await running.finished()
        writes = [seen for seen in scene.secure.requests_with(key) if seen.method == "POST"]
        assert (done.code, len(writes), "Handraise" in done.out) == (0, 1, False), done

    names = ("httpx", "requests") if "-20." in str(node[0]) else ("stripe", "github")
    await asyncio.gather(
        *(held(python, PROGRAMS / "clients.py", name) for name in names),
        *(held(*node, name) for name in ("fetch", "stripe")),
    )


async def test_a_models_sdk_outlasts_its_own_timeout(scene, python):
    async def held(name, call):
        agent = scene.agent()
        key = await new_key(scene, agent, name)
        code = f"import {name}; print({call.format(scene.secure.url)}.path)"
        async with started_with(agent, name, python, "-c", code) as running:
            card = await running.card()
            await asyncio.sleep(6.5)
            await scene.slack.press(agent.person, card, "Approve")
            done = await running.finished()
        assert (done.code, done.out.strip()) == (0, scene.secure.requests_with(key)[-1].path), done

    hasty = "timeout=5, max_retries=0"
    await asyncio.gather(
        held("openai", f"openai.OpenAI(base_url='{{}}/openai/v1', {hasty}).files.delete('a')"),
        held(
            "anthropic",
            f"anthropic.Anthropic(base_url='{{}}/anthropic', {hasty}).messages.batches.delete('a')",
        ),
    )


async def test_an_sdk_does_not_repeat_a_write_that_may_have_happened(scene, python):
    agent = scene.agent(rules='rules = [{ then = "allow" }]')
    key = await new_key(scene, agent, "openai")
    scene.secure.replies[key] = lambda _: web.Response(text="?", headers={"Content-Encoding": "x"})
    client = f"openai.OpenAI(base_url='{scene.secure.url}/openai/v1')"
    code = f"import openai; {client}.chat.completions.create(model='m', messages=[])"
    done = await run_with(agent, "openai", python, "-c", code)
    assert "do not send it again" in done.err
    assert [seen.method for seen in scene.secure.requests_with(key)].count("POST") == 1


@pytest.mark.parametrize("way", ["socket", "proxy"])
async def test_gh_does_rest_and_graphql(scene, agent, gh, way, tmp_path):
    key = await new_key(scene, agent, "github")
    (tmp_path / "config.yml").write_text("http_unix_socket:\naliases:\n  call: api\nversion: 1")
    env = QUIET_GH | {"GH_HOST": scene.secure.host, "GH_CONFIG_DIR": str(tmp_path)}
    script = f"""{gh} call repos/acme/shop --jq .path
        {gh} api graphql -f query='{{ viewer {{ login }} }}' --jq .path
        {gh} api repos/acme/shop/issues -f title=Late --silent"""
    if way == "proxy":  # as for github.com: with the dot, Go does not know it for loopback
        env["GH_HOST"] = scene.secure.host.replace(":", ".:")
        script = f"export GH_CONFIG_DIR={tmp_path}\n{script}"
    async with started_with(agent, "github", "sh", "-c", script, env=env) as running:
        done = await deny(scene, agent, running)
    paths = ["/api/v3/repos/acme/shop", "/api/graphql"]
    assert (done.code, done.out.split()) == (1, paths)
    assert [seen.path for seen in scene.secure.requests_with(key)[-2:]] == paths
    assert "gh: Handraise: This request was denied" in done.err


async def test_gh_reaches_another_host_through_its_socket(scene, agent, gh, shop):
    scene.secure.pages["/public"] = lambda: web.json_response({"open": True})
    env = QUIET_GH | {"SSL_CERT_FILE": str(scene.secure.root), "GH_TOKEN": "its-own"}
    url = f"https://{scene.secure.other_host}/public"
    done = await run_with(agent, "shop", gh, "api", url, "--jq", ".open", env=env)
    assert (done.out, scene.secure.seen[-1].key) == ("true\n", None)
