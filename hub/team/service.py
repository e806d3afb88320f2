"""Change people and agents. Each change tells the features, so cards and grants follow it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypedDict, Unpack

from cards.ports import Private
from cards.view import Link
from hub import audit
from hub.errors import Invalid
from hub.features import Dependent, Features
from hub.store.database import Database, Tx
from hub.store.tables import Agent, Person
from hub.team import absences, agents, answering, notifications, people


class Approvers(TypedDict, total=False):
    """As `answering.configure` takes them."""

    approvers: str | None
    quorum: int | None
    reminders: Sequence[str] | None
    backup: str | None
    escalate_after: str | None


@dataclass(frozen=True)
class Team:
    features: Features

    def add_person(
        self,
        tx: Tx,
        name: str,
        *,
        chat: Mapping[str, str | None] = {},
        email: str | None = None,
        admin: bool = False,
        groups: Sequence[str] = (),
    ) -> Person:
        person = people.add(tx, name, chat=chat, email=email, admin=admin, groups=groups)
        self._person_changed(tx, person)
        return person

    def change_person(
        self,
        tx: Tx,
        person: Person,
        *,
        name: str | None = None,
        chat: Mapping[str, str | None] = {},
        email: str | None = None,
        admin: bool | None = None,
        groups: Sequence[str] | None = None,
    ) -> None:
        """None leaves a value as it is, and an empty string clears it."""
        people.change(tx, person, name=name, chat=chat, email=email, admin=admin, groups=groups)
        self._person_changed(tx, person)

    def set_memberships(self, tx: Tx, given: Sequence[tuple[Person, str, float | None]]) -> None:
        """In synced groups, each with when it was confirmed. None takes the person out of it."""
        changed = [
            person for person, group, at in given if people.set_membership(tx, person, group, at)
        ]
        for person in changed:
            self.features.run(lambda feature: feature.on_person_changed, tx, person)
        if changed:
            self._team_changed(tx)

    def set_away(self, tx: Tx, person: Person, until: str, delegate: Person) -> None:
        absences.begin(tx, person, until, delegate)
        self._person_changed(tx, person)

    def set_back(self, tx: Tx, person: Person) -> None:
        absences.end(tx, person)
        self._person_changed(tx, person)

    async def end_absence_job(self, database: Database, person_id: str) -> bool:
        """It only tidies and redraws: a delegate's right ends on time, whenever this runs."""

        def end(tx: Tx) -> None:
            person, tx.operator = tx.get_one(Person, person_id), audit.HUB
            if person.away_until and person.away_until <= tx.now:
                self.set_back(tx, person)

        await database.write(end)
        return False

    def dependents(self, tx: Tx, person: Person) -> list[Dependent]:
        """All that removing them would change."""
        found = [
            Dependent(
                f"The agent {agent.name}, which has to go to someone.",
                partial(self._hand_over, agent),
            )
            for agent in agents.of(tx, person)
        ]
        found += (
            Dependent(f"{away.name}, who is away, would have no delegate.")
            for away in absences.covered_by(tx, person)
        )
        finders = (find for feature in self.features for find in feature.dependents)
        return found + [dependent for find in finders for dependent in find(tx, person)]

    def remove_person(self, tx: Tx, person: Person, successor: Person | None = None) -> None:
        """The keys that they gave leave with them, but for what goes to their `successor`."""
        if successor is person:
            raise Invalid("bad_successor", "Someone else has to take over from them.")
        for dependent in self.dependents(tx, person) if successor else ():
            if dependent.transfer and successor:
                dependent.transfer(tx, successor)
        for away in absences.with_those_covered(tx, person):
            self.set_back(tx, away)
        people.remove(tx, person)
        self._person_changed(tx, person)
        self.features.run(lambda feature: feature.on_person_removed, tx, person)

    def change_agent(
        self,
        tx: Tx,
        agent: Agent,
        *,
        name: str | None = None,
        responsible: Person | None = None,
        channels: Sequence[str] = (),
        also_in: Sequence[str] | None = None,
        may_ask: Sequence[str] | None = None,
    ) -> None:
        agents.change(
            tx,
            agent,
            name=name,
            responsible=responsible,
            channels=channels,
            also_in=also_in,
            may_ask=may_ask,
        )
        self._agent_changed(tx, agent)

    def set_approvers(self, tx: Tx, agent: Agent, **changes: Unpack[Approvers]) -> None:
        before = agent.approvers, agent.quorum, agent.backup
        if answering.configure(tx, agent, **changes):
            if (agent.approvers, agent.quorum, agent.backup) != before:  # and not just its timers
                self.features.run(lambda feature: feature.on_approvers_changed, tx, agent)
            self._agent_changed(tx, agent)

    def remove_agent(self, tx: Tx, agent: Agent) -> None:
        """Its tokens and grants end, its tasks close, and its open cards say so."""
        agents.remove(tx, agent)
        self.features.run(lambda feature: feature.on_agent_removed, tx, agent)

    def _hand_over(self, agent: Agent, tx: Tx, to: Person) -> None:
        news = f"You are now responsible for {agent.name}, in {agent.responsible.name}'s place."
        link = Link(label="Open the agent's page", url=f"/agents/{agent.id}")
        notifications.send(tx, to, Private(text=news, link=link))
        self.change_agent(tx, agent, responsible=to)

    def _person_changed(self, tx: Tx, person: Person) -> None:
        self.features.run(lambda feature: feature.on_person_changed, tx, person)
        self._team_changed(tx)

    def _agent_changed(self, tx: Tx, agent: Agent) -> None:
        self.features.run(lambda feature: feature.on_agent_changed, tx, agent)
        self._team_changed(tx)

    def _team_changed(self, tx: Tx) -> None:
        for hook in (hook for feature in self.features for hook in feature.on_team_changed):
            hook(tx)
