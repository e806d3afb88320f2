"""Word a refusal in the shape that its caller prints readably."""

import json
import re
from html import escape
from typing import NamedTuple

import h11

from handraise.forward import git_report
from handraise.forward.peer import Peer, header, response_head
from handraise.replies import Json
from handraise.supervisor import say

_AWS_SERVICE = re.compile(r"AWS4-\S+ Credential=[^,\s]*/([\w-]+)/aws4_request")
_AWS_REST_XML = ("route53", "cloudfront")


class ProxyRefusal(Exception):
    """The hub's or our own, in place of a service's reply."""

    def __init__(self, status: int, code: str, sentence: str, facts: Json | None = None) -> None:
        super().__init__(sentence)
        self.status, self.code, self.facts = status, code, facts or {}

    def with_card(self, url: str) -> "ProxyRefusal":
        text, note = str(self), self.facts.get("note")
        if note and note not in text:
            text += f" Note: {note}" + "." * note[-1].isalnum()
        return ProxyRefusal(self.status, self.code, f"{text} See {url}", self.facts | {"url": url})


class _Shaped(NamedTuple):
    media_type: str
    body: bytes
    status: int | None = None  # in place of the refusal's


def refuse(
    caller: Peer, request: h11.Request | None, refusal: ProxyRefusal, sent: bytes = b""
) -> None:
    """`sent` is the start of the request's body."""
    text = "Handraise: " + "".join(c if c.isprintable() else " " for c in str(refusal))
    shaped = (request and _for_tool(request, refusal.code, text, sent)) or _as_json(refusal, text)
    # A 401 is about the hub's token, but would send the tool looking for a key of its own.
    status = shaped.status or (403 if refusal.status == 401 else refusal.status)
    headers = {
        "Content-Type": shaped.media_type,
        "Content-Length": str(len(shaped.body)),
        "Handraise-Refused": refusal.code,
    }
    if status == 407:
        headers["Proxy-Authenticate"] = 'Basic realm="handraise"'
    may_write = request and request.method not in (b"GET", b"HEAD")
    if may_write and status >= 500 and refusal.code != "unreachable":
        # It may have been carried out, and these SDKs would send it again.
        headers |= {"X-Should-Retry": "false", "Stripe-Should-Retry": "false"}
    if shaped.media_type == "application/cbor":
        headers["Smithy-Protocol"] = "rpc-v2-cbor"
    head = response_head(status, [(k.encode(), v.encode()) for k, v in headers.items()])
    if request and request.method == b"HEAD":
        say(text)  # its reply can have no body
        caller.send(head, h11.EndOfMessage())
    else:
        caller.send(head, h11.Data(shaped.body), h11.EndOfMessage())


def _for_tool(request: h11.Request, code: str, text: str, sent: bytes) -> _Shaped | None:
    path = request.target.partition(b"?")[0]
    if path.endswith(b"/git-receive-pack") and (report := git_report.rejection(sent, text)):
        return _Shaped("application/x-git-receive-pack-result", report, 200)
    if path.endswith((b"/info/refs", b"/git-upload-pack", b"/git-receive-pack")):
        return _Shaped("text/plain; charset=utf-8", f"{text}\n".encode())
    if signed := _AWS_SERVICE.match(header(request.headers, b"authorization")):
        return _for_aws(request, signed[1], code, text)
    return None


def _for_aws(request: h11.Request, service: str, code: str, text: str) -> _Shaped | None:
    error = f"<Error><Code>{escape(code)}</Code><Message>{escape(text)}</Message></Error>"
    by_form = "x-www-form-urlencoded" in header(request.headers, b"content-type")
    if header(request.headers, b"smithy-protocol") == "rpc-v2-cbor":
        words = [each.encode() for each in ("__type", code, "message", text)]
        strings = b"".join(b"\x7a" + len(word).to_bytes(4) + word for word in words)
        return _Shaped("application/cbor", b"\xa2" + strings)  # a map of two pairs
    if service == "ec2":
        error = f"<Response><Errors>{error}</Errors></Response>"
    elif service not in ("s3", "s3express"):
        if not (by_form or service in _AWS_REST_XML or b"Action=" in request.target):
            return None
        error = f"<ErrorResponse>{error}</ErrorResponse>"
    return _Shaped("application/xml", f'<?xml version="1.0" encoding="UTF-8"?>{error}'.encode())


def _as_json(refusal: ProxyRefusal, text: str) -> _Shaped:
    """gh and octokit read `message`, AWS `__type` too, and the other SDKs an object in `error`."""
    code = refusal.code
    error = {"message": text, "code": code, "type": "handraise_error"}
    facts: Json = {name: refusal.facts[name] for name in ("ask_id", "url") if name in refusal.facts}
    body = {"message": text, "__type": code, "code": code, "error": error, **facts}
    return _Shaped("application/json", json.dumps(body, ensure_ascii=False).encode() + b"\n")
