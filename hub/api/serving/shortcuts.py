"""Serve plain routes without the framework's middleware, which each call would pay for."""

from collections.abc import Awaitable, Sequence

from fastapi import FastAPI
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from hub.api.errors import reply_to_failure


class Shortcuts:
    """Around the application. Each route is an ASGI one whose path is fixed but for its end."""

    def __init__(self, app: FastAPI, routes: Sequence[Route]) -> None:
        self._app, self._routes = app, routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method")
        for route in self._routes:
            if method in (route.methods or ()) and route.path_regex.match(scope["path"]):
                break
        else:
            return await self._app(scope, receive, send)
        scope["app"], scope["route"] = self._app, route
        has_begun = False

        def reply(message: Message) -> Awaitable[None]:
            nonlocal has_begun
            has_begun = True
            return send(message)

        try:
            return await route.app(scope, receive, reply)
        except Exception as error:
            if has_begun:
                raise
            return await reply_to_failure(self._app, error, scope, receive, send)
