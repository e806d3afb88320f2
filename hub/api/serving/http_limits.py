"""Refuse a request that is too large or too slow before any route, and so any token, is reached."""

import asyncio
from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from hub.api.serving.compact import CompactEvent, CompactPipeline
from hub.api.serving.corking import CorkedTransport

MAX_HEAD = 128 * 1024  # bytes of the request line and the headers
HEAD_SECONDS = 10
# Longer than clients and reverse proxies keep a connection, so that they are the ones to close it.
KEEP_ALIVE_SECONDS = 75

_BODY_SILENCE_SECONDS = 30


class _HeadTooLarge(Exception):
    pass


class LimitedHttpProtocol(HttpToolsProtocol):
    # With more attributes in its dictionary, each connection would need over a kilobyte more.
    __slots__ = ("_heard_at", "_in_body", "_is_between_requests", "_overhead", "_timer")

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.pipeline = CompactPipeline()  # type: ignore[assignment]
        self.flow._is_writable_event = CompactEvent(is_set=True)  # type: ignore[assignment]
        self._in_body = self._is_between_requests = False
        self._overhead = 0  # the bytes since the last piece of a body
        self._heard_at = 0.0
        self._timer: asyncio.TimerHandle | None = self.loop.call_later(HEAD_SECONDS, self._on_timer)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._overhead, self._heard_at = self._overhead + len(data), self.loop.time()
        super().data_received(data)
        if self._overhead > MAX_HEAD:
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        elif not (self._timer or self._is_looked_after()):
            self._timer = self.loop.call_later(HEAD_SECONDS, self._on_timer)

    def on_message_begin(self) -> None:
        self._is_between_requests = False
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        size = len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
        if size > MAX_HEAD:
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
            raise _HeadTooLarge  # it stops the parser
        self._overhead, self._in_body = 0, True
        before = self.cycle
        super().on_headers_complete()
        if self.cycle is before:  # it is a WebSocket
            return
        self.cycle.message_event = CompactEvent()  # type: ignore[assignment]
        if self.scope["method"] != "HEAD":  # which has no second write
            self.cycle.transport = CorkedTransport(self.transport)  # type: ignore[assignment]

    def on_body(self, body: bytes) -> None:
        self._overhead = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._overhead, self._in_body, self._is_between_requests = 0, False, True
        self._stop_timer()
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        if not self.transport.is_closing():
            super().send_400_response(msg)

    def _is_looked_after(self) -> bool:
        """By a route, by the keep-alive timer, or as a WebSocket."""
        is_idle = not self.cycle or (
            self.cycle.response_complete and not self.timeout_keep_alive_task
        )
        return self not in self.connections or (self._is_between_requests and not is_idle)

    def _on_timer(self) -> None:
        self._timer = None
        if self.flow.read_paused:  # the hub is the slow one
            self._heard_at = self.loop.time()
        elif not self._in_body or self._body_has_stalled():
            return self._refuse(HTTPStatus.REQUEST_TIMEOUT)
        self._timer = self.loop.call_later(HEAD_SECONDS, self._on_timer)
        return None

    def _body_has_stalled(self) -> bool:
        """A route below /v1 answers a bad token at once, and may wait long for an upload."""
        is_trusted = self.scope["path"].startswith("/v1/") and not self.cycle.response_complete
        return not is_trusted and self.loop.time() - self._heard_at >= _BODY_SILENCE_SECONDS

    def _refuse(self, status: HTTPStatus) -> None:
        may_reply = not self.cycle or (self.cycle.response_complete and not self._in_body)
        is_asked = self._heard_at and not self._is_between_requests
        if is_asked and may_reply and not self.transport.is_closing():
            line = f"HTTP/1.1 {status.value} {status.phrase}"
            self.transport.write(
                f"{line}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n".encode()
            )
        self.transport.close()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
