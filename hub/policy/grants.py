"""Give, find, spend and end grants. An unspent yes is a grant with one use."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement
from sqlmodel import col, or_, select

from cards.kinds.approval import Approval
from cards.kinds.grant_proposal import GrantProposal
from hub import audit, jobs
from hub.asks import threads
from hub.asks.routing.approvers import could_approve, routing
from hub.errors import NotFound
from hub.features import Dependent
from hub.jobs import JobName
from hub.policy import denials
from hub.policy.action import Scope
from hub.policy.ruling import Ruling, scope_key
from hub.store.database import Database, Tx
from hub.store.tables import ActionGrant, Agent, Ask, Person, Task

TASK_LIFETIME = timedelta(hours=1)
YES_LIFETIME = timedelta(days=3)
UPLOAD_LIFETIME = timedelta(days=1)


def unexpired(tx: Tx, *conditions: ColumnElement[bool]) -> Sequence[ActionGrant]:
    ends = col(ActionGrant.expires_at)
    query = select(ActionGrant).where(or_(ends.is_(None), ends > tx.now), *conditions)
    return tx.exec(query.order_by(col(ActionGrant.created_at))).all()


def for_task(tx: Tx, task: Task) -> Sequence[ActionGrant]:
    here = or_(col(ActionGrant.task_id).is_(None), col(ActionGrant.task_id) == task.id)
    return unexpired(tx, col(ActionGrant.agent_id) == task.agent_id, here)


def keys_held(tx: Tx, task: Task) -> set[str]:
    """Of the standing grants."""
    return {key for grant in for_task(tx, task) if grant.uses_left is None for key in grant.keys}


def keep_yes(tx: Tx, ask: Ask, ruling: Ruling) -> None:
    """For a caller that comes back for it."""
    grant = _new(tx, ask, "once", ruling.yes_keys[:1], ask.card.title[:200], YES_LIFETIME)
    grant.uses_left = 1
    _give(tx, ask, grant)


def rest_on(tx: Tx, ask: Ask, standing: ActionGrant) -> None:
    """The standing grant settled this card, so the card's yes ends when that does."""
    for yes in unexpired(tx, col(ActionGrant.ask_id) == ask.id):
        yes.source_id, yes.expires_at = standing.source_id, standing.expires_at or yes.expires_at


def give_standing(tx: Tx, ask: Ask, ruling: Ruling) -> ActionGrant | None:
    """The grant for later actions that the ask's answer chose, if it chose one."""
    answer, kind = ask.answer or {}, ask.card
    if not (scope := kind.granted(answer)):
        return None
    if isinstance(kind, GrantProposal):
        version_id = (ask.context or {}).get("version_id")
        grant = _new(tx, ask, "version" if version_id else "always", ruling.scope_keys, scope, None)
        grant.version_id = version_id
        return _give(tx, ask, grant)
    if scope.startswith("exactly "):  # a list of grants has no card beside it
        scope += f": {kind.title[:200]}"
    wide = [ruling.wide_key] if ruling.wide_key else []
    if ask.kind == "tool_approval":
        grant = _new(tx, ask, "version", wide, scope, None)
        grant.version_id = (ask.context or {})["version_id"]
    elif answer.get("reads"):
        grant = _new(tx, ask, "reads", ruling.read_keys, scope, None)
    elif answer.get("any_call") or not (isinstance(kind, Approval) and kind.reading):
        grant = _new(tx, ask, "any_call", wide, scope, TASK_LIFETIME)
    elif answer.get("always"):
        grant = _new(tx, ask, "always", ruling.scope_keys, scope, None)
    else:
        grant = _new(tx, ask, "task", ruling.scope_keys, scope, TASK_LIFETIME)
    return _give(tx, ask, grant)


def give_for_upload(tx: Tx, ask: Ask, task: Task, scope: Scope) -> None:
    """For the rest of an upload that this card, or its standing grant, has let begin."""
    was_withdrawn = ask.reversal and not ask.reversible
    if ask.answered_by and not was_withdrawn:
        keys = [*{scope_key(scope, None), scope_key(scope, ask.rule)}]
        grant = _new(tx, ask, "upload", keys, scope.words, UPLOAD_LIFETIME)
        grant.task_id = task.id
        _give(tx, ask, grant)


def end_for_upload(tx: Tx, ask_id: str, scope: Scope) -> None:
    given = unexpired(tx, col(ActionGrant.ask_id) == ask_id, col(ActionGrant.kind) == "upload")
    _remove(tx, [grant for grant in given if scope_key(scope, None) in grant.keys], None)


