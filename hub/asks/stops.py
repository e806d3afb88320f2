"""Stop a task, or all of an agent's work, until a person resumes it."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement
from sqlmodel import col, or_, select, update

from hub import audit, jobs, webhooks
from hub.asks import threads
from hub.asks.lifecycle import Settler
from hub.asks.queries import PENDING, open_asks
from hub.asks.routing import inbox_topics
from hub.asks.routing.approvers import answers_for_agent
from hub.features import Features
from hub.jobs import JobName
from hub.store.database import Database, Tx
from hub.store.tables import Agent, Ask, Note, Person, Run, Task, Thread
from hub.team import agents, tasks

_LATELY = timedelta(days=1)
# Tasks and cards in one transaction, so that no click waits long for an agent with thousands.
_AT_FIRST, _AT_A_STEP = 40, 4
_LONGEST_REST = 0.02
# Only a click ends these. Any other card may have work under way, such as a key's check.
_CAN_WAIT = col(Ask.kind).in_(("approval", "question")) & col(Ask.backend).is_(None)


def may_stop(tx: Tx, person: Person, agent: Agent) -> bool:
    """It can do no harm, so it does not wait for a platform to confirm a group."""
    return agent.handle is not None and (person.admin or answers_for_agent(tx, person, agent, None))


def may_resume(tx: Tx, person: Person, agent: Agent) -> bool:
    return agent.handle is not None and (
        person.admin or answers_for_agent(tx, person, agent, tx.now)
    )


@dataclass(frozen=True)
class Stops:
    """Each method does nothing if it is so already."""

    settler: Settler
    features: Features

    def stop_task(self, tx: Tx, task: Task, actor: str) -> None:
        if task.stopped_by is None:
            task.stopped_by, task.last_stopped_at = audit.name_of(actor), tx.now
            audit.record(tx, "task.stopped", actor, task=task.id)
            self.features.run(lambda feature: feature.on_task_stopped, tx, task)
            self._halt(tx, task, actor)
            _announce_stop(tx, task.agent)

    def stop_agent(self, tx: Tx, agent: Agent, actor: str) -> None:
        if agent.stopped_by is None:
            agent.stopped_by, agent.last_stopped_at = audit.name_of(actor), tx.now
            audit.record(tx, "agent.stopped", actor, agent=agent.id)
            self.features.run(lambda feature: feature.on_agent_stopped, tx, agent)
            webhooks.send(tx, agent, "agent.stopped", {"stopped_by": agent.stopped_by})
            self._begin_winding_down(tx, agent, actor, _is_active(tx))
            _announce_stop(tx, agent)

    def close_tasks_of(self, tx: Tx, removed: Agent) -> None:
        threads.drop_unposted_notes(tx, removed)
        self._begin_winding_down(tx, removed, tx.operator)
        inbox_topics.agent_changed(tx, removed.id)

    async def wind_down_job(self, database: Database, agent_id: str) -> bool:
        """It rests after each step, since nobody waits for it and others do for the writer."""
        began = time.monotonic()
        has_more = await database.write(lambda tx: self._wind_down(tx, agent_id, _AT_A_STEP))
        await asyncio.sleep(min(time.monotonic() - began, _LONGEST_REST))
        return has_more

    def resume_task(self, tx: Tx, task: Task, actor: str) -> None:
        if task.stopped_by:
            task.stopped_by = None
            audit.record(tx, "task.resumed", actor, task=task.id)
            self._resumed(tx, task.agent, [task.id])

    def resume_agent(self, tx: Tx, agent: Agent, actor: str) -> None:
        """A task that was stopped by itself stays so."""
        if agent.stopped_by:
            agent.stopped_by = None
            audit.record(tx, "agent.resumed", actor, agent=agent.id)
            may_say_so = col(Thread.shows_stop) | col(Thread.job).is_not(None)
            drawn = select(Thread.task_id).join(Task).where(Task.agent_id == agent.id, may_say_so)
            self._resumed(tx, agent, tx.exec(drawn.distinct()).all())

    def _begin_winding_down(
        self, tx: Tx, agent: Agent, actor: str, *which: ColumnElement[bool]
    ) -> None:
        """From now on none of their cards is posted, or can be answered."""
        tx.exec(update(Task).where(*_open_tasks_of(agent), *which).values(halted_by=actor))
        busy = select(Ask).filter_by(agent_id=agent.id, status=PENDING).where(~_CAN_WAIT)
        for ask in tx.exec(busy.order_by(col(Ask.created_at))).all():
            self.settler.cancel(tx, ask, actor)
        if self._wind_down(tx, agent.id, _AT_FIRST):
            jobs.enqueue(tx, JobName.WIND_DOWN, agent.id)

    def _wind_down(self, tx: Tx, agent_id: str, most: int) -> bool:
        """Whether any may be left."""
        halted = select(Task).where(Task.agent_id == agent_id, col(Task.halted_by).is_not(None))
        for task in tx.exec(halted.limit(most)).all():
            actor = task.halted_by or audit.HUB
            cards = open_asks(tx, task, limit=most)
            for ask in cards:
                self.settler.cancel(tx, ask, actor)
            if (most := most - len(cards)) == 0:
                return True
            task.halted_by = None
            if task.agent.handle is None:
                self.settler.close_task(tx, task, actor)
            else:
                self._halt(tx, task, actor)
            if (most := most - 1) == 0:
                return True
        return False

    def _halt(self, tx: Tx, task: Task, actor: str) -> None:
        for ask in open_asks(tx, task):
            self.settler.cancel(tx, ask, actor)
        told = {"task_id": task.id, "task": task.key, "stopped_by": audit.name_of(actor)}
        webhooks.send(tx, task.agent, "task.stopped", told)
        threads.schedule(tx, task.id)

    def _resumed(self, tx: Tx, agent: Agent, task_ids: Sequence[str]) -> None:
        self.features.run(lambda feature: feature.on_resumed, tx, agent)
        for task_id in task_ids:
            threads.schedule(tx, task_id)
        inbox_topics.agent_changed(tx, agent.id)


def _announce_stop(tx: Tx, agent: Agent) -> None:
    for topic in (tasks.STOPS_TOPIC, agents.topic(agent.id)):
        tx.announce(topic)
    inbox_topics.agent_changed(tx, agent.id)


def active_tasks(tx: Tx, agent: Agent) -> Sequence[Task]:
    return tx.exec(select(Task).where(*_open_tasks_of(agent), _is_active(tx))).all()


def _open_tasks_of(agent: Agent) -> tuple[ColumnElement[bool], ...]:
    return col(Task.agent_id) == agent.id, col(Task.closed_at).is_(None)


def _is_active(tx: Tx) -> ColumnElement[bool]:
    """Those worth telling. An agent may have thousands that it never closed, and all refuse."""
    since = tx.now - _LATELY
    open_card = select(Ask.id).where(Ask.task_id == Task.id, Ask.status == PENDING).exists()
    used = (
        select(table.id).where(table.task_id == Task.id, table.created_at > since).exists()
        for table in (Ask, Note, Run)
    )
    shows_stop = col(Task.stopped_by).is_not(None)  # its root offers Stop agent
    return or_(Task.created_at > since, shows_stop, open_card, *used)
