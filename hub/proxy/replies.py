"""A vendor's reply as the agent may see it."""

import re
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import NamedTuple

from hub.connections.redaction import StreamRedactor, redactor
from hub.connections.reserved_headers import HOP_BY_HOP
from hub.egress.replies import Fetched, Remainder, Unusable
from hub.proxy.bulk_lane import BulkLane

# The body has been decoded, and a cookie is a credential of its own.
_DROPPED = HOP_BY_HOP | {"content-encoding", "set-cookie", "alt-svc", "date"}
_DECODED = {"", "identity", "gzip", "deflate"}
_HEADER = re.compile(rb"\x01([\w.-]+):([^\x01]*)")  # a name that was masked no longer fits
_BULK = 2**14


class RedactedStream:
    """The rest of a reply, as it comes."""

    def __init__(self, rest: Remainder, redactor: StreamRedactor) -> None:
        self._rest, self._redactor = rest, redactor

    async def chunks(self, lane: BulkLane) -> AsyncIterator[bytes]:
        """Raises `Unreachable`."""
        feed = self._redactor.feed
        while chunk := await self._rest.read():
            yield feed(chunk) if len(chunk) < _BULK else await lane.carry(feed, chunk)
        yield self._redactor.finish()

    def close(self) -> None:
        self._rest.close()


class Relayed(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    rest: RedactedStream | None = None  # what follows `body`

    def header(self, name: bytes) -> bytes:
        return next((value for key, value in self.headers if key.lower() == name), b"")


def relayed(
    reply: Fetched, secrets: tuple[str, ...], *, ranges: bool = False, verbatim: bool = False
) -> Relayed:
    transfer, content = _listed(reply, "Transfer-Encoding"), _listed(reply, "Content-Encoding")
    is_plain = transfer in ("", "identity", "chunked") and (verbatim or content in _DECODED)
    if (reply.body or reply.rest) and not is_plain:
        raise Unusable("its reply is compressed in a way that the hub cannot check")
    mask = redactor(secrets)
    keeps_length = bool(reply.rest or not reply.body) and (
        verbatim or "Content-Encoding" not in reply.headers
    )
    dropped = _dropped(_listed(reply, "Connection"), ranges, verbatim, keeps_length)
    lines = [f"{n}:{value}" for n, value in reply.headers.items() if n.lower() not in dropped]
    head, body = "\1".join(["", *lines]).encode(errors="surrogateescape"), reply.body
    # In one pass, which costs a fraction of one for each part.
    is_clean = not mask.may_be_in(head + body)
    headers = _HEADER.findall(head if is_clean else mask(head))
    headers.append((b"handraise-relayed", b"1"))
    if reply.rest is None:
        return Relayed(reply.status, headers, body if is_clean else mask(body))
    stream = StreamRedactor(mask, same_length=keeps_length and "Content-Length" in reply.headers)
    return Relayed(reply.status, headers, stream.feed(body), RedactedStream(reply.rest, stream))


def _listed(reply: Fetched, name: str) -> str:
    return ",".join(reply.headers.getall(name, ())).lower()


@lru_cache(64)
def _dropped(connection: str, ranges: bool, verbatim: bool, keeps_length: bool) -> frozenset[str]:
    dropped = {*_DROPPED, *(name.strip() for name in connection.split(","))}
    if not ranges:
        dropped.add("accept-ranges")
    if verbatim:
        dropped.remove("content-encoding")
    if keeps_length:
        dropped.remove("content-length")  # after a HEAD it is the answer, and a download needs it
    return frozenset(dropped)
