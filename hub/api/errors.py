"""Every error as `{error, code}`. FastAPI's own replies would repeat what was submitted."""

import math
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from hub import logs
from hub.errors import HubError, causes
from hub.store import failures

_HTTP_FAILURES = {
    404: ("not_found", "There is no such route. The routes are listed at /docs."),
    405: ("method_not_allowed", "This route does not take that method. See /docs."),
}


class Failure(BaseModel):
    error: str
    code: str


def refusal(error: HubError, challenge: str = "Bearer") -> JSONResponse:
    headers = {"WWW-Authenticate": challenge} if error.status == 401 else {}
    if error.retry_after:
        headers["Retry-After"] = str(math.ceil(error.retry_after))
    return _reply(error.status, error.code, str(error), headers, **error.facts)


def word_failures(app: FastAPI) -> None:
    @app.exception_handler(HubError)
    async def refused(request: Request, error: HubError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        by_field: list[Any] = [details | {"loc": details["loc"][1:]} for details in error.errors()]
        # Paperclip's clients know a bad body as 400.
        status = 400 if request.url.path.startswith("/runtime-tools/") else 422
        return _reply(status, "invalid_request", f"{causes(by_field)}.")

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        code, sentence = _HTTP_FAILURES.get(
            error.status_code, ("bad_request", "The request is malformed or too large. See /docs.")
        )
        return _reply(error.status_code, code, sentence, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def abandoned(request: Request, error: ClientDisconnect) -> JSONResponse:
        return _reply(400, "caller_left", "The request's body ended early.")

    @app.exception_handler(OperationalError)
    async def unavailable(request: Request, error: OperationalError) -> JSONResponse:
        sentence = f"{failures.report(error)} Try again shortly."
        return _reply(503, "database_unavailable", sentence, {"Retry-After": "1"})

    @app.exception_handler(Exception)
    async def broken(request: Request, error: Exception) -> JSONResponse:
        return _reply(500, "internal_error", logs.report_failure(None))  # the server logs the rest


async def reply_to_failure(
    app: FastAPI, error: Exception, scope: Scope, receive: Receive, send: Send
) -> None:
    """For what is served outside the framework. An unexpected error goes on to the server."""
    kind = next(kind for kind in type(error).__mro__ if kind in app.exception_handlers)
    reply = await app.exception_handlers[kind](Request(scope), error)  # type: ignore[misc]
    await reply(scope, receive, send)
    if kind is Exception:
        raise error


def _reply(
    status: int, code: str, sentence: str, headers: Any = None, **facts: object
) -> JSONResponse:
    return JSONResponse({"error": sentence, "code": code} | facts, status, headers)
