"""Grants as `grants list` and the pages show them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import col

from cards.kinds.approval import Approval
from cards.text import shown_line
from hub.policy import grants
from hub.store.database import Tx
from hub.store.tables import ActionGrant, Agent, Ask


@dataclass(frozen=True)
class ListedGrant:
    id: str
    kind: str
    agent: str
    task: str | None  # None: every task
    allows: str  # the tool, if it covers any call of one; else as `scope`
    scope: str
    approved_by: list[str]
    uses_left: int | None
    until: datetime | None


def listed(tx: Tx, *conditions: ColumnElement[bool]) -> list[ListedGrant]:
    """One for each card. Its standing grant comes last, and stands for its unspent yes too."""
    found = sorted(
        grants.unexpired(tx, *conditions),
        key=lambda grant: (grant.uses_left is None, grant.kind != "upload"),
    )
    return [_describe(tx, grant) for grant in {each.ask_id: each for each in found}.values()]


def _describe(tx: Tx, grant: ActionGrant) -> ListedGrant:
    ask = tx.get_one(Ask, grant.ask_id)
    card = ask.card if grant.kind == "any_call" else None
    call = card.action if isinstance(card, Approval) else None
    return ListedGrant(
        id=grant.id,
        kind=grant.kind,
        agent=ask.task.agent.name,
        task=grant.task_id and shown_line(ask.task.title[:200]),
        allows=shown_line(call.tool[:200] if call else grant.scope),
        scope=shown_line(grant.scope),
        approved_by=[*ask.answered_by.values()],
        uses_left=grant.uses_left,
        until=grant.expires_at,
    )


def count_for(tx: Tx, agent: Agent) -> int:
    return len(listed(tx, col(ActionGrant.agent_id) == agent.id))
