"""What the inbox's pages show, read for one visitor."""

import hashlib
import logging
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from operator import itemgetter

from pydantic import ValidationError
from sqlalchemy import ColumnElement, String, cast, desc, false, true
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from cards import view
from cards.kinds.approval import Approval
from cards.kinds.grant_proposal import GrantProposal
from cards.text import shown_line
from hub.asks.presenter import CardPresenter
from hub.asks.routing.approvers import may_answer, takes_answers, votes
from hub.asks.routing.queues import answers_for, in_order_of_waiting, waits_on, was_routed_to
from hub.asks.routing.reassignment import may_reassign
from hub.chat.backlog import tick_of
from hub.errors import NotFound
from hub.store.database import Tx
from hub.store.tables import Agent, Ask, Attachment, File, Note, Person, Post, Task, TaskMessage
from hub.web.inbox.shared_cards import card_of
from hub.web.paging import PAGE_SIZE

log = logging.getLogger(__name__)


@dataclass
class CardItem:
    at: datetime
    card: view.Card
    task_id: str
    task_title: str
    mine: bool
    buttons: list[view.Button]  # those that the visitor may press
    tick: str  # if it can be approved along with others
    forms: Mapping[str, view.Form]  # by action
    undelivered: list[str]
    menu: view.Menu | None  # the page shows it in the place of More
    has_voted: bool  # and it waits for someone else
    in_hubs_words: bool  # its title and its sentences, in which backticks only mark code
    # Set on the reply to a form that has to be filled in again.
    errors: Mapping[str, str] = field(default_factory=dict)
    entered: view.Values = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.card.ask_id

    @property
    def agent(self) -> str:
        return self.card.agent

    def stamp(self, tickable: bool) -> str:
        return _card_stamp(self.card.ask_id, tickable=tickable, has_tick=bool(self.tick))

    @property
    def version(self) -> str:
        """The live page takes no press on a card just after this has changed."""
        own = (self.task_title, self.mine, self.buttons, self.undelivered)
        shown = f"{self.card.model_dump_json()}{own}"
        return hashlib.sha256(shown.encode()).hexdigest()[:16]

    @property
    def news(self) -> str:
        """How it stands, for someone who has just answered it."""
        if outcome := self.card.outcome:
            return f"{outcome.sentence}. {outcome.sequel}".strip()
        voted = "Your approval is counted. The card waits for someone else."
        return voted if self.has_voted else self.card.notice


@dataclass(frozen=True)
class NoteItem:
    at: datetime
    id: str
    stamp: str
    note: view.NoteView


@dataclass(frozen=True)
class MessageItem:
    at: datetime
    id: str
    message: TaskMessage


@dataclass(frozen=True)
class SameItem:
    """One that the live page has already, so it is neither read whole nor drawn."""

    at: datetime
    id: str
    tag: str


@dataclass(frozen=True)
class SameCard:
    """Likewise, with what the pending page draws around it."""

    id: str
    task_id: str
    task_title: str
    agent: str
    tick: bool


TimelineItem = CardItem | NoteItem | MessageItem | SameItem


