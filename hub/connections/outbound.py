"""Send a request to a vendor with the credential on it. Nothing else attaches one."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from yarl import URL

from hub.connections.aws.signing import SigningAccess, signed
from hub.connections.catalog.access import Access
from hub.connections.catalog.key_auth import Values
from hub.egress.client import Body, Egress, Headers, Streaming
from hub.egress.guard import EgressRefused, authority
from hub.egress.replies import TIMEOUT, Fetched, TimedOut

_MAX_REDIRECTS = 3


@dataclass(frozen=True)
class Vendor:
    egress: Egress
    access: Access
    values: Values = field(repr=False)

    async def send(
        self,
        method: str,
        url: URL,
        headers: Headers = (),
        body: Body = b"",
        *,
        follows: Callable[[URL], bool] | None = None,
        streaming: Streaming | None = None,
    ) -> Fetched:
        """Goes after the redirects that `follows` accepts, while they stay in the connection."""
        if authority(url) not in self.access.all_hosts:
            raise EgressRefused(f"{authority(url)} is not one of the connection's hosts.")
        auth = self.access.api_key
        ours = self.access.headers | (auth.headers_for(self.values) if auth else {})
        for name, value in self.access.default_headers.items():
            if name.lower() not in map(str.lower, ours):
                headers = _with_default(headers, name, value)
        query = auth.query_for(self.values) if auth else {}
        if self.access.sigv4:  # a signature is for one address, so it follows no redirect
            if not isinstance(self.access, SigningAccess):
                raise EgressRefused("This key signs only what an AWS SDK sends through the proxy.")
            whole = await asyncio.to_thread(
                signed, self.access, self.values, method, url, [*headers, *ours.items()], body
            )
            return await self.egress.send(method, url, whole, body, streaming)

        def hop(to: URL) -> Awaitable[Fetched]:
            keyed = to.without_query_params(*query).extend_query(query) if query else to
            return self.egress.send(method, keyed, [*headers, *ours.items()], body, streaming)

        deadline, reply = time.monotonic() + TIMEOUT, await hop(url)
        for _ in range(_MAX_REDIRECTS):
            onward = reply.redirect_from(url)
            if not (follows and onward and self.access.covers(onward) and follows(onward)):
                break
            reply.close()
            left = None if streaming else deadline - time.monotonic()
            try:
                url, reply = onward, await asyncio.wait_for(hop(onward), left)
            except TimeoutError:
                raise TimedOut(f"no reply in {TIMEOUT} s") from None
        return reply

    async def ask(self, path: str, body: dict[str, Any] | None = None) -> Fetched:
        """One of the hub's own requests: a GET or, with `body`, a POST of JSON."""
        url = URL(self.access.base_url + path)
        if body is None:
            return await self.send("GET", url, follows=lambda _: True)
        json_type = [("Content-Type", "application/json")]
        return await self.send("POST", url, json_type, json.dumps(body).encode())


def _with_default(headers: Headers, name: str, default: str) -> Headers:
    """Every HTTP library sends some Accept and User-Agent, whether or not its user chose one."""
    own = [value for key, value in headers if key.lower() == name.lower()]
    if name.lower() == "user-agent":  # a list of products, of which vendors look at the first
        default = " ".join([default, *own])
    elif own and (name.lower(), own) != ("accept", ["*/*"]):
        return headers
    return [*(pair for pair in headers if pair[0].lower() != name.lower()), (name, default)]
