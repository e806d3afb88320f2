"""Whether a request's reply would hold another credential, however the request is spelt."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from urllib.parse import unquote

from hub.policy.readers import graphql
from hub.policy.readers.request import HttpRequest, parameters

_MOST_LEADING_SEGMENTS = 6


def at_listed_path(request: HttpRequest, listed: Sequence[str]) -> bool:
    if not listed:
        return False
    patterns = [*map(_segments, listed)]
    return any(_fits(path, pattern) for path in _spellings(request) for pattern in patterns)


@cache
def _segments(pattern: str) -> list[str]:
    return _tidy(pattern.split("/"))


def _spellings(request: HttpRequest) -> Iterator[list[str]]:
    """An encoded slash divides a path for some routers, and is part of a name for GitLab's."""
    whole = [_decoded(segment) for segment in request.url.raw_path.split("/")]
    divided = "/".join(whole).split("/")
    if request.below_base is not None:
        below = request.below_base.split("/")
        yield _tidy(below)
        yield _tidy(whole[len(divided) - len(below) + 1 :])
        return
    for path in (_tidy(whole), _tidy(divided)):
        yield ["https:", request.url.raw_authority.removesuffix(":443"), *path]
        # Another host may serve the same API, as Sentry's regions do.
        yield from (path[start:] for start in range(min(len(path), _MOST_LEADING_SEGMENTS)))


def _decoded(text: str) -> str:
    while (plainer := unquote(text)) != text:
        text = plainer
    return text


def _tidy(segments: Sequence[str]) -> list[str]:
    """Without what a router may ignore."""
    bare = (re.split("[;?#]", segment, maxsplit=1)[0].strip().casefold() for segment in segments)
    return [*filter(None, bare)]


def _fits(path: list[str], pattern: list[str]) -> bool:
    if pattern[-1:] == ["**"]:
        path, pattern = path[: len(pattern) - 1], pattern[:-1]
    return len(path) == len(pattern) and all(
        fnmatchcase(segment, wanted) or fnmatchcase(segment, f"{wanted}.*")  # as in `.json`
        for segment, wanted in zip(path, pattern, strict=True)
    )


def selects_field(request: HttpRequest, fields: Sequence[str]) -> bool:
    """At any path, since a router may also take `/graphql.json` for its GraphQL endpoint."""
    if not fields:
        return False
    queries = [value for name, value in parameters(request.url.raw_query_string) if name == "query"]
    if isinstance(body := request.json(), dict) and isinstance(body.get("query"), str):
        queries.append(body["query"])
    return any(graphql.may_select(query, fields) for query in queries)
