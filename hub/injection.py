"""Dependency injection for routes: a parameter `vault: Inject[Vault]` gets the hub's vault."""

import inspect
from collections.abc import Awaitable, Callable
from functools import cache, wraps
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar, get_args

from fastapi import Depends
from starlette.requests import HTTPConnection

from hub.container import Container

T = TypeVar("T")
Endpoint = Callable[..., Awaitable[Any]]

_INJECTED = "injected"
_CONNECTION = inspect.Parameter(
    "_connection", inspect.Parameter.KEYWORD_ONLY, annotation=HTTPConnection
)


def container_of(connection: HTTPConnection) -> Container:
    """For middleware and raw endpoints, which FastAPI gives no parameters."""
    container: Container = connection.scope["app"].state["container"]
    return container


def injected_directly(endpoint: Endpoint) -> Endpoint:
    """The same endpoint, but FastAPI is spared solving a dependency for each of its services."""
    signature = inspect.signature(endpoint)
    parameters = signature.parameters.values()
    wanted = {
        p.name: get_args(p.annotation)[0] for p in parameters if _INJECTED in get_args(p.annotation)
    }
    if not wanted:
        return endpoint

    @wraps(endpoint)
    async def call(*, _connection: HTTPConnection, **given: object) -> Any:
        container = container_of(_connection)
        return await endpoint(**given, **{name: container[kind] for name, kind in wanted.items()})

    others = [p for p in parameters if p.name not in wanted]
    call.__signature__ = signature.replace(parameters=[*others, _CONNECTION])  # type: ignore[attr-defined]
    return call


@cache
def _dependency(wanted: type) -> Any:
    async def provide(connection: HTTPConnection) -> object:
        return container_of(connection)[wanted]

    return Annotated[wanted, _INJECTED, Depends(provide)]


if TYPE_CHECKING:
    Inject: TypeAlias = Annotated[T, "injected"]
else:

    class Inject:
        __class_getitem__ = staticmethod(_dependency)
