"""Make one chat thread match the database, a message at a time.

A step is planned in one transaction, carried out at the platform, and recorded in another. A
crash anywhere leaves a step that is safe to plan again.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import String, bindparam, cast
from sqlalchemy.exc import NoResultFound
from sqlmodel import col, func, select

from cards import view
from cards.ports import (
    ChatTurn,
    DeliveryError,
    NoLongerWanted,
    Platform,
    PostAttempt,
    ThreadGone,
    current_turn,
)
from cards.view import Place
from hub import metrics
from hub.asks import evidence, threads
from hub.asks.delivery import pings, relevance, steps
from hub.asks.presenter import CardPresenter
from hub.asks.queries import PENDING, open_asks
from hub.jobs import JobName, RetryLater, outbox
from hub.store.database import Database, Tx
from hub.store.loading import Loader, change
from hub.store.prepared import Prepared
from hub.store.tables import Ask, Note, Post, Task, Thread
from hub.store.turns import load_owner
from hub.team.tasks import is_stopped

log = logging.getLogger(__name__)

_MAX_LOSSES = 3
_JUST_NOW = 0.02  # seconds, within which a plan needs no second look
_THREADS_AT_ONCE = 4  # of one agent in one channel
_SMALL = 2000  # characters. Such a card is drawn sooner than another thread could be given it.
_SIZE = Prepared(select(func.length(cast(Ask.payload, String))).where(Ask.id == bindparam("ask")))
_NEXT_POST = Loader(
    Post,
    Post.thread_id == bindparam("thread"),
    Post.undrawn > 0,
    # Neither an upload nor a note that keeps changing may hold up a card.
    order_by=(
        Post.is_files,
        col(Post.note_id).is_not(None) & col(Post.message).is_not(None),
        Post.id,
    ),
    limit=1,
)


@dataclass(frozen=True)
class ThreadDelivery:
    database: Database
    presenter: CardPresenter
    platforms: Mapping[str, Platform]
    _logged: dict[tuple[str, str], str] = field(default_factory=dict)  # each channel's last error
    _uploading: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))

    @property
    def work(self) -> outbox.Work:
        return outbox.Work(
            JobName.DRAW_THREAD, threads.due, self.draw, _THREADS_AT_ONCE, threads.set_aside
        )

    async def draw(self, thread_id: str) -> bool:
        def plan(tx: Tx) -> tuple[Thread, steps.DeliveryStep | None]:
            thread = tx.get_one(Thread, thread_id)
            step = self._next_step(tx, thread)
            if step is None:
                change(tx, thread, job=None)
            return thread, step

        thread, step = await self.database.write(plan, is_brief=True)
        if step is None:
            return False
        # Its post may be trimmed or restored away meanwhile, and the thread still needs its job.
        with suppress(NoResultFound):
            await self._carry_out(step, thread)
        return True

    async def _carry_out(self, step: steps.DeliveryStep, thread: Thread) -> None:
        async def record(outcome: Callable[[Tx, Thread], None], *, is_brief: bool = False) -> None:
            await self.database.write(
                lambda tx: outcome(tx, tx.get_one(Thread, thread.id)), is_brief=is_brief
            )

        current_turn.set(ChatTurn(load_owner.get(), self._confirmation(step, thread)))
        try:
            await step.perform(self._platform(thread))
        except NoLongerWanted:
            await record(step.dropped)
        except ThreadGone:
            await record(_lose)
        except DeliveryError as error:
            self._log(thread, error)
            metrics.DELIVERY_FAILURES.labels(thread.platform, str(error.permanent).lower()).inc()
            await record(partial(step.failed, error=error))
            if not error.permanent:
                raise RetryLater(error.retry_after) from None
        else:
            self._logged.pop((thread.channel, thread.recipient), None)
            # The end of a refusal is also the end of all others like it.
            await record(
                step.done, is_brief=isinstance(step, steps.PostStep) and not step.post.error
            )

    def _confirmation(
        self, step: steps.DeliveryStep, thread: Thread
    ) -> Callable[[], Awaitable[None]] | None:
        if not isinstance(step, steps.OpenThread | steps.SendPost):
            return None
        planned_at = time.monotonic()

        async def confirm() -> None:
            in_doubt = step.attempt.tried_at or time.monotonic() - planned_at > _JUST_NOW
            if in_doubt and not await self.database.look_up(
                lambda tx: step.is_wanted(tx, thread.id)
            ):
                raise NoLongerWanted

        return confirm

    def _log(self, thread: Thread, error: DeliveryError) -> None:
        """A refusal is tried again on a timer, and is news only once."""
        lane = (thread.channel, thread.recipient)
        is_news = not error.permanent or self._logged.get(lane) != str(error)
        self._logged[lane] = str(error)
        log.log(logging.WARNING if is_news else logging.DEBUG, "Task %s: %s", thread.task_id, error)

    def _platform(self, thread: Thread) -> Platform:
        name = thread.platform
        if name not in self.platforms:
            cause = f"{name.title()} is not turned on. Set {name.upper()}_BOT_TOKEN and restart."
        elif thread.place is None and thread.losses >= _MAX_LOSSES:
            cause = "Each new thread vanishes. Check that the bot may reply in threads there."
        else:
            return self.platforms[name]
        raise DeliveryError(cause, permanent=True)

    def _next_step(self, tx: Tx, thread: Thread) -> steps.DeliveryStep | None:
        """Posts in their order, and the root last, so that a burst costs it one edit."""
        task = tx.get_one(Task, thread.task_id)
        channel = threads.channel_for(task.agent, thread)
        if channel not in (None, thread.channel):
            steps.abandon(tx, thread)
            thread.channel, thread.losses = channel or "", 0
        post = _next_post(tx, task, thread, takes_posts=channel is not None)
        # But nobody should wait behind a hundred cancelled cards to see that Stop has worked.
        urgent = thread.shows_stop != is_stopped(task) or (
            thread.bound_to and not thread.root_message
        )
        if thread.place and (urgent or not post) and (step := self._root_step(tx, task, thread)):
            return step
        if post and (post.place or thread.place):
            return self._post_step(tx, thread, post)
        if thread.place or channel is None:
            return None
        if thread.bound_to:
            return steps.JoinThread(thread.channel, thread.bound_to) if post else None
        may_have_landed = thread.tried_at and not (thread.stalled or thread.losses)
        if post or may_have_landed or relevance.needs_opening(tx, thread, task):
            root = self.presenter.root(tx, task)
            return steps.OpenThread(thread.channel, thread.recipient, root, _attempt(tx, thread))
        return None

    def _root_step(self, tx: Tx, task: Task, thread: Thread) -> steps.DeliveryStep | None:
        root, place = self.presenter.root(tx, task), Place.model_validate(thread.place)
        if thread.stalled:
            return None
        if thread.bound_to and thread.root_message is None:
            return None if root.closed else steps.PostRoot(place, root, _attempt(tx, thread))
        stale = thread.root_drawn != steps.fingerprint(root)
        return steps.EditRoot(place, root, thread.root_message) if stale else None

    def _post_step(self, tx: Tx, thread: Thread, post: Post) -> steps.DeliveryStep:
        def item(tx: Tx) -> Ask | Note:
            return tx.get_one(Ask, post.ask_id) if post.ask_id else tx.get_one(Note, post.note_id)

        def draw(tx: Tx) -> view.Card | view.NoteView:
            if isinstance(shown := item(tx), Note):
                return self.presenter.note(tx, shown, tx.get_one(Task, shown.task_id))
            card = self.presenter.card(tx, shown, post.platform)
            return card if post.place else pings.quieted(tx, card, thread)

        place = Place.model_validate(post.place or thread.place)
        is_small = not post.is_files and 0 < (_SIZE.value(tx, ask=post.ask_id) or 0) < _SMALL
        read = self.database.look_up if is_small else self.database.read
        if below := post.is_files and _message_above(tx, thread, post):
            gather = partial(
                read, lambda tx: evidence.uploads(tx, item(tx), draw(tx), below, post.platform)
            )
            return steps.SendFiles(post, place, gather, _attempt(tx, post), self._uploading)
        if post.place is None:
            return steps.SendPost(post, place, partial(read, draw), _attempt(tx, post))
        if post.place != thread.place and steps.must_show(tx, post):
            return steps.WithdrawPost(post, place)
        return steps.EditPost(post, place, partial(read, draw))


def _next_post(tx: Tx, task: Task, thread: Thread, *, takes_posts: bool) -> Post | None:
    is_tidy = False
    while post := _NEXT_POST.first(tx, thread=thread.id):
        if not is_tidy and relevance.is_moot(tx, thread, task, post):
            relevance.drop_moot(tx, thread, task)
            is_tidy = True
        elif _is_late_reminder(tx, post):
            post.undrawn, post.error = 0, None
        elif post.is_files and not _message_above(tx, thread, post):
            tx.delete(post)  # they follow again if their card is posted again
        elif takes_posts or post.place:
            return post
        else:  # the task's cards go somewhere else now
            tx.delete(post)
            if ask := next((ask for ask in open_asks(tx, task) if ask.id == post.ask_id), None):
                threads.follow_approvers(tx, ask)
    return None


def _message_above(tx: Tx, thread: Thread, files: Post) -> str | None:
    same = files.model_dump(include={"thread_id", "ask_id", "note_id"})
    above = tx.exec(select(Post).filter_by(**same, is_files=False)).first()
    return above.message if above and above.place == thread.place else None


def _is_late_reminder(tx: Tx, post: Post) -> bool:
    ask_id = post.note_id and tx.get_one(Note, post.note_id).ask_id
    return bool(ask_id) and getattr(tx.get(Ask, ask_id), "status", None) != PENDING


def _attempt(tx: Tx, row: Thread | Post) -> PostAttempt:
    """Marks the try before it is made, so that the next one knows to look for it."""
    attempt = PostAttempt(key=row.key.replace("-", ""), tried_at=row.tried_at)
    change(tx, row, tried_at=row.tried_at or tx.now)
    return attempt


def _lose(tx: Tx, thread: Thread) -> None:
    steps.abandon(tx, thread)
    thread.losses += 1
