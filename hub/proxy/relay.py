"""Carry one call from an agent to its vendor, and the reply back."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from hub.asks.addresses import Addresses
from hub.asks.queries import PENDING
from hub.asks.report import Reports
from hub.connections.catalog.loader import Catalog
from hub.egress.client import MAX_BYTES, Egress
from hub.errors import Forbidden, HubError, NotYet
from hub.policy.action import Action
from hub.policy.authorize import policy_of, read_case
from hub.policy.readers import mcp
from hub.policy.readers.request import HttpRequest
from hub.proxy import git
from hub.proxy.calls import Call
from hub.proxy.examination import examine
from hub.proxy.forwarder import Forwarder, off_loop_if_large
from hub.proxy.mcp.tool_lists import ToolLists
from hub.proxy.multipart import FollowUp
from hub.proxy.permits import Guarded, HeldCall, Permit, Permits, record_refusal, scope_of
from hub.proxy.replies import Relayed
from hub.proxy.routes import ProxyRoute
from hub.spool import Spool
from hub.store.batching import Batch
from hub.store.database import Database, Tx
from hub.store.tables import Connection, Task
from hub.team import tasks, tokens

CallerLeft = Callable[[], Awaitable[bool]]

_REMEMBERED_ROUTES = 1024
_LOADED_AT_ONCE = 4  # large bodies of one agent's, in memory
_START = 2**20


class _Permitted(NamedTuple):
    route: ProxyRoute
    request: HttpRequest
    writes: bool
    permit: Permit
    follow_up: FollowUp | None
    streams: bool


class Proxy:
    def __init__(
        self,
        database: Database,
        catalog: Catalog,
        permits: Permits,
        reports: Reports,
        forwarder: Forwarder,
        addresses: Addresses,
        tool_lists: ToolLists,
    ) -> None:
        self.tool_lists = tool_lists
        self._database = database
        self._catalog = catalog
        self.permits = permits
        self._reports = reports
        self.forwarder = forwarder
        self._current_route = partial(git.current_route, catalog, addresses)
        self._reads = Batch(database, permits.for_reads)
        self._routes: dict[tuple[str, str], ProxyRoute] = {}
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def route(self, token: str, connection_id: str) -> ProxyRoute:
        if route := self._routes.get((token, connection_id)):
            return route
        route = await self._database.read(partial(self._find_route, token, connection_id))
        if len(self._routes) >= _REMEMBERED_ROUTES:
            self._routes.clear()
        self._routes[token, connection_id] = route
        return route

    async def relay(
        self,
        egress: Egress,
        route: ProxyRoute,
        call: Call,
        *,
        wait: float,
        caller_left: CallerLeft,
    ) -> Relayed:
        """Whoever gets a reply that has a `rest` must close that."""
        deadline = time.monotonic() + wait
        if route.access.mcp_path and not call.by_hub:
            send = partial(self.relay, egress, route, wait=0, caller_left=caller_left)
            call = await self.tool_lists.with_listing(send, route, call)
        if call.spool:
            decide = partial(self._permit_spooled, route, call, call.spool, caller_left)
        else:
            decide = partial(self._permit, route, call)
        while isinstance(permitted := await decide(), HeldCall):
            await self._hold(permitted, deadline - time.monotonic(), caller_left)
        reply = await self.forwarder.forward(
            egress,
            permitted.route,
            permitted.request,
            permitted.permit,
            writes=permitted.writes,
            task_of=partial(_task_of, call),
            streams=permitted.streams,
            follows=not call.as_the_vendor,
        )
        if permitted.follow_up:
            try:
                await self._database.write(partial(permitted.follow_up, permitted.permit, reply))
            except BaseException:
                if reply.rest:
                    reply.rest.close()
                raise
        return reply

    def route_of(self, agent_id: str, connection: Connection) -> ProxyRoute:
        return ProxyRoute.of(self._catalog, agent_id, connection)

    async def _permit_spooled(
        self, route: ProxyRoute, call: Call, spool: Spool, caller_left: CallerLeft
    ) -> _Permitted | HeldCall:
        """A large body is in memory only for this long, and not while a card or a vendor waits."""
        async with self._turns.setdefault(route.agent_id, asyncio.Semaphore(_LOADED_AT_ONCE)):
            if await caller_left():
                raise HubError("caller_left", "Nobody waits for the reply. Nothing was sent.")
            decided = await self._permit(route, await _loaded(call, spool))
        if isinstance(decided, HeldCall):
            return decided
        return decided._replace(request=replace(decided.request, body=b"", spool=spool))

    async def _permit(self, route: ProxyRoute, call: Call) -> _Permitted | HeldCall:
        if git.may_be_stale(route, call):
            current = await self._database.write(partial(self._current_route, call))
            if isinstance(current, HubError):
                raise current
            route = self._routes[call.token, call.connection_id] = current
        try:
            if route.access.sigv4:  # it may have to load botocore's models
                examined = await asyncio.to_thread(examine, route, call)
            else:
                examined = await off_loop_if_large(len(call.body), examine, route, call)
        except mcp.NoSuchMethod:  # every MCP client tries for a stream
            raise
        except HubError as refusal:
            await self._database.write(partial(record_refusal, call=call, code=refusal.code))
            raise
        request = examined.request
        permit: Permit | Guarded | HeldCall | HubError
        call = replace(call, by_hub=examined.is_hubs_own) if call.by_hub else call
        permit = Guarded() if examined.writes else await self._reads.submit((call, request))
        if isinstance(permit, Guarded):
            policy = await policy_of(self._database, route.agent_id)
            case = await read_case(policy, lambda: _with_reason(examined.read(), call.reason))
            decide = partial(self.permits.for_action, call=call, request=request, case=case)
            permit = await self._database.write(decide)
        if isinstance(permit, HeldCall):
            return permit
        if isinstance(permit, HubError):
            raise permit
        return _Permitted(
            examined.route, request, examined.writes, permit, examined.follow_up, examined.streams
        )

    def _find_route(self, token: str, connection_id: str, tx: Tx) -> ProxyRoute:
        caller, connection = scope_of(tx, token, connection_id)
        return self.route_of(caller.agent.id, connection)

    async def _hold(self, held: HeldCall, seconds: float, caller_left: CallerLeft) -> None:
        """Returns once its card has a yes or a no."""
        ask = await self._reports.wait(held.caller, held.ask_id, seconds)
        # With nobody to take the reply, the approval is kept for the caller's next try.
        if ask.status == PENDING or await caller_left():
            raise NotYet(
                "awaiting_approval",
                f"This request waits for a person. Wait with GET /v1/asks/{ask.id}?wait=60, "
                "then send the very same request again.",
                facts={"ask_id": ask.id, "url": ask.url, "title": held.title},
            )
        if ask.status in ("cancelled", "expired"):
            raise Forbidden(ask.status, f"The approval was {ask.status}. Nothing was sent.")


def _with_reason(action: Action, reason: str | None) -> Action:
    if not reason:
        return action
    return replace(action, card=action.card.model_copy(update={"details": reason}))


async def _loaded(call: Call, spool: Spool) -> Call:
    """With all of its body if the hub can parse that much, and otherwise with the start."""
    if spool.size > MAX_BYTES:
        return replace(call, body=await asyncio.to_thread(spool.read, _START))
    return replace(call, body=await asyncio.to_thread(spool.read, spool.size), spool=None)


def _task_of(call: Call, tx: Tx) -> Task:
    return tasks.by_key(tx, tokens.authenticate(tx, call.token), call.task)
