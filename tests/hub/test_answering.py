"""Quorums, grants and timers, on a hub whose clock the test sets."""

import asyncio
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from dbos import run_dbos_database_migrations
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from sqlmodel import select

from cards.kinds.approval import ActionFacts, Approval
from cards.ports import Actor
from cards.tool_calls import ToolCall
from hub import audit
from hub.asks import redrawing, reminders
from hub.asks.interactions import InteractionHandler
from hub.asks.lifecycle import Settler
from hub.errors import Invalid
from hub.jobs import RetryLater
from hub.policy.agent_asks import AgentAsks, AskDraft
from hub.policy.answers import PolicyCards
from hub.policy.readers.tool_call import read_tool_call
from hub.policy.rules.rule import Policy, Rule
from hub.policy.ruling import Case
from hub.settings import Settings
from hub.store.database import Database
from hub.store.tables import Agent, Ask, Note, Person
from hub.team import agents, people, tasks
from hub.team.service import Team
from hub.team.tokens import Caller
from hub.wiring import open_hub

_serial = count(1)


class Approvers:
    """An agent with a group of three, of whom two must approve, and one outsider."""

    def __init__(self, hub, **answering):
        self.hub, self.now, self.group = hub, datetime.now(UTC), f"g{next(_serial)}"
        hub[Database].clock = lambda: self.now
        with hub[Database].writing() as tx:
            self.people = [
                people.add(
                    tx,
                    f"p{(n := next(_serial))}",
                    chat={"slack": f"U{n}", "discord": str(n)},
                    groups=[self.group] * (seat < 3),
                )
                for seat in range(4)
            ]
            self.ids = [people.accounts(p) | {"web": p.id} for p in self.people]
            self.agent = agents.add(tx, self.group, self.people[3])
            answering = {k: v if v != "own" else self.group for k, v in answering.items()}
            hub[Team].set_approvers(tx, self.agent, **answering)

    def ask(self, tool="deploy", **options):
        with self.hub[Database].writing() as tx:
            task = tasks.by_key(tx, Caller(tx.get(Agent, self.agent.id)), None)
            action = ToolCall(tool=tool, input={"n": next(_serial)})
            kind = Approval(title="Ship?", action=action, editable=True)
            case = Case.of(read_tool_call(kind, ActionFacts()), Policy.of(task.agent))
            return self.hub[AgentAsks].raise_once(tx, task, AskDraft(kind, case), **options)

    def press(self, seat, ask, action, surface="web", values=None):
        with self.hub[Database].writing() as tx:
            who = Actor(surface=surface, user_id=self.ids[seat][surface])
            self.hub[InteractionHandler].take(tx, who, ask.id, action, values)
            return tx.get(Ask, ask.id)


