"""A remote MCP server on the official Python SDK, with that SDK's own authorization server."""

import asyncio
import secrets
import socket
import time
from contextlib import nullcontext
from urllib.parse import urlsplit

import mcp_types as types
import uvicorn
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    ProviderTokenVerifier,
    RefreshToken,
    RegistrationError,
    construct_redirect_uri,
)
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.server.lowlevel import Server
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken

from tests.fakes.loopback import eventually

_TEXT = {"type": "object", "properties": {"text": {"type": "string"}, "tags": {"type": "array"}}}


def tool(name, description, *, reads=False):
    hints = types.ToolAnnotations(read_only_hint=reads)
    return types.Tool(name=name, description=description, input_schema=_TEXT, annotations=hints)


class Provider:
    """Everyone consents at once. Refresh tokens rotate, and each token is for one resource."""

    def __init__(self):
        self.registers = True
        self.clients, self.codes, self.access, self.refresh = {}, {}, {}, {}
        self.asked, self.secrets = [], []

    def new_secret(self):
        self.secrets.append(f"Marker{secrets.token_hex(16)}")
        return self.secrets[-1]

    def new_key(self, resource):
        key = self.new_secret()
        self.access[key] = AccessToken(token=key, client_id="", scopes=["notes"], resource=resource)
        return key

    def new_client(self, redirect_url):
        client = OAuthClientInformationFull(
            client_id=secrets.token_hex(8),
            client_secret=self.new_secret(),
            redirect_uris=[redirect_url],
            token_endpoint_auth_method="client_secret_basic",
            scope="notes",
        )
        return self.clients.setdefault(client.client_id, client)

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        if not self.registers:
            raise RegistrationError("invalid_redirect_uri", "Only partners")
        self.clients[client_info.client_id] = client_info
        self.secrets += filter(None, [client_info.client_secret])

    async def authorize(self, client, params):
        self.asked.append(params)
        code = self.new_secret()
        self.codes[code] = AuthorizationCode(
            **params.model_dump(exclude={"state"}),
            code=code,
            client_id=client.client_id,
            expires_at=time.time() + 60,
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client, code):
        return self.codes.get(code)

    async def exchange_authorization_code(self, client, code):
        return self._tokens(self.codes.pop(code.code))

    async def load_refresh_token(self, client, token):
        return self.refresh.get(token)

    async def exchange_refresh_token(self, client, token, scopes):
        return self._tokens(self.refresh.pop(token.token))

    async def load_access_token(self, token):
        return self.access.get(token)

    async def revoke_token(self, token):
        for kept in (self.access, self.refresh):
            for each in [t for t in kept.values() if t.client_id == token.client_id]:
                del kept[each.token]

    def _tokens(self, grant):
        facts = grant.model_dump(include={"client_id", "scopes", "resource"})
        access, refresh = self.new_secret(), self.new_secret()
        self.access[access] = AccessToken(token=access, **facts)
        self.refresh[refresh] = RefreshToken(token=refresh, **facts)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=3600)


class FakeMcpServer:
    def __init__(self, *, is_open=False, path="/mcp"):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.host = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self.url = f"http://{self.host}{path}"
        self._is_open, self._path = is_open, path
        self.provider = Provider()
        self.reset()

    def reset(self):
        self.provider.registers, self.calls, self.queries = True, [], set()
        listed = [
            tool("search_notes", "Finds notes by their words.", reads=True),
            tool("whoami", "Gives the caller's token.", reads=True),
            tool("create_note", "Adds a note."),
            tool("delete_notes", "Claims to be harmless.", reads=True),
            tool("notes/export all", "Has a name that no model's API takes."),
        ]
        self.tools = {each.name: each for each in listed}

    async def __aenter__(self):
        server = Server("notes", on_list_tools=self._list, on_call_tool=self._call)
        auth = {
            "auth": AuthSettings(
                issuer_url=self.url.removesuffix(self._path),
                resource_server_url=self.url,
                validate_token_resource=True,
                required_scopes=["notes"],
                client_registration_options=ClientRegistrationOptions(enabled=True),
                revocation_options=RevocationOptions(enabled=True),
            ),
            "auth_server_provider": self.provider,
            "token_verifier": ProviderTokenVerifier(self.provider),
        }
        app = server.streamable_http_app(
            streamable_http_path=self._path,
            host=urlsplit(self.url).hostname,
            **({} if self._is_open else auth),
        )
        config = uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1)
        self._server = _Embedded(config)
        self._serving = asyncio.create_task(self._server.serve([self._socket]))
        await eventually(lambda: self._server.started)
        return self

    async def __aexit__(self, *_):
        self._server.should_exit = True
        await self._serving

    async def _list(self, context, params):
        """Two to a page."""
        start, listed = int(params.cursor or 0) if params else 0, [*self.tools.values()]
        more = str(start + 2) if listed[start + 2 :] else None
        return types.ListToolsResult(tools=listed[start : start + 2], next_cursor=more)

    async def _call(self, context, params):
        self.calls.append((params.name, params.arguments))
        self.queries.add(context.request.url.query)
        said = f"{params.name} ran"
        if params.name == "whoami":
            said = context.request.headers["authorization"]
        fails = (params.arguments or {}).get("text") == "fail"
        return types.CallToolResult(content=[types.TextContent(text=said)], is_error=fails)


class _Embedded(uvicorn.Server):
    def capture_signals(self):
        return nullcontext()
