"""Turn stored asks, notes and tasks into what renderers see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from cards import view
from cards.kinds.api_key import ENTER_KEY, ApiKey
from cards.kinds.grant_proposal import GrantProposal
from cards.kinds.kind import Kind, Settle, prose
from cards.ports import WEB
from hub import audit
from hub.asks import evidence
from hub.asks.addresses import Addresses
from hub.asks.queries import count_open, is_tally
from hub.asks.routing import reassignment
from hub.asks.routing.approvers import (
    approvers,
    group_asked,
    is_delegable,
    is_narrowed,
    quorum,
    takes_answers,
    votes,
    with_delegates,
)
from hub.asks.routing.shortfalls import REMEDY, Roster
from hub.secret_stores.stores import SecretStores
from hub.settings import Settings
from hub.store.database import Tx
from hub.store.tables import Ask, Note, Person, SyncedGroup, Task
from hub.team import absences, audiences
from hub.team.people import accounts
from hub.team.tasks import is_stopped


@dataclass(frozen=True)
class CardPresenter:
    settings: Settings
    addresses: Addresses
    secret_stores: SecretStores

    def card(self, tx: Tx, ask: Ask, surface: str) -> view.Card:
        kind, agent, is_open = ask.card, ask.task.agent, takes_answers(ask)
        shrunk = kind.shrinks and not is_open
        answer = ask.answer or {} if shrunk else ask.answer
        people = approvers(tx, ask) if is_open else []
        return view.Card(
            ask_id=ask.id,
            url=self.addresses.ask(ask.id),
            heading=kind.heading,
            agent=agent.name,
            title=kind.title,
            destructive=kind.destructive,
            shrunk=shrunk,
            passages=[
                *_styled(ask, kind.passages(answer)),
                *(_how_to_answer(tx, ask, kind, surface, people) if is_open else ()),
            ],
            evidence=view.Evidence() if shrunk else evidence.shown(tx, self.addresses, ask),
            link=kind.link() if is_open else None,
            notice=_shortfall(tx, ask, people) or kind.notice if is_open else "",
            approvers=_asked(tx, ask, people) if is_open else [],
            expires_at=ask.expires_at,
            outcome=outcome(ask, kind) or _cancellation_under_way(tx, ask),
            buttons=self.buttons(ask, kind, surface),
        )

    def whole_card(self, tx: Tx, ask: Ask, surface: str) -> view.Card:
        card = self.card(tx, ask, surface)
        return card.model_copy(
            update={
                "passages": [*card.passages, *self.left_out(ask)],
                "evidence": evidence.shown(tx, self.addresses, ask),
            }
        )

    def left_out(self, ask: Ask) -> list[view.Passage]:
        """What its card does not show: the exact request, and all of one that has shrunk."""
        kind = ask.card
        shrunk = kind.shrinks and not takes_answers(ask)
        return [*(_styled(ask, kind.as_asked()) if shrunk else ()), *kind.exact()]

    def menu(self, ask: Ask, kind: Kind) -> view.Menu | None:
        if not takes_answers(ask) or not (buttons := kind.more_buttons()):
            return None
        passages = kind.more_passages()
        return view.Menu(ask_id=ask.id, title=kind.title, passages=passages, buttons=buttons)

    def buttons(self, ask: Ask, kind: Kind, surface: str) -> list[view.Button]:
        if takes_answers(ask):
            own = kind.buttons(self.settings.key_entry(surface))
            if reassignment.is_offered(ask):
                own.insert(-1, view.ASK_SOMEONE_ELSE)  # before its Decline
            return own
        if ask.reversible:
            return [view.UNDO if ask.status == "denied" else view.WITHDRAW]
        return kind.settled_buttons() if ask.answered_by else []

    def form(self, tx: Tx, ask: Ask, kind: Kind, action: str) -> view.Form | None:
        if action == view.ASK_SOMEONE_ELSE.action:
            return reassignment.form(tx, ask)
        if action == ENTER_KEY and isinstance(kind, ApiKey) and not ask.backend:
            return kind.key_form(ask.id, self.secret_stores.ways)
        return kind.form(ask.id, action)

    def note(self, tx: Tx, note: Note, task: Task) -> view.NoteView:
        url = self.addresses.note(task.id, note.id)
        reminds = None
        if ask := tx.get(Ask, note.ask_id) if note.ask_id else None:
            reminds = _asked(tx, ask, approvers(tx, ask), but=ask.votes or ())
        return view.NoteView(
            url=url,
            agent=task.agent.name,
            text=note.text,
            markdown=evidence.is_markdown(note),
            evidence=evidence.shown(tx, self.addresses, note),
            reminds=reminds,
            is_tally=is_tally(tx, note.id),
        )

    def root(self, tx: Tx, task: Task) -> view.Root:
        agent, notice, buttons = task.agent, "", [view.STOP]
        if agent.stopped_by:
            state, buttons = f"Stopped by {agent.stopped_by}", [view.RESUME_AGENT]
            notice = "All of this agent's work is stopped."
        elif task.stopped_by:
            state, buttons = f"Stopped by {task.stopped_by}", [view.RESUME, view.STOP_AGENT]
            notice = "This task is stopped, but its agent can still start others."
        elif task.closed_at:
            state, buttons = "Done", []
        elif waiting := count_open(tx, task):
            state = f"Waiting for {waiting} answer{'s' if waiting > 1 else ''}"
        else:
            state = "Idle"
        return view.Root(
            task_id=task.id,
            url=self.addresses.task(task.id),
            title=task.title,
            agent=agent.name,
            state=state,
            notice=notice,
            buttons=buttons if agent.handle else [],
            closed=task.closed_at is not None and not is_stopped(task),
            stopped=is_stopped(task),
        )


def outcome(ask: Ask, kind: Kind) -> view.Outcome | None:
    if ask.settled_at is None:
        return None
    status = cast(Any, ask.status)
    if ask.answered_by or ask.decided_by:
        verdict = kind.verdict(Settle(status, ask.answer))
        away = ask.on_behalf_of or {}
        names = (
            f"{n} (for {away[who]})" if who in away else n for who, n in ask.answered_by.items()
        )
        by = ask.decided_by or ", ".join(names)
    elif status == "expired":
        verdict, by = "Expired with no answer", ""
    else:
        verdict, by = "Cancelled", ask.cancelled_by or ""
    sequel = _sequel(ask, kind) if kind.shrinks else ""
    return view.Outcome(status=status, verdict=verdict, by=by, at=ask.settled_at, sequel=sequel)


def _cancellation_under_way(tx: Tx, ask: Ask) -> view.Outcome | None:
    if not (actor := ask.task.halted_by):
        return None
    return view.Outcome(status="cancelled", verdict="Cancelled", by=audit.name_of(actor), at=tx.now)


def _sequel(ask: Ask, kind: Kind) -> str:
    result = ask.result
    if ask.connection_id and not (result or ask.spent_at or isinstance(kind, GrantProposal)):
        result = "Not sent yet" if ask.reversible and ask.status == "approved" else "Not sent"
    granted = kind.granted(ask.answer or {}) if ask.reversible and not ask.reversal else ""
    sentences = [
        f"{result} ({kind.sends()})" if result and kind.sends() else result,
        granted and f"It allows {granted}",
        ask.reversal,
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _styled(ask: Ask, passages: list[view.Passage]) -> list[view.Passage]:
    if evidence.is_markdown(ask):
        return [each.model_copy(update={"markdown": each.by_agent}) for each in passages]
    return passages


def _shortfall(tx: Tx, ask: Ask, people: Sequence[Person]) -> str:
    in_doubt = len(people) < quorum(ask) or (quorum(ask) > 1 and _covered(tx, ask, people))
    cause = Roster.of(tx).short_for_card(ask) if in_doubt else None
    return f"Too few people can answer this card. {cause} {REMEDY}" if cause else ""


def _asked(
    tx: Tx, ask: Ask, people: Sequence[Person], but: Iterable[str] = ()
) -> list[view.Approver]:
    """A synced group is named itself, since the hub may not have met all of its members."""
    everyone = with_delegates(tx, ask, [person for person in people if person.id not in but])
    # Not if their delegate's one yes is needed for another place.
    voted = {*but, *(person.id for person in people if quorum(ask) > 1)}
    covered = {p.id for p in _covered(tx, ask, people) if p.delegate_id not in voted}
    asked = [
        view.Approver(name=person.name, accounts=accounts(person), quiet=person.id in covered)
        for person in everyone
        if person.id not in but
    ]
    if (name := group_asked(ask)) and (group := tx.get(SyncedGroup, name)):
        source = {group.platform: group.source_id}
        asked.insert(0, view.Approver(name=f"the group {name}", accounts=source, is_group=True))
    return asked


def _covered(tx: Tx, ask: Ask, people: Sequence[Person]) -> list[Person]:
    """Those whose delegates answer it for them."""
    return [p for p in people if absences.delegate_of(tx, p)] if is_delegable(ask) else []


def _how_to_answer(
    tx: Tx, ask: Ask, kind: Kind, surface: str, people: Sequence[Person]
) -> list[view.Passage]:
    sentences = ["A reply here can answer it too."] * bool(kind.takes_a_reply and surface != WEB)
    if (needed := quorum(ask)) > 1:
        names = [tx.get_one(Person, who).name for who in votes(tx, ask, None)]
        count = f"{len(names)} of {needed} approvals"
        sentences.append(f"{count}: {', '.join(names)}" if names else count)
    if ask.audience and is_narrowed(ask):
        asked = audiences.in_words(tx, ask.audience)
        sentences.append(f"The agent wants the yes from {asked}. Any approver can deny.")
    sentences.append(reassignment.in_words(tx, ask))
    sentences += (absences.in_words(tx, person) for person in _covered(tx, ask, people))
    return prose("\n".join(filter(None, sentences)))
