"""Talking to the hub, with no I/O of its own, so that one text serves both clients.

A conversation is a generator. It yields a request to send or a number of seconds to sleep, and is
given the response, or None if none came.
"""

import time
from collections.abc import Generator, Mapping
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

import httpx

from handraise.replies import HandraiseError, Json, Unreachable

T = TypeVar("T")
Conversation = Generator[httpx.Request | float, httpx.Response | None, T]

_PASSING = {502, 503, 504}
_LONGEST_PAUSE = 2.0
_LONG_POLL = 50
_NO_ROUTE = (
    "The hub has no such route. HANDRAISE_URL must be the hub's own address, without /mcp or /v1. "
    "If it is, the hub is older than this client."
)


class Line(NamedTuple):
    """Where the hub is, and how to be known there."""

    url: str
    token: str
    task: str | None
    patience: float

    def __repr__(self) -> str:
        return f"Line({self.url!r})"

    def request(
        self,
        method: str,
        target: str,
        *,
        wait: float = 0,
        params: Mapping[str, Any] | None = None,
        **parts: Any,
    ) -> httpx.Request:
        """`wait` is how long the hub may hold the request."""
        try:
            request = httpx.Request(method, self.url + _sendable(target, params), **parts)
        except UnicodeError:
            text = "Some of the text is not valid UTF-8, or a header is not ASCII. Convert it."
            raise HandraiseError(text, "invalid_request") from None
        except (ValueError, httpx.InvalidURL) as error:
            raise HandraiseError(f"That cannot be sent: {error}", "invalid_request") from None
        request.headers["Authorization"] = f"Bearer {self.token}"
        request.extensions["timeout"] = httpx.Timeout(15 + wait, connect=5).as_dict()
        return request

    def post(self, path: str, headers: Json | None = None, **fields: Any) -> Conversation[Json]:
        body = {name: value for name, value in fields.items() if value is not None}
        request = self.request("POST", path, headers=headers, json=body)
        return (yield from self.insist(request, self.patience))

    def poll(self, path: str, wait: float, patience: float, **params: Any) -> Conversation[Json]:
        """One long poll, which may end before `wait` seconds have passed."""
        hold = min(wait, _LONG_POLL)
        request = self.request("GET", path, wait=hold, params=params | {"wait": round(hold, 3)})
        return self.insist(request, patience)

    def insist(self, request: httpx.Request, patience: float) -> Conversation[Json]:
        """Send a request that is safe to repeat until the hub answers it."""
        deadline, pause = time.monotonic() + patience, 0.1
        while True:
            response = yield request
            limited = response is not None and "retry-after" in response.headers
            if response is not None and not (limited or _may_pass(response)):
                return json_of(response)
            if time.monotonic() + pause > deadline:
                raise self.unreachable()
            yield pause
            pause = min(pause * 2, _LONGEST_PAUSE)

    def unreachable(self) -> Unreachable:
        return Unreachable(f"The hub at {self.url} does not answer. Is it running?", "unreachable")


def _may_pass(response: httpx.Response) -> bool:
    """A 502 or 504 in the hub's own words is about a vendor, and not a gateway's about the hub."""
    about_a_vendor = response.status_code != 503 and b'"code":"vendor_' in response.content
    return response.status_code in _PASSING and not about_a_vendor


def json_of(response: httpx.Response, expected: str | None = None) -> Json:
    """Raises the hub's refusal, unless its code is the `expected` one."""
    try:
        body = response.json()
    except ValueError:
        body = None
    if not isinstance(body, dict) or not (response.is_success or {"error", "code"} <= body.keys()):
        raise not_a_hub(response)
    if body.get("code") == "not_found" and "no such route" in body.get("error", ""):
        raise HandraiseError(_NO_ROUTE, "not_found")
    if not response.is_success and body["code"] != expected:
        raise HandraiseError(body["error"], body["code"])
    return body


def not_a_hub(response: httpx.Response) -> HandraiseError:
    text = f"The answer (HTTP {response.status_code}) is not a hub's. Check HANDRAISE_URL."
    return HandraiseError(text, "not_a_hub")


def segment(text: str) -> str:
    return quote(text, safe="")


def _sendable(target: str, params: Mapping[str, Any] | None) -> str:
    """httpx would resolve dot segments, cut at a `#`, and put `params` in place of the query."""
    path, _, query = target.replace("#", "%23").partition("?")
    if {".", ".."} & {*path.split("/")}:
        raise HandraiseError("A path cannot have a `.` or `..` segment.", "bad_path")
    query = "&".join(filter(None, [query, str(httpx.QueryParams(params))]))
    return f"{path}?{query}" if query else path
