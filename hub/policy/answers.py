"""Carry out what happens on the policy's cards: an answer, an edit, an undo, and new rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from cards.kinds.approval import ActionFacts, Approval
from cards.kinds.kind import BadValues, Edit, Kind, Reverse
from cards.tool_calls import ToolCall
from hub import audit
from hub.asks import lifecycle, redrawing, threads
from hub.asks.lifecycle import Settler
from hub.asks.queries import PENDING, answerers
from hub.asks.routing import shortfalls
from hub.asks.routing.approvers import quorum, routing
from hub.policy import denials, grants, proposals
from hub.policy.action import digest
from hub.policy.authorize import Authorizer
from hub.policy.readers.tool_call import read_tool_call
from hub.policy.rules.rule import Policy, Rule, as_stored
from hub.policy.ruling import Case, Ruling
from hub.store.database import Tx
from hub.store.tables import ActionGrant, Agent, Ask, Person
from hub.team import agent_files, people


@dataclass(frozen=True)
class PolicyCards:
    settler: Settler
    authorizer: Authorizer

    def after_card(self, tx: Tx, ask: Ask) -> None:
        if ask.ruling is None or ask.decided_by or ask.status not in ("approved", "denied"):
            return
        ruling = Ruling.of(ask)
        if ask.status == "denied":
            if ask.kind != proposals.KIND:  # turning down a grant stops no action
                denials.record(tx, ask, ruling)
                grants.end_with_denial(tx, ask.task, ruling)
            return
        denials.forget_undone(tx, ask, ruling)
        if ruling.yes_keys:
            grants.keep_yes(tx, ask, ruling)
        if standing := grants.give_standing(tx, ask, ruling):
            self._settle_covered(tx, ask, standing)

    def edit(self, tx: Tx, ask: Ask, person: Person, surface: str, edit: Edit) -> None:
        """The new arguments meet the rules again, so an edit cannot get round them."""
        card = _tool_card(ask)
        assert card
        assert card.action
        if digest(edit.arguments) == digest(card.action.input):
            return
        call = ToolCall(tool=card.action.tool, input=edit.arguments)
        edited = card.model_copy(
            update={"action": call, "edited_by": [*card.edited_by, person.name]}
        )
        case = _case_of(edited, Policy.of(ask.task.agent))
        ruling = case.ruling
        if ruling.then == "deny":
            raise BadValues({"input": f"The rule “{ruling.routing.rule}” denies these arguments."})
        needed, before = ruling.routing.needs(ask.task.agent.quorum), quorum(ask)
        if ruling.then == "ask" and (needed > before or (needed == before and ask.rule is None)):
            lifecycle.route(ask, ruling.routing)  # never to fewer people, or away from a rule's own
        lifecycle.revise(tx, ask, case.action.card)
        _replace_ruling(ask, ruling)
        ask.votes = None
        threads.follow_approvers(tx, ask)
        facts = {"ask": ask.id, "surface": surface, "input": digest(edit.arguments)}
        audit.record(tx, "ask.edited", people.actor(person), **facts)

    def reverse(self, tx: Tx, ask: Ask, person: Person, surface: str, decision: Reverse) -> None:
        if ask.status == "denied":
            denials.undo(tx, ask, people.actor(person))
        else:
            grants.withdraw(tx, ask.id, people.actor(person))

    def set_rules(
        self,
        tx: Tx,
        agent: Agent,
        rules: Sequence[Rule],
        cases: Mapping[str, Case] = {},
        written: agent_files.Written | None = None,
    ) -> None:
        """`cases` are its open cards under these rules, read before the writer was taken."""
        agent.rules, agent.rules_changed_at = as_stored(rules) or None, tx.now
        agent_files.keep(tx, agent, "rules", written)
        named = [f"{rule.name}: {rule.then}" for rule in rules]
        audit.record(tx, "rules.changed", tx.operator, agent=agent.id, rules=named)
        grants.end_with_policy(tx, agent)
        self._follow_rules(tx, agent, cases)

    def _follow_rules(self, tx: Tx, agent: Agent, cases: Mapping[str, Case]) -> None:
        """Open cards meet new rules too. One for a write is raised anew by its next try.

        `cases` are from `open_cases`. Only a card that is newer than they are is read here.
        """
        policy = Policy.of(agent)
        for ask in _open_asks(tx, agent):
            if ask.connection_id or ask.kind == proposals.KIND:
                self.settler.cancel(tx, ask, tx.operator)
            elif card := _tool_card(ask):
                case = cases.get(ask.id)
                if not (case and _call_on(case.action.card) == card.action):
                    case = _case_of(card, policy)
                ruling = case.under(policy)
                if ruling.then == "deny":
                    self.authorizer.deny_by_rule(tx, ask, ruling)
                    continue
                if ruling.then == "ask" and ruling.routing != routing(ask):
                    lifecycle.route(ask, ruling.routing)
                    ask.votes = None
                _replace_ruling(ask, ruling)
        redrawing.redraw_agent(tx, agent)
        shortfalls.tell_admins(tx)

    def _settle_covered(self, tx: Tx, given: Ask, grant: ActionGrant) -> None:
        """The open cards that a new grant covers have nothing left to decide."""
        voters = answerers(tx, given)
        for ask in _open_asks(tx, given.task.agent, grant.task_id):
            ruling = Ruling.of(ask).model_copy(update={"routing": routing(ask)})
            # Someone who has edited or denied it has more to say about it.
            disputed = grants.was_edited(ask) or denials.bearing_on(tx, ask.task_id, ruling)
            if disputed or not grants.covering(tx, ruling, [grant]):
                continue
            by_tool = ask.kind == "tool_approval"
            yes = {"approved": True} | ({"always": False} if by_tool else {"note": None})
            surface = "tool_grant" if by_tool else "task_grant"
            self.settler.answer(tx, ask, "approved", yes, voters, surface)
            grants.rest_on(tx, ask, grant)


def open_cases(tx: Tx, agent: Agent, rules: Sequence[Rule]) -> dict[str, Case]:
    """Its open tool calls under rules that are about to be set. `tx` need only read."""
    policy = Policy(as_stored(rules) or (), agent.quorum)
    cards = {ask.id: _tool_card(ask) for ask in _open_asks(tx, agent)}
    return {ask_id: _case_of(card, policy) for ask_id, card in cards.items() if card}


def _open_asks(tx: Tx, agent: Agent, task_id: str | None = None) -> list[Ask]:
    query = select(Ask).filter_by(agent_id=agent.id, status=PENDING).order_by(col(Ask.created_at))
    found = tx.exec(query.filter_by(task_id=task_id) if task_id else query)
    return [ask for ask in found.all() if ask.ruling]


def _tool_card(ask: Ask) -> Approval | None:
    card = ask.card
    return card if isinstance(card, Approval) and card.action else None


def _call_on(card: Kind) -> ToolCall | None:
    return card.action if isinstance(card, Approval) else None


def _case_of(card: Approval, policy: Policy) -> Case:
    return Case.of(
        read_tool_call(card, card.reading or ActionFacts(agent_title=card.title)), policy
    )


def _replace_ruling(ask: Ask, new: Ruling) -> None:
    """Its caller still comes back with the call that it made, and a no stops that call too."""
    old = Ruling.of(ask)
    denial_keys = [*dict.fromkeys([*old.denial_keys, *new.denial_keys])]
    kept = {"yes_keys": old.yes_keys, "denial_keys": denial_keys}
    ask.ruling = new.model_copy(update=kept).model_dump()
