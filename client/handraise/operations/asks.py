"""Raise approvals and questions, and wait for their answers."""

import math
import time
from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any
from uuid import uuid4

from handraise.exchange import Conversation, Line, segment
from handraise.methods import Method
from handraise.operations.evidence import Files, file_ids
from handraise.replies import Ask, Format, HandraiseError, Json, Link

OnCard = Callable[[Ask], object]

_KEY_WITH_PATH = (
    "With an idempotency_key, `files` must be ids: a replay would upload a path again, and be "
    "another ask. Call upload_file once, and keep its id with the key."
)


class AskOperations:
    _line: Line

    @Method
    def raise_ask(
        self, /, kind: str, title: str, *, idempotency_key: str | None = None, **fields: Any
    ) -> Conversation[Ask]:
        """Post a card and return at once. `fields` are those of POST /v1/asks."""
        return _raise(self._line, kind, title, idempotency_key, fields)

    @Method
    def wait(self, ask_id: str, *, timeout: float | None = None) -> Conversation[Ask]:
        """The ask once it settles, through restarts of the hub; still pending after `timeout`."""
        return settled(self._line, ask_id, timeout)

    @Method
    def cancel(self, ask_id: str) -> Conversation[Ask]:
        """Take a pending ask's card back."""
        return _ask((yield from self._line.post(f"/v1/asks/{segment(ask_id)}/cancel")))

    @Method
    def approve(
        self,
        title: str,
        *,
        details: str | None = None,
        action: Json | None = None,
        editable: bool = False,
        expires_in: float | None = None,
        idempotency_key: str | None = None,
        links: Sequence[Link] | None = None,
        files: Files | None = None,
        format: Format | None = None,  # noqa: A002 (the API's name)
        to: str | None = None,
    ) -> Conversation[Ask]:
        """Ask for a yes and wait. The result is true only if it was approved.

        With `editable` the approver may change the action's input: run the result's `edited_input`.
        `files` are ids from `upload_file`, or Path objects. `to` narrows who may say yes.
        """
        fields: Json = {"details": details, "expires_in": expires_in}
        fields |= {"links": links, "files": files, "format": format, "to": to}
        if action:
            fields |= {"action": action, "editable": editable}
        raised = yield from _raise(self._line, "approval", title, idempotency_key, fields)
        return (yield from settled(self._line, raised.id))

    @Method
    def ask(
        self,
        title: str,
        *,
        options: Sequence[str] | None = None,
        multiple: bool | None = None,
        details: str | None = None,
        expires_in: float | None = None,
        idempotency_key: str | None = None,
        links: Sequence[Link] | None = None,
        files: Files | None = None,
        format: Format | None = None,  # noqa: A002 (the API's name)
        to: str | None = None,
        other: bool | None = None,
    ) -> Conversation[Ask]:
        """Put a question and wait. `answer` holds `choices` or, with no options, `text`.

        Unless `other` is False, a person may answer a choice with `text` and no `choices`.
        `files` are ids from `upload_file`, or Path objects. `to` names a person or a group.
        """
        fields = {
            "options": options,
            "multiple": multiple,
            "details": details,
            "expires_in": expires_in,
            "links": links,
            "files": files,
            "format": format,
            "to": to,
            "other": other,
        }
        raised = yield from _raise(self._line, "question", title, idempotency_key, fields)
        return (yield from settled(self._line, raised.id))


def _raise(line: Line, kind: str, title: str, key: str | None, fields: Json) -> Conversation[Ask]:
    headers = {"Idempotency-Key": key or str(uuid4())}  # so a retry makes no second card
    body = {"task": line.task, "kind": kind, "title": title} | fields
    if body.get("action"):  # the hub's default would let a caller overlook an edit
        body.setdefault("editable", False)
    files = [*(body.get("files") or ())]
    if key and any(isinstance(file, PathLike) for file in files):
        raise HandraiseError(_KEY_WITH_PATH, "invalid_request")
    body["files"] = yield from file_ids(line, files)
    return _ask((yield from line.post("/v1/asks", headers, **body)))


def settled(line: Line, ask_id: str, timeout: float | None = None) -> Conversation[Ask]:
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    while True:
        left = max(deadline - time.monotonic(), 0)
        ask = _ask((yield from line.poll(f"/v1/asks/{segment(ask_id)}", left, left)))
        if ask.status != "pending" or time.monotonic() >= deadline:
            return ask


def answered(line: Line, ask_id: str, on_card: OnCard | None = None) -> Conversation[Ask]:
    if on_card:
        on_card((yield from settled(line, ask_id, timeout=0)))
    ask = yield from settled(line, ask_id)
    if ask.status in ("cancelled", "expired"):
        raise HandraiseError(f"The card was {ask.status} before anyone answered it.", ask.status)
    return ask


def _ask(reply: Json) -> Ask:
    return Ask(*(reply[name] for name in Ask._fields))
