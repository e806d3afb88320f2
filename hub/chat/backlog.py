"""The cards that wait on one person, as a list in which they can answer several at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from cards import listing
from cards.kinds import YES_OR_NO
from cards.listing import Listing, Row, RowGroup
from cards.ports import Actor, Private, Taken
from cards.view import OPEN, OPENS, Button, Link, Place
from hub.asks.addresses import Addresses
from hub.asks.interactions import InteractionHandler
from hub.asks.queries import PENDING, by_id
from hub.asks.routing.approvers import takes_answers
from hub.asks.routing.queues import waiting_on, waits_on
from hub.store.database import Database, Tx
from hub.store.tables import Ask, Person, Task, Thread
from hub.team.groups import why_unconfirmed

_MOST_IN_A_ROW = 6  # buttons
_MOST_TICKED = 100
_DENIED_AT_ONCE = 20  # so that no click waits long for the writer
_LARGE_CARD = 20_000  # characters as stored; such a one is not worth trying to put in a line


class Deniable(NamedTuple):
    """The yes-or-no cards that wait on someone. `up_to` keeps Deny all from later ones."""

    number: int
    up_to: str


def whole_line(ask: Ask) -> str | None:
    """All of its card, unless it has to be opened by itself."""
    has_evidence = (ask.evidence or {}).keys() - {"format"}
    return None if has_evidence or len(str(ask.payload)) > _LARGE_CARD else ask.card.in_one_line()


def tick_of(ask: Ask, buttons: Sequence[Button]) -> str:
    """It names the Approve of this very version, so that it approves nothing after an edit."""
    may_tick = takes_answers(ask) and ask.kind in YES_OR_NO and whole_line(ask)
    return f"{ask.id}:{buttons[0].action}" if may_tick else ""


def deniable(tx: Tx, person: Person, among: Sequence[ColumnElement[bool]] = ()) -> Deniable:
    query = select(func.count(), func.max(Ask.created_at)).select_from(Ask)
    count, newest = tx.exec(query.where(*_awaits_yes_or_no(tx, person), *among)).one()
    return Deniable(count, newest.isoformat().replace(":", "") if count else "-")


def row_group(tx: Tx, addresses: Addresses, who: Actor, task: Task) -> RowGroup:
    theirs = select(Thread.place).filter_by(task_id=task.id, platform=who.surface)
    places = tx.exec(theirs.where(col(Thread.recipient).in_(["", who.user_id]))).all()
    place = next((Place.model_validate(place) for place in places if place), None)
    title = f"{task.agent.name} · {task.title[:200]}"
    return RowGroup(title=title, url=addresses.task(task.id), place=place)


@dataclass(frozen=True)
class Backlog:
    """Each answer goes the way of a press on the card, with all of its checks."""

    database: Database
    cards: InteractionHandler

    async def listing(
        self, who: Actor, person: Person, start: int = 0, notice: str = ""
    ) -> Listing:
        return await self.database.read(partial(self._listing, who, person, start, notice))

    async def press(self, who: Actor, ask_id: str, action: str) -> str:
        """This and the next two say what came of it."""
        reply = await self.cards.act(who, ask_id, action)
        return reply.text if isinstance(reply, Private) else "Your answer is saved."

    async def approve(self, who: Actor, ticks: Sequence[str]) -> str:
        if not (ticks := [*dict.fromkeys(ticks)]):
            return "No card is ticked. Tick those that you want to approve, and press again."
        if len(ticks) > _MOST_TICKED:
            return f"Nothing was approved. Tick at most {_MOST_TICKED} cards at a time."
        outcomes = [await self.database.write(partial(self._approve, who, tick)) for tick in ticks]
        return _summary("Your yes is saved on", outcomes)

    async def deny_all(
        self, who: Actor, person: Person, up_to: str, among: Sequence[ColumnElement[bool]] = ()
    ) -> str:
        try:
            shown = col(Ask.created_at) <= datetime.fromisoformat(up_to).astimezone()
        except (ValueError, OverflowError):
            return "That list is out of date, so nothing was denied."
        listed = select(Ask.id).where(shown, *among)
        ask_ids = await self.database.read(
            lambda tx: tx.exec(listed.where(*_awaits_yes_or_no(tx, person))).all()
        )
        outcomes = []
        for start in range(0, len(ask_ids), _DENIED_AT_ONCE):
            some = ask_ids[start : start + _DENIED_AT_ONCE]
            outcomes += await self.database.write(partial(self._deny, who, some))
        return _summary("You denied", outcomes)

    def _approve(self, who: Actor, tick: str, tx: Tx) -> str | None:
        """None if it was taken, and otherwise why not."""
        ask_id, _, action = tick.partition(":")
        ask = by_id(tx, ask_id.replace("\0", ""))
        if ask is None or not takes_answers(ask):
            return "It was settled already."
        if tick != tick_of(ask, self.cards.presenter.buttons(ask, ask.card, who.surface)):
            return "It has changed, or has to be opened by itself."
        return _refusal(self.cards.take(tx, who, ask_id, action, None))

    def _deny(self, who: Actor, ask_ids: Sequence[str], tx: Tx) -> list[str | None]:
        asks = [tx.get_one(Ask, ask_id) for ask_id in ask_ids]
        return [
            _refusal(self.cards.take(tx, who, ask.id, ask.card_type.denied_by or "", None))
            for ask in asks
            if ask.status == PENDING
        ]

    def _listing(self, who: Actor, person: Person, start: int, notice: str, tx: Tx) -> Listing:
        asks, total = waiting_on(tx, person, start, listing.MOST_ROWS)
        if start and not asks:
            return self._listing(who, person, 0, notice, tx)
        addresses, denies = self.cards.presenter.addresses, deniable(tx, person)
        tasks = {ask.task_id: ask.task for ask in asks}
        groups = {task_id: row_group(tx, addresses, who, task) for task_id, task in tasks.items()}
        rows = [self._row(who, groups[ask.task_id], ask) for ask in asks]
        approve = Button(action=listing.APPROVE_TICKED, label="Approve ticked", style="primary")
        deny = Button(
            action=listing.DENY_ALL,
            label="Deny all",
            style="danger",
            confirm=f"Deny {_cards(denies.number)} for approval? Questions and key requests stay.",
        )
        count = {0: "Nothing waits", 1: "1 card waits"}.get(total, f"{total} cards wait")
        return Listing(
            action=listing.LIST_CARDS,
            text=f"{count} on you.",
            notice=notice or why_unconfirmed(tx, person),
            rows=rows,
            start=start,
            total=total,
            target=denies.up_to,
            buttons=[approve] * any(row.tick for row in rows) + [deny] * bool(denies.number),
            link=Link(label="Open the inbox", url=addresses.origin),
        )

    def _row(self, who: Actor, group: RowGroup, ask: Ask) -> Row:
        kind, line = ask.card, whole_line(ask)
        own = self.cards.presenter.buttons(ask, kind, who.surface)
        if kind.denied_by:
            offered = own[:1] * bool(line) + [b for b in own if b.action == kind.denied_by]
        else:
            offered = own if line and len(own) <= _MOST_IN_A_ROW else []
        heading = f"⚠️ Destructive · {kind.heading}" if kind.destructive else kind.heading
        return Row(
            group=group,
            target=ask.id,
            text=line or f"{heading}, to be opened: {kind.title[:300]}",
            url=self.cards.presenter.addresses.ask(ask.id),
            buttons=[OPEN, *map(_in_list, offered)],
            tick=tick_of(ask, own),
        )


def _awaits_yes_or_no(tx: Tx, person: Person) -> list[ColumnElement[bool]]:
    return [*waits_on(tx, person), col(Ask.kind).in_(YES_OR_NO)]


def _in_list(button: Button) -> Button:
    if button.action.startswith(OPENS):
        return button
    return button.model_copy(update={"action": listing.IN_LIST + button.action})


def _refusal(reply: object) -> str | None:
    return None if isinstance(reply, Taken) else getattr(reply, "text", "It was not taken.")


def _summary(done: str, outcomes: Sequence[str | None]) -> str:
    refused = [*filter(None, outcomes)]
    summary = f"{done} {_cards(len(outcomes) - len(refused))}."
    return f"{summary} Not on {len(refused)} more: {refused[0]}" if refused else summary


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"
