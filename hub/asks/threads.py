"""Mark what chat has yet to show, and put its thread in the outbox."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import bindparam, insert
from sqlmodel import col, delete, func, select, update

from cards.ports import DIRECT
from hub.asks.queries import PENDING
from hub.asks.routing import inbox_topics
from hub.asks.routing.approvers import lacks_quorum, recipients
from hub.jobs import JobName, outbox
from hub.store.database import Database, Tx
from hub.store.loading import Loader
from hub.store.prepared import Prepared
from hub.store.tables import Agent, Ask, Note, Post, Task, Thread
from hub.store.tables.record import new_id
from hub.team import audiences
from hub.team.people import accounts

_MARK_COPIES = Prepared(
    update(Post).where(col(Post.ask_id) == bindparam("ask")).values(undrawn=Post.undrawn + 1)
)
_OF_TASK = Loader(Thread, Thread.task_id == bindparam("task"))
_ADD_POST = Prepared(
    insert(Post).values(
        {name: bindparam(name) for name in ("thread_id", "platform", "ask_id", "note_id", "key")}
        | {"is_files": False, "undrawn": 1, "state": "queued"}
    )
)
_AGENT_ID = select(Task.agent_id).where(Task.id == bindparam("task")).scalar_subquery()
_ITS_LANE: Sequence[Any] = (
    Thread.platform,
    Thread.channel,
    Thread.recipient,
    col(Thread.address).is_(None),
)
_DUE = (
    select(Thread.id, Task.agent_id)
    .add_columns(*_ITS_LANE)
    .join(Task)
    .where(col(Thread.job).is_not(None))
    .order_by(col(Thread.created_at))
)
_CLAIM_THREADS = Prepared(
    update(Thread)
    .where(col(Thread.task_id) == bindparam("task"), col(Thread.job).is_(None) | Thread.stalled)
    .values(stalled=False, job=func.coalesce(Thread.job, bindparam("new_job")))
    .returning(col(Thread.job), col(Thread.id), _AGENT_ID, *_ITS_LANE)
)


def channel_for(agent: Agent, thread: Thread) -> str | None:
    """Where the thread belongs now. None if it takes no new posts, and only keeps its old ones."""
    if thread.bound_to and f"{thread.platform}:{thread.channel}" in (agent.also_in or ()):
        return thread.channel
    own = agent.channels.get(thread.platform)
    return own if (own == DIRECT) == bool(thread.recipient) else None


def open_threads(tx: Tx, task: Task, about: Ask | None = None) -> list[Thread]:
    """The task's thread on each of its agent's platforms, made if need be.

    In direct messages there is one for each person: the approvers of `about`, or the usual ones.
    """
    agent = task.agent
    known = {(t.platform, t.recipient): t for t in _OF_TASK.all(tx, task=task.id)}
    threads = [t for t in known.values() if not t.recipient and channel_for(agent, t)]
    for platform in sorted(agent.channels.keys() - {thread.platform for thread in threads}):
        readers = [""]
        if agent.channels[platform] == DIRECT:
            people = recipients(tx, agent, about)
            readers = [*filter(None, (accounts(each).get(platform) for each in people))]
        threads += (
            known.get((platform, each)) or new_thread(tx, task, platform, each) for each in readers
        )
    schedule(tx, task.id)
    order = [*agent.channels, *(thread.platform for thread in threads)]
    return sorted(threads, key=lambda thread: order.index(thread.platform))


def new_thread(tx: Tx, task: Task, platform: str, recipient: str = "") -> Thread:
    channel = task.agent.channels.get(platform, "")
    thread = Thread(
        created_at=tx.now, task_id=task.id, platform=platform, channel=channel, recipient=recipient
    )
    return tx.insert(thread)


def post(tx: Tx, task: Task, item: Ask | Note, about: Ask | None = None) -> None:
    """`about` is the ask of which a note reminds."""
    if isinstance(item, Ask):
        inbox_topics.ask_changed(tx, item.id)
    for thread in open_threads(tx, task, item if isinstance(item, Ask) else about):
        _add_post(tx, thread, item)


def follow_approvers(tx: Tx, ask: Ask) -> None:
    """Redraw an open card whose people or channel may have changed, and post it where it lacks."""
    if lacks_quorum(tx, ask):  # so it goes to its usual people after all
        ask.audience, ask.reassigned_by = ask.owner_id and audiences.of_person(ask.owner_id), None
    inbox_topics.people_changed(tx)
    follow_threads(tx, ask)


def follow_threads(tx: Tx, ask: Ask) -> None:
    shown_in = tx.exec(select(Post.thread_id).where(Post.ask_id == ask.id)).all()
    redraw(tx, ask)
    for thread in open_threads(tx, ask.task, ask):
        if thread.id not in shown_in:
            _add_post(tx, thread, ask)


def redraw(tx: Tx, ask: Ask) -> None:
    tx.flush()
    _MARK_COPIES.rows(tx, ask=ask.id)
    inbox_topics.ask_changed(tx, ask.id)
    schedule(tx, ask.task_id)


def rewrite(tx: Tx, note: Note, text: str) -> None:
    note.text = text
    tx.exec(update(Post).where(col(Post.note_id) == note.id).values(undrawn=Post.undrawn + 1))
    schedule(tx, note.task_id)


def show_again(tx: Tx, task: Task, note: Note) -> None:
    """As it is now, also in a thread that the task did not have when it was first posted."""
    rewrite(tx, note, note.text)
    shown_in = tx.exec(select(Post.thread_id).where(Post.note_id == note.id)).all()
    for thread in open_threads(tx, task):
        if thread.id not in shown_in:
            _add_post(tx, thread, note)


def schedule(tx: Tx, task_id: str) -> None:
    """Put each of the task's threads in the outbox, unless it is there.

    Once is enough, because it leaves only in a transaction that finds nothing left to draw.
    """
    new_job = new_id()
    for job, *thread in _CLAIM_THREADS.rows(tx, task=task_id, new_job=new_job):
        if job == new_job:
            outbox.announce(tx, JobName.DRAW_THREAD, _item(thread))
    inbox_topics.task_changed(tx, task_id)


def due(tx: Tx) -> Iterator[outbox.Item]:
    return map(_item, tx.connection().execute(_DUE).all())


def drop_unposted_notes(tx: Tx, agent: Agent) -> None:
    its = (
        select(Thread.id).join(Task).where(Task.agent_id == agent.id, col(Thread.job).is_not(None))
    )
    untried = (
        col(Post.ask_id).is_(None),
        col(Post.message).is_(None),
        col(Post.tried_at).is_(None),
    )
    tx.exec(delete(Post).where(col(Post.thread_id).in_(its), *untried))


def set_aside(tx: Tx, thread_id: str) -> None:
    """Until its task next changes, or an admin retries it."""
    tx.exec(update(Thread).filter_by(id=thread_id).values(job=None))


async def schedule_job(database: Database, subject: str) -> bool:
    """For a parked thread that is retried, and the jobs of earlier releases."""
    thread_id = subject.partition("/")[0]
    await database.write(lambda tx: schedule(tx, tx.get_one(Thread, thread_id).task_id))
    return False


def _item(row: Sequence[Any]) -> outbox.Item:
    """Threads that are on show have a lane of their own, so no new one delays their edits."""
    thread_id, agent_id, *lane = row
    return outbox.Item(thread_id, agent_id, " ".join(map(str, lane)))


def start_over(tx: Tx) -> None:
    """After a restore, chat may show a later state."""
    being_drawn = tx.exec(select(Thread.task_id).where(col(Thread.job).is_not(None))).all()
    tx.exec(update(Thread).values(job=None, root_drawn=None))
    for ask in tx.exec(select(Ask).filter_by(status=PENDING)).all():
        redraw(tx, ask)
    for task_id in being_drawn:
        schedule(tx, task_id)


def _add_post(tx: Tx, thread: Thread, item: Ask | Note) -> None:
    ask_id, note_id = (item.id, None) if isinstance(item, Ask) else (None, item.id)
    tx.flush()
    _ADD_POST.rows(
        tx,
        thread_id=thread.id,
        platform=thread.platform,
        ask_id=ask_id,
        note_id=note_id,
        key=new_id(),
    )
