"""The composition root: join the hub to its routes, bots and jobs, and serve."""

import asyncio
import gc
import socket
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import (
    AsyncExitStack,
    asynccontextmanager,
    suppress,
)
from functools import partial
from typing import Any

import uvicorn
from fastapi import FastAPI

from cards.ports import Platform
from hub import background_tasks, platforms
from hub.api.app import PLAIN_ROUTES, make_app
from hub.api.serving import http_limits, slashes
from hub.api.serving.long_polls import LongPolls
from hub.api.serving.request_ids import RequestIds
from hub.api.serving.shortcuts import Shortcuts
from hub.asks.addresses import Addresses
from hub.asks.delivery.planner import ThreadDelivery
from hub.asks.presenter import CardPresenter
from hub.chat import access
from hub.chat.members import Members
from hub.chat.router import ChatRouter
from hub.container import Container
from hub.egress.client import Egress
from hub.errors import Misconfigured
from hub.features import Feature, Features
from hub.integrations.app import add_integrations
from hub.integrations.coding.calls import HubToolTasks
from hub.jobs import JobName, queue, runner
from hub.jobs.outbox import Outbox
from hub.mcp import endpoint
from hub.secret_stores.stores import SecretStores
from hub.settings import Settings
from hub.store.database import Database
from hub.store.liveness import Liveness
from hub.team import notifications
from hub.web.app import add_pages
from hub.wiring import open_hub

# Each is given the hub and the address at which it listens.
Greet = Callable[[Container, str], None]
Companion = Callable[[Container, str], Coroutine[Any, Any, None]]

_CHAT_CONNECT_PATIENCE = 5


def serve(
    settings: Settings, host: str, port: int, greet: Greet, companions: Sequence[Companion]
) -> None:
    """`greet` runs before the first request is served, and `companions` while the hub serves."""
    settings.require_whole_model()
    chat = platforms.configured()
    with _bind(host, port) as listener:
        address = _address(host, listener)
        with open_hub(settings, address) as hub:
            app = make_app(hub)
            add_integrations(app)
            hub.add(HubToolTasks(endpoint.with_task))
            app.router.routes += endpoint.routes
            add_pages(app)
            slashes.redirect_relatively(app.router)
            app.router.lifespan_context = partial(_running, hub, chat)
            config = uvicorn.Config(
                RequestIds(LongPolls(Shortcuts(app, PLAIN_ROUTES), app)),
                interface="asgi3",
                http=http_limits.LimitedHttpProtocol,
                timeout_keep_alive=http_limits.KEEP_ALIVE_SECONDS,
                log_config=None,
                access_log=False,  # some paths are one-use links
                server_header=False,
                ws_max_size=2**18,
                timeout_graceful_shutdown=5,
            )
            greet(hub, address)
            with suppress(KeyboardInterrupt):
                _Server(config, hub, address, companions).run([listener])


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, hub: Container, address: str, companions: Sequence[Companion]
    ) -> None:
        super().__init__(config)
        self._hub = hub
        self._companions = [partial(companion, hub, address) for companion in companions]

    async def main_loop(self) -> None:
        await asyncio.gather(super().main_loop(), *(start() for start in self._companions))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub[Database].changes.close()
        await super().shutdown(sockets)


@asynccontextmanager
async def _running(hub: Container, chat: platforms.Configured, app: FastAPI) -> AsyncIterator[None]:
    database, liveness, features = hub[Database], hub[Liveness], hub[Features]
    async with AsyncExitStack() as stack:
        stack.callback(database.checkpoint)  # after a SIGTERM, uvicorn exits before `close`
        stack.push_async_callback(hub[Egress].close)
        stack.push_async_callback(hub[SecretStores].close)
        await stack.enter_async_context(background_tasks.running(liveness.run))
        await liveness.present.wait()
        bots = platforms.make_bots(chat, hub[ChatRouter], liveness)
        hub[Members].use({name: bot.directory for name, bot in bots.items() if bot.directory})
        handlers = features.job_handlers(_server_jobs(hub, bots))
        for stop in (stop for feature in features for stop in feature.on_stop):
            stack.push_async_callback(stop)
        # Before the bots, since a click needs the job tables.
        await stack.enter_async_context(runner.working(database, liveness, handlers))
        for bot in bots.values():
            app.router.routes.extend(bot.routes)
        await stack.enter_async_context(background_tasks.running(*(b.run for b in bots.values())))
        # A platform that is down must not keep the inbox from serving.
        with suppress(TimeoutError):
            async with asyncio.timeout(_CHAT_CONNECT_PATIENCE):
                await asyncio.gather(*(bot.started.wait() for bot in bots.values()))
        for step in (step for feature in features for step in feature.on_start):
            await database.write(step)
        drawing = Outbox(
            database, liveness, ThreadDelivery(database, hub[CardPresenter], bots).work
        )
        loops = (loop for feature in features for loop in feature.background)
        await stack.enter_async_context(background_tasks.running(drawing.run, *loops))
        # Left alone, the collector keeps walking the libraries and the requests in flight.
        gc.freeze()
        gc.set_threshold(10_000)
        # The writer lets go of the interpreter at each statement, and must soon get it back.
        sys.setswitchinterval(0.0005)
        yield


def _server_jobs(hub: Container, bots: Mapping[str, Platform]) -> Feature:
    """The jobs whose handlers exist only while the hub serves."""
    database = hub[Database]
    return Feature(
        jobs={
            JobName.TELL_REQUESTER: partial(access.tell_job, database, bots),
            JobName.NOTIFY: partial(notifications.send_job, database, bots, hub[Addresses].origin),
            JobName.ANNOUNCE: partial(queue.announce_job, database),
        }
    )


def _bind(host: str, port: int) -> socket.socket:
    """Before anything else, so that a second start on this port touches nothing."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Misconfigured(
            "cannot_listen", f"Cannot listen on {host}:{port}: {cause}. Use --host or --port."
        ) from None


def _address(host: str, listener: socket.socket) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    literal = f"[{reachable}]" if ":" in reachable else reachable
    return f"http://{literal}:{listener.getsockname()[1]}"
