"""Tell which operation a request is. One that a server could take for another is refused."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from hub.errors import HubError
from hub.policy.readers.aws.models import Api, AwsOperation, action_name, apis_named, operations_of
from hub.policy.readers.request import HttpRequest, parameters

_FORM = "application/x-www-form-urlencoded"
_RPC_PATH = re.compile(r"/service/[^/]+/operation/([^/]*)")
_LABEL = re.compile(r"\{([^}+]+)(\+?)\}")


@dataclass(frozen=True)
class AwsCall:
    request: HttpRequest
    service: str  # as its signature names it
    region: str
    path: str  # still encoded. It starts with the bucket, even if that was in the host's name
    name: str  # of the operation; empty if the hub cannot tell
    operation: AwsOperation | None = None  # None if botocore does not know it
    labels: Mapping[str, str] = field(default_factory=dict)  # the parameters in its path

    @property
    def action(self) -> str:
        return action_name(self.service, self.name or "?")

    @property
    def query(self) -> dict[str, str]:
        return dict(_query(self.request))

    @property
    def only_reads(self) -> bool:
        request, known = self.request, self.operation
        if known is None or (request.method in ("GET", "HEAD") and request.size):
            return False
        return known.name in reviewed_reads().get(known.api.name, ())


@cache
def reviewed_reads() -> Mapping[str, frozenset[str]]:
    listed = tomllib.loads(Path(__file__).with_name("reads.toml").read_text())
    return {api: frozenset(names.split()) for api, names in listed.items()}


def actions_like(action: str) -> dict[str, bool]:
    """All of its service's, each with whether it only reads. None are known without botocore."""
    prefix, colon, _ = action.lower().partition(":")
    return {
        action_name(api.signing_name, name): name in reviewed_reads().get(api.name, ())
        for api in (apis_named(prefix) if colon and find_spec("botocore") else ())
        for name in operations_of(api)
    }


def operation_named(action: str) -> AwsOperation | None:
    prefix, colon, wanted = action.lower().partition(":")
    apis = apis_named(prefix) if colon and find_spec("botocore") else ()
    every = (each for api in _reviewed_first(apis) for each in operations_of(api).values())
    return next((each for each in every if each.name.lower() == wanted), None)


def _reviewed_first(apis: Sequence[Api]) -> list[Api]:
    return sorted(apis, key=lambda api: api.name not in reviewed_reads())  # RDS before Neptune


def identify(
    request: HttpRequest, apis: Sequence[Api], region: str, bucket: str | None = None
) -> AwsCall:
    """`apis` are those that its host serves under its signature's service."""
    service, path = apis[0].signing_name, request.url.raw_path
    if bucket:
        path = f"/{bucket}{path}"
    apis = _reviewed_first(apis)
    by_name = [api for api in apis if not api.is_rest]
    names = [*_names(request)] if by_name else []
    if names or len(by_name) == len(apis):
        name = _only_name(request, service, names)
        known = next(filter(None, (operations_of(api).get(name) for api in by_name)), None)
        queue = {} if path == "/" or _RPC_PATH.fullmatch(path) else {"QueueUrl": path}
        return AwsCall(request, service, region, path, name, known, queue)
    if request.header("x-amz-target"):
        raise ambiguous(f"{service} takes no X-Amz-Target header")
    fitting = [
        (operation, labels)
        for api in apis
        for operation in (operations_of(api).values() if api.is_rest else ())
        if (labels := _fit(operation, request, path)) is not None
    ]
    if not fitting:
        return AwsCall(request, service, region, path, "")
    operation, labels = max(fitting, key=lambda pair: _specificity(pair[0]))
    return AwsCall(request, service, region, path, operation.name, operation, labels)


