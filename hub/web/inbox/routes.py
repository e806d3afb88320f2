"""The inbox: pending actions, tasks and single cards, and the forms that answer them."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Header, Query, Response
from fastapi.responses import RedirectResponse, StreamingResponse
from pydantic import Field
from sqlmodel import col

from cards.ports import WEB, Actor, Private, Rejected
from cards.view import ASK_SOMEONE_ELSE
from hub.asks import evidence
from hub.asks.interactions import InteractionHandler
from hub.asks.presenter import CardPresenter
from hub.asks.routing import shortfalls
from hub.asks.routing.queues import count_waiting
from hub.asks.stops import may_stop
from hub.chat.backlog import deniable
from hub.chat.replies import may_reply
from hub.injection import Inject
from hub.store.database import Database, Tx
from hub.store.tables import Agent, Ask
from hub.team import groups
from hub.web.authentication.sessions import Poster, SignedIn
from hub.web.forms import Posted
from hub.web.inbox.filters import CardFilter
from hub.web.inbox.listings import CardItem, Listings, SameCard, TimelineItem
from hub.web.live.streams import LiveStreams
from hub.web.pages import page, page_router, see
from hub.web.paging import PAGE_SIZE, Paging, Skip

router = page_router()

# The cards in which someone is at work. A live page keeps them, wherever they now belong.
Keep = Annotated[str, Header(alias="Handraise-Keep", pattern=r"^[\w,-]*$")]

# The stamps of its parts that have not changed, and so need not be sent.
Have = Annotated[str, Header(alias="Handraise-Have")]


class _PendingQuery(CardFilter):
    skip: int = Field(0, ge=0, le=10**9)


@router.get("/")
async def pending_actions(
    visitor: SignedIn,
    database: Inject[Database],
    presenter: Inject[CardPresenter],
    wanted: Annotated[_PendingQuery, Query()],
    keep: Keep = "",
    have: Have = "",
) -> Response:
    def show(tx: Tx) -> Response:
        person = visitor.person
        listings = Listings(tx, presenter, person, {*have.split(",")})
        among, total = wanted.conditions(tx, person), count_waiting(tx, person)
        found = count_waiting(tx, person, among) if among else total
        # A page that has emptied gives way to the last one.
        skip = wanted.skip if wanted.skip < found else max(found - 1, 0) // PAGE_SIZE * PAGE_SIZE
        items = listings.pending(skip, among, tickable=total > 1)
        return page(
            "pending",
            visitor=visitor,
            items=items,
            kept=_kept(listings, keep, items),
            total=total,
            found=found,
            wanted=wanted,
            choices=wanted.choices(tx, person),
            paging=Paging.of(skip, has_more=skip + PAGE_SIZE < found, query=wanted.query),
            denies=deniable(tx, person, among),
            shortfalls=_shortfalls(tx) if person.admin else {},
            unconfirmed=groups.why_unconfirmed(tx, person),
        )

    return await database.read_page(show)


@router.get("/count")
async def pending_count(visitor: SignedIn, database: Inject[Database]) -> int:
    """For the title of a tab in the background."""
    return await database.read_page(lambda tx: count_waiting(tx, visitor.person))


@router.get("/tasks")
async def task_list(
    visitor: SignedIn,
    database: Inject[Database],
    presenter: Inject[CardPresenter],
    skip: Skip = 0,
    have: Have = "",
) -> Response:
    def show(tx: Tx) -> Response:
        tasks = Listings(tx, presenter, visitor.person, {*have.split(",")}).tasks(skip)
        paging = Paging.of(skip, has_more=len(tasks) == PAGE_SIZE)
        return page("tasks", visitor=visitor, tasks=tasks, paging=paging)

    return await database.read_page(show)


@router.get("/tasks/{task_id}")
async def task_page(
    task_id: str,
    visitor: SignedIn,
    database: Inject[Database],
    presenter: Inject[CardPresenter],
    skip: Skip = 0,
    keep: Keep = "",
    have: Have = "",
) -> Response:
    def show(tx: Tx) -> Response:
        listings = Listings(tx, presenter, visitor.person, {*have.split(",")})
        task = listings.task(task_id)
        root, items = presenter.root(tx, task), listings.timeline(task, skip)
        sees_all = listings.sees_all_of(task)
        return page(
            "task",
            visitor=visitor,
            root=root,
            items=items,
            kept=_kept(listings, keep, items),
            paging=Paging.of(skip, has_more=len(items) == PAGE_SIZE),
            sees_all=sees_all,
            # The others hear only of their own cards, and so not of the task's state.
            follows=f"{task.id} {task.agent_id}" if sees_all else "",
            may_stop=may_stop(tx, visitor.person, task.agent),
            may_reply=may_reply(tx, visitor.person, task),
        )

    return await database.read_page(show)


@router.get("/asks/{ask_id}")
async def ask_page(
    ask_id: str, visitor: SignedIn, database: Inject[Database], presenter: Inject[CardPresenter]
) -> Response:
    def show(tx: Tx) -> Response:
        listings = Listings(tx, presenter, visitor.person)
        ask = listings.ask(ask_id)
        item, left_out = listings.item(ask), presenter.left_out(ask)
        shown = evidence.shown(tx, presenter.addresses, ask)  # also once its card has shrunk
        item.card = item.card.model_copy(update={"evidence": shown})
        return page("ask", visitor=visitor, item=item, left_out=left_out, agent_id=ask.agent_id)

    return await database.read_page(show)


@router.post("/asks/{ask_id}")
async def answer(
    ask_id: str,
    visitor: Poster,
    posted: Posted,
    database: Inject[Database],
    interactions: Inject[InteractionHandler],
    presenter: Inject[CardPresenter],
) -> Response:
    who = Actor(surface=WEB, user_id=visitor.person.id)
    action = "".join(posted.get("action", ()))
    reply = await interactions.act(who, ask_id, action, posted)
    if isinstance(reply, Private) and reply.link:  # here it is private already
        return RedirectResponse(urlsplit(reply.link.url).path, 303)
    if isinstance(reply, Private) and not reply.buttons:
        status = 503 if reply.retry else 409
        said = {"title": "Not taken", "text": reply.text}
        return page("message", status, visitor=visitor, back=True, **said)
    if not isinstance(reply, Rejected | Private):
        # Someone who has passed a card on may no longer be able to see it.
        return see("/" if action == ASK_SOMEONE_ELSE.action else f"/asks/{ask_id}")

    def show_again(tx: Tx) -> Response:
        listings = Listings(tx, presenter, visitor.person)
        item = listings.item(ask := listings.ask(ask_id))
        if isinstance(reply, Rejected):
            item.errors = reply.errors
        elif form := item.forms.get(action):  # the answer is held back
            item.errors = {form.fields[0].name: reply.text}
            item.buttons += reply.buttons
        item.entered = posted
        return page("ask", 422, visitor=visitor, item=item, left_out=[], agent_id=ask.agent_id)

    return await database.read(show_again)


@router.get("/events")
async def events(visitor: SignedIn, streams: Inject[LiveStreams]) -> Response:
    """Names what has changed; the page then reads what its visitor may see of it."""
    messages, headers = streams.messages(visitor.session), {"X-Accel-Buffering": "no"}
    return StreamingResponse(messages, media_type="text/event-stream", headers=headers)


def _shortfalls(tx: Tx) -> dict[str, str]:
    """A warning for each agent, by its id."""
    short = shortfalls.Roster.of(tx).short_by_agent()
    return {key: shortfalls.warning(tx.get_one(Agent, key), short[key]) for key in short}


def _kept(
    listings: Listings, keep: str, shown: Sequence[TimelineItem | SameCard]
) -> list[CardItem]:
    there = {item.id for item in shown}
    missing = {*keep.split(",")} - there - {""}
    return listings.cards(col(Ask.id).in_(missing)) if missing else []
