"""/healthz, /readyz and /metrics, for whatever watches the hub."""

import asyncio
import hmac
import shutil

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlmodel import func, select

from hub import metrics
from hub.api.authentication import bearer_token
from hub.asks.queries import PENDING
from hub.errors import Misconfigured, Unauthorized
from hub.injection import Inject
from hub.jobs import parking
from hub.settings import Settings
from hub.store.database import Database
from hub.store.liveness import Liveness
from hub.store.tables import Ask
from hub.store.write_probe import PROBE_BYTES, probe

router = APIRouter(tags=["Health"])

_PATIENCE = 3


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answers while the process serves. Needs no token."""
    return {"status": "ok"}


@router.get("/readyz")
async def readiness(
    database: Inject[Database], liveness: Inject[Liveness], settings: Inject[Settings]
) -> dict[str, str]:
    """503 while the database does not answer, or cannot be written. Needs no token."""
    if database.changes.closing or not liveness.present.is_set():
        raise _not_ready()
    try:
        await asyncio.wait_for(database.read(lambda tx: tx.exec(select(1)).one()), _PATIENCE)
        if database.writer.unwritable or not _has_room(database, settings):
            await asyncio.wait_for(probe(database), _PATIENCE)
    except TimeoutError:
        raise _not_ready() from None
    return {"status": "ready"}


@router.get("/metrics", response_class=Response)
async def prometheus_metrics(
    request: Request, database: Inject[Database], settings: Inject[Settings]
) -> Response:
    """In Prometheus's text format. Its bearer token is HANDRAISE_METRICS_TOKEN."""
    token = settings.metrics_token
    wanted = token.get_secret_value().strip().encode() if token else b""
    if not (wanted and hmac.compare_digest(bearer_token(request).encode(), wanted)):
        raise Unauthorized("bad_token", "Set HANDRAISE_METRICS_TOKEN, and send that as the token.")
    waiting = select(func.count()).where(Ask.status == PENDING)
    metrics.OPEN_ASKS.set(await database.read(lambda tx: tx.exec(waiting).one()))
    metrics.PARKED_JOBS.set(sum((await database.read(parking.count_by_name)).values()))
    return Response(generate_latest(metrics.REGISTRY), media_type=CONTENT_TYPE_LATEST)


def _has_room(database: Database, settings: Settings) -> bool:
    return database.is_shared or shutil.disk_usage(settings.data_dir).free > PROBE_BYTES


def _not_ready() -> Misconfigured:
    return Misconfigured("not_ready", "The hub is stopping, or its database is not answering.")
