"""Wait outside the framework, whose stack would cost each waiting agent tens of kilobytes."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Response
from pydantic import BaseModel
from starlette.types import ASGIApp, Receive, Scope, Send

from hub.api.errors import reply_to_failure

_SLOT = "long_poll"

Wait = Callable[[], Awaitable[BaseModel]]


class LongPoll(Response):
    """A route's reply that is still to come, as the JSON of what `wait` returns."""

    def __init__(self, wait: Wait) -> None:
        super().__init__()
        self._wait = wait

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if _SLOT in scope:
            scope[_SLOT].append(self._wait)
        else:
            await _as_json(await self._wait())(scope, receive, send)


class LongPolls:
    """Around the whole application. It carries out a `LongPoll` once that has returned."""

    def __init__(self, inner: ASGIApp, app: FastAPI) -> None:
        self._inner, self._app = inner, app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        waits: list[Wait] = []
        scope[_SLOT] = waits
        await self._inner(scope, receive, send)
        if not waits:
            return
        _shrink(scope)
        try:
            reply = _as_json(await waits[0]())
        except Exception as error:  # noqa: BLE001 (the server gets those that have no reply)
            await reply_to_failure(self._app, error, scope, receive, send)
        else:
            await reply(scope, receive, send)


def _shrink(scope: Scope) -> None:
    """Drop what the framework has put there. Only clearing a dictionary frees its room."""
    kept = {name: scope[name] for name in ("type", "method", "path", "headers", "route")}
    scope.clear()
    scope.update(kept)
    scope["headers"].clear()


def _as_json(result: BaseModel) -> Response:
    return Response(result.model_dump_json(), media_type="application/json")
