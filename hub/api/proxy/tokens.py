"""Find the hub's token where a vendor's own client has put it, taking it for the key."""

import base64
import re
from collections.abc import Sequence
from contextlib import suppress

from starlette.requests import Request

from hub.api.authentication import bearer_token
from hub.connections.catalog.access import Access
from hub.errors import Unauthorized

_TOKEN = re.compile(r"hr_(?:agent|run)_[\w-]{43}", re.ASCII)
_AUTHORIZATION = "authorization"


def find_token(request: Request) -> tuple[str, str]:
    """With the header, or the `?parameter`, that it came in."""
    given = request.headers.get(_AUTHORIZATION, "")
    if given[:6].lower() == "basic ":
        with suppress(ValueError):
            given = base64.b64decode(given[6:]).decode()
    if found := _TOKEN.search(given):
        return found[0], _AUTHORIZATION
    parameters = ((f"?{name}", value) for name, value in request.query_params.multi_items())
    for place, value in (*request.headers.items(), *parameters):
        if found := _TOKEN.search(value):
            return found[0], place
    return bearer_token(request), _AUTHORIZATION


def require_in_its_place(place: str, access: Access, key_headers: Sequence[str]) -> None:
    if place == _AUTHORIZATION:
        return
    auth = access.api_key
    own = (f"?{auth.query}", (auth.header or "").lower()) if auth else ()
    if place not in (*own, *map(str.lower, key_headers)):
        raise Unauthorized(
            "no_token",
            "Send the token where this service takes its key, or as a bearer token.",
        )
