"""Look up, for a batch of entries at once, the records that they give by id."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlmodel import col, select

from hub.audit import tags
from hub.audit.names import NameHistory
from hub.store.database import Tx
from hub.store.tables import (
    Agent,
    Ask,
    AuditEntry,
    AuditTag,
    Build,
    Connection,
    Person,
    Task,
    Tool,
)

Stored = Mapping[str, Any]

CARD_EVENTS = ("ask.raised", "ask.voted", "ask.approved", "ask.denied")


@dataclass
class CardFacts:
    title: str | None = None  # None once the ask has been deleted
    task: str | None = None
    connection: str | None = None
    service: str | None = None
    approvers: list[str] = field(default_factory=list)
    decided_by: str | None = None
    in_hubs_words: bool = False  # its title


class Lookups:
    def __init__(self, tx: Tx, entries: Sequence[Stored], names: NameHistory) -> None:
        self.names = names
        self.cards = _kept_cards(tx, _ids(entries, "ask", "earlier"))
        if deleted := _ids(entries, "ask") - self.cards.keys():
            self.cards |= _deleted_cards(tx, deleted, entries, names)

        builds = select(Build.id, Build.task_id).where(col(Build.id).in_(_ids(entries, "build")))
        self.task_of_build = dict(tx.exec(builds).all())
        wanted = {*_ids(entries, "task"), *self.task_of_build.values()}
        wanted |= {card.task for card in self.cards.values() if card.task}
        tasks = select(Task.id, Task.title, Task.agent_id).where(col(Task.id).in_(wanted))
        self.tasks = {task_id: (title, agent) for task_id, title, agent in tx.exec(tasks)}
        tools = select(Tool).where(col(Tool.id).in_(_ids(entries, "tool")))
        self.tools = {tool.id: tool for tool in tx.exec(tools)}

        # Each one's name today, and whether they are still here.
        self.today = {
            record_id: (name, handle is not None)
            for table in (Person, Agent)
            for record_id, name, handle in tx.exec(select(table.id, table.name, table.handle))
        }
        self.connections = set(tx.exec(select(Connection.id)))


def _ids(entries: Iterable[Stored], *facts: str) -> set[str]:
    return {entry[fact] for entry in entries for fact in facts if isinstance(entry.get(fact), str)}


def _kept_cards(tx: Tx, ids: set[str]) -> dict[str, CardFacts]:
    title, service = col(Ask.payload)["title"].as_string(), col(Ask.context)["service"].as_string()
    columns: list[Any] = [Ask.id, title, Ask.task_id, Ask.connection_id, service]
    columns += [Ask.status, Ask.answered_by, Ask.decided_by]
    columns += [Ask.kind, col(Ask.payload)[("reading", "effect")].as_string()]
    cards = {}
    for ask_id, *facts, status, by, decided_by, kind, effect in tx.exec(
        select(*columns).where(col(Ask.id).in_(ids))
    ):
        card = cards[ask_id] = CardFacts(*facts)
        card.approvers, card.decided_by = [*by] if status == "approved" else [], decided_by
        card.in_hubs_words = kind == "grant_proposal" or effect is not None
    return cards


def _deleted_cards(
    tx: Tx, ids: set[str], batch: Sequence[Stored], names: NameHistory
) -> dict[str, CardFacts]:
    """From their own entries. Those in the batch may not be in the index yet."""
    tagged = select(AuditTag.seq).where(col(AuditTag.tag).in_([*map(tags.of_card, ids)]))
    earlier = map(
        json.loads, tx.exec(select(AuditEntry.body).where(col(AuditEntry.seq).in_(tagged)))
    )
    cards = {ask_id: CardFacts() for ask_id in ids}
    for seq, entry in sorted({each["seq"]: each for each in (*earlier, *batch)}.items()):
        if entry["event"] not in CARD_EVENTS or not (card := cards.get(entry.get("ask", ""))):
            continue
        card.task = entry.get("task") or card.task
        card.connection = entry.get("connection") or card.connection
        card.service = entry.get("service") or card.service
        kind, _, name = entry["actor"].partition(":")
        if entry["event"] == "ask.denied":
            card.approvers = []
        elif entry["event"] != "ask.raised" and kind == "person":
            voter = names.holder(kind, name, seq)
            card.approvers += [voter] if voter and voter not in card.approvers else []
    return cards