@pytest.fixture(scope="module")
def quiet_hub():
    """The job tables exist, but no job runs unless the test runs it."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        hub = stack.enter_context(open_hub(Settings(_env_file=None, data_dir=folder)))
        run_dbos_database_migrations(hub[Database].engine.url.render_as_string())
        yield hub


def test_no_ask_settles_twice_or_is_approved_without_its_quorum(quiet_hub):
    outcomes = set()

    class Machine(RuleBasedStateMachine):
        """The model: who is in the group, and whose yes to the present arguments stands."""

        def __init__(self):
            super().__init__()
            self.team, self.members = Approvers(quiet_hub, approvers="own", quorum=2), {0, 1, 2}
            self.quorum = 2
            self.start()

        def start(self):
            self.ask, self.due = (
                self.team.ask(expires_in=100),
                self.team.now + timedelta(seconds=100),
            )
            self.status, self.yeses, self.edits = "pending", [], 0

        def touch(self):
            if self.status == "pending" and self.team.now >= self.due:
                self.status = "expired"
            return self.status == "pending"

        def suffix(self, stale):
            edits = self.edits - 1 if stale and self.edits else self.edits
            return f"_{edits}" if edits else ""

        @rule(
            seats=st.lists(st.integers(0, 3), min_size=1, max_size=3),
            surface=st.sampled_from(["slack", "discord", "web"]),
            stale=st.booleans(),
        )
        def approve(self, seats, surface, stale):
            for seat in seats:
                self.team.press(seat, self.ask, f"approve{self.suffix(stale)}", surface)
                if self.touch() and seat in self.members and not (stale and self.edits):
                    self.yeses += [seat] * (seat not in self.yeses)
                    self.yeses = [seat] if self.quorum == 1 else self.yeses
                    self.status = "approved" if len(self.yeses) >= self.quorum else "pending"

        @rule(seat=st.integers(0, 3))
        def deny(self, seat):
            self.team.press(seat, self.ask, "deny")
            if self.touch() and seat in self.members:
                self.status = "denied"

        @rule(seat=st.integers(0, 3))
        def edit(self, seat):
            values = {"input": [f'{{"n": {next(_serial)}}}']}
            self.team.press(seat, self.ask, f"open_edit{self.suffix(False)}", values=values)
            if self.touch() and seat in self.members:
                self.yeses, self.edits = [], self.edits + 1

        @rule(seat=st.integers(0, 3))
        def join_or_leave(self, seat):
            self.members ^= {seat}
            with quiet_hub[Database].writing() as tx:
                person = tx.get(Person, self.team.people[seat].id)
                people.change(tx, person, groups=[self.team.group] * (seat in self.members))
                redrawing.redraw_agent(tx, tx.get(Agent, self.team.agent.id))
            if self.status == "pending":
                self.yeses = [each for each in self.yeses if each in self.members]

        @rule(quorum=st.integers(1, 3))
        def change_quorum(self, quorum):
            if quorum <= len(self.members):
                self.quorum = quorum
                with quiet_hub[Database].writing() as tx:
                    quiet_hub[Team].set_approvers(
                        tx, tx.get(Agent, self.team.agent.id), quorum=quorum
                    )

        @rule()
        def wait(self):
            self.team.now += timedelta(seconds=60)

        @rule()
        def cancel_and_ask_again(self):
            with quiet_hub[Database].writing() as tx:
                quiet_hub[Settler].cancel(tx, tx.get(Ask, self.ask.id), "agent:a")
            self.status = "cancelled" if self.touch() else self.status
            self.agrees_with_the_model()
            self.start()

        @invariant()
        def agrees_with_the_model(self):
            with quiet_hub[Database].reading() as tx:
                ask = tx.get(Ask, self.ask.id)
            assert ask.status == self.status
            outcomes.add(self.status)
            if self.status == "approved":
                assert [*ask.answered_by] == [self.team.people[seat].id for seat in self.yeses]

    run_state_machine_as_test(Machine, settings=settings(max_examples=25, stateful_step_count=25))
    endings = {"approved", "denied", "expired", "cancelled"}
    assert outcomes >= endings
    with quiet_hub[Database].reading() as tx:
        ended = [e["ask"] for e in audit.export(tx) if e["event"].removeprefix("ask.") in endings]
    assert len(ended) == len(set(ended))


def test_a_card_works_after_three_days_and_a_grant_ends_after_an_hour(quiet_hub):
    team = Approvers(quiet_hub)
    lasting, brief = team.ask(), team.ask("other", expires_in=3600)
    team.now += timedelta(days=3)
    assert team.press(3, brief, "deny").status == "expired"
    assert team.press(3, lasting, "approve_for_task").status == "approved"
    team.now += timedelta(minutes=59)
    assert team.ask().status == "approved"
    team.now += timedelta(minutes=1)
    assert team.ask().status == "pending"


def test_a_grant_ends_with_its_givers_right_and_new_rules_reach_open_cards(quiet_hub):
    team = Approvers(quiet_hub, approvers="own")
    team.press(0, team.ask(), "approve_for_task")
    assert team.ask().status == "approved"
    with quiet_hub[Database].writing() as tx:
        people.change(tx, tx.get(Person, team.people[0].id), groups=[])
    waiting, doomed = team.ask(), team.ask("wipe")

    with quiet_hub[Database].writing() as tx:
        rules = [
            Rule(name="a", tool="wipe", then="deny"),
            Rule(name="b", arguments={"n": "*"}, then="ask", quorum=2),
        ]
        quiet_hub[PolicyCards].set_rules(tx, tx.get(Agent, team.agent.id), rules)
    assert team.press(1, doomed, "approve").status == "denied"
    team.press(1, waiting, "open_edit", values={"input": ['{"other": 1}']})  # which no rule matches
    assert team.press(1, waiting, "approve_1").status == "pending"


async def test_no_reminder_comes_twice_early_or_after_the_answer(quiet_hub):
    team = Approvers(quiet_hub, reminders=["1h, 15 min", "2h"], backup="own", escalate_after="1d")
    ask = await asyncio.to_thread(team.ask)

    async def timer(subject, later):
        team.now += later
        await reminders.nudge_job(quiet_hub[Database], f"{ask.id}/{subject}")
        with quiet_hub[Database].reading() as tx:
            return [note.text for note in tx.exec(select(Note).filter_by(ask_id=ask.id))]

    with pytest.raises(RetryLater):
        await timer("0/900", timedelta(minutes=14))
    for later in (timedelta(minutes=1), timedelta(0)):  # the second as after a crash
        assert await timer("0/900", later) == ["Still waiting after 15m: Call deploy"]
    assert (await timer("1/3600", timedelta(hours=5)))[1:] == [
        "Still waiting after 2h: Call deploy"
    ]
    assert team.press(0, ask, "approve").status == "pending"
    assert team.press(3, ask, "approve").status == "approved"
    assert len(await timer("2/86400", timedelta(days=1))) == 2


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"reminders": ["15"]}, "with its unit"),
        ({"approvers": "nobody"}, "Nobody is in the group"),
        ({"quorum": 2}, "no group of approvers"),
        ({"backup": "own"}, "together"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(quiet_hub, changes, said):
    with pytest.raises(Invalid, match=said):
        Approvers(quiet_hub, **changes)
