"""Whether a request only reads. Whatever cannot be shown to is a write."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hub.connections.catalog.service import Reads
from hub.errors import Forbidden
from hub.policy.readers import graphql
from hub.policy.readers.request import HttpRequest, parameters
from hub.proxy.credential_reads import at_listed_path, selects_field

_SAFE_METHODS = {"GET", "HEAD", "OPTIONS"}
_STORED_OPERATION = re.compile(
    r'(?i)persist|hash|sha\d|"id"|(?:doc(?:ument)?|query|operation)[_-]?id'
)


def only_reads(request: HttpRequest, rules: Reads) -> bool:
    return _changes_nothing(request, rules) and not reads_credential(request, rules)


def reads_credential(request: HttpRequest, rules: Reads) -> bool:
    """A write to a listed path is not one, since its card has to describe the write."""
    if selects_field(request, rules.credential_fields):
        return True
    return at_listed_path(request, rules.credential_reads) and (
        request.method in _SAFE_METHODS or _changes_nothing(request, rules)
    )


def _changes_nothing(request: HttpRequest, rules: Reads) -> bool:
    path, safe = request.below_base, request.method in _SAFE_METHODS and not request.body
    if (
        rules.graphql_paths
        and path is not None
        and _folded(path) in map(_folded, rules.graphql_paths)
    ):
        return _graphql_reads(request, rules, safe=safe)
    if safe:
        return not rules.write_gets or _is_among(request, rules.read_gets)
    return request.method == "POST" and _is_among(request, rules.read_posts)


def _is_among(request: HttpRequest, patterns: Sequence[str]) -> bool:
    """A path is for the base URL alone, and a whole URL for another host alone."""
    if request.below_base is None:
        urls = [each[1:] for each in patterns if each.startswith("/https://")]
        return is_listed(f"{request.url.origin()}{request.url.path}", urls)
    return not request.below_base.startswith("/https://") and is_listed(
        request.below_base, patterns
    )


def require_writable(rules: Reads) -> None:
    if rules.read_only:
        raise Forbidden("read_only", "This connection is read-only. No approval can change that.")


def _graphql_reads(request: HttpRequest, rules: Reads, *, safe: bool) -> bool:
    in_url = parameters(request.url.raw_query_string)
    if safe:
        given: Any = dict(in_url) if len(dict(in_url)) == len(in_url) else None
    else:
        given = request.json() if request.method == "POST" and not in_url else None
    if rules.graphql_extensions and isinstance(given, dict) and _is_inert(given.get("extensions")):
        given = {key: value for key, value in given.items() if key != "extensions"}
    # Any other key may name a stored operation, which could be a mutation.
    if not isinstance(given, dict) or not given.keys() <= graphql.PLAIN_KEYS:
        return False
    return isinstance(given.get("query"), str) and graphql.only_queries(given["query"])


def _is_inert(extensions: Any) -> bool:
    """Whether they name no stored operation, which a server would run in the query's place."""
    if isinstance(extensions, str):  # in a URL
        with suppress(ValueError, RecursionError):
            extensions = json.loads(extensions)
    if not isinstance(extensions, dict | None):
        return False
    return not _STORED_OPERATION.search(json.dumps(extensions))


def is_listed(path: str, patterns: Sequence[str]) -> bool:
    return any(re.fullmatch(re.escape(p).replace(r"\*", r"[\w.@-]+"), path) for p in patterns)


def _folded(path: str) -> str:
    """Spellings that a router may take for one path."""
    return "/".join(filter(None, (part.partition(";")[0] for part in path.lower().split("/"))))
