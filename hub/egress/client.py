"""Send a request through the guard."""

import asyncio
import io
import socket
from collections.abc import Awaitable, Callable, Collection, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from hub.egress.guard import JudgingResolver, judge
from hub.egress.own_servers import OwnServerConnector
from hub.egress.proxied import GuardedProxyConnector, ProxiedGuard
from hub.egress.replies import (
    CHUNK,
    TIMEOUT,
    Fetched,
    Remainder,
    TooBig,
    Unreachable,
    as_unreachable,
)
from hub.spool import Spool
from network.connector import cause_of
from network.proxies import EgressProxy

Headers = Sequence[tuple[str, str]]
Body = bytes | Spool
MAX_BYTES = 10 * 2**20
_SHORT, _SHORT_WAIT = 2**16, 0.05
# aiohttp's clock for reading misses a vendor that stalls an upload, or goes silent after a 103.
_ONLY_TO_CONNECT = aiohttp.ClientTimeout(total=None, connect=TIMEOUT)


class Streaming(NamedTuple):
    """How a reply is to be relayed as it comes, with no limit on its size or its total time."""

    idle: float  # the longest silence, in seconds
    decode: bool = True  # whether to undo its Content-Encoding


class Egress:
    """Follows no redirect by itself: each hop comes back through `send`, and is judged again."""

    def __init__(
        self,
        allowed: Collection[tuple[str, int]],
        proxy: EgressProxy | None = None,
        *,
        resolver: AbstractResolver | None = None,
        dialler: Callable[[aiohttp.AddrInfoType], socket.socket] | None = None,
        timeout: float = TIMEOUT,
    ) -> None:
        self._allowed, self._proxy, self._resolver = allowed, proxy, resolver
        self._dialler, self._timeout = dialler, timeout
        self._sessions = AsyncExitStack()

    @cached_property
    def _guarded(self) -> aiohttp.ClientSession:
        resolver = self._resolver or aiohttp.ThreadedResolver()
        if self._proxy:
            guard = ProxiedGuard(self._proxy, self._allowed, resolver)
            return self._session(partial(GuardedProxyConnector, guard), resolver)
        direct = partial(aiohttp.TCPConnector, limit=0)
        return self._session(direct, JudgingResolver(resolver, self._allowed))

    @cached_property
    def _unguarded(self) -> aiohttp.ClientSession:
        return self._session(OwnServerConnector, self._resolver or aiohttp.ThreadedResolver())

    def _session(
        self, connector: Callable[..., aiohttp.TCPConnector], resolver: AbstractResolver
    ) -> aiohttp.ClientSession:
        """Made on first use, since it needs an event loop and most commands have none."""
        session = aiohttp.ClientSession(
            connector=connector(resolver=resolver, socket_factory=self._dialler),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=self._timeout),
            headers={"User-Agent": "Handraise", "Accept-Encoding": "gzip, deflate"},
            skip_auto_headers=["Content-Type"],
            max_field_size=2**16,  # a Link or CSP header can be past the default of 8 KB
        )
        self._sessions.push_async_callback(session.close)
        return session

    async def close(self) -> None:
        await self._sessions.aclose()

    def send(
        self,
        method: str,
        url: URL,
        headers: Headers,
        body: Body = b"",
        streaming: Streaming | None = None,
    ) -> Coroutine[None, None, Fetched]:
        judge(url, self._allowed)
        if streaming:
            return _begin(self._guarded, method, url, headers, body, streaming)
        return _exchange(self._guarded, method, url, headers, body)

    async def vet(self, url: URL) -> None:
        """Raise what `send` would before it dials."""
        judge(url, self._allowed)
        resolver = self._resolver or aiohttp.ThreadedResolver()
        if self._proxy:
            await ProxiedGuard(self._proxy, self._allowed, resolver).destinations(url)
            return
        try:
            await JudgingResolver(resolver, self._allowed).resolve(
                url.raw_host or "", url.port or 0, socket.AF_UNSPEC
            )
        except (OSError, UnicodeError):
            raise Unreachable("a host that does not resolve") from None

    async def send_to_operators_url(
        self, method: str, url: URL, headers: Headers, body: bytes
    ) -> Fetched:
        """Only for an address that nobody but the operator can set. It may be private."""
        return await _exchange(self._unguarded, method, url, headers, body)


async def _exchange(
    session: aiohttp.ClientSession, method: str, url: URL, headers: Headers, body: Body
) -> Fetched:
    with as_unreachable(session.timeout.total or 0):
        async with await _request(session, method, url, headers, body) as response:
            received = bytearray()
            while chunk := await response.content.readany():
                received += chunk
                if len(received) > MAX_BYTES:
                    raise TooBig("its reply is over 10 MB")
            return Fetched(response.status, response.headers, bytes(received))


async def _begin(
    session: aiohttp.ClientSession,
    method: str,
    url: URL,
    headers: Headers,
    body: Body,
    how: Streaming,
) -> Fetched:
    """A short reply is read whole, so that it can be judged and keeps its length."""
    # A vendor that compresses may also hold events back to fill a block.
    plain = [*headers, ("Accept-Encoding", "identity")]
    with as_unreachable(how.idle):
        async with asyncio.timeout(how.idle) as silence:
            response = await _request(
                session,
                method,
                url,
                plain,
                body,
                on_block=partial(_extend, silence, how.idle),
                timeout=_ONLY_TO_CONNECT,
                auto_decompress=how.decode,
                read_bufsize=CHUNK,
            )
        try:
            start = await _start_of(response, how.idle)
        except BaseException:
            response.close()
            raise
    rest = None if response.content.at_eof() else Remainder(response, how.idle)
    return Fetched(response.status, response.headers, start, rest)


def _extend(timeout: asyncio.Timeout, seconds: float) -> None:
    with suppress(RuntimeError):  # a vendor may reply before it has all of the body
        timeout.reschedule(asyncio.get_running_loop().time() + seconds)


async def _start_of(response: aiohttp.ClientResponse, idle: float) -> bytes:
    content, length, start = response.content, response.content_length, b""
    if content.is_eof():
        return content.read_nowait(CHUNK)
    if response.content_type == "text/event-stream":
        return start
    is_short = bool(length and length <= _SHORT)
    try:
        async with asyncio.timeout(idle if is_short else _SHORT_WAIT):
            while len(start) < _SHORT and (chunk := await content.read(_SHORT)):
                start += chunk
    except TimeoutError:
        if is_short:
            raise
    return start


def _request(
    session: aiohttp.ClientSession,
    method: str,
    url: URL,
    headers: Headers,
    body: Body,
    on_block: Callable[[], None] = lambda: None,
    **options: Any,
) -> Awaitable[aiohttp.ClientResponse]:
    data: object
    if isinstance(body, Spool):
        data, headers = body.chunks(on_block), [*headers, ("Content-Length", str(body.size))]
    else:
        data = io.BytesIO(body) if len(body) > 2**16 else body or None
    return session.request(
        method,
        url,
        headers=headers,
        data=data,
        allow_redirects=False,
        middlewares=() if method == "GET" else (_send_once,),
        **options,
    )


async def _send_once(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would resend a PUT or a DELETE whose connection dropped."""
    try:
        return await send(request)
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise Unreachable(cause_of(error)) from None
