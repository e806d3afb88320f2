"""A hub that is running, and still out of reach: the client and `doctor` say why."""

import asyncio

import pytest

from handraise import AsyncClient, Client, Unreachable
from hub.cli.doctor.checks import public_url
from hub.settings import Settings
from tests.fakes.secure_vendor import SecureVendor


async def refusals_at(url):
    with Client(url, "token", patience=0) as client, pytest.raises(Unreachable) as blocking:
        await asyncio.to_thread(client.list_connections)
    async with AsyncClient(url, "token", patience=0) as client:
        with pytest.raises(Unreachable) as awaited:
            await client.list_connections()
    assert str(blocking.value) == str(awaited.value)
    return str(awaited.value)


async def test_a_certificate_that_is_not_trusted_is_named(environment, tmp_path):
    async with SecureVendor(tmp_path) as server:
        assert "SSL_CERT_FILE" in await refusals_at(server.url)
        finding = await public_url(Settings(_env_file=None, public_url=server.url), server.url)
    assert (finding.level, "SSL_CERT_FILE" in finding.remedy) == ("problem", True)
    assert "Is it running?" in await refusals_at(server.url)


async def test_a_proxy_that_refuses_is_named_without_its_password(environment, proxy):
    environment(HTTPS_PROXY=proxy.url)
    said = await refusals_at("https://hub.inside.test")
    assert ("NO_PROXY" in said, "Marker" in said) == (True, False)
