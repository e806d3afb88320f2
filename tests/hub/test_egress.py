"""The resolver and the dialler are fakes: nothing here opens a socket beyond our own server."""

import asyncio
import socket
from contextlib import asynccontextmanager, closing

import pytest
from aiohttp import web
from aiohttp.abc import AbstractResolver
from yarl import URL

from hub.connections.catalog.access import Access
from hub.connections.outbound import Vendor
from hub.egress.client import Egress, Streaming
from hub.egress.guard import EgressRefused
from hub.egress.replies import TimedOut, Unreachable, Unusable
from hub.proxy.replies import relayed
from hub.spool import Spool
from tests.fakes.loopback import Loopback

PUBLIC = "93.184.215.14"
NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254"),
    *("100.64.0.1", "100.127.255.254", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
    *("::1", "::", "fe80::1", "fd00::1", "ff02::1", "::ffff:10.0.0.1", "::10.0.0.1"),
    *("64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::", "2001:0:1::1", "2600::5efe:a00:1"),
]


class Network(AbstractResolver):
    """Resolves every name to the next scripted answer, and records each dial in place of it."""

    def __init__(self, *answers, reachable=None):
        self.answers, self.dialled, self._reachable = list(answers), [], reachable

    async def resolve(self, host, port=0, family=socket.AF_INET):
        return [
            {"hostname": host, "host": address, "port": port, "proto": 0, "flags": 0}
            | {"family": socket.AF_INET6 if ":" in address else socket.AF_INET}
            for address in self.answers.pop(0)
        ]

    async def close(self):
        pass

    def dial(self, address_info):
        host, port = address_info[4][:2]
        self.dialled.append(host)
        if f"{host}:{port}" != self._reachable:
            raise ConnectionRefusedError
        return socket.socket()

    async def get(self, url, allowed=(), timeout=30):  # noqa: ASYNC109
        egress = Egress(allowed, resolver=self, dialler=self.dial, timeout=timeout)
        access = Access(base_url=str(URL(url).origin()), hosts=["10.0.0.1"], keyless=True)
        try:
            return await Vendor(egress, access, {}).send("GET", URL(url), follows=lambda _: True)
        finally:
            await egress.close()


@pytest.mark.parametrize("address", NOT_PUBLIC)
async def test_an_address_that_is_not_public_is_never_dialled(address):
    network = Network([address], [PUBLIC, address])
    literal = f"[{address}]" if ":" in address else address
    for host in ("vendor.example", "mixed.example", literal):
        with pytest.raises(EgressRefused, match="HANDRAISE_EGRESS_ALLOW"):
            await network.get(f"https://{host}/")
    assert network.dialled == []


@pytest.mark.parametrize(
    "url", ["https://2130706433", "https://127.1", "https://0177.0.0.1", "http://vendor.example"]
)
async def test_odd_spellings_and_plain_http_are_refused(url):
    network = Network([PUBLIC])
    with pytest.raises(EgressRefused):
        await network.get(url)
    assert network.dialled == []


@pytest.mark.parametrize("address", [PUBLIC, "100.128.0.1", "2606:4700::1111"])
async def test_the_address_that_was_judged_is_the_one_dialled(address):
    network = Network([address], ["127.0.0.1"])
    with pytest.raises(Unreachable) as failure:
        await network.get("https://vendor.example/?key=hunter2")
    assert network.dialled == [address]
    assert "hunter2" not in str(failure.value)


async def test_the_operators_allowance_is_for_one_host_and_port():
    network, allowed = Network(["10.0.0.1"], ["10.0.0.1"]), {("api.corp", 8443)}
    with pytest.raises(EgressRefused):
        await network.get("https://api.corp/", allowed)
    with pytest.raises(Unreachable):
        await network.get("http://api.corp:8443/", allowed)
    assert network.dialled == ["10.0.0.1"]


async def test_each_redirect_is_judged_again_and_stays_within_the_hosts():
    async def serve(request):
        onward = request.query.get("to")
        return web.Response(status=302, headers={"Location": onward}) if onward else web.Response()

    server = Loopback()
    server.app.router.add_get("/", serve)
    async with server:
        network, allowed = Network(reachable=server.host), {("127.0.0.1", URL(server.url).port)}
        assert (await network.get(f"{server.url}/?to=/", allowed)).status == 200
        assert (await network.get(f"{server.url}/?to=https://x.example/", allowed)).status == 302
        with pytest.raises(EgressRefused):
            await network.get(f"{server.url}/?to=https://10.0.0.1/", allowed)
    assert set(network.dialled) == {"127.0.0.1"}


async def test_a_silent_server_is_given_up_on():
    async def stall(request):
        await asyncio.Event().wait()

    server = Loopback()
    server.app.router.add_get("/", stall)
    async with server:
        allowed = {("127.0.0.1", URL(server.url).port)}
        with pytest.raises(TimedOut, match=r"no reply in 0\.1 s"):
            await Network(reachable=server.host).get(server.url, allowed, timeout=0.1)


@asynccontextmanager
async def bare_server(reply):
    """It sends these bytes, and reads nothing but a request's head."""
    writers = []

    async def serve(reader, writer):
        writers.append(writer)
        await reader.readuntil(b"\r\n\r\n")
        writer.write(reply)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        address = server.sockets[0].getsockname()
        yield (egress := Egress({address})), URL(f"http://127.0.0.1:{address[1]}/")
        await egress.close()
        for writer in writers:
            writer.transport.abort()


async def test_a_vendor_that_stops_reading_an_upload_times_out(tmp_path):
    with closing(Spool(tmp_path)) as spool:
        spool.append(bytes(2**25))
        async with bare_server(b"") as (egress, url), asyncio.timeout(20):
            with pytest.raises(TimedOut):
                await egress.send("POST", url, (), spool, Streaming(idle=0.2))


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"HTTP/1.1 103 Early Hints\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nz\r\n",
    ],
)
async def test_a_vendor_that_goes_silent_times_out(sent):
    async def read_all():
        with closing(await egress.send("GET", url, (), streaming=Streaming(idle=0.2))) as reply:
            return [chunk async for chunk in reply.chunks(100)]

    async with bare_server(sent) as (egress, url), asyncio.timeout(20):
        with pytest.raises(TimedOut):
            await read_all()


async def test_a_reply_in_another_transfer_coding_is_not_relayed():
    head = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, chunked\r\n\r\n"
    async with bare_server(head + b"1\r\nz\r\n0\r\n\r\n") as (egress, url):
        reply = await egress.send("GET", url, (), streaming=Streaming(idle=5))
    with pytest.raises(Unusable):
        relayed(reply, ("a-key",))
