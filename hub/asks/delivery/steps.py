"""The things that can be done to a chat thread, each with the way to record it."""

import hashlib
from abc import ABC, abstractmethod
from asyncio import Semaphore
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import col, select

from cards import view
from cards.ports import DeliveryError, MessageGone, Platform, PostAttempt
from cards.view import Place
from hub import metrics
from hub.asks import evidence, lifecycle
from hub.asks.delivery import pings, relevance, retries
from hub.asks.queries import PENDING, is_tally
from hub.asks.routing import inbox_topics
from hub.store.database import Tx
from hub.store.loading import change
from hub.store.prepared import Prepared
from hub.store.tables import Ask, Post, Task, Thread
from hub.store.tables.record import new_id

# Drawn when it is needed, and by a reader: a long text must not hold up the writer.
Draw = Callable[[], Awaitable[view.Card | view.NoteView]]

_RAISED_AT = Prepared(select(Ask.created_at).where(Ask.id == bindparam("ask")))


class DeliveryStep(ABC):
    @abstractmethod
    async def perform(self, platform: Platform) -> None: ...

    @abstractmethod
    def done(self, tx: Tx, thread: Thread) -> None: ...

    @abstractmethod
    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        """After a permanent error, the step must not be planned again until something changes."""

    def dropped(self, tx: Tx, thread: Thread) -> None:  # noqa: B027
        """It was not sent, and no earlier try had landed."""


@dataclass
class OpenThread(DeliveryStep):
    channel: str
    recipient: str
    root: view.Root
    attempt: PostAttempt

    def is_wanted(self, tx: Tx, thread_id: str) -> bool:
        thread = tx.get_one(Thread, thread_id)
        return relevance.needs_opening(tx, thread, tx.get_one(Task, thread.task_id))

    def dropped(self, tx: Tx, thread: Thread) -> None:
        thread.tried_at = None

    async def perform(self, platform: Platform) -> None:
        if self.recipient:
            self._place = await platform.open_direct(self.recipient, self.root, self.attempt)
        else:
            self._place = await platform.open_thread(self.channel, self.root, self.attempt)

    def done(self, tx: Tx, thread: Thread) -> None:
        if not thread.bound_to:  # as it may have become meanwhile
            _settle_in(tx, thread, self._place)
            _root_posted(thread, self.root, self.attempt)

    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        _no_thread(tx, thread, error)


@dataclass
class JoinThread(DeliveryStep):
    channel: str
    wanted: str

    async def perform(self, platform: Platform) -> None:
        self._place = await platform.join_thread(self.channel, self.wanted)

    def done(self, tx: Tx, thread: Thread) -> None:
        if thread.bound_to == self.wanted:
            _settle_in(tx, thread, self._place)

    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        _no_thread(tx, thread, error)


@dataclass
class PostRoot(DeliveryStep):
    """A joined thread's first message is someone else's, so the state and Stop go below it."""

    place: Place
    root: view.Root
    attempt: PostAttempt

    async def perform(self, platform: Platform) -> None:
        self._message = await platform.post(self.place, self.root, self.attempt)

    def done(self, tx: Tx, thread: Thread) -> None:
        if thread.address == self.place.thread:
            thread.root_message = self._message
            _root_posted(thread, self.root, self.attempt)

    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        thread.stalled = error.permanent


@dataclass
class EditRoot(DeliveryStep):
    place: Place
    root: view.Root
    message: str | None  # if it is not the thread's first
    _gone: bool = False

    async def perform(self, platform: Platform) -> None:
        if self.message is None:
            return await platform.edit_root(self.place, self.root)
        try:
            await platform.edit(self.place, self.message, self.root)
        except MessageGone:
            self._gone = True

    def done(self, tx: Tx, thread: Thread) -> None:
        thread.root_drawn, thread.shows_stop = fingerprint(self.root), self.root.stopped
        if self._gone:
            thread.root_message, thread.key, thread.tried_at = None, new_id(), None

    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        thread.stalled = error.permanent


@dataclass
class PostStep(DeliveryStep):
    post: Post  # as it was when planned
    place: Place

    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        _note_failure(tx, tx.get_one(Post, self.post.id), self.post.undrawn, error)


@dataclass
class SendPost(PostStep):
    draw: Draw
    attempt: PostAttempt

    def is_wanted(self, tx: Tx, thread_id: str) -> bool:
        if self.post.ask_id:
            return relevance.is_open(tx, self.post.ask_id)
        thread = tx.get_one(Thread, thread_id)
        return not relevance.is_moot(tx, thread, tx.get_one(Task, thread.task_id), self.post)

    def dropped(self, tx: Tx, thread: Thread) -> None:
        tx.delete(tx.get_one(Post, self.post.id))

    async def perform(self, platform: Platform) -> None:
        self._content = await self.draw()
        self._message = await platform.post(self.place, self._content, self.attempt)

    def done(self, tx: Tx, thread: Thread) -> None:
        post = tx.get_one(Post, self.post.id)
        # What an earlier try left may show an older state, so it is drawn once more.
        undrawn = post.undrawn - (0 if self.attempt.tried_at else self.post.undrawn)
        _set_state(
            tx, post, "posted", place=_stored(self.place), message=self._message, undrawn=undrawn
        )
        change(tx, thread, losses=0)
        if raised := post.ask_id and _RAISED_AT.value(tx, ask=post.ask_id):
            metrics.DELIVERY_LAG.labels(post.platform).observe((tx.now - raised).total_seconds())
        if isinstance(self._content, view.Card):
            pings.record(tx, self._content, post.platform)
        if evidence.has_uploads(self._content):
            same = post.model_dump(include={"thread_id", "platform", "ask_id", "note_id"})
            tx.add(Post(**same, is_files=True))
        retries.after_success(tx, thread, self.post.error)


