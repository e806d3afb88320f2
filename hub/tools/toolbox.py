"""A person's tools: their versions, which one is current, and whose lists they are in."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

from sqlmodel import col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from hub import audit
from hub.connections.catalog.service import PROPOSED
from hub.connections.search.english import stems, words
from hub.connections.tool_names import SEPARATOR, vendor_of
from hub.errors import NotFound
from hub.features import Dependent
from hub.store.database import Tx
from hub.store.tables import Agent, Connection, Grant, Person, Promotion, Tool, Version
from hub.team import agents
from hub.tools import writes

# With the separator and a vendor, this keeps within the 64 characters that model APIs allow.
NAME = r"[a-z][a-z0-9]*(_[a-z0-9]+)*"
MAX_NAME = 30


def full_name(tool: Tool) -> str:
    return f"{tool.vendor}{SEPARATOR}{tool.name}"


def describe(version: Version) -> dict[str, Any]:
    return {
        "tool": full_name(version.tool),
        "vendor": version.tool.vendor,
        "name": version.tool.name,
        "toolId": version.tool_id,
        "version": version.number,
        "description": version.description,
        "inputSchema": version.input_schema,
        "annotations": writes.annotations(version.writes),
    }


def within_reach(tx: Tx, agent: Agent) -> Sequence[Version]:
    """The current version of each of its person's tools whose service the agent may use."""
    return tx.exec(_reachable(agent)).all()


def listed(tx: Tx, agent: Agent) -> Sequence[Version]:
    promoted = select(Promotion.tool_id).where(Promotion.agent_id == agent.id)
    return tx.exec(_reachable(agent).where(col(Tool.id).in_(promoted))).all()


def find(tx: Tx, agent: Agent, vendor: str, name: str) -> Version:
    version = tx.exec(_reachable(agent).where(Tool.vendor == vendor, Tool.name == name)).first()
    if version is None:
        advice = _likely_meant(tx, agent, vendor, name) or "Look with find_tool."
        raise NotFound("tool_not_found", f"This agent has no such tool. {advice}")
    return version


def _likely_meant(tx: Tx, agent: Agent, vendor: str, name: str) -> str | None:
    """A tool has a full name and a short one, and callers give one for the other."""
    short = (name or vendor).lower().rpartition(SEPARATOR)[2]
    if version := tx.exec(_reachable(agent).where(Tool.name == short)).first():
        tool = version.tool
        parts = f"whose vendor is {tool.vendor} and whose name is {tool.name}"
        return f"Perhaps you meant {full_name(tool)}, {parts}."
    return None


def words_of(version: Version) -> set[str]:
    return {*stems(f"{version.tool.name.replace('_', ' ')} {version.description}")}


def matching(versions: Sequence[Version], query: str) -> list[Version]:
    """Those that share a word with the query, the most first. With no query, all."""
    wanted = {*stems(query.replace("_", " "))}
    shared = {v.id: len(wanted & {*words_of(v), *stems(v.tool.vendor)}) for v in versions}
    found = [version for version in versions if shared[version.id] or not query]
    return sorted(found, key=lambda version: -shared[version.id])


def vendor_for(tx: Tx, connection: Connection, catalog_slugs: Collection[str]) -> str:
    """An agent named a proposed service, so it must not pass for another in a rule or a list."""
    service = connection.service
    if not service.startswith(PROPOSED):
        return vendor_of(service)
    plain = "-".join(re.findall("[a-z0-9]+", "-".join(words(connection.name)).lower()))[:22]
    if not (plain := plain.rstrip("-")) or plain in ("mcp", "proposed"):
        return vendor_of(service)
    rival = tx.exec(select(Tool).where(Tool.vendor == plain, Tool.service != service)).first()
    return f"{plain}-{service[-4:]}" if rival or plain in catalog_slugs else plain


def named(tx: Tx, person_id: str, service: str, vendor: str, name: str) -> Tool:
    """A tool with no passing version yet, made if need be. Another tool keeps its name."""
    siblings = tx.exec(select(Tool).filter_by(person_id=person_id, vendor=vendor))
    taken, free = {tool.name: tool for tool in siblings}, name
    for number in count(2):
        if (tool := taken.get(free)) is None:
            break
        if tool.current is None and tool.service == service:
            return tool
        free = f"{name}_{number}"
    return tx.insert(
        Tool(created_at=tx.now, person_id=person_id, service=service, vendor=vendor, name=free)
    )


def next_number(tx: Tx, tool: Tool) -> int:
    return (
        tx.exec(select(func.max(Version.number)).where(Version.tool_id == tool.id)).one() or 0
    ) + 1


def make_current(tx: Tx, version: Version, actor: str) -> None:
    assert version.passed
    version.tool.current = version.number
    audit.record(tx, "tool.made_current", actor, tool=version.tool_id, version=version.number)
    for agent_id in tx.exec(select(Promotion.agent_id).where(Promotion.tool_id == version.tool_id)):
        tx.announce(agents.topic(agent_id))


def set_promoted(tx: Tx, agent_id: str, tool_id: str, actor: str, *, promoted: bool) -> bool:
    """Whether that changed anything."""
    row = tx.get(Promotion, (agent_id, tool_id))
    if promoted == (row is not None):
        return False
    if row:
        tx.delete(row)
    else:
        tx.add(Promotion(agent_id=agent_id, tool_id=tool_id))
    event = "tool.promoted" if promoted else "tool.demoted"
    audit.record(tx, event, actor, tool=tool_id, agent=agent_id)
    tx.announce(agents.topic(agent_id))
    return True


def _reachable(agent: Agent) -> SelectOfScalar[Version]:
    services = select(Connection.service).join(Grant).where(Grant.agent_id == agent.id)
    return (
        select(Version)
        .join(Tool)
        .where(Tool.person_id == agent.responsible_id, Tool.current == Version.number)
        .where(col(Tool.service).in_(services))
        .order_by(col(Tool.vendor), col(Tool.name))
    )


def dependents(tx: Tx, person: Person) -> Iterator[Dependent]:
    built = select(Tool).filter_by(person_id=person.id).where(col(Tool.current).is_not(None))
    for tool in tx.exec(built).all():
        yield Dependent(f"The built tool {full_name(tool)}.", partial(_transfer, tool))


def _transfer(tool: Tool, tx: Tx, to: Person) -> None:
    """Not over one of the same name that they have already."""
    same = select(Tool).filter_by(person_id=to.id, vendor=tool.vendor, name=tool.name)
    if tx.exec(same).first() is None:
        tool.person_id = to.id
        audit.record(tx, "tool.transferred", tx.operator, tool=tool.id, to=to.name)
