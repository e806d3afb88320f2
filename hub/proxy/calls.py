"""Turn what an agent sent into the request that the vendor would get, or refuse it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from urllib.parse import quote, unquote, unquote_plus

from yarl import URL

from hub.connections import method_overrides
from hub.connections.catalog.access import Access
from hub.connections.catalog.service import Reads
from hub.connections.reserved_headers import NEVER_FORWARDED
from hub.egress.client import Headers
from hub.errors import Forbidden, HubError
from hub.policy.readers.mcp_hints import ListedTool
from hub.policy.readers.request import HttpRequest, parameters
from hub.proxy.effects import is_listed
from hub.spool import Spool

_DROPPED_PREFIXES = ("handraise-", "x-forwarded-")
_RANGE = {"range", "if-range"}
_OVERLAP = 512
_MAX_DECODINGS = 4
_PLAIN_PATH = re.compile(r"(?:/[\w-][\w.-]*)*/?", re.ASCII)
_PRINTABLE = re.compile(r"[\t -~]*")
_is_override = lru_cache(64)(method_overrides.in_name)  # clients send the same few headers
_KEPT_IN_URL = "%/:@!$&'()*+,;=?[]"


@dataclass(frozen=True)
class Sent:
    """As an agent or a tool sent it, still percent-encoded. `path` is empty or starts with /."""

    host: str | None
    method: str
    path: str
    query: str
    headers: Headers = field(repr=False)
    body: bytes = field(repr=False)
    spool: Spool | None = field(default=None, kw_only=True)  # all of it, if `body` is its start


@dataclass(frozen=True)
class Call(Sent):
    """With what an agent adds."""

    token: str = field(repr=False)
    connection_id: str
    task: str | None
    reason: str | None = None  # for a card, as the agent's claim
    as_the_vendor: bool = False  # its sender takes the hub for the vendor, and so gets no help
    by_hub: bool = False  # the hub's own MCP client, whose handshake no rule on reads holds up
    listed: ListedTool | None = None  # what an MCP server says of the tool that it calls


def prepare(
    call: Sent, access: Access, reads: Reads, token: str | None = None, *, opaque: bool = False
) -> HttpRequest:
    """An `opaque` body is in a protocol of its own, so it is neither a form nor to be decoded."""
    decoded = path = call.path
    if not _PLAIN_PATH.fullmatch(path):
        decoded, path = _decoded_path(path), quote(path, safe=_KEPT_IN_URL)
    on_base = call.host in (None, access.all_hosts[0])
    if not on_base and call.host not in access.all_hosts:
        hosts = ", ".join(access.all_hosts)
        raise Forbidden("host_not_allowed", f"Handraise-Host must be one of: {hosts}.")
    base = access.root if on_base else f"https://{call.host}"
    if query := call.query:
        filters = call.method == "GET" and on_base and is_listed(decoded, reads.method_filters)
        query = _query(query, access, method_filters=filters)
    url = URL(f"{base}{path}?{query}" if query else base + path, encoded=True)

    pushes = call.method != "GET" and "git-receive-pack" in decoded.lower()
    if pushes and access.git and access.covers(URL(access.git.url)):
        # As a plain write, a push would meet none of the rules on branches.
        raise Forbidden("unreadable_push", "Push with git itself, to the repository's own address.")
    if token and (token in unquote(str(url)) or _is_in_body(token.encode(), call)):
        raise HubError("token_in_request", "The request holds your hub token. Take it out.")
    below_base = decoded if on_base else None
    headers = _headers(call, access, reads, token)
    request = HttpRequest(call.method, url, headers, call.body, below_base, call.spool)
    if not opaque:
        _require_plain(request)
    return request


def _is_in_body(text: bytes, call: Sent) -> bool:
    if call.spool:
        return any(text in block for block in call.spool.blocks(_OVERLAP))
    return text in call.body


def _require_plain(request: HttpRequest) -> None:
    if request.header("content-encoding").lower() not in ("", "identity"):
        raise HubError("encoded_body", "Send the body uncompressed, so that it can be read.")
    if not request.size:
        return
    media_type = request.header("content-type")
    if request.spool:
        blocks = request.spool.blocks(_OVERLAP)
        overridden = any(method_overrides.in_part_of_body(each, media_type) for each in blocks)
    else:
        overridden = method_overrides.in_body(request.body, media_type)
    if overridden:
        raise _override()


def _decoded_path(path: str) -> str:
    """Decode as often as any server might. An encoded slash is fine: GitLab needs them."""
    for _ in range(_MAX_DECODINGS):
        path = unquote(path)
    segments = [segment.partition(";")[0].strip() for segment in path.split("/")]
    dots = any(segment and not segment.strip(".\uff0e") for segment in segments)
    if (
        dots
        or unquote(path) != path
        or path.startswith("//")
        or re.search(r"[\\\x00-\x1f\x7f]", path)
    ):
        raise HubError(
            "bad_path",
            "The path must stay below the service's base URL: no `.` or `..` segment, leading "
            "`//`, backslash or control character, encoded or not.",
        )
    return path


def _query(query: str, access: Access, *, method_filters: bool) -> str:
    suspects = (pair for pair in parameters(query) if not (method_filters and pair[0] == "method"))
    if any(method_overrides.in_parameter(name, value) for name, value in suspects):
        raise _override()
    ours = access.api_key.query_names if access.api_key else ()
    kept = [pair for pair in query.split("&") if unquote_plus(pair.partition("=")[0]) not in ours]
    return quote("&".join(kept), safe=_KEPT_IN_URL)


def _headers(call: Sent, access: Access, reads: Reads, token: str | None) -> Headers:
    dropped = _dropped(access.header_names, reads.ranges, *reads.key_headers)
    for name, value in call.headers:
        if name == "connection":
            dropped |= {*value.lower().replace(",", " ").split()}
    kept = []
    for name, value in call.headers:
        if _is_override(name):
            raise _override()
        if name in dropped or name.startswith(_DROPPED_PREFIXES) or (token and token in value):
            continue
        if not _PRINTABLE.fullmatch(value):
            raise HubError("bad_header", "A header's value must be printable ASCII.")
        kept.append((name, value))
    return sorted(kept, key=itemgetter(0))


@lru_cache(256)
def _dropped(ours: frozenset[str], ranges: bool, *key_headers: str) -> frozenset[str]:
    never = NEVER_FORWARDED - _RANGE if ranges else NEVER_FORWARDED
    return ours.union(never, map(str.lower, key_headers))


def _override() -> HubError:
    return HubError(
        "method_override", "Method overrides are refused. Send the request with its real method."
    )