@dataclass(frozen=True)
class Listings:
    tx: Tx
    presenter: CardPresenter
    person: Person
    have: Collection[str] = ()  # the stamps of the parts that are current on a live page

    def pending(
        self, skip: int, among: Sequence[ColumnElement[bool]], *, tickable: bool
    ) -> list[CardItem | SameCard]:
        """One page of what waits on the visitor, by agent and task."""
        query = select(Ask.id, Ask.task_id, Task.title, Agent.name).where(
            *waits_on(self.tx, self.person), *among, Task.id == Ask.task_id
        )
        rows = self.tx.exec(
            query.order_by(*in_order_of_waiting()).offset(skip).limit(PAGE_SIZE)
        ).all()
        known = self._known([row[0] for row in rows], tickable=tickable)
        drawn = self._items({row[0] for row in rows} - known.keys())
        return [
            drawn.get(key) or SameCard(key, task, shown_line(title), shown_line(agent), known[key])
            for key, task, title, agent in rows
        ]

    def cards(self, *conditions: ColumnElement[bool]) -> list[CardItem]:
        """The oldest of those that the visitor may see."""
        query = self.visible_asks().where(*conditions).order_by(col(Ask.created_at))
        return [*map(self.item, self.tx.exec(query.limit(PAGE_SIZE)).all())]

    def visible_asks(self) -> SelectOfScalar[Ask]:
        return select(Ask).join(Agent, col(Agent.id) == Ask.agent_id).where(self._sees_ask)

    def tasks(self, skip: int) -> list[tuple[Task, str, view.Root | None]]:
        """Each with its stamp, and with its root unless the page has that."""
        query = (
            select(Task).join(Agent).where(self._sees_task).order_by(col(Task.created_at).desc())
        )
        tasks = self.tx.exec(query.offset(skip).limit(PAGE_SIZE)).all()
        stamped = ((task, f"{task.id}.{task.agent_id}") for task in tasks)
        return [
            (task, stamp, None if stamp in self.have else self.presenter.root(self.tx, task))
            for task, stamp in stamped
        ]

    def task(self, task_id: str) -> Task:
        query = select(Task).join(Agent).where(Task.id == task_id, self._sees_task)
        task = self.tx.exec(query).first()
        if task is None:
            raise not_yours()
        return task

    def ask(self, ask_id: str) -> Ask:
        if (ask := self.tx.exec(self.visible_asks().where(Ask.id == ask_id)).first()) is None:
            raise not_yours()
        return ask

    def file(self, file_id: str) -> File:
        """One that is shown on a card or a note that the visitor may see."""
        shown = select(File).join(Attachment).join(Task).join(Agent, col(Agent.id) == Task.agent_id)
        routed = select(Ask.id).where(was_routed_to(self.tx, self.person))
        theirs = self._sees_agent | col(Attachment.ask_id).in_(routed)
        if (file := self.tx.exec(shown.where(File.id == file_id, theirs)).first()) is None:
            raise not_yours()
        return file

    def timeline(self, task: Task, skip: int) -> list[TimelineItem]:
        """One page of a task's cards, notes and replies: the newest ones, shown in order."""
        asks = select(Ask.id, Ask.created_at).where(Ask.task_id == task.id)
        notes = select(Note.id, Note.created_at).where(Note.task_id == task.id)
        reply_id = cast(TaskMessage.id, String)
        replies = select(reply_id, TaskMessage.created_at).where(TaskMessage.task_id == task.id)
        if not self.sees_all_of(task):
            asks = asks.where(was_routed_to(self.tx, self.person))
            notes = notes.where(false())
            replies = replies.where(
                TaskMessage.person == self.person.name,
                TaskMessage.created_at >= self.person.created_at,  # not an earlier holder's
            )
        # Each by itself, since no index serves their union.
        newest = (each.order_by(desc("created_at")) for each in (asks, notes, replies))
        rows = [row for each in newest for row in self.tx.exec(each.limit(skip + PAGE_SIZE))]
        times = dict(sorted(rows, key=itemgetter(1), reverse=True)[skip:][:PAGE_SIZE])
        ids = [*times]
        known = {} if task.halted_by else self._known(ids)  # a stop does not name each card
        items: list[TimelineItem] = [*self._items(times.keys() - known.keys()).values()]
        items += (SameItem(times[key], key, "article") for key in known)
        written = self.tx.exec(select(Note).where(col(Note.id).in_(ids))).all()
        items += (self._note(note, task) for note in written)
        said = select(TaskMessage).where(TaskMessage.task_id == task.id, reply_id.in_(ids))
        items += map(self._reply, self.tx.exec(said))
        return sorted(items, key=lambda item: (item.at, item.id))

    def _note(self, note: Note, task: Task) -> NoteItem | SameItem:
        stamp = f"{note.id}.{zlib.crc32(note.text.encode()):x}"  # the hub rewrites its own
        if stamp in self.have:
            return SameItem(note.created_at, note.id, "div")
        return NoteItem(note.created_at, note.id, stamp, self.presenter.note(self.tx, note, task))

    def _reply(self, message: TaskMessage) -> MessageItem | SameItem:
        at, key = message.created_at, f"reply-{message.id}"
        return SameItem(at, key, "div") if key in self.have else MessageItem(at, key, message)

    def _known(self, ids: Sequence[str], *, tickable: bool = False) -> dict[str, bool]:
        """The cards that the page has, each with whether it has a tick."""
        return {
            key: has_tick
            for key in ids
            for has_tick in (False, True)
            if _card_stamp(key, tickable=tickable, has_tick=has_tick) in self.have
        }

    def _items(self, ids: Collection[str]) -> dict[str, CardItem]:
        asks = self.tx.exec(select(Ask).where(col(Ask.id).in_(ids))).all() if ids else ()
        return {ask.id: self.item(ask) for ask in asks}

    def sees_all_of(self, task: Task) -> bool:
        theirs = select(Agent.id).where(Agent.id == task.agent_id, self._sees_agent)
        return self.tx.exec(theirs).first() is not None

    def item(self, ask: Ask) -> CardItem:
        """A card whose stored form is damaged must not hide the others on its page."""
        try:
            return self._item(ask)
        except ValidationError:
            log.warning("The card of the ask %s is damaged", ask.id)
        card = view.Card(
            ask_id=ask.id,
            url=self.presenter.addresses.ask(ask.id),
            heading="Damaged",
            agent=ask.task.agent.name,
            title="This card cannot be shown or answered. Its agent has to ask again.",
        )
        return CardItem(
            ask.created_at,
            card,
            ask.task_id,
            shown_line(ask.task.title),
            mine=True,
            buttons=[],
            tick="",
            forms={},
            undelivered=[],
            menu=None,
            has_voted=False,
            in_hubs_words=True,
        )

    def _item(self, ask: Ask) -> CardItem:
        card, kind = card_of(self.tx, self.presenter, ask), ask.card.seen_by(self.person.id)
        failures = select(Post.error).where(Post.ask_id == ask.id, Post.state == "failed")
        menu = self.presenter.menu(ask, kind)
        mine, buttons = may_answer(self.tx, self.person, ask, self.tx.now), [*card.buttons]
        if not mine:
            buttons = [view.ASK_SOMEONE_ELSE] * (
                takes_answers(ask) and may_reassign(self.tx, self.person, ask)
            )
        actions = [button.action for button in (*buttons, *(menu.buttons if menu else ()))]
        return CardItem(
            at=ask.created_at,
            card=card,
            task_id=ask.task_id,
            task_title=shown_line(ask.task.title),
            mine=mine,
            buttons=buttons,
            tick=tick_of(ask, card.buttons),
            forms={
                a: form for a in actions if (form := self.presenter.form(self.tx, ask, kind, a))
            },
            menu=menu,
            in_hubs_words=isinstance(kind, GrantProposal)
            or (isinstance(kind, Approval) and kind.reading is not None),
            has_voted=not card.outcome and self.person.id in votes(self.tx, ask, None),
            undelivered=[] if card.outcome else list(filter(None, self.tx.exec(failures))),
        )

    @property
    def _sees_agent(self) -> ColumnElement[bool]:
        return _sees_all_cards(self.tx, self.person)

    @property
    def _sees_ask(self) -> ColumnElement[bool]:
        return self._sees_agent | was_routed_to(self.tx, self.person)

    @property
    def _sees_task(self) -> ColumnElement[bool]:
        """Someone who was sent one of its cards sees its name, and only their own part of it."""
        routed = select(Ask.task_id).where(was_routed_to(self.tx, self.person))
        return self._sees_agent | col(Task.id).in_(routed)


def _card_stamp(ask_id: str, *, tickable: bool, has_tick: bool) -> str:
    """The page drops it when the stream names the ask. `static/stamps.js` has the rule."""
    return f"{ask_id}.{tickable:d}{has_tick:d}"


def _sees_all_cards(tx: Tx, person: Person) -> ColumnElement[bool]:
    """A condition on `Agent`. An admin may read every task, though not answer for it."""
    return true() if person.admin else answers_for(tx, person)


def visible_to(tx: Tx, person: Person) -> ColumnElement[bool]:
    """A condition on `Ask`."""
    agents = select(Agent.id).where(_sees_all_cards(tx, person))
    return col(Ask.agent_id).in_(agents) | was_routed_to(tx, person)


def not_yours() -> NotFound:
    return NotFound("not_found", "There is nothing here, or it belongs to someone else's agent.")
