"""Render pages, and put the same guards on every one."""

import re
import secrets
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from cards.markdown import as_html
from cards.masking import mask
from cards.text import as_json, shown, spelled
from cards.view import Form, Link, Values
from hub import logs
from hub.asks.addresses import Addresses
from hub.errors import Forbidden, HubError, NotFound, Unauthorized
from hub.injection import container_of
from hub.platforms import PLATFORMS
from hub.settings import Settings
from hub.store import failures
from hub.store.database import Database, Tx
from hub.web import cookies
from hub.web.forms import MAX_FORM_BYTES
from hub.web.live import turns
from hub.web.refusals import RefusedForm
from hub.web.replays import Replays

_KEY_LIKE = re.compile(r"(?=[^\W_]{0,24}\d)[^\W_]{24}")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; form-action 'self'",
    "Cache-Control": "no-store",
    # Keeps one-use links from other sites. With no-referrer, a form's Origin would be "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TITLES = {403: "Not allowed", 404: "Not found", 503: "Not just now"}
_UNLESS_GIVEN = {"visitor": None, "refused": RefusedForm()}

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def _with_code(text: str, in_hubs_words: bool = False) -> Markup:
    """Backticks that may be a part of a command stay. The hub puts such a one in curly quotes."""
    return _as_code(text, r"\1" if in_hubs_words and "“" not in text else r"\g<0>")


def _as_code(text: str, shown_part: str = r"\1") -> Markup:
    """By itself, for words about an operator's own file, which quote no agent's command."""
    return Markup(re.sub(r"`([^`]+)`", f"<code>{shown_part}</code>", str(escape(text))))


def _without_secrets(entered: Values, form: Form) -> Values:
    """What may be written back into a form. A key may also be in the wrong field."""
    secret = [each.name for each in form.fields if each.control.startswith("secret")]
    keys = [key for name in secret if (key := field(entered, name).strip())]
    return {
        name: texts
        for name, texts in entered.items()
        if not secret or (name not in secret and not any(_could_be(keys, text) for text in texts))
    }


def _could_be(keys: list[str], text: str) -> bool:
    return mask(text) != text or bool(_KEY_LIKE.search(text)) or any(key in text for key in keys)


_templates.globals |= {"platforms": PLATFORMS.values(), "nonce": partial(secrets.token_hex, 16)}
_templates.filters |= {
    "shown": shown,
    "spelled": spelled,
    "as_json": as_json,
    "with_code": _with_code,
    "as_code": _as_code,
    "markdown": lambda text: Markup(as_html(text)),  # its parser takes no HTML and makes no link
    "without_secrets": _without_secrets,
    "path": lambda url: urlsplit(url).path,
}


def page(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    html = _templates.get_template(f"{template}.html").render(_UNLESS_GIVEN | context)
    return HTMLResponse(html, status)


def leading_away(response: Response) -> Response:
    """For a page whose form ends at a vendor. A browser holds its redirects to form-action."""
    response.headers["Content-Security-Policy"] = _POLICY
    return response


def see(path: str, confirmation: str = "") -> Response:
    response = RedirectResponse(path, 303)
    return cookies.confirm(response, confirmation) if confirmation else response


async def change(
    database: Database, work: Callable[[Tx], None], then: str, confirmation: str = ""
) -> Response:
    await database.write(work)
    return see(then, confirmation)


def field(posted: Values, name: str) -> str:
    return "".join(posted.get(name, ())).replace("\0", "")


class _PageRoute(APIRoute):
    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and "GET" not in (self.methods or ()):
            text = "This address takes a form, and has nothing to show."
            return await _bare_page(405, text)(scope, receive, send)
        return await super().handle(scope, receive, send)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, replays = super().get_route_handler(), Replays()

        async def guard(request: Request) -> Response:
            try:
                if "\0" in request.url.path:
                    raise NotFound("not_found", "There is no such page.")
                if request.method == "POST":
                    require_own_origin(request)
                    response = await replays.once(request, lambda: handle(request))
                elif turns.HEADER in request.headers:
                    in_turn = container_of(request)[turns.ReadTurns].take
                    response = await in_turn(request, lambda: handle(request))
                else:
                    response = await handle(request)
            except Exception as error:  # noqa: BLE001 (a person gets a page, whatever failed)
                response = _error_page(request, error)
            cookies.spend_confirmation(request, response)
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return guard


def signed_out(request: Request, status: int, cause: str = "", then: str = "/") -> Response:
    """Every way in, with why the last one failed."""
    issuers = container_of(request)[Settings].issuers
    return page("signed_out", status, cause=cause, issuers=issuers, then=then)


def _error_page(request: Request, error: Exception) -> Response:
    match error:
        case Unauthorized():
            is_asked_for = request.method == "GET" and cookies.is_navigation(request)
            response = signed_out(
                request, 401, str(error), request.url.path if is_asked_for else "/"
            )
            if is_asked_for:
                cookies.remember_page(request, response)
            return response
        case HubError():
            status, text, onward = error.status, str(error), error.facts.get("onward")
        case RequestValidationError():
            names = " and ".join(f"“{each['loc'][-1]}”" for each in error.errors())
            status, text = 400, f"The hub cannot read {names} in this address."
            in_query = all(each["loc"][0] == "query" for each in error.errors())
            without = Link(label="Open the page without it", url=request.url.path)
            onward = without if in_query and request.method == "GET" else None
        case HTTPException() | ClientDisconnect():
            status, text, onward = (
                getattr(error, "status_code", 400),
                "That form is too large or malformed.",
                None,
            )
        case OperationalError():
            status, onward = 503, None
            text = f"{failures.report(error)} Try again in a moment."
        case _:
            status, text, onward = 500, logs.report_failure(error), None
    visitor = getattr(request.state, "visitor", None)
    title = _TITLES.get(status, "That did not work")
    return page(
        "message", status, visitor=visitor, title=title, text=text, onward=onward, back=True
    )


async def no_such_page(otherwise: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """A browser gets a page, and a program its JSON."""
    if scope["type"] == "http" and "text/html" in HTTPConnection(scope).headers.get("accept", ""):
        return await _bare_page(404, "There is no such page.")(scope, receive, send)
    return await otherwise(scope, receive, send)


def _bare_page(status: int, text: str) -> Response:
    reply = page("message", status, title=_TITLES[404], text=text, back=True)
    reply.headers.update(_HEADERS)
    return reply


def page_router() -> APIRouter:
    return APIRouter(route_class=_PageRoute, include_in_schema=False, max_body_size=MAX_FORM_BYTES)


def require_own_origin(request: HTTPConnection) -> None:
    """A browser names the page that posts. A client that names none is no cross-site page."""
    origin = request.headers.get("origin")
    if origin is None:
        ours = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    else:
        public = urlsplit(container_of(request)[Addresses].origin).netloc
        ours = origin.partition("://")[2] in (public, request.headers.get("host"))
    if not ours:
        raise Forbidden("cross_site", "This form came from another site, so nothing was done.")
