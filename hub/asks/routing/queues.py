"""Which cards and agents are a person's, as SQL. `approvers.py` says the same of one card."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, String, cast
from sqlmodel import col, func, or_, select

from cards.kinds import FOR_APPROVERS
from hub.asks.queries import PENDING
from hub.asks.routing.approvers import NARROWED
from hub.store.database import Tx
from hub.store.tables import Agent, Ask, Person, Task
from hub.team import absences, audiences, groups

_HALTED = select(Task.id).where(col(Task.halted_by).is_not(None)).correlate(None)


def waits_on(tx: Tx, person: Person) -> list[ColumnElement[bool]]:
    """Conditions on `Ask` and `Agent`."""
    delegable = func.coalesce(Ask.audience, "") != audiences.ADMINS
    theirs = or_(
        _is_put_to(person, tx.now),
        *(_is_put_to(away, tx.now) & delegable for away in absences.covered_by(tx, person)),
    )
    return [
        col(Ask.status) == PENDING,
        col(Ask.agent_id) == Agent.id,
        col(Ask.task_id).not_in(_HALTED),
        or_(Ask.addressee_id == person.id, col(Ask.addressee_id).is_(None) & theirs),
        _lacks_vote_of(person),
    ]


def _is_put_to(person: Person, now: datetime) -> ColumnElement[bool]:
    shared, group = col(Ask.kind).in_(FOR_APPROVERS), func.coalesce(Ask.approvers, Agent.approvers)
    held = groups.held(person, now)
    usually = or_(
        (col(Agent.responsible_id) == person.id) & (~shared | group.is_(None)),
        shared & group.in_(held),
    )
    return _lacks_vote_of(person) & or_(
        col(Ask.audience).is_(None) & usually,
        _sent_to(person, now) & (usually | (col(Ask.kind) != NARROWED)),
        col(Ask.escalated) & col(Agent.backup).in_(held),
    )


def _lacks_vote_of(person: Person) -> ColumnElement[bool]:
    return ~func.coalesce(cast(Ask.votes, String), "").contains(person.id)


def waiting_on(
    tx: Tx, person: Person, skip: int, limit: int, among: Sequence[ColumnElement[bool]] = ()
) -> tuple[Sequence[Ask], int]:
    """Some of the person's open cards, by agent and task, oldest first; and their number."""
    waiting = [*waits_on(tx, person), *among]
    order = in_order_of_waiting()
    asks = tx.exec(select(Ask).where(*waiting).order_by(*order).offset(skip).limit(limit)).all()
    return asks, count_waiting(tx, person, among)


def in_order_of_waiting() -> Sequence[Any]:
    agent, task, oldest = col(Ask.agent_id), col(Ask.task_id), func.min(Ask.created_at)
    by_agent, by_task = oldest.over(partition_by=agent), oldest.over(partition_by=task)
    return by_agent, agent, by_task, task, col(Ask.created_at)


def count_waiting(tx: Tx, person: Person, among: Sequence[ColumnElement[bool]] = ()) -> int:
    return tx.exec(select(func.count()).select_from(Ask).where(*waits_on(tx, person), *among)).one()


def _sent_to(person: Person, now: datetime) -> ColumnElement[bool]:
    """A condition on `Ask`."""
    return col(Ask.audience).in_(audiences.joined_by(person, groups.held(person, now)))


def was_asked_on(tx: Tx, person: Person, task: Task) -> bool:
    """Whether one of its questions was sent to them, open or not."""
    theirs = (
        select(Ask.id).filter_by(task_id=task.id, kind="question").where(_sent_to(person, tx.now))
    )
    return tx.exec(theirs).first() is not None


def answers_for(tx: Tx, person: Person) -> ColumnElement[bool]:
    """A condition on `Agent`."""
    people = absences.with_those_covered(tx, person)
    held = [group for each in people for group in groups.held(each, tx.now)]
    return or_(
        col(Agent.responsible_id).in_([each.id for each in people]),
        col(Agent.approvers).in_(held),
        col(Agent.backup).in_(held),
    )


def was_routed_to(tx: Tx, person: Person) -> ColumnElement[bool]:
    """A condition on `Ask`: it came to them by its own audience or rule, and not as an admin."""
    theirs = col(Ask.addressee_id) == person.id
    for each in absences.with_those_covered(tx, person):
        theirs |= col(Ask.owner_id) == each.id
        theirs |= _sent_to(each, tx.now) & (col(Ask.audience) != audiences.ADMINS)
        if held := groups.held(each, tx.now):
            theirs |= col(Ask.approvers).in_(held)
    return theirs
