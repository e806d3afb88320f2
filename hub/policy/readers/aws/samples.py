"""The call to AWS that an operator describes to `rules test`."""

from typing import Any

from yarl import URL

from cards.kinds.approval import Approval
from hub.policy.action import Action
from hub.policy.readers.aws.action import call_steps
from hub.policy.readers.aws.operations import AwsCall, operation_named
from hub.policy.readers.aws.parameters import ANY_RESOURCE
from hub.policy.readers.request import HttpRequest, Target
from hub.policy.rules.arguments import Arguments

_URL = URL("https://aws.invalid/?uploadId=any")


def aws_sample(target: Target, tool: str, given: dict[str, Any]) -> Action | None:
    """None unless `tool` is an action that botocore knows."""
    if (operation := operation_named(tool)) is None:
        return None
    fields = {name: value for name, value in given.items() if name not in ("resource", "region")}
    named = given.get("resource") or ANY_RESOURCE
    resources = [
        str(each).removeprefix("s3://") for each in (named if isinstance(named, list) else [named])
    ]
    headers = [(k.lower(), str(v)) for k, v in fields.items() if k.lower().startswith("x-amz-")]
    bucket, _, key = resources[0].partition("/")
    in_path = {"Bucket": bucket} | ({"Key": key} if "{Key+}" in operation.uri else {})
    call = AwsCall(
        HttpRequest(operation.method, _URL, headers, b"", "/"),
        operation.api.signing_name,
        str(given.get("region", "us-east-1")),
        "/",
        operation.name,
        operation,
        in_path,
    )
    steps = call_steps(target, call, Arguments([fields]), fields, resources)
    card = Approval(title=call.action)
    return Action(steps, card, identity="", denial_keys=[], passes_unasked=call.only_reads)
