"""The checks of `doctor` that concern the hub itself."""

import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import aiohttp

from cards.ports import Finding
from hub.acquire.models.providers import DEFAULTS
from hub.browser import installation
from hub.browser.process import Worker
from hub.connections.catalog.loader import Catalog
from hub.definitions import rule_files
from hub.egress.own_servers import OwnServerConnector
from hub.errors import HubError, Misconfigured
from hub.platforms import PLATFORMS
from hub.policy.rules.rule import Policy
from hub.settings import Settings, oauth_prefix
from hub.store.database import Database, Tx
from hub.store.tables import Agent
from hub.team import answering, groups
from hub.team.people import accounts
from hub.tools.deno import Deno, SandboxUnavailable
from hub.tools.sandbox import Sandbox
from hub.vault.master_key import key_file

_LOCAL = ("127.0.0.1", "localhost", "[::1]")


def database(opened: Database) -> Finding:
    url = opened.engine.url
    where = f"PostgreSQL at {url.host}" if url.host else url.database
    return _found("Database", "ok", f"{where} is open and migrated.")


def master_key(settings: Settings) -> Finding:
    path = key_file(settings)
    if settings.previous_master_key:
        remedy = "Run `handraise-hub keys rotate`, then unset HANDRAISE_PREVIOUS_MASTER_KEY."
        return _found("Master key", "problem", "A change of key is half done.", remedy)
    if settings.master_key:
        return _found("Master key", "ok", "HANDRAISE_MASTER_KEY opens the vault.")
    if _open_to_others(path):
        return _found("Master key", "problem", "Others can read its file.", f"chmod 600 {path}")
    return _found("Master key", "ok", f"{path} opens the vault. Keep a copy somewhere else.")


def data_folder(settings: Settings) -> Finding:
    text = (
        f"Whoever can read {settings.data_dir} is the operator, and could answer any card or open "
        "any key. Run agents under another OS account or on another machine."
    )
    remedy = f"chmod 700 {settings.data_dir}" if _open_to_others(settings.data_dir) else ""
    return _found("Data folder", "note", text, remedy)


def reachable_people(agents: Sequence[Agent]) -> list[Finding]:
    return [
        _found(
            f"Agent {agent.name}",
            "problem",
            f"Its cards go to {platform.title()}, where {agent.responsible.name} has no user id.",
            f"handraise-hub people set {agent.responsible.name!r} --{platform} USER_ID",
        )
        for agent in agents
        for platform in agent.channels.keys() - accounts(agent.responsible).keys()
    ]


def quorums(tx: Tx, agents: Sequence[Agent]) -> list[Finding]:
    """People may have left a group since it was named."""
    findings = []
    for agent in agents:
        wanted = [(agent.approvers, agent.quorum), *([(agent.backup, 1)] if agent.backup else [])]
        causes = [answering.unreachable(tx, *pair) for pair in wanted]
        causes += (answering.unanswerable(tx, agent, each) for each in answering.routings(agent))
        for cause in filter(None, causes):
            text = f"Some of its cards cannot be approved: {cause}."
            findings.append(_found(f"Agent {agent.name}", "problem", text))
    return findings


def synced_groups(tx: Tx) -> list[Finding]:
    findings = []
    for group in groups.synced(tx):
        subject, platform = f"Group {group.name}", group.platform.title()
        if group.read_at and (tx.now - group.read_at).total_seconds() < groups.TRUSTED_SECONDS:
            count = len(answering.members(tx, group.name))
            findings.append(_found(subject, "ok", f"{platform} confirms {count} known members."))
        else:
            text = f"{platform} has not confirmed its members lately, so they cannot answer."
            remedy = group.error or f"Start the hub, with {platform} turned on."
            findings.append(_found(subject, "problem", text, remedy))
    return findings


def rules(agents: Sequence[Agent], catalog: Catalog) -> list[Finding]:
    return [
        _found(f"Rules of {agent.name}", "note", warning)
        for agent in agents
        for warning in rule_files.warnings(Policy.of(agent).rules, catalog)
    ]


async def public_url(settings: Settings, address: str) -> Finding:
    local = address.partition("://")[2].startswith(_LOCAL)
    set_it = "Set HANDRAISE_PUBLIC_URL to an https address that leads to the hub."
    if not local and not address.startswith("https:"):
        text = f"{address} is plain http, so keys and sessions would cross the network unsealed."
        return _found("Public URL", "problem", text, set_it)
    if trouble := await _why_no_answer(address):
        return _found("Public URL", "problem" if settings.public_url else "note", *trouble)
    if local:
        return _found("Public URL", "note", f"{address} opens only on this machine.", set_it)
    return _found("Public URL", "ok", f"The hub answers at {address}.")


