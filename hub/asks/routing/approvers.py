"""Who may answer an ask, and how many must agree.

It is worked out at every click, so a change of group or responsibility holds for open cards too.
A synced group counts only if its platform has confirmed it shortly before `now`. With None for
`now` it counts anyway, which is for naming people and for what can do no harm.

A delegate answers in the right of someone who is away, and so takes that person's place in a
quorum. What is for an admin, or for one person alone, is not delegated.
"""

from collections.abc import Callable, Container, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy.orm import selectinload
from sqlmodel import col, select

from cards.kinds import FOR_APPROVERS
from hub.asks.queries import PENDING, answerers
from hub.store.database import Tx
from hub.store.tables import Agent, Ask, Person
from hub.team import absences, answering, audiences, groups, names
from hub.team.answering import Routing
from hub.team.people import with_accounts

# On this kind an audience narrows who may say yes. On others it takes the approvers' place, and
# on a card for the responsible person it is asked in their stead, though they still may answer.
NARROWED = "approval"


def may_answer(tx: Tx, person: Person, ask: Ask, now: datetime | None) -> bool:
    return _has_right(person, ask, now) or bool(stands_in_for(tx, person, ask, now))


def takes_answers(ask: Ask) -> bool:
    """A stop cancels a large backlog in steps, but none of it can be answered meanwhile."""
    return ask.status == PENDING and not ask.task.halted_by


def is_open_to(tx: Tx, person: Person, ask: Ask) -> bool:
    return takes_answers(ask) and may_answer(tx, person, ask, tx.now)


def may_approve(tx: Tx, person: Person, ask: Ask) -> bool:
    """For someone who may answer: whether its audience, if any, lets them say yes."""
    return _is_asked(person, ask, tx.now) or on_behalf_of(tx, person, ask) is not None


def stands_in_for(tx: Tx, delegate: Person, ask: Ask, now: datetime | None) -> list[Person]:
    """Those who are away, and in whose right the delegate may answer it."""
    away = absences.covered_by(tx, delegate) if is_delegable(ask) else ()
    return [person for person in away if _has_right(person, ask, now)]


def on_behalf_of(tx: Tx, person: Person, ask: Ask, answered: Container[str] = ()) -> Person | None:
    """Whose place they fill, if not their own. `answered` are those who have filled theirs."""
    if _has_a_place(person, ask, tx.now):
        return None
    away = stands_in_for(tx, person, ask, tx.now)
    return next((p for p in away if p.id not in answered and _has_a_place(p, ask, tx.now)), None)


def _has_a_place(person: Person, ask: Ask, now: datetime | None) -> bool:
    """Whether their own yes would count."""
    return _has_right(person, ask, now) and (not is_narrowed(ask) or _is_asked(person, ask, now))


def is_delegable(ask: Ask) -> bool:
    return ask.addressee_id is None and ask.audience != audiences.ADMINS


def _has_right(person: Person, ask: Ask, now: datetime | None) -> bool:
    agent = ask.task.agent
    if ask.addressee_id:
        return person.id == ask.addressee_id
    if ask.kind not in FOR_APPROVERS:
        joined = _backs_up(person, ask, now) or (ask.audience and _is_asked(person, ask, now))
        return person.id in (agent.responsible_id, ask.owner_id) or bool(joined)
    if ask.audience and not is_narrowed(ask):
        return _is_asked(person, ask, now)
    return _is_approver(person, ask, routing(ask), now)


def is_narrowed(ask: Ask) -> bool:
    return ask.audience is not None and ask.kind == NARROWED


def _is_asked(person: Person, ask: Ask, now: datetime | None) -> bool:
    """Whether they are in its audience, if it has one. No audience shuts out the backup group."""
    joined = audiences.joined_by(person, groups.held(person, now))
    return _backs_up(person, ask, now) or ask.audience in (None, *joined)


def _backs_up(person: Person, ask: Ask, now: datetime | None) -> bool:
    return ask.escalated and ask.task.agent.backup in groups.held(person, now)


def _is_approver(person: Person, ask: Ask, routed: Routing, now: datetime | None) -> bool:
    agent = ask.task.agent
    if _backs_up(person, ask, now):
        return True
    group = routed.approvers or agent.approvers
    return group in groups.held(person, now) if group else person.id == agent.responsible_id


