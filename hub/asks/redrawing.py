"""Have an agent's open cards follow a change of its name, its people or its channels."""

from datetime import datetime

from sqlmodel import col, func, or_, select, tuple_

from hub import jobs
from hub.asks import threads
from hub.asks.queries import PENDING
from hub.asks.routing.approvers import votes
from hub.jobs import JobName
from hub.store.database import Database, Tx
from hub.store.tables import Agent, Ask, Person

# Who may answer is worked out at each click, so the rest of a great many cards can follow later.
_AT_FIRST, _AT_A_STEP = 50, 8
_IN_ORDER = (col(Ask.created_at), col(Ask.id))


def redraw_agent(tx: Tx, agent: Agent) -> None:
    its = select(Ask.id, Ask.votes).filter_by(agent_id=agent.id, status=PENDING)
    for ask_id, cast_so_far in tx.exec(its).all():
        if cast_so_far:  # now, so that coming back does not revive one
            ask = tx.get_one(Ask, ask_id)
            ask.votes = votes(tx, ask, None) or None
    _follow(tx, agent.id, _AT_FIRST)


def redraw_cards_of(tx: Tx, person: Person) -> None:
    """Also those of every group, since the person may have just left one."""
    routed = func.coalesce(Ask.approvers, Ask.audience, Ask.addressee_id).is_not(None)
    by_a_rule = select(Ask.agent_id).where(Ask.status == PENDING, routed)
    concerned = or_(
        Agent.responsible_id == person.id,
        func.coalesce(Agent.approvers, Agent.backup).is_not(None),
        col(Agent.id).in_(by_a_rule),
    )
    for agent in tx.exec(select(Agent).where(concerned)).all():
        redraw_agent(tx, agent)


async def redraw_job(database: Database, subject: str) -> bool:
    agent_id, created_at, ask_id = subject.split("/")
    after = (datetime.fromisoformat(created_at), ask_id)
    await database.write(lambda tx: _follow(tx, agent_id, _AT_A_STEP, after))
    return False


def _follow(tx: Tx, agent_id: str, most: int, after: tuple[datetime, str] | None = None) -> None:
    query = select(Ask).filter_by(agent_id=agent_id, status=PENDING).order_by(*_IN_ORDER)
    if after:
        query = query.where(tuple_(*_IN_ORDER) > after)
    asks = tx.exec(query.limit(most)).all()
    for ask in asks:
        threads.follow_approvers(tx, ask)
    if len(asks) == most:
        last = asks[-1]
        jobs.enqueue(
            tx, JobName.REDRAW_AGENT, f"{agent_id}/{last.created_at.isoformat()}/{last.id}"
        )