def _names(request: HttpRequest) -> Iterator[tuple[str, str]]:
    """Each place that names an operation, as the type of body that goes with it and the name."""
    if target := request.header("x-amz-target"):
        yield r"application/x-amz-(json|cbor)-1\.[01]", target.rpartition(".")[2]
    if in_path := _RPC_PATH.fullmatch(request.url.raw_path):
        yield "application/(cbor|json)", in_path[1]
    pairs = parameters(request.url.raw_query_string)
    if _media_type(request) in (_FORM, ""):
        if request.spool or request.header("content-encoding") not in ("", "identity"):
            raise HubError("encoded_body", "Send the form uncompressed, and under 10 MB.")
        pairs += parameters(request.body.decode(errors="replace"))
    for name, value in pairs:
        if name.strip().lower() in ("action", "operation"):
            yield _FORM, value if name == "Action" else ""


def _only_name(request: HttpRequest, service: str, names: Sequence[tuple[str, str]]) -> str:
    if len(names) != 1:
        raise ambiguous("it names its action more than once" if names else "it names no action")
    [(body_type, name)], path = names, request.url.raw_path
    if not re.fullmatch(r"[A-Za-z0-9]{1,100}", name):
        raise ambiguous("its action's name is malformed")
    if request.size and not re.fullmatch(body_type, _media_type(request)):
        raise ambiguous("its Content-Type does not go with the way that it names its action")
    if re.search(r'(?i)charset(?!="?utf-8"?(;|$))', request.header("content-type")):
        raise ambiguous("its body is not in UTF-8")
    if body_type != _FORM and request.url.raw_query_string:
        raise ambiguous("it has a query, which only a form may have")
    at_a_queue = service == "sqs" and re.fullmatch(r"/\d+/[\w.-]+", path)
    if not (path == "/" or at_a_queue or _RPC_PATH.fullmatch(path)):
        raise ambiguous("it has both a path and a named action")
    if request.method != "POST" and (request.method, body_type, request.size) != ("GET", _FORM, 0):
        raise ambiguous("an action that is named must be sent as a POST")
    return name


def _fit(operation: AwsOperation, request: HttpRequest, path: str) -> dict[str, str] | None:
    """Its labels. A parameter that it does not have may choose some newer operation."""
    template, _, fixed_query = operation.uri.partition("?")
    if operation.method != request.method or not (found := _pattern(template).fullmatch(path)):
        return None
    pairs, fixed = _query(request), dict(parse_qsl(fixed_query, keep_blank_values=True))
    given, members = dict(pairs), {each.name: each for each in operation.sent_in("querystring")}
    single = [name for name, _ in pairs if not (name in members and members[name].is_list)]
    fits = (
        len(single) == len({*single})
        and given.pop("x-id", operation.name) == operation.name  # some SDKs add it
        and fixed.items() <= given.items()
        and given.keys() <= {*fixed, *members}
        and all(given.get(name) for name, member in members.items() if member.required)
        and all(request.header(m.name.lower()) for m in operation.sent_in("header") if m.required)
    )
    names = (label[1] for label in _LABEL.finditer(template))
    return dict(zip(names, map(unquote, found.groups()), strict=True)) if fits else None


@cache
def _pattern(template: str) -> re.Pattern[str]:
    parts = _LABEL.split(template.rstrip("/"))
    labels = ["(.+)" if greedy else "([^/]+)" for greedy in parts[2::3]]
    between = zip(map(re.escape, parts[::3]), [*labels, "/?"], strict=True)
    return re.compile("".join(text + label for text, label in between))


def _specificity(operation: AwsOperation) -> tuple[int, int, bool]:
    """CopyObject is a PutObject with one more header."""
    required = sum(member.required for member in operation.members if member.location)
    return len(_LABEL.sub("", operation.uri)), required, not operation.deprecated


def _query(request: HttpRequest) -> list[tuple[str, str]]:
    return parse_qsl(request.url.raw_query_string, keep_blank_values=True)


def _media_type(request: HttpRequest) -> str:
    return request.header("content-type").partition(";")[0].strip().lower()


def ambiguous(cause: str) -> HubError:
    return HubError("ambiguous_request", f"The hub cannot tell what AWS would do, since {cause}.")
