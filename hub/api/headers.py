"""The headers by which an agent names its task, and says how long a call may wait."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from starlette.requests import Request

from hub.errors import Invalid

_DEFAULT_WAIT = 25
_LONGEST_WAIT = 60
_WAIT = re.compile(r'(?i)\s*wait\s*=\s*"?(\d{1,9})"?\s*')


def wait_of(request: Request) -> float:
    return without_wait(request.headers.items())[0]


def without_wait(headers: Iterable[tuple[str, str]]) -> tuple[float, list[tuple[str, str]]]:
    """`Prefer: wait=N` is the hub's. Any other preference is the vendor's."""
    wait, kept = _DEFAULT_WAIT, []
    for name, value in headers:
        if name == "prefer":
            parts = {part: _WAIT.fullmatch(part) for part in value.split(",")}
            wait = next((int(ours[1]) for ours in parts.values() if ours), wait)
            value = ",".join(part for part, ours in parts.items() if not ours).strip()
            if not value:
                continue
        kept.append((name, value))
    return min(wait, _LONGEST_WAIT), kept


def task_of(request: Request) -> str | None:
    return task_in(request.headers)


def task_in(headers: Mapping[str, str]) -> str | None:
    key = unquote(headers.get("handraise-task", "")).strip()
    if len(key) > 200 or "\0" in key:
        raise Invalid(
            "invalid_request", "Handraise-Task: A key has at most 200 characters, no NUL."
        )
    return key or None