def oauth_clients(settings: Settings, catalog: Catalog) -> list[Finding]:
    apps = {oauth_prefix(s.oauth.app or s.slug) for s in catalog.services.values() if s.oauth}
    findings = []
    for app, client in settings.oauth.items():
        prefix, subject = oauth_prefix(app), f"OAuth client {app}"
        if settings.oauth_client(app) is None:
            remedy = f"Set both {prefix}CLIENT_ID and {prefix}CLIENT_SECRET."
            findings.append(_found(subject, "problem", "It is half set, so it is off.", remedy))
        elif prefix in apps or client.issuer:
            findings.append(_found(subject, "ok", "It is set. Its vendor was not called."))
        else:
            remedy = f"Check the name, or set {prefix}ISSUER to sign in with it."
            findings.append(_found(subject, "problem", "No service uses it.", remedy))
    return findings


def model(settings: Settings) -> Finding:
    try:
        settings.require_whole_model()
    except Misconfigured as half:
        return _found("Model", "problem", "The hub will not start.", str(half))
    if provider := settings.model_provider:
        name = settings.model or DEFAULTS[provider].model
        return _found("Model", "ok", f"Builds use {name}, by {provider}'s API. It was not called.")
    return _found(
        "Model",
        "problem" if settings.model_api_key else "note",
        "No provider is set, so only people with a key of their own can have tools built.",
        "Set HANDRAISE_MODEL_PROVIDER and HANDRAISE_MODEL_API_KEY.",
    )


async def sandbox(settings: Settings) -> Finding:
    try:
        await Sandbox(Deno(settings.deno)).require_working()
    except SandboxUnavailable:
        remedy = (
            "Set HANDRAISE_DENO to a Deno that runs here, or unset it to use the installed one."
        )
        return _found("Sandbox", "problem", "Deno does not start, so no tool can run.", remedy)
    if sys.platform != "linux":
        return _found("Sandbox", "note", "It works, but only Linux caps all of a tool's memory.")
    return _found("Sandbox", "ok", "Deno runs a module with no permissions.")


async def browser(settings: Settings) -> Finding:
    if missing := installation.missing(settings):
        return _found("Browser", "note", "Site logins are off.", missing)
    worker = Worker(lambda _: None)
    setup = installation.setup(
        settings, "doctor"
    )  # it can open no origin, and its profile is never made
    await worker.start(setup)
    try:
        await worker.call("look")
    except HubError:
        remedy = (
            f"Check that {setup.chromium} runs as this user. Where its sandbox cannot start, as in "
            "most containers, set HANDRAISE_BROWSER_SANDBOX=false."
        )
        if setup.window:
            remedy = f"HANDRAISE_BROWSER_WINDOW needs a DISPLAY. {remedy}"
        return _found("Browser", "problem", "Chromium does not start.", remedy)
    finally:
        await worker.stop()
    if not setup.sandbox:
        remedy = "Run the hub as a user other than root, with HANDRAISE_BROWSER_SANDBOX unset."
        return _found("Browser", "note", "Chromium runs, but without its sandbox.", remedy)
    return _found("Browser", "ok", f"{setup.chromium} runs in its sandbox.")


def secret_entry(settings: Settings, platform: str) -> Finding:
    subject, policy = f"Keys in {platform.title()}", PLATFORMS[platform].secret_policy
    if not settings.key_entry(platform).form:
        return _found(subject, "ok", f"They are taken only on the secure page. {policy}")
    return _found(
        subject,
        "note",
        f"A modal is not masked, and crosses {platform.title()}'s servers. {policy}",
        f"For the secure page alone, set HANDRAISE_{platform.upper()}_SECRET_ENTRY=page.",
    )


def turned_off(platform: str, channels: Sequence[str]) -> Finding:
    remedy = f"To turn it on, see `handraise-hub setup {platform}`."
    if channels:
        text = f"Agents have channels there, but {platform.upper()}_BOT_TOKEN is not set."
        return _found(platform.title(), "problem", text, remedy)
    return _found(platform.title(), "note", "It is off.", remedy)


async def _why_no_answer(address: str) -> tuple[str, str] | None:
    """The cause and its remedy."""
    try:
        async with (
            asyncio.timeout(8),
            aiohttp.ClientSession(connector=OwnServerConnector()) as session,
            session.get(f"{address}/healthz") as response,
        ):
            if await response.json() == {"status": "ok"}:
                return None
    except aiohttp.ClientConnectorCertificateError:
        remedy = "Check its names and dates. A private CA belongs in SSL_CERT_FILE, for agents too."
        return f"The certificate of {address} is refused.", remedy
    except (aiohttp.ClientError, TimeoutError, ValueError):
        pass
    remedy = "Start the hub. If it is running, check HANDRAISE_PUBLIC_URL and your proxy."
    return f"No hub answers at {address}.", remedy


def _open_to_others(path: Path) -> bool:
    return os.name == "posix" and bool(path.stat().st_mode & 0o077)


def _found(
    subject: str, level: Literal["ok", "note", "problem"], text: str, remedy: str = ""
) -> Finding:
    return Finding(subject=subject, level=level, text=text, remedy=remedy)
