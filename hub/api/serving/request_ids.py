"""Give each request an id, in its reply's header and in every line that it logs."""

import logging
import random
import re
import time
from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hub.logs import request_id

log = logging.getLogger(__name__)

_HEADER = b"x-request-id"
_PLAIN = re.compile(rb"[0-9a-fA-F-]{8,64}")  # a proxy's id, and nothing that could be a key


class RequestIds:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "http":
            return self._app(scope, receive, send)
        own, began = dict(scope["headers"]).get(_HEADER), time.monotonic()
        if not (own and _PLAIN.fullmatch(own)):
            own = b"%016x" % random.getrandbits(64)
        request_id.set(own.decode())

        def reply(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                if _HEADER not in [name.lower() for name, _ in message["headers"]]:  # a vendor's
                    message["headers"] = [*message["headers"], (_HEADER, own)]
                _log(scope, message["status"], time.monotonic() - began)
            return send(message)

        return self._app(scope, receive, reply)


def _log(scope: Scope, status: int, seconds: float) -> None:
    """With the route and not the path, which may be a one-use link."""
    level = logging.INFO if status >= 400 else logging.DEBUG
    if log.isEnabledFor(level):
        route = getattr(scope.get("route"), "path", "-")
        log.log(level, "%s %s %d in %.0f ms", scope["method"], route, status, seconds * 1000)
