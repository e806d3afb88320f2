"""/v1/asks: raise an approval or a question, wait for its answer, or take it back."""

from functools import partial
from typing import Annotated, Literal, Self

from fastapi import Query, Request, Response
from pydantic import Field, JsonValue, StringConstraints, model_validator

from cards.kinds.approval import Approval
from cards.kinds.kind import Kind
from cards.kinds.question import Question
from cards.tool_calls import ToolCall
from cards.view import MAX_OPTIONS
from hub.api.authentication import Authenticated, agent_router
from hub.api.fields import MAX_TEXT, Id, IdempotencyKey, RequestBody, TaskKey, Text
from hub.api.serving.long_polls import LongPoll
from hub.asks import lifecycle
from hub.asks.evidence import WithEvidence
from hub.asks.lifecycle import Settler
from hub.asks.report import AskReport, Reports
from hub.injection import Inject
from hub.policy.agent_asks import AgentAsks, draft
from hub.store.database import Database, Tx
from hub.team import agents, tasks

router = agent_router("/v1/asks", "Asks")

_SMALL_BODY = 10_000
TEN_YEARS = 10 * 365 * 24 * 3600
Option = Annotated[str, StringConstraints(max_length=MAX_TEXT, pattern=r"[^\s\x1c-\x1f]")]
Folder = Annotated[str, StringConstraints(max_length=4096)]


class NewAction(RequestBody):
    tool: Text
    input: JsonValue = None
    cwd: Folder | None = Field(None, description="The absolute path of its working folder.")


class NewAsk(RequestBody, WithEvidence):
    task: TaskKey | None = Field(None, description="Any key. The task is made on first use.")
    kind: Literal["approval", "question"]
    title: Text
    details: Annotated[str, StringConstraints(max_length=MAX_TEXT)] | None = None
    expires_in: float | None = Field(None, gt=0, le=TEN_YEARS, description="Seconds.")
    action: NewAction | None = Field(None, description="For an approval: what would run.")
    editable: bool | None = Field(
        None, description="False unless you would run `answer.input`, an approver's edit of it."
    )
    options: Annotated[list[Option], Field(max_length=MAX_OPTIONS)] | None = Field(
        None, description="For a question. Without them the answer is free text."
    )
    multiple: bool | None = Field(None, description="Whether several options may be chosen.")
    other: bool | None = Field(
        None, description="False if a person must not answer a choice with `text` of their own."
    )
    to: TaskKey | None = Field(
        None, description="A person or a group. On an approval, it narrows who may say yes."
    )

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "question" and self.action:
            raise ValueError("action: Only an approval has one")
        if self.kind == "approval" and self.options:
            raise ValueError("options: Only a question has them")
        if self.multiple and not self.options:
            raise ValueError("multiple: It needs a question with options")
        if self.options and len(set(self.options)) < len(self.options):
            raise ValueError("options: Two are the same")
        return self

    def as_kind(self) -> Kind:
        if self.kind == "approval":
            action = self.action and ToolCall(tool=self.action.tool, input=self.action.input)
            editable = action is not None and self.editable is not False
            return Approval(
                title=self.title, details=self.details, action=action, editable=editable
            )
        return Question(
            title=self.title,
            details=self.details,
            options=tuple(self.options or ()),
            multiple=bool(self.multiple),
            other=self.other is not False,
        )


@router.post("", status_code=201)
async def raise_ask(
    new: NewAsk,
    caller: Authenticated,
    database: Inject[Database],
    agent_asks: Inject[AgentAsks],
    reports: Inject[Reports],
    request: Request,
    response: Response,
    key: IdempotencyKey = None,
) -> AskReport:
    """Post a card. A repeat with the same Idempotency-Key gives 200 and the same ask."""
    asked = await draft(caller.agent, new.as_kind(), cwd=new.action.cwd if new.action else None)

    def store(tx: Tx) -> AskReport:
        task = tasks.by_key(tx, caller, new.task)
        ask = agent_asks.raise_once(
            tx, task, asked, key=key, expires_in=new.expires_in, to=new.to, evidence=new.evidence
        )
        response.status_code = 201 if ask.created_at == tx.now else 200
        return reports.of(tx, ask)

    return await database.write(store, is_brief=len(await request.body()) < _SMALL_BODY)


@router.get("/{ask_id}", response_model=AskReport)
async def get_ask(
    ask_id: Id,
    caller: Authenticated,
    reports: Inject[Reports],
    wait: Annotated[float, Query(ge=0, le=60)] = 0,
) -> Response:
    """The ask, as soon as it settles or `wait` seconds have passed."""
    return LongPoll(partial(reports.wait, caller, ask_id, wait))


@router.post("/{ask_id}/cancel")
async def cancel_ask(
    ask_id: Id,
    caller: Authenticated,
    database: Inject[Database],
    reports: Inject[Reports],
    settler: Inject[Settler],
) -> AskReport:
    """Take back an open ask. One that has settled is returned as it is."""

    def cancel(tx: Tx) -> AskReport:
        ask = lifecycle.find(tx, caller, ask_id)
        settler.cancel(tx, ask, agents.actor(caller.agent))
        return reports.of(tx, ask)

    return await database.write(cancel)
