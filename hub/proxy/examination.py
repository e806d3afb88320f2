"""Examine a call in its service's own protocol: what would leave, and whether it writes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hub.connections.catalog.service import PROPOSED
from hub.connections.tool_names import served_name
from hub.errors import HubError
from hub.policy.action import Action
from hub.policy.readers import mcp
from hub.policy.readers.aws.action import read_aws_call
from hub.policy.readers.aws.scopes import BEGINS_UPLOAD
from hub.policy.readers.http import read_request
from hub.policy.readers.request import HttpRequest
from hub.proxy import effects, multipart
from hub.proxy.aws import prepare_aws
from hub.proxy.calls import Call, prepare
from hub.proxy.git import examine_git
from hub.proxy.routes import ProxyRoute


class Examined(NamedTuple):
    route: ProxyRoute  # by which it leaves
    request: HttpRequest
    writes: bool
    read: Callable[[], Action]  # which most reads never need
    follow_up: multipart.FollowUp | None = None  # to be stored before its caller has the reply
    streams: bool = True  # or else its reply is read whole, for `follow_up`
    is_hubs_own: bool = False  # it is no action of the agent's


def examine(route: ProxyRoute, call: Call) -> Examined:
    if route.access.sigv4:
        examined = _aws(route, call)
    elif as_git := examine_git(route, call):
        examined = Examined(*as_git)
    else:
        examined = _mcp(route, call) if route.access.mcp_path else _http(route, call)
    if examined.writes:
        effects.require_writable(route.reads)
    return examined


def _http(route: ProxyRoute, call: Call) -> Examined:
    request = prepare(call, route.access, route.reads, call.token)
    reads = effects.only_reads(request, route.reads)

    def read() -> Action:
        return read_request(route.target(call.connection_id), request, only_reads=reads)

    return Examined(route, request, not reads, read)


def _aws(route: ProxyRoute, call: Call) -> Examined:
    route, aws = prepare_aws(route, call)
    read = partial(read_aws_call, route.target(call.connection_id), aws)
    follow_up, streams = multipart.follow_up(call, aws), aws.action != BEGINS_UPLOAD
    return Examined(route, aws.request, not aws.only_reads, read, follow_up, streams)


def _mcp(route: ProxyRoute, call: Call) -> Examined:
    is_proposed = route.service.startswith(PROPOSED)
    if is_proposed and call.path not in ("", "/"):
        raise HubError("bad_path", "An MCP server has one address. Add no path to it.")
    # The card showed this query, which may be what makes the connection read-only.
    if is_proposed or route.access.mcp_query:
        call = replace(call, query=route.access.mcp_query)
    request = prepare(call, route.access, route.reads, call.token)
    message, target = mcp.write_in(request), route.target(call.connection_id)
    if message is None:
        read = partial(read_request, target, request, only_reads=True)
        return Examined(route, request, False, read, is_hubs_own=call.by_hub)
    reads = message.tool in route.reads.read_tools
    names = [served_name(route.service, message.tool)] if message.tool else []
    read = partial(mcp.read_mcp_call, target, request, message, only_reads=reads)
    read = partial(read, listed=call.listed, other_names=names)
    return Examined(route, request, not reads, read)
