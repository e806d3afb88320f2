"""The HTTP application, with the agents' routes on it."""

from importlib.metadata import version

from fastapi import FastAPI

from hub.api import acquire, asks, browser, files, health, proposals, runs, secrets, tasks
from hub.api.errors import word_failures
from hub.api.oauth import endpoints, metadata
from hub.api.proxy import by_path, by_url
from hub.api.rate_limit import RateLimit
from hub.container import Container
from hub.settings import Settings
from hub.store.database import Database
from hub.team.tokens import KnownCallers

PLAIN_ROUTES = (by_path.route, by_url.route)


def make_app(container: Container) -> FastAPI:
    app = FastAPI(
        title="Handraise",
        version=version("handraise-hub"),
        # The stock pages load a third party's script, on the origin that holds people's sessions.
        docs_url=None,
        redoc_url=None,
        # A trace would carry the one-use links that are in some paths.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.container = container
    container.add(RateLimit(container[Settings].rate_limit))
    container.add(KnownCallers(container[Database]))
    word_failures(app)
    app.router.routes += PLAIN_ROUTES
    for module in (asks, files, tasks, runs, secrets, by_url, proposals, browser, acquire, health):
        app.include_router(module.router)
    app.router.routes += [*metadata.routes, *endpoints.routes]
    return app
