"""Authentication of agents. Each request's token and rate are checked before its body is read."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from hub.api.bodies import MAX_BODY_BYTES, parse_json, read_body
from hub.api.errors import Failure
from hub.api.rate_limit import RateLimit
from hub.errors import Unauthorized
from hub.injection import Endpoint, container_of, injected_directly
from hub.team import tokens
from hub.team.tokens import Caller, KnownCallers


class _DocumentedBearer(HTTPBearer):
    """Only for the OpenAPI document. The route has checked the token by now."""

    async def __call__(self, request: HTTPConnection) -> None:
        pass


_bearer = _DocumentedBearer(scheme_name="HTTPBearer", description="An agent's token, or a run's")


def any_bearer_token(request: Request) -> str:
    """Only for /mcp."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("no_token", "Send the header `Authorization: Bearer <token>`.")
    return token.strip()


def bearer_token(request: Request) -> str:
    token = any_bearer_token(request)
    if token.startswith(tokens.MCP_PREFIX):
        raise Unauthorized("wrong_resource", "This token is good only at /mcp. Use a tool there.")
    return token


async def authenticate(request: Request) -> Caller:
    container, token = container_of(request), bearer_token(request)
    caller = await container[KnownCallers].authenticate(token)
    container[RateLimit].admit(caller.agent.id)
    return caller


class _CheckedRequest(Request):
    """Its body is JSON whatever the Content-Type says, as with a bare `curl -d`."""

    def __init__(self, request: Request, body: bytes) -> None:
        headers = [pair for pair in request.scope["headers"] if pair[0] != b"content-type"]
        request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self._body = body or b"{}"
        self._json = parse_json(self._body)


class _AgentRoute(APIRoute):
    def __init__(self, path: str, endpoint: Endpoint, **options: Any) -> None:
        super().__init__(path, injected_directly(endpoint), **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def admit(request: Request) -> Response:
            # Before the body, so that a stranger cannot make the hub read and parse one.
            request.state.caller = await authenticate(request)
            if self.body_field:
                request = _CheckedRequest(request, await read_body(request, MAX_BODY_BYTES))
            return await handle(request)

        return admit


def agent_router(prefix: str, tag: str) -> APIRouter:
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=_AgentRoute,
        dependencies=[Depends(_bearer)],
        responses={"4XX": {"model": Failure, "description": "What is wrong"}},
    )


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


Authenticated = Annotated[Caller, Depends(_caller)]
