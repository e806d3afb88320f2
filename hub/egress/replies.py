"""What comes back from a request: a reply, whole or as it arrives, or a failure."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import aiohttp
from multidict import CIMultiDictProxy
from yarl import URL

from network.connector import cause_of

TIMEOUT = 30
CHUNK = 2**18
_REDIRECTS = {301, 302, 303, 307, 308}


class Unreachable(Exception):
    """No whole reply came. The text holds no URL, since a key can be in a query."""


class TimedOut(Unreachable):
    pass


class Unusable(Unreachable):
    """A reply came, so the request arrived."""


class TooBig(Unusable):
    pass


class Remainder:
    """The part of a reply that has yet to arrive."""

    def __init__(self, response: aiohttp.ClientResponse, idle: float) -> None:
        self._response, self._idle = response, idle

    async def read(self) -> bytes:
        """Whatever has come, and nothing at the end. Raises `Unreachable`."""
        with as_unreachable(self._idle):
            async with asyncio.timeout(self._idle):
                return await self._response.content.read(CHUNK)

    def close(self) -> None:
        self._response.release()


class Fetched(NamedTuple):
    status: int
    headers: CIMultiDictProxy[str]
    body: bytes
    rest: "Remainder | None" = None  # if `body` is only its start. Whoever has it must close it

    def close(self) -> None:
        if self.rest:
            self.rest.close()

    async def chunks(self, limit: int) -> AsyncIterator[bytes]:
        """Raises `Unreachable`, which is `TooBig` past `limit` bytes."""
        chunk, received = self.body, 0
        while chunk or (self.rest and (chunk := await self.rest.read())):
            if (received := received + len(chunk)) > limit:
                raise TooBig(f"its reply is over {limit:,} bytes")
            yield chunk
            chunk = b""

    @property
    def retry_after(self) -> float:
        """In seconds, and at most an hour; 0 if none is given."""
        wait = self.headers.get("Retry-After", "")
        return min(float(wait), 3600) if wait.isdecimal() else 0

    def redirect_from(self, url: URL) -> URL | None:
        if self.status not in _REDIRECTS or "Location" not in self.headers:
            return None
        try:
            onward = url.join(URL(self.headers["Location"]))
        except ValueError:
            return None
        return None if onward.user or onward.password else onward


@contextmanager
def as_unreachable(seconds: float) -> Iterator[None]:
    try:
        yield
    except aiohttp.ConnectionTimeoutError:
        raise TimedOut(f"no connection in {TIMEOUT} s") from None
    except TimeoutError:
        raise TimedOut(f"no reply in {seconds:g} s") from None
    except aiohttp.ClientError as error:
        raise Unreachable(cause_of(error)) from None