def unspent_yes(tx: Tx, ruling: Ruling, among: Sequence[ActionGrant]) -> ActionGrant | None:
    for grant in among:
        if grant.uses_left and not {*grant.keys}.isdisjoint(ruling.yes_keys):
            source = tx.get_one(Ask, grant.source_id)
            # An edit may have put the card to other people than the call itself would go to.
            routed = routing(source) if was_edited(source) else ruling.routing
            if could_approve(tx, source, routed):
                return grant
    return None


def spend(tx: Tx, grant: ActionGrant) -> Ask:
    """Before anything is sent, so that a yes can never serve twice."""
    ask = tx.get_one(Ask, grant.ask_id)
    ask.spent_at = tx.now
    _remove(tx, [grant], None)
    return ask


def spend_yes_of(tx: Tx, ask: Ask) -> bool:
    """False if it has none left."""
    for grant in unexpired(tx, col(ActionGrant.ask_id) == ask.id, col(ActionGrant.uses_left) > 0):
        denied = denials.bearing_on(tx, ask.task_id, Ruling.of(ask))
        if not denied and could_approve(tx, ask, routing(ask)):
            spend(tx, grant)
    return ask.spent_at is not None


def covering(tx: Tx, ruling: Ruling, among: Sequence[ActionGrant]) -> Ask | None:
    """The ask whose standing grant covers the action, alone or with others for its other steps."""
    standing = [grant for grant in among if grant.uses_left is None]

    def given_for(keys: Sequence[str | None]) -> list[Ask]:
        found = (grant for grant in standing if not {*grant.keys}.isdisjoint(keys))
        return [tx.get_one(Ask, grant.source_id) for grant in found]

    # What the hub could not read may be what a rule stops, so only an exact grant covers it.
    for source in given_for([ruling.identity, *[ruling.wide_key] * (not ruling.doubted)]):
        if routing(source) == ruling.routing and could_approve(tx, source, ruling.routing):
            return source
    sources = [
        next((ask for ask in given_for(need.keys) if could_approve(tx, ask, need.routing)), None)
        for need in ruling.needs
    ]
    return sources[0] if sources and all(sources) else None


def withdraw(tx: Tx, ask_id: str, actor: str) -> None:
    """All that was given on this card."""
    given = or_(col(ActionGrant.ask_id) == ask_id, col(ActionGrant.source_id) == ask_id)
    grants = tx.exec(select(ActionGrant).where(given)).all()
    for grant in grants:
        audit.record(tx, "approval.withdrawn", actor, id=grant.id, ask=grant.ask_id)
    _remove(tx, grants, f"Withdrawn by {audit.name_of(actor)}")


def revoke(tx: Tx, grant_id: str, actor: str) -> None:
    if (grant := tx.get(ActionGrant, grant_id)) is None:
        raise NotFound("grant_not_found", "No such grant. See `handraise-hub grants list`.")
    withdraw(tx, grant.ask_id, actor)


def end(tx: Tx, why: str, **whose: str) -> None:
    """`whose` picks them by their columns, and `why` goes on their cards."""
    _remove(tx, tx.exec(select(ActionGrant).filter_by(**whose)).all(), why)


def end_with_tools(tx: Tx, connection_id: str, changed: Mapping[str, Scope]) -> None:
    """An MCP server has changed or dropped these. Each scope is of the tool as it was."""
    ended = []
    for grant in unexpired(tx, col(ActionGrant.connection_id) == connection_id):
        ask = tx.get_one(Ask, grant.ask_id)
        if grant.kind == "reads":
            _narrow(tx, grant, ask, changed.values())
        # A card of an earlier release does not say which tool it was for.
        tool = (ask.context or {}).get("mcp_tool")
        if not grant.keys if grant.kind == "reads" else tool is None or tool in changed:
            ended.append(grant)
    _remove(tx, ended, "It ended when the server changed the tool")


def _narrow(tx: Tx, grant: ActionGrant, ask: Ask, scopes: Iterable[Scope]) -> None:
    lost = {key: s.words for s in scopes if (key := scope_key(s, ask.rule)) in grant.keys}
    if lost:
        names = ", ".join(lost.values())
        grant.keys = [key for key in grant.keys if key not in lost]
        grant.scope += f"; but no longer {names}, which changed"
        ask.reversal = f"It no longer covers {names}, which the server changed"
        threads.redraw(tx, ask)


