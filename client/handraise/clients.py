"""The sync and the async client: the same operations, and two ways to carry them out."""

import os
import ssl
import time
from typing import Self, TypeVar

import httpx

from handraise.exchange import Conversation, Line
from handraise.operations import Operations
from handraise.replies import HandraiseError, Unreachable

T = TypeVar("T")

_BAD_PROXY = (
    "The proxy in ALL_PROXY, HTTP_PROXY or HTTPS_PROXY cannot be used. Give an http:// one or "
    "unset it; SOCKS needs: pip install 'httpx[socks]'"
)
_BAD_CERTIFICATES = "The certificates cannot be loaded. Check SSL_CERT_FILE and SSL_CERT_DIR."


class _Configured(Operations):
    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        task: str | None = None,
        patience: float = 30,
    ) -> None:
        """The defaults are HANDRAISE_URL, HANDRAISE_TOKEN and HANDRAISE_TASK.

        A call that does not wait for a person is retried for `patience` seconds.
        """
        url, token = _given(url, "HANDRAISE_URL").rstrip("/"), _given(token, "HANDRAISE_TOKEN")
        if not _is_web_address(url):
            raise HandraiseError("HANDRAISE_URL must look like http://host:8420.", "not_configured")
        if not (token.isascii() and token.isprintable()):
            raise HandraiseError("HANDRAISE_TOKEN is not a token. Copy it again.", "not_configured")
        self._line = Line(url, token, task or os.environ.get("HANDRAISE_TASK") or None, patience)
        try:
            # Loading the certificates takes longer than a whole call to a plain-http hub.
            self._open(verify=httpx.URL(url).scheme == "https")
        except (ImportError, ValueError, httpx.InvalidURL):  # its text may hold a proxy's password
            raise HandraiseError(_BAD_PROXY, "bad_environment") from None
        except OSError as error:
            raise HandraiseError(_BAD_CERTIFICATES, "bad_environment") from error

    def _open(self, *, verify: bool) -> None:
        raise NotImplementedError


class Client(_Configured):
    """Talks to a hub, and blocks until each call is done."""

    def _open(self, *, verify: bool) -> None:
        self._http = httpx.Client(verify=verify)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections to the hub. Leaving a `with` block does too."""
        self._http.close()

    def _hold(self, conversation: Conversation[T]) -> T:
        response, failure = None, None
        while True:
            try:
                step, response = conversation.send(response), None
            except StopIteration as end:
                result: T = end.value
                return result
            except Unreachable as error:
                raise _explained(error, failure, self._line.url) from None
            if isinstance(step, httpx.Request):
                try:
                    response, failure = self._http.send(step), None
                except httpx.TransportError as error:
                    failure = error
            else:
                time.sleep(step)


class AsyncClient(_Configured):
    """Talks to a hub with the methods of `Client`, to await."""

    def _open(self, *, verify: bool) -> None:
        # Every wait holds a connection, so there is no cap on them.
        self._http = httpx.AsyncClient(verify=verify, limits=httpx.Limits(max_connections=None))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        """Close the connections to the hub. Leaving an `async with` block does too."""
        await self._http.aclose()

    async def _hold(self, conversation: Conversation[T]) -> T:
        from asyncio import sleep  # the sync client and the command do without its import time

        response, failure = None, None
        while True:
            try:
                step, response = conversation.send(response), None
            except StopIteration as end:
                result: T = end.value
                return result
            except Unreachable as error:
                raise _explained(error, failure, self._line.url) from None
            if isinstance(step, httpx.Request):
                try:
                    response, failure = await self._http.send(step), None
                except httpx.TransportError as error:
                    failure = error
            else:
                await sleep(step)


def _explained(silence: Unreachable, failure: BaseException | None, url: str) -> Unreachable:
    """A hub that is running can still be out of reach, for a reason on this machine."""
    while failure:
        if isinstance(failure, ssl.SSLCertVerificationError):
            text = f"The certificate of {url} is refused: {failure.verify_message.rstrip('.')}."
            return Unreachable(f"{text} A private CA belongs in SSL_CERT_FILE.", silence.code)
        if isinstance(failure, httpx.ProxyError):  # its text may hold the password
            text = f"The proxy did not lead to {url}. Check HTTPS_PROXY, or add it to NO_PROXY."
            return Unreachable(text, silence.code)
        failure = failure.__cause__ or failure.__context__
    return silence


def _given(value: str | None, variable: str) -> str:
    if found := (value or os.environ.get(variable, "")).strip():
        return found
    raise HandraiseError(f"Set {variable}. The hub's operator has it.", "not_configured")


def _is_web_address(url: str) -> bool:
    try:
        parsed = httpx.URL(url)
    except (httpx.InvalidURL, UnicodeError):
        return False
    return parsed.scheme in ("http", "https") and bool(parsed.host)
