"""Send a permitted request to its vendor, with a credential that is still good."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ParamSpec, TypeVar
from urllib.parse import unquote

from yarl import URL

from hub.connections.catalog.access import Access
from hub.connections.catalog.key_auth import Values
from hub.connections.credentials.health import KeyHealth, Suspicion, TaskOf
from hub.connections.credentials.key_validation import is_suspicious
from hub.connections.credentials.references import References
from hub.connections.oauth.errors import Lapsed, OAuthFailed
from hub.connections.oauth.refresh import TokenRefresher
from hub.connections.outbound import Vendor
from hub.egress.client import Egress, Streaming
from hub.egress.guard import EgressRefused
from hub.egress.replies import Fetched, TimedOut, TooBig, Unreachable, Unusable
from hub.errors import BadGateway, Conflict, Forbidden, GatewayTimeout, HubError
from hub.policy import results
from hub.policy.readers.request import HttpRequest
from hub.proxy import git_replies
from hub.proxy.effects import reads_credential
from hub.proxy.permits import Permit
from hub.proxy.replies import Relayed, relayed
from hub.proxy.routes import ProxyRoute
from hub.secret_stores.errors import BadReference
from hub.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")

_INLINE_BYTES = 64 * 1024
# For a card, by the error's code. After any other error, the vendor has done nothing.
_RESULTS = {
    **dict.fromkeys(("vendor_timeout", "vendor_unreachable"), results.UNANSWERED),
    **dict.fromkeys(("reply_too_large", "reply_unreadable"), "Sent, but {}'s reply was unusable"),
}


@dataclass
class _Attempts:
    """One request, which may go again with a new token."""

    egress: Egress
    access: Access
    request: HttpRequest
    follows: Callable[[URL], bool] | None
    streaming: Streaming | None
    secrets: tuple[str, ...] = field(default=(), repr=False)  # all that have been sent
    latest: Fetched | None = None

    async def send(self, values: Values) -> Fetched:
        self.close()
        auth, request = self.access.api_key, self.request
        self.secrets += auth.secrets_in(values) if auth else ()
        self.latest = await Vendor(self.egress, self.access, values).send(
            request.method,
            request.url,
            request.headers,
            request.spool or request.body,
            follows=self.follows,
            streaming=self.streaming,
        )
        return self.latest

    def close(self) -> None:
        if self.latest:
            self.latest.close()


@dataclass(frozen=True)
class Forwarder:
    database: Database
    refresher: TokenRefresher
    references: References
    health: KeyHealth
    idle_seconds: float

    async def forward(
        self,
        egress: Egress,
        route: ProxyRoute,
        request: HttpRequest,
        permit: Permit,
        *,
        writes: bool,
        task_of: TaskOf | None,
        streams: bool = False,
        follows: bool = True,
    ) -> Relayed:
        """The card that let it through, if one did, is told what came of it."""
        # A redirect could turn an approved write, or a listed read, into some other write.
        is_plain = not writes and request.method in ("GET", "HEAD") and not route.reads.write_gets
        streaming = Streaming(self.idle_seconds, decode=not route.verbatim) if streams else None
        onward = partial(_reveals_nothing, route, request) if follows and is_plain else None
        attempts = _Attempts(egress, route.access, request, onward, streaming)
        try:
            reply = await self._send(attempts, route, permit, writes, task_of)
            if route.is_git:
                record = partial(results.record, self.database, permit.ask_id)
                reply = await git_replies.recorded(reply, request, route.name, record)
            elif permit.ask_id:
                result = results.answered(route.name, reply.status)
                await results.record(self.database, permit.ask_id, result)
        except HubError as failure:
            result = _RESULTS.get(failure.code, "Not carried out, because {} could not be called")
            await results.record(self.database, permit.ask_id, result.format(route.name))
            raise
        else:
            attempts.latest = None  # it is the caller's now
            return reply
        finally:
            attempts.close()

    async def _send(
        self,
        attempts: _Attempts,
        route: ProxyRoute,
        permit: Permit,
        writes: bool,
        task_of: TaskOf | None,
    ) -> Relayed:
        auth, send = route.access.api_key, attempts.send

        def suspicion(unauthorized: Values | None = None) -> Suspicion:
            return Suspicion(permit.connection_id, permit.secret_id, task_of, unauthorized)

        async def ask_for_another() -> dict[str, str]:
            card = await self.database.write(partial(self.health.ask_for_another, suspicion()))
            return {"ask_id": card.id} if card else {}

        try:
            if route.by_oauth:
                values = await self.refresher.fresh(permit.connection_id, permit.values)
                reply = await send(values)
                if reply.status == 401 and not values["refresh_token"]:  # it is as good as a key
                    await (self.health.suspect(suspicion()) if route.is_git else ask_for_another())
                elif reply.status == 401 and self.refresher.may_help(values):
                    # The vendor did nothing, so even a write may go again.
                    values = await self.refresher.renewed(permit.connection_id, values)
                    if (reply := await send(values)).status == 401:
                        self.refresher.did_not_help(values)
                        if route.access.mcp_path:  # it has one path, so the token is at fault
                            await ask_for_another()
            else:
                values = await self.references.of_connection(permit.connection_id, permit.values)
                reply = await send(values)
                if task_of and auth and is_suspicious(auth, reply):
                    # Git also answers 401 to a good key that lacks a scope or a repository.
                    is_telling = reply.status == 401 and not route.is_git
                    await self.health.suspect(suspicion(values if is_telling else None))
            return await off_loop_if_large(
                len(reply.body),
                relayed,
                reply,
                attempts.secrets,
                ranges=route.reads.ranges,
                verbatim=route.verbatim,
            )
        except BadReference:
            if task_of:
                await self.health.suspect(suspicion())
            raise
        except Lapsed:
            card = await ask_for_another()
            sentence = f"{route.name} has to be reconnected by its person. Nothing was done."
            raise Conflict("reconnect_required", sentence, facts=card) from None
        except OAuthFailed as cause:
            sentence = f"The vendor gave no new token, because {cause}. Nothing was done."
            raise BadGateway("refresh_failed", sentence) from None
        except EgressRefused as refusal:
            raise Forbidden("host_not_public", str(refusal)) from None
        except Unreachable as cause:
            raise _failure(cause, wrote=writes) from None


def _reveals_nothing(route: ProxyRoute, request: HttpRequest, url: URL) -> bool:
    """A redirect to a credential goes back to the agent, whose own call then raises a card."""
    host, path = route.locate(url) or (url.host, "")
    onward = replace(request, url=url, below_base=None if host else unquote(path))
    return not reads_credential(onward, route.reads)


def _failure(cause: Unreachable, *, wrote: bool) -> HubError:
    if isinstance(cause, Unusable):
        code = "reply_too_large" if isinstance(cause, TooBig) else "reply_unreadable"
        advice = "It did get the request, so do not send it again." if wrote else "Ask for less."
        return BadGateway(code, f"The vendor answered, but {cause}. {advice}")
    unknown = " It may have acted on the request." if wrote else ""
    if isinstance(cause, TimedOut):
        return GatewayTimeout("vendor_timeout", f"The vendor gave {cause}.{unknown}")
    return BadGateway("vendor_unreachable", f"The vendor failed ({cause}).{unknown}")


async def off_loop_if_large(
    size: int, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
) -> T:
    if size > _INLINE_BYTES:
        return await asyncio.to_thread(work, *args, **kwargs)
    return work(*args, **kwargs)
