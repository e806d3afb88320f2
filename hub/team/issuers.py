"""Learn who someone is from an OpenID Connect issuer. Nothing else is asked for, or kept."""

from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from joserfc.errors import JoseError

from hub.egress.transport import proxy_options
from hub.errors import BadGateway, Forbidden
from hub.settings import OAuthClient

_DISCOVERY = "/.well-known/openid-configuration"
_TROUBLE = (httpx2.HTTPError, AuthlibBaseError, JoseError, LookupError, RuntimeError, ValueError)


class Issuer:
    def __init__(self, issuer: str, client: OAuthClient, redirect_url: str) -> None:
        # Many issuers show only the address of this document, so that is what people copy.
        self._issuer = issuer.removesuffix(_DISCOVERY).rstrip("/")
        self._redirect_url = redirect_url
        self._app: Any = OAuth().register(
            "issuer",
            client_id=client.client_id,
            client_secret=client.secret,
            server_metadata_url=self._issuer + _DISCOVERY,
            client_kwargs={
                "scope": "openid email",
                "code_challenge_method": "S256",
                "timeout": 15,
                **proxy_options(),
            },
        )

    async def sign_in_url(
        self, state: str, verifier: str, nonce: str, *, choose_account: bool
    ) -> str:
        prompt = {"prompt": "select_account"} if choose_account else {}
        try:
            made = await self._app.create_authorization_url(
                self._redirect_url, state=state, code_verifier=verifier, nonce=nonce, **prompt
            )
        except _TROUBLE as error:
            raise _failed(error) from None
        return str(made["url"])

    async def verified_email(self, code: str, verifier: str, nonce: str) -> str:
        try:
            claims = await self._claims(code, verifier, nonce)
        except _TROUBLE as error:
            raise _failed(error) from None
        verified, email = claims.get("email_verified"), claims.get("email")
        # Lower-casing would turn a Kelvin sign into someone else's k.
        if not (verified is True or verified == "true") or not str(email).isascii() or not email:
            sentence = "That account has no verified email address. Verify it, or use another."
            raise Forbidden("email_unverified", sentence)
        return str(email).lower()

    async def _claims(self, code: str, verifier: str, nonce: str) -> dict[str, Any]:
        token = await self._app.fetch_access_token(
            self._redirect_url, code=code, code_verifier=verifier
        )
        # Google's tokens may name their issuer without the scheme.
        spellings = [self._issuer, f"{self._issuer}/", self._issuer.removeprefix("https://")]
        rules = {
            "iss": {"essential": True, "values": spellings},
            "aud": {"essential": True, "values": [self._app.client_id]},
        }
        claims = await self._app.parse_id_token(token, nonce, claims_options=rules)
        if claims is None or claims.get("nonce") != nonce:
            raise ValueError
        if "email" in claims:
            return dict(claims)
        details = await self._app.userinfo(token=token)
        return dict(details) if details.get("sub") == claims["sub"] else {}


def _failed(error: Exception) -> BadGateway:
    return BadGateway(
        "issuer_failed",
        f"The sign-in service did not confirm who you are ({type(error).__name__}). Try again, or "
        "ask the operator to check its settings.",
    )