def answers_for_agent(tx: Tx, person: Person, agent: Agent, now: datetime | None) -> bool:
    """Whether some of its cards would be theirs to answer."""
    theirs = {agent.approvers, agent.backup, *(r.approvers for r in answering.routings(agent))}
    return any(
        each.id == agent.responsible_id or not theirs.isdisjoint(groups.held(each, now))
        for each in absences.with_those_covered(tx, person)
    )


def approvers(tx: Tx, ask: Ask) -> list[Person]:
    """Those to whom it is put, without their delegates.

    A card names only so many, so first come those whom it can ping, and of them the backups.
    """
    found = [person for person in _all_with_right(tx, ask, None) if _is_asked(person, ask, None)]
    if len(found) > 2:  # their accounts in one query, and not in one for each
        with_accounts = select(Person).options(selectinload(Person.accounts))  # type: ignore[arg-type]
        tx.exec(with_accounts.where(col(Person.id).in_([person.id for person in found]))).all()
    return sorted(found, key=lambda p: (not p.accounts, not _backs_up(p, ask, None)))


def with_delegates(tx: Tx, ask: Ask | None, people: Sequence[Person]) -> list[Person]:
    if ask and not is_delegable(ask):
        return [*people]
    delegates = filter(None, (absences.delegate_of(tx, person) for person in people))
    return [*{person.id: person for person in (*delegates, *people)}.values()]


def recipients(tx: Tx, agent: Agent, about: Ask | None) -> list[Person]:
    """Who gets a card, or else a note, in direct messages. All who could deny a card get it."""
    people = [agent.responsible]
    if about:
        people = _all_with_right(tx, about, tx.now)
    elif group := agent.approvers:
        people = [p for p in answering.members(tx, group) if group in groups.held(p, tx.now)]
    return with_delegates(tx, about, people)


def _all_with_right(tx: Tx, ask: Ask, now: datetime | None) -> list[Person]:
    agent = ask.task.agent
    if not (agent.approvers or ask.approvers or ask.escalated or ask.addressee_id or ask.audience):
        return [with_accounts(tx, agent.responsible)]
    return [person for person in names.everyone(tx, Person) if _has_right(person, ask, now)]


def group_asked(ask: Ask) -> str | None:
    if ask.kind not in FOR_APPROVERS or ask.addressee_id:
        return None
    if ask.audience:
        return None if is_narrowed(ask) else audiences.group_of(ask.audience)
    return ask.approvers or ask.task.agent.approvers


def whom(ask: Ask) -> str:
    """In words for the agent."""
    if group := group_asked(ask):
        return f"The group {group}"
    if ask.audience:
        return "Whoever `to` names" if ask.kind in FOR_APPROVERS else "The person who has it"
    return ask.task.agent.responsible.name


def quorum(ask: Ask) -> int:
    if ask.kind not in FOR_APPROVERS or ask.kind in ("question", "failed_build"):
        return 1
    return routing(ask).needs(ask.task.agent.quorum)


def lacks_quorum(tx: Tx, ask: Ask) -> bool:
    """Whether its audience leaves too few, on a card that its usual people could take back."""
    has_fallback = is_narrowed(ask) or (ask.audience is not None and ask.kind not in FOR_APPROVERS)
    return has_fallback and len(approvers(tx, ask)) < quorum(ask)


def votes(tx: Tx, ask: Ask, now: datetime | None) -> dict[str, Any]:
    """The yeses that still count, oldest first."""
    cast_so_far = ask.votes or {}
    voters = [tx.get_one(Person, who) for who in cast_so_far]
    counted = _counted(tx, voters, lambda person: _has_a_place(person, ask, now))
    return {person.id: cast_so_far[person.id] for person in counted}


def _counted(tx: Tx, voters: Sequence[Person], entitled: Callable[[Person], bool]) -> list[Person]:
    """Each counts once: in their own right, or else for someone away who is not among them."""
    among = {person.id for person in voters}
    return [
        person
        for person in voters
        if entitled(person)
        or any(entitled(away) and away.id not in among for away in absences.covered_by(tx, person))
    ]


def routing(ask: Ask) -> Routing:
    return Routing(ask.rule, ask.approvers, ask.quorum)


def could_approve(tx: Tx, approved: Ask, routed: Routing, *, confirmed: bool = True) -> bool:
    """Whether those who approved the ask could, today, approve a card that is routed so."""
    now = tx.now if confirmed else None
    voters = answerers(tx, approved)
    counted = _counted(tx, voters, lambda person: _is_approver(person, approved, routed, now))
    return len(counted) >= routed.needs(approved.task.agent.quorum)
