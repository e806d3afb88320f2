"""/v1/proxy: call a vendor through a connection."""

import re
from contextlib import suppress
from functools import partial

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect
from starlette.routing import Route
from starlette.types import Receive, Scope, Send
from yarl import URL

from hub.api.bodies import parse_json
from hub.api.headers import task_in, without_wait
from hub.api.proxy.exchange import Exchange
from hub.api.proxy.tokens import find_token, require_in_its_place
from hub.asks.addresses import Addresses
from hub.egress.guard import authority
from hub.errors import Forbidden, HubError, NotFound
from hub.injection import container_of
from hub.proxy.calls import Call
from hub.proxy.relay import Proxy
from hub.proxy.replies import Relayed
from hub.proxy.routes import ProxyRoute
from hub.settings import Settings

_METHODS = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"]
# Matched as sent, since a decoded path no longer shows which slashes were encoded.
_TARGET = re.compile(r"/v1/proxy/([\w-]+)(?:@([\w.:-]+))?(/.*)?", re.ASCII)
_OF_A_BODY = {"content-length", "transfer-encoding"}
_OF_THE_TRANSPORT = ("rate_limited", "body_too_large")
_ADDRESSES = {b"location": re.compile(rb"^()(.+)()$"), b"link": re.compile(rb"(<)([^<>]*)(>)")}


class _CallVendor:
    """Send the vendor's own request, without credentials. A write waits for approval."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        token, place = find_token(request)
        target = _TARGET.fullmatch(scope["raw_path"].decode("latin-1"))
        if target is None:
            raise NotFound("connection_not_found", "Put a connection's id after /v1/proxy/.")
        known = await container_of(request)[Proxy].route(token, target[1])
        require_in_its_place(place, known.access, known.reads.key_headers)
        wait, headers = without_wait(request.headers.items())
        by_name = dict(reversed(headers))
        host, path = _place_of(by_name, known, target[2], target[3] or "")
        call = Call(
            token=token,
            connection_id=target[1],
            task=task_in(by_name),
            host=host,
            method=request.method,
            path=path,
            query=scope["query_string"].decode("latin-1"),
            headers=headers,
            body=b"",
        )
        exchange, body = Exchange(request, send, known, call), None
        if not _OF_A_BODY.isdisjoint(by_name):
            body = request.stream()
        elif (await receive())["type"] == "http.disconnect":  # or else it is the empty body
            raise ClientDisconnect
        try:
            await exchange.carry_out(body, wait, partial(_leading_back, request, known, call))
        except HubError as error:
            by_mcp_client = "text/event-stream" in request.headers.get("accept", "")
            if not (known.access.mcp_path and by_mcp_client) or error.code in _OF_THE_TRANSPORT:
                raise
            await _for_an_mcp_client(error, exchange.call)(scope, receive, send)


# A plain route, since none of FastAPI's parsing applies and every call would pay for it.
route = Route("/v1/proxy/{rest:path}", _CallVendor(), methods=_METHODS)


def _place_of(
    headers: dict[str, str], known: ProxyRoute, at: str | None, path: str
) -> tuple[str | None, str]:
    """With a host after the connection's id, the path starts at that host's root."""
    if at is None:
        host = headers.get("handraise-host", "").strip().lower()
        return host or None, "" if known.access.mcp_path and path == "/" else path
    scheme = known.origins[0].partition(":")[0] if at == known.access.all_hosts[0] else "https"
    with suppress(ValueError):
        if found := known.locate(URL(f"{scheme}://{at}{path}", encoded=True)):
            return found
    raise Forbidden("host_not_allowed", "That address is not one of the connection's.")


def _leading_back(request: Request, known: ProxyRoute, call: Call, reply: Relayed) -> Relayed:
    """An address at the vendor becomes the proxy's. Followed as it was, it would get the token."""
    for at, (name, value) in enumerate(reply.headers):
        if pattern := _ADDRESSES.get(name.lower()):
            reply.headers[at] = (
                name,
                pattern.sub(partial(_at_the_proxy, request, known, call), value),
            )
    return reply


def _at_the_proxy(request: Request, known: ProxyRoute, call: Call, found: re.Match[bytes]) -> bytes:
    hub, sent_to = container_of(request), known.address(call.host, call.path)
    try:
        url = URL(sent_to, encoded=True).join(URL(found[2].decode(), encoded=True))
        place = known.locate(url)
    except ValueError:
        return found[0]
    if not (place or authority(url) in known.access.all_hosts):
        return found[0]
    origin = (
        hub[Addresses].origin if hub[Settings].public_url else str(request.base_url).rstrip("/")
    )
    path = place[1] if place and place[0] is None else f"@{authority(url)}{url.raw_path}"
    rest = str(url.relative()).removeprefix(url.raw_path)
    return found[1] + f"{origin}/v1/proxy/{call.connection_id}{path}{rest}".encode() + found[3]


def _for_an_mcp_client(error: HubError, call: Call) -> Response:
    """Of any other body, an MCP client shows its model only the status."""
    message_id = None
    with suppress(HubError):
        message_id = parse_json(call.body).get("id")
    facts: dict[str, object] = {"code": error.code, **error.facts}
    failure = {"code": -32000, "message": str(error), "data": facts}
    return JSONResponse({"jsonrpc": "2.0", "id": message_id, "error": failure}, error.status)
