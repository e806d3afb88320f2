"""A call to AWS as an action, with its card."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

from cards.kinds.approval import ActionFacts, Approval
from cards.masking import MASK
from cards.view import Passage
from hub.policy.action import Action, Scope, Step, digest, scope_words
from hub.policy.readers.aws.effects import effect_of, runs_code
from hub.policy.readers.aws.operations import AwsCall
from hub.policy.readers.aws.parameters import ANY_RESOURCE, body_of, copy_source, resources_of
from hub.policy.readers.aws.scopes import BEGINS_UPLOAD, CONTINUES_UPLOAD, scopes_of
from hub.policy.readers.bodies import ParsedBody, grouped, read_form
from hub.policy.readers.request import HttpRequest, Target
from hub.policy.readers.volatile import is_volatile_field, is_volatile_header
from hub.policy.request_cards import exact_request, request_passages
from hub.policy.rules.arguments import Arguments
from hub.policy.summaries import code, short

_PUT, _GET = "s3:PutObject", "s3:GetObject"
# As in IAM, a rule on the plain action also meets the other ways to do the same.
_ALSO_KNOWN_AS = {
    **dict.fromkeys((BEGINS_UPLOAD, "s3:CopyObject", "s3:UploadPartCopy"), (_PUT,)),
    **dict.fromkeys(CONTINUES_UPLOAD, (BEGINS_UPLOAD, _PUT)),
    "s3:DeleteObjects": ("s3:DeleteObject",),
    "s3:HeadObject": (_GET,),
    "s3:SelectObjectContent": (_GET,),
}
_HEADER_ACTIONS = {
    r"x-amz-grant-|x-amz-acl: (?!(private|bucket-owner-full-control)$)": "s3:Put{}Acl",
    r"x-amz-object-lock-(mode|retain-until-date):": "s3:PutObjectRetention",
    r"x-amz-object-lock-legal-hold:": "s3:PutObjectLegalHold",
}
# People also write a rule's pattern as the CLI or an IAM policy would.
_PATTERN_FORMS = {"resource": lambda text: re.sub(r"(?i)^(s3://|arn:aws:s3:::)", "", text)}
_SECRET_FIELDS = {"SecretString", "SecretBinary", "Plaintext"}
# Those that tell the request's sender, or how its body is framed, and nothing of what it does.
_PLUMBING = re.compile(r"(x-amz-)?user-agent|x-amz-content-sha256|x-amzn-query-mode")


def read_aws_call(target: Target, call: AwsCall) -> Action:
    request, connection = call.request, target.connection_id
    query, body = read_form(request.url.raw_query_string), body_of(call)
    fields = grouped([*query.fields, *body.fields])
    headers = {name: value for name, value in request.headers if _matters(name)}
    given = Arguments([*query.sources, *body.sources, headers], query.complete and body.complete)
    resources = resources_of(call, given, fields)
    steps = call_steps(target, call, given, fields, resources)

    lasting = [_lasting(call, query), _lasting(call, body) if body.complete else request.sha256]
    what = [connection, call.action, call.region, request.method, call.path, lasting]
    identity = digest("aws", what, headers)
    wide = Scope(digest(connection, call.action), f"any {code(call.action)}, on any resource")
    if call.operation is None:
        wide = Scope(identity, "exactly this request")
    action = Action(
        steps=steps,
        card=Approval(title=_title(target, call, resources)),
        identity=identity,
        denial_keys=[digest("aws", what)],
        yes_keys=[identity],
        wide=wide,
        connection_id=connection,
        passes_unasked=call.only_reads,
    )
    shown, body = _without_secrets(call, body)
    reading = ActionFacts(
        effect=action.effect,
        scope=scope_words(steps, "exactly this request"),
        wide=wide.words,
        sends=f"{request.method} {short(request.url.raw_path)}",
        exact=exact_request(shown, query, body),
    )
    notable = replace(shown, headers=[pair for pair in shown.headers if _matters(pair[0])])
    passages = [*_heading(call, resources), *request_passages(notable, query, body)]
    return replace(
        action, card=Approval(title=action.card.title, request=passages, reading=reading)
    )


def call_steps(
    target: Target, call: AwsCall, given: Arguments, fields: dict[str, object], resources: list[str]
) -> list[Step]:
    def about(named: Sequence[str]) -> Arguments:
        ours = {"resource": [*named], "region": call.region}
        complete = given.complete and call.operation is not None
        return Arguments([ours, *given.sources], complete, pattern_forms=_PATTERN_FORMS)

    effect = "read" if call.only_reads else effect_of(call, given, fields)
    is_scoped = effect != "destructive" and about(resources).complete and not runs_code(call)
    scopes = scopes_of(target.connection_id, call, resources) if is_scoped else []
    # An object whose deletion was denied cannot go in a batch of one, or with another header.
    names = [call.action, *_ALSO_KNOWN_AS.get(call.action, ())]
    key = digest(target.connection_id, names[-1], resources)
    step = Step(
        effect,
        operations=names,
        service=target.service,
        method=call.request.method,
        path=unquote(call.path),
        full_path=call.request.url.path,
        arguments=about(resources),
        any_tool=call.operation is None,
        scopes=scopes,
        key=key if effect == "destructive" and call.service == "s3" and call.name else None,
    )
    steps = [step, *(replace(step, operations=[name]) for name in _done_by_headers(call))]
    if not (source := copy_source(call)):
        return steps
    reading = Scope(digest(target.connection_id, "s3 copy", source), f"copying {code(source, 200)}")
    return [
        *steps,
        replace(
            step,
            effect="read",
            operations=[call.action, _GET],
            path=f"/{source}",
            arguments=about([source]),
            scopes=[reading],
        ),
    ]


def _done_by_headers(call: AwsCall) -> list[str]:
    """As in IAM, an upload that opens or locks its object is also the action that does so."""
    if call.service != "s3":
        return []
    kind = "Object" if "Key" in call.labels else "Bucket"
    names = {
        name.format(kind)
        for header, value in call.request.headers
        for pattern, name in _HEADER_ACTIONS.items()
        if re.match(pattern, f"{header}: {value}")
    }
    return sorted(names - {call.action})


def _matters(header: str) -> bool:
    is_metadata = header.startswith("x-amz-meta-")  # which may be called anything
    return is_metadata or not (is_volatile_header(header) or _PLUMBING.fullmatch(header))


def _lasting(call: AwsCall, part: ParsedBody) -> list[object]:
    """What stays the same when it is tried or run again."""
    members = call.operation.members if call.operation else ()
    generated = {member.name.lower() for member in members if member.generated}
    kept = (f for f in part.fields if not (f[0].lower() in generated or is_volatile_field(f[0])))
    return [grouped(kept), part.value]


def _title(target: Target, call: AwsCall, resources: Sequence[str]) -> str:
    title = f"{short(target.name, 40)}: {call.action}"
    if not call.name:
        title += f" ({call.request.method} {short(call.path, 60)})"
    elif resources != [ANY_RESOURCE]:
        title += f" on {short(resources[0])}" + f" and {len(resources) - 1} more" * bool(
            resources[1:]
        )
    if source := copy_source(call):
        title += f" from {short(source, 60)}"
    return f"{title} in {call.region}"


def _heading(call: AwsCall, resources: Sequence[str]) -> list[Passage]:
    """In full, since a title is cut short."""
    lines = [f"Action: {call.action}", f"Region: {call.region}"]
    lines += [f"Resource: {short(each, 2000)}" for each in resources[:20] if each != ANY_RESOURCE]
    if resources[20:]:
        lines.append(f"and {len(resources) - 20} more, which are among the fields")
    if call.action == BEGINS_UPLOAD:
        lines.append("A yes covers all of this upload's parts, whatever they hold.")
    return [Passage(label="Call", text="\n".join(lines), code=True)]


def _without_secrets(call: AwsCall, body: ParsedBody) -> tuple[HttpRequest, ParsedBody]:
    """Those whose names do not give them away, such as a parameter's `Value`."""
    secret = _SECRET_FIELDS | {"Value"} if call.action == "ssm:PutParameter" else _SECRET_FIELDS
    headers = [(k, MASK if k.endswith("-customer-key") else v) for k, v in call.request.headers]
    request = replace(call.request, headers=headers)
    if secret.isdisjoint(name for name, _ in body.fields):
        return request, body
    fields = [(name, MASK if name in secret else value) for name, value in body.fields]
    return replace(request, body=json.dumps(dict(fields)).encode()), replace(body, fields=fields)
