"""One proxied call as an ASGI exchange: take its body, relay it, and send the reply as it comes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace

from starlette.requests import Request
from starlette.types import Send

from hub import metrics, spool
from hub.api.rate_limit import RateLimit
from hub.egress.client import Egress
from hub.egress.replies import Unreachable
from hub.errors import HubError
from hub.injection import container_of
from hub.proxy.bulk_lane import BulkLane
from hub.proxy.calls import Call
from hub.proxy.relay import Proxy
from hub.proxy.replies import RedactedStream, Relayed
from hub.proxy.routes import ProxyRoute
from hub.settings import Settings
from hub.team.in_flight import InFlight, of_token

_RELAYED = {n: metrics.PROXY_CALLS.labels(f"{n}xx") for n in range(1, 6)}
_LENGTH = b"content-length"


class Exchange:
    def __init__(self, request: Request, send: Send, route: ProxyRoute, call: Call) -> None:
        self._request, self._send, self._route = request, send, route
        self._hub = container_of(request)
        self.call = call  # with its body, once that has come

    async def carry_out(
        self, body: AsyncIterator[bytes] | None, wait: float, dress: Callable[[Relayed], Relayed]
    ) -> None:
        """Raises `HubError` only before the reply has begun. Later, it breaks the reply off."""
        hub, call, begun = self._hub, self.call, False
        hub[RateLimit].admit(self._route.agent_id)
        try:
            async with hub[InFlight].until_stopped(of_token(call.token, call.task)):
                reply = await (self._relay_with(body, wait) if body else self._relay(wait))
                _RELAYED[min(reply.status // 100, 5)].inc()
                begun = True
                await self._reply(reply, dress)
        except HubError as error:
            metrics.PROXY_CALLS.labels(error.code).inc()
            if not begun:
                raise

    async def _relay_with(self, body: AsyncIterator[bytes], wait: float) -> Relayed:
        settings = self._hub[Settings]
        most = settings.proxy_max_upload_mb * 2**20
        announced = int(self._request.headers.get("content-length", 0))
        async with spool.received(body, settings.data_dir, most, announced) as given:
            if isinstance(given, spool.Spool):
                self.call = replace(self.call, spool=given)
            elif given:
                self.call = replace(self.call, body=given)
            return await self._relay(wait)

    def _relay(self, wait: float) -> Awaitable[Relayed]:
        hub, caller_left = self._hub, self._request.is_disconnected
        return hub[Proxy].relay(
            hub[Egress], self._route, self.call, wait=wait, caller_left=caller_left
        )

    async def _reply(self, reply: Relayed, dress: Callable[[Relayed], Relayed]) -> None:
        rest = reply.rest
        try:
            reply = dress(reply if rest or self.call.method == "HEAD" else _with_length(reply))
            # Or nginx would hold events back.
            headers = [*reply.headers, (b"x-accel-buffering", b"no")] if rest else reply.headers
            await self._send(
                {"type": "http.response.start", "status": reply.status, "headers": headers}
            )
            await self._write(reply.body, more=rest is not None)
            if rest:
                await self._stream(rest)
        finally:
            if rest:
                rest.close()

    async def _stream(self, rest: RedactedStream) -> None:
        """Until it ends or its caller leaves. One that fails is left unended, so that it shows."""

        async def pump() -> None:
            try:
                async for chunk in rest.chunks(self._hub[BulkLane]):
                    await self._write(chunk, more=True)
            except Unreachable:
                metrics.PROXY_CALLS.labels("broken_off").inc()
            else:
                await self._write(b"", more=False)

        tasks = [asyncio.ensure_future(each) for each in (pump(), self._request.receive())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            for task in tasks:
                task.cancel()

    def _write(self, body: bytes, *, more: bool) -> Awaitable[None]:
        return self._send({"type": "http.response.body", "body": body, "more_body": more})


def _with_length(whole: Relayed) -> Relayed:
    whole.headers[:] = [pair for pair in whole.headers if pair[0].lower() != _LENGTH]
    if whole.status not in (204, 304):
        whole.headers.append((_LENGTH, b"%d" % len(whole.body)))
    return whole