def end_with_denial(tx: Tx, task: Task, denied: Ruling) -> None:
    """The unspent yeses for what is now denied. Otherwise an Undo would let that through."""

    def is_stopped(yes: ActionGrant) -> bool:
        ruling = Ruling.of(tx.get_one(Ask, yes.ask_id))
        return not {*ruling.stopped_by}.isdisjoint(denied.denial_keys)

    stopped = [grant for grant in for_task(tx, task) if grant.uses_left and is_stopped(grant)]
    _remove(tx, stopped, "It ended when the same action was denied")


def end_with_task(tx: Tx, task: Task) -> None:
    end(tx, "It ended with the task", agent_id=task.agent_id, task_id=task.id)


def end_with_stopped_task(tx: Tx, task: Task) -> None:
    end(tx, "It ended when the task was stopped", agent_id=task.agent_id, task_id=task.id)


def end_with_stopped_agent(tx: Tx, agent: Agent) -> None:
    end(tx, "It ended when the agent was stopped", agent_id=agent.id)


def end_with_policy(tx: Tx, agent: Agent) -> None:
    end(tx, "It ended when the agent's approvers or rules changed", agent_id=agent.id)


def was_edited(ask: Ask) -> bool:
    return isinstance(card := ask.card, Approval) and bool(card.edited_by)


def end_with_agent(tx: Tx, agent: Agent) -> None:
    end(tx, "It ended when the agent was removed", agent_id=agent.id)


def end_unfounded(tx: Tx) -> None:
    """Those whose givers could no longer approve. Getting the right back revives none."""
    given = tx.exec(select(ActionGrant, Ask).where(ActionGrant.source_id == Ask.id)).all()
    lost = [
        grant for grant, ask in given if not could_approve(tx, ask, routing(ask), confirmed=False)
    ]
    _remove(tx, lost, "It ended when those who gave it could no longer approve")


def dependents(tx: Tx, person: Person) -> Iterator[Dependent]:
    given = tx.exec(select(ActionGrant, Ask).where(ActionGrant.source_id == Ask.id)).all()
    theirs = Counter(ask.task.agent.name for _, ask in given if person.id in ask.answered_by)
    for agent, count in theirs.items():
        yield Dependent(f"Grants that they gave to {agent} would end ({count}), so it asks again.")


def end_expired(tx: Tx) -> None:
    expired = select(ActionGrant).where(col(ActionGrant.expires_at) <= tx.now)
    _remove(tx, tx.exec(expired).all(), "It has lapsed")


async def lapse_job(database: Database, grant_id: str) -> bool:
    """It only redraws the card: an expired grant covers nothing, whenever this runs."""

    def lapse(tx: Tx) -> None:
        end_expired(tx)
        if tx.get(ActionGrant, grant_id):
            raise jobs.RetryLater  # the clock was set back

    await database.write(lapse)
    return False


def _new(
    tx: Tx, ask: Ask, kind: str, keys: list[str], scope: str, lifetime: timedelta | None
) -> ActionGrant:
    """One with no lifetime holds on every task."""
    return ActionGrant(
        created_at=tx.now,
        kind=kind,
        keys=keys,
        scope=scope,
        agent_id=ask.agent_id,
        task_id=ask.task_id if lifetime else None,
        connection_id=ask.connection_id,
        ask_id=ask.id,
        source_id=ask.id,
        expires_at=tx.now + lifetime if lifetime else None,
    )


def _give(tx: Tx, ask: Ask, grant: ActionGrant) -> ActionGrant:
    ask.reversible = True
    threads.redraw(tx, ask)  # it now has Withdraw
    if grant.expires_at:
        jobs.enqueue(
            tx, JobName.EXPIRE_GRANT, grant.id, delay=(grant.expires_at - tx.now).total_seconds()
        )
    return tx.insert(grant)


def _remove(tx: Tx, grants: Sequence[ActionGrant], why: str | None) -> None:
    for grant in grants:
        tx.delete(grant)
    for ask_id in {grant.ask_id for grant in grants}:
        ask = tx.get_one(Ask, ask_id)
        ask.reversible = bool(unexpired(tx, col(ActionGrant.ask_id) == ask_id))
        if not ask.reversible:
            ask.reversal = why or ask.reversal
        elif any(
            grant.ask_id == ask_id and grant.kind not in ("once", "upload") for grant in grants
        ):
            ask.reversal = "Its grant for later actions has ended"
        threads.redraw(tx, ask)
