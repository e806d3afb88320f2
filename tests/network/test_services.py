"""Git, AWS and a remote MCP server, which only the company's proxy can reach."""

import re
import subprocess
from contextlib import AsyncExitStack

import httpx
import pytest
from aiohttp import web
from botocore.auth import S3SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials

from tests.fakes.company_proxy import CompanyProxy
from tests.fakes.mcp_server import FakeMcpServer
from tests.harness import inside_dns
from tests.harness.aws import REGION, s3_call
from tests.harness.consent import plain_browser, private_link
from tests.harness.git_hosts import packet, service_files
from tests.harness.mcp import mcp_client
from tests.harness.run_with import run_with
from tests.harness.scene import staged
from tests.mcp_servers.connecting import card_for, vendor_of

pytestmark = pytest.mark.slow

ALLOW = """rules = [{then = "allow"}]"""
STORAGE = """
    name = "Storage"
    base_url = "{url}"
    [api_key]
    sigv4 = {{ services = ["s3"] }}
    fields = [{{ name = "access_key_id", label = "Access key ID" }}]
"""


@pytest.fixture(scope="module")
async def office(tmp_path_factory):
    """One hub for the three. Chat is on loopback, and so stays direct."""
    folder = tmp_path_factory.mktemp("office")
    async with AsyncExitStack() as stack:
        proxy = await stack.enter_async_context(CompanyProxy(folder))
        notes = proxy.put_outside(FakeMcpServer(), "notes")
        notes.url += "/mcp"
        await stack.enter_async_context(notes)
        settings = {
            "HANDRAISE_EGRESS_PROXY": proxy.url,
            "HANDRAISE_EGRESS_PROXY_BY_NAME": "true",
            "HANDRAISE_EGRESS_ALLOW": "",
            "SSL_CERT_FILE": str(proxy.root),
        }
        scene = await stack.enter_async_context(staged(folder, **settings))
        url = proxy.put_outside(scene.vendor, "vendor").url
        (scene.catalog / "forge.toml").write_text(service_files(url)["forge"])
        (scene.catalog / "storage.toml").write_text(STORAGE.format(url=url))
        scene.hub.command, scene.notes = inside_dns.hub_command(folder), notes
        await scene.hub.start()
        yield scene
        scene.check_no_breach()
        assert " ERROR " not in scene.hub.log


def git(*arguments, given=b""):
    return subprocess.run(["git", *arguments], input=given, capture_output=True, check=True).stdout


def serve_git(repository, seen):
    service = re.search(r"git-(\w+-pack)", seen.path + seen.query)[1]
    if seen.method == "POST":
        body, kind = git(service, "--stateless-rpc", repository, given=seen.body), "result"
    else:
        refs = git(service, "--stateless-rpc", "--advertise-refs", repository)
        body, kind = packet(f"# service=git-{service}\n") + b"0000" + refs, "advertisement"
    return web.Response(body=body, content_type=f"application/x-git-{service}-{kind}")


async def test_git_pushes_and_clones(office, tmp_path):
    run, remote = await office.connected("forge", office.agent(rules=ALLOW)), tmp_path / "remote"
    git("init", "--bare", "--initial-branch=main", remote)
    office.vendor.replies[run.key] = lambda seen: serve_git(remote, seen)
    url = f"{office.vendor.url}/git/acme/shop.git"
    script = f"""git init -b main one && cd one && echo stock > list && git add list &&
        git -c user.name=test -c user.email=test commit -m Start &&
        git push {url} main && git clone {url} ../two"""
    done = await run_with(run, "forge", "sh", "-c", script, cwd=tmp_path)
    assert done.code == 0, done.err
    assert (tmp_path / "two/list").read_text() == "stock\n"


async def test_an_aws_signature_fits_the_request_that_arrives(office):
    key_id = office.vendor.new_key()
    run = await office.connected("storage", office.agent(rules=ALLOW), **{"Access key ID": key_id})
    assert (await s3_call(run, "PUT", "a%20b.txt", b"stock")).status_code == 200

    seen = office.vendor.requests_with(key_id)[-1]
    names, signature = re.search(
        r"SignedHeaders=(.*), Signature=(\w+)", seen.headers["Authorization"]
    ).groups()
    arrived = AWSRequest(
        seen.method,
        office.vendor.url + seen.path,
        {name: seen.headers[name] for name in names.split(";")},
    )
    arrived.context["timestamp"] = seen.headers["X-Amz-Date"]
    signer = S3SigV4Auth(Credentials(key_id, run.key), "s3", REGION)
    expected = signer.signature(
        signer.string_to_sign(arrived, signer.canonical_request(arrived)), arrived
    )
    assert (seen.method, seen.body, signature) == ("PUT", b"stock", expected)


async def test_an_mcp_server_is_found_consented_to_and_called(office):
    agent, notes = office.agent(rules=ALLOW), office.notes
    link = await private_link(office, agent.person, await card_for(agent, notes.url))
    async with plain_browser() as browser:  # which is not behind the proxy
        await browser.get(link)
        screen = httpx.URL((await browser.post(link)).headers["location"])
        direct = f"http://{notes.host}{screen.raw_path.decode()}"
        assert "is connected" in (await browser.get(direct, follow_redirects=True)).text

    async with mcp_client(agent) as mcp:
        call = {"vendor": await vendor_of(mcp), "name": "create_note", "input": {"text": "a"}}
        assert (await mcp.result("run_tool", **call)).content[0].text == "create_note ran"
