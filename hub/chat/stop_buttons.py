"""Stop and Resume as a person presses or types them: who may, and what they are told."""

from dataclasses import dataclass

from cards.ports import Actor, Private
from cards.view import RESUME, RESUME_AGENT, STOP, STOP_AGENT
from hub.asks import threads
from hub.asks.interactions import Refusal
from hub.asks.stops import Stops, may_resume, may_stop
from hub.store.database import Tx
from hub.store.tables import Agent, Task
from hub.team import groups, people

ACTIONS = tuple(button.action for button in (STOP, RESUME, STOP_AGENT, RESUME_AGENT))


@dataclass(frozen=True)
class StopButtons:
    stops: Stops

    def press(self, tx: Tx, who: Actor, target: str, action: str) -> Private:
        """`target` is a task's id or, for the two that concern a whole agent, also the agent's."""
        try:
            return self.carry_out(tx, who, target, action)
        except Refusal as refusal:
            return refusal.record(tx, who, target, action=action)

    def carry_out(self, tx: Tx, who: Actor, target: str, action: str) -> Private:
        task = tx.get(Task, target)
        agent = task.agent if task else tx.get(Agent, target)
        if agent is None:
            raise Refusal("unknown", "This hub does not know that task or agent.")
        if agent.handle is None:
            gone = "It can do nothing more, and its open cards are cancelled."
            raise Refusal("unknown", f"{agent.name} has been removed from the hub. {gone}")
        resumes = action in (RESUME.action, RESUME_AGENT.action)
        actor = _admit(tx, who, agent, resumes=resumes)
        lifted = agent.stopped_by if action == RESUME_AGENT.action else task and task.stopped_by
        if action == STOP_AGENT.action:
            self.stops.stop_agent(tx, agent, actor)
        elif action == RESUME_AGENT.action:
            self.stops.resume_agent(tx, agent, actor)
        elif task and action == STOP.action:
            self.stops.stop_task(tx, task, actor)
        elif task and action == RESUME.action:
            self.stops.resume_task(tx, task, actor)
        else:
            raise Refusal("not_offered", "That needs a task.")
        if task:  # it may have been too old for its agent's stop to redraw it
            threads.schedule(tx, task.id)
        standing = _standing(agent, task, target)
        if not (resumes and lifted):
            return standing
        whose = "agent" if action == RESUME_AGENT.action else "task"
        text = f"You have lifted {lifted}'s stop of this {whose}. {standing.text}"
        return standing.model_copy(update={"text": text})


def _admit(tx: Tx, who: Actor, agent: Agent, *, resumes: bool) -> str:
    person = people.identify(tx, who)
    if person is None or not may_stop(tx, person, agent):
        verb = "resume" if resumes else "stop"
        raise Refusal(
            "forbidden", f"Only an admin, or someone who answers for {agent.name}, can {verb} it."
        )
    if resumes and not may_resume(tx, person, agent):
        raise Refusal("unconfirmed", groups.why_unconfirmed(tx, person))
    return people.actor(person)


def _standing(agent: Agent, task: Task | None, target: str) -> Private:
    ended = "Its open cards are cancelled, and its grants have ended."
    if agent.stopped_by:
        text = f"{agent.name} is stopped, on every task, by {agent.stopped_by}. {ended}"
        return Private(text=text, target=target, buttons=[RESUME_AGENT])
    if task and task.stopped_by:
        text = f"This task is stopped, by {task.stopped_by}. {ended}"
        text += f" {agent.name} can still start others."
        return Private(text=text, target=target, buttons=[RESUME, STOP_AGENT])
    return Private(text=f"{agent.name} may go on. It has to ask again for what a stop cancelled.")
