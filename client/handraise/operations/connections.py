"""Find and request connections, and use them through the proxy or the browser."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import httpx

from handraise.exchange import Conversation, Line, json_of, not_a_hub, segment
from handraise.methods import Method
from handraise.operations.asks import OnCard, answered, settled
from handraise.replies import (
    Ask,
    AuthScheme,
    Connection,
    HandraiseError,
    Json,
    Proposal,
    ReadyConnection,
    Search,
)

_VENDOR_TIME = 600


class ConnectionOperations:
    _line: Line

    @Method
    def search_connections(
        self, query: str = "", *, retry_provider_choice: bool = False
    ) -> Conversation[Search]:
        """Find services by name or by need, or list them all. Needs a run's token."""
        path, retry = "/runtime-tools/connections/search", retry_provider_choice or None
        reply = yield from self._line.post(path, query=query, retryProviderChoice=retry)
        return cast(Search, reply)

    @Method
    def list_connections(self) -> Conversation[list[ReadyConnection]]:
        """The connections that this agent can use through the proxy, one for each service."""
        line = self._line
        reply = yield from line.insist(line.request("GET", "/v1/connections"), line.patience)
        return cast(list[ReadyConnection], reply["connections"])

    @Method
    def request_connection(
        self,
        service: str,
        *,
        selection_interaction_id: str | None = None,
        target_service: str | None = None,
        reason: str | None = None,
        until_ready: bool = False,
        on_card: OnCard | None = None,
    ) -> Conversation[Connection]:
        """Get a connection, or post its card. Needs a run's token.

        The card shows `reason`. With `until_ready`, waits through each card that leads there,
        and first gives each to `on_card`.
        """
        body = {
            "service": service,
            "selectionInteractionId": selection_interaction_id,
            "targetService": target_service,
            "reason": reason,
        }
        while True:
            reply = yield from self._line.post("/runtime-tools/connections/request", None, **body)
            if reply["state"] == "ready" or not until_ready:
                return cast(Connection, reply)
            # After a decline the next request is refused, with the hub's own words for it.
            yield from answered(self._line, reply["interactionId"], on_card)

    @Method
    def propose_service(
        self,
        name: str,
        hosts: Sequence[str],
        *,
        auth: AuthScheme = "bearer",
        auth_name: str | None = None,
        auth_prefix: str = "",
        docs_url: str | None = None,
        base_url: str | None = None,
        reason: str | None = None,
        until_ready: bool = False,
        on_card: OnCard | None = None,
    ) -> Conversation[Proposal]:
        """Get a connection to a service that the catalog lacks, or post its card.

        The first of `hosts` is the API's. `auth_name` is the header or the query parameter that
        takes the key. With `until_ready`, waits for the person.
        """
        body = {
            "task": self._line.task,
            "name": name,
            "hosts": hosts,
            "auth": {"scheme": auth, "name": auth_name, "prefix": auth_prefix},
            "docs_url": docs_url,
            "base_url": base_url,
            "reason": reason,
        }
        return _propose(self._line, "proposals", body, until_ready, on_card)

    @Method
    def propose_mcp_server(
        self,
        name: str,
        url: str,
        *,
        auth: AuthScheme | None = None,
        auth_name: str | None = None,
        auth_prefix: str = "",
        docs_url: str | None = None,
        reason: str | None = None,
        until_ready: bool = False,
        on_card: OnCard | None = None,
    ) -> Conversation[Proposal]:
        """Get a connection to a remote MCP server, or post its card.

        The hub asks the server how people sign in, unless `auth` says that it takes a key.
        """
        body = {
            "task": self._line.task,
            "name": name,
            "mcp_url": url,
            "auth": auth and {"scheme": auth, "name": auth_name, "prefix": auth_prefix},
            "docs_url": docs_url,
            "reason": reason,
        }
        return _propose(self._line, "proposals", body, until_ready, on_card)

    @Method
    def request_login(
        self,
        site: str,
        *,
        origins: Sequence[str] = (),
        reason: str | None = None,
        until_ready: bool = False,
        on_card: OnCard | None = None,
    ) -> Conversation[Proposal]:
        """Get a login at a site with no API, or post its card. `origins` are others it needs."""
        body = {"task": self._line.task, "site": site, "origins": [*origins], "reason": reason}
        return _propose(self._line, "logins", body, until_ready, on_card)

    @Method
    def browser(self, /, connection_id: str, action: str, **fields: Any) -> Conversation[Json]:
        """Act in a login's browser, wait for any person that it takes, and give the page's state.

        `fields` are those of POST /v1/browser.
        """
        line, command = self._line, {"action": action, **fields}
        headers = {"Handraise-Task": segment(line.task)} if line.task else {}
        path, ask = f"/v1/browser/{segment(connection_id)}", None
        while True:
            # Never resent after a lost reply: the click may have happened.
            response = yield line.request("POST", path, wait=120, json=command, headers=headers)
            if response is None:
                raise line.unreachable()
            if ask is not None:
                _require_sent(ask, response)
            if response.status_code != httpx.codes.PRECONDITION_REQUIRED:
                return json_of(response)
            if response.json()["code"] == "awaiting_approval":  # it goes out by itself
                ask = yield from settled(line, response.json()["ask_id"])
                if ask.status == "denied":
                    note = (ask.answer or {}).get("note")
                    said = f" The note says: {note}" if note else ""
                    raise HandraiseError(
                        f"The request was denied. Do not try again.{said}", "denied"
                    )
                resumes = ask and action in ("download", "screenshot")
                command = {"action": action if resumes else "snapshot"}
            elif "ref" in command:
                return json_of(response)
            else:
                command.pop("hand_over", None)

    @Method
    def proxy(
        self,
        connection_id: str,
        method: str,
        path: str,
        *,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        json: Any = None,
        content: bytes | str | None = None,
    ) -> Conversation[httpx.Response]:
        """Call the vendor, and return its reply whatever the status. A write waits for approval.

        `path` is below the service's base URL. `params` are added to any query that it has.
        """
        line = self._line
        request = line.request(
            method,
            f"/v1/proxy/{segment(connection_id)}/{path.removeprefix('/')}",
            wait=_VENDOR_TIME,
            params=params,
            headers=headers,
            json=json,
            content=content,
        )
        # The hub heeds the first wait, and hands the other preferences on to the vendor.
        request.headers["Prefer"] = ", ".join(["wait=0", *request.headers.get_list("Prefer")])
        if line.task:
            request.headers.setdefault("Handraise-Task", segment(line.task))
        while True:
            # Never resent after a lost reply: the write may have happened.
            response = yield request
            if response is None:
                raise line.unreachable()
            if "handraise-relayed" in response.headers:
                return response
            reply = json_of(response, expected="awaiting_approval")
            if "ask_id" not in reply:
                raise not_a_hub(response)
            yield from answered(line, reply["ask_id"])


def _propose(
    line: Line, what: str, body: Json, until_ready: bool, on_card: OnCard | None
) -> Conversation[Proposal]:
    while True:
        reply = yield from line.post(f"/v1/connections/{what}", None, **body)
        if reply["state"] == "ready" or not until_ready:
            return cast(Proposal, reply)
        if (yield from answered(line, reply["ask_id"], on_card)).status == "denied":
            raise HandraiseError("This service was declined. Do not ask again.", "declined")


def _require_sent(ask: Ask, reply: httpx.Response) -> None:
    """`reply` is the browser's next, which says why a request was not sent."""
    try:
        told = [each for each in reply.json().get("outcomes", ()) if each["ask_id"] == ask.id]
    except ValueError:  # not from the hub
        told = []
    if not ask:
        why = told[0]["message"] if told else ""
        raise HandraiseError(f"The card was {ask.status}. {why}".strip(), ask.status)
    if told and told[0]["outcome"] in ("repeat", "not_sent"):
        raise HandraiseError(told[0]["message"], told[0]["outcome"])