@dataclass
class SendFiles(PostStep):
    """The card links to each file at the hub, so a platform's refusal loses nothing."""

    gather: Callable[[], Awaitable[view.Uploads]]
    attempt: PostAttempt
    turn: Semaphore  # in direct messages each approver gets a copy, and each is held in memory

    async def perform(self, platform: Platform) -> None:
        async with self.turn:
            if (uploads := await self.gather()).files:
                await platform.upload(self.place, uploads, self.attempt)

    def done(self, tx: Tx, thread: Thread) -> None:
        tx.delete(tx.get_one(Post, self.post.id))

    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        if error.permanent:
            self.done(tx, thread)


@dataclass
class EditPost(PostStep):
    draw: Draw
    _gone: bool = False

    async def perform(self, platform: Platform) -> None:
        assert self.post.message
        try:
            await platform.edit(self.place, self.post.message, await self.draw())
        except MessageGone:
            self._gone = True

    def done(self, tx: Tx, thread: Thread) -> None:
        post = tx.get_one(Post, self.post.id)
        if self._gone and must_show(tx, post):
            _unpost(tx, post)
        else:
            _set_state(tx, post, "posted", undrawn=post.undrawn - self.post.undrawn)
            if self.post.error:
                retries.after_success(tx, thread, self.post.error)


@dataclass
class WithdrawPost(PostStep):
    """Take an open card out of a thread that is no longer the task's, to post it in the new one."""

    async def perform(self, platform: Platform) -> None:
        assert self.post.message
        with suppress(MessageGone):
            await platform.delete(self.place, self.post.message)

    def done(self, tx: Tx, thread: Thread) -> None:
        _unpost(tx, tx.get_one(Post, self.post.id))

    def failed(self, tx: Tx, thread: Thread, error: DeliveryError) -> None:
        if error.permanent:  # the old copy's buttons still lead to the same ask
            self.done(tx, thread)


def abandon(tx: Tx, thread: Thread) -> None:
    """Give up the thread's place. Open cards move to the next one; the rest stay where they are."""
    thread.place, thread.bound_to, thread.key, thread.tried_at = None, None, new_id(), None
    thread.address = thread.root_message = None
    open_cards = select(Post).join(Ask).where(Post.thread_id == thread.id, Ask.status == PENDING)
    for post in tx.exec(open_cards):
        post.undrawn += 1


def must_show(tx: Tx, post: Post) -> bool:
    """An open card and a tally are posted again if their message or their thread is lost."""
    if post.ask_id is None:
        return is_tally(tx, post.note_id)
    return tx.get_one(Ask, post.ask_id).status == PENDING


def fingerprint(root: view.Root) -> str:
    return hashlib.sha256(root.model_dump_json().encode()).hexdigest()


def _stored(place: Place) -> dict[str, str | bool]:
    return place.model_dump(exclude_defaults=True)


def _settle_in(tx: Tx, thread: Thread, place: Place) -> None:
    thread.place, thread.address = _stored(place), place.thread
    retries.after_success(tx, thread)


def _root_posted(thread: Thread, root: view.Root, attempt: PostAttempt) -> None:
    # What an earlier try left may show an older state.
    thread.root_drawn = None if attempt.tried_at else fingerprint(root)
    thread.shows_stop = root.stopped


def _no_thread(tx: Tx, thread: Thread, error: DeliveryError) -> None:
    thread.stalled = error.permanent
    thread.losses = min(thread.losses, 1)  # the next ask gets a fresh try
    waiting = select(Post).where(Post.thread_id == thread.id, Post.undrawn > 0)
    for post in tx.exec(waiting.where(col(Post.message).is_(None))).all():
        _note_failure(tx, post, post.undrawn, error)


def _unpost(tx: Tx, post: Post) -> None:
    post.place = post.message = post.tried_at = None
    post.key = new_id()
    _set_state(tx, post, "queued")


def _note_failure(tx: Tx, post: Post, changes_tried: int, error: DeliveryError) -> None:
    if error.permanent:
        post.undrawn -= changes_tried
    unposted = "failed" if error.permanent else "queued"
    _set_state(tx, post, "posted" if post.message else unposted, str(error))


def _set_state(tx: Tx, post: Post, state: str, error: str | None = None, **more: object) -> None:
    if post.ask_id and (post.state, post.error) != (state, error):
        tx.announce(lifecycle.topic(post.ask_id))
        inbox_topics.ask_changed(tx, post.ask_id)
    change(tx, post, state=state, error=error, **more)
