"""handraise-hub agents"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from cards.masking import mask
from cards.text import shown_line
from hub import webhooks
from hub.asks.stops import Stops
from hub.cli.output import AsJson, group, report, report_rows
from hub.cli.transaction import changing, reading
from hub.connections.catalog.loader import load_catalog
from hub.definitions import files, gate, suggestions
from hub.definitions.offers import Offers
from hub.definitions.reader import read_definition
from hub.definitions.setup_threads import SetupThreads
from hub.definitions.step_search import StepSearch
from hub.policy import listing
from hub.settings import Settings
from hub.store.database import Tx
from hub.store.tables import Agent, Person
from hub.team import agents, answering, audiences, names, tokens
from hub.team.service import Team
from hub.vault.vault import Vault

app = group("The agents that raise asks.")

_RESPONSIBLE = Option(metavar="PERSON", help="Who answers its cards.")
Channels = Annotated[
    list[str] | None,
    Option(
        "--channel",
        metavar="PLATFORM:ID",
        help=f"{names.CHANNEL_FORMS}, one of each. The id dm means direct messages.",
    ),
]
AlsoIn = Annotated[
    list[str] | None,
    Option(
        metavar="PLATFORM:ID", help="A further channel whose threads a task may join; may repeat."
    ),
]
MayAsk = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="A person or group that it may send questions to; may repeat."),
]
Webhook = Annotated[str | None, Option(metavar="URL", help="Where to send its events.")]
Approvers = Annotated[
    str | None, Option(metavar="GROUP", help="Who answers its approvals and questions.")
]
Quorum = Annotated[int | None, Option(metavar="N", help="How many of them must approve.")]
Reminders = Annotated[list[str] | None, Option(metavar="TIME", help="Such as 15m; may repeat.")]
Backup = Annotated[str | None, Option(metavar="GROUP", help="Who may also answer, in time.")]
EscalateAfter = Annotated[str | None, Option(metavar="TIME", help="When the backup may answer.")]
Accept = Annotated[
    bool, Option("--accept-suggestions", help="Require the best match of each suggestion.")
]


@app.command()
def add(
    name: str,
    responsible: Annotated[str, _RESPONSIBLE],
    channels: Channels = None,
    also_in: AlsoIn = None,
    may_ask: MayAsk = None,
    webhook: Webhook = None,
    approvers: Approvers = None,
    quorum: Quorum = None,
    remind_after: Reminders = None,
    backup: Backup = None,
    escalate_after: EscalateAfter = None,
    as_json: AsJson = False,
) -> None:
    """Add an agent and print its token. With no channel, its cards go to the inbox alone."""
    with changing() as (hub, tx):
        agent = agents.add(tx, name, names.named(tx, Person, responsible), channels or ())
        if also_in or may_ask:
            hub[Team].change_agent(tx, agent, also_in=also_in, may_ask=may_ask)
        hub[Team].set_approvers(
            tx,
            agent,
            approvers=approvers,
            quorum=quorum,
            reminders=remind_after,
            backup=backup,
            escalate_after=escalate_after,
        )
        token, secret = (
            tokens.issue(tx, agent),
            webhooks.configure(tx, hub[Vault], agent, webhook or ""),
        )
        row = _row(tx, agent)
    words = f"Added {agent.name}. Its token is shown only now:\n{token}"
    report(as_json, row | {"token": token, "webhook_secret": secret}, words + _told(secret))


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the agents."""
    with reading() as tx:
        report_rows(as_json, [_row(tx, agent) for agent in names.everyone(tx, Agent)])


@app.command("set")
def set_(
    name: str,
    new_name: Annotated[str | None, Option("--name", help="A new name.")] = None,
    responsible: Annotated[str | None, _RESPONSIBLE] = None,
    channels: Channels = None,
    also_in: AlsoIn = None,
    may_ask: MayAsk = None,
    webhook: Webhook = None,
    approvers: Approvers = None,
    quorum: Quorum = None,
    remind_after: Reminders = None,
    backup: Backup = None,
    escalate_after: EscalateAfter = None,
    as_json: AsJson = False,
) -> None:
    """Change an agent; its open cards follow. With no id, --channel slack: drops that channel.

    --also-in and --may-ask each name all that it has, and '' clears them.
    """
    with changing() as (hub, tx):
        agent = names.named(tx, Agent, name)
        had = listing.count_for(tx, agent)
        secret = None if webhook is None else webhooks.configure(tx, hub[Vault], agent, webhook)
        person = None if responsible is None else names.named(tx, Person, responsible)
        hub[Team].change_agent(
            tx,
            agent,
            name=new_name,
            responsible=person,
            channels=channels or (),
            also_in=also_in,
            may_ask=may_ask,
        )
        hub[Team].set_approvers(
            tx,
            agent,
            approvers=approvers,
            quorum=quorum,
            reminders=remind_after,
            backup=backup,
            escalate_after=escalate_after,
        )
        row, ended = _row(tx, agent), had - listing.count_for(tx, agent)
    if ended:
        print(f"This change ended {ended} of the agent's grants.", file=sys.stderr)
    report(as_json, row | {"webhook_secret": secret}, f"Changed {agent.name}.{_told(secret)}")


@app.command()
def define(name: str, file: Path, accept: Accept = False, as_json: AsJson = False) -> None:
    """Give an agent its steps, in TOML, YAML or JSON. What they use is required before a run."""
    catalog = load_catalog(Settings().catalog_dir)
    steps = read_definition(raw := files.start_of(file), file.suffix, catalog)
    likely = StepSearch(catalog).for_each(suggestions.queries(steps).values())
    with changing() as (hub, tx):
        agent = names.named(tx, Agent, name)
        hub[SetupThreads].define(tx, agent, steps, files.as_written(raw, file.suffix))
        hub[Offers].record_search(tx, agent, likely)
        if accept:
            hub[Offers].accept_all(tx, agent)
        found = gate.requirements(tx, agent, catalog)
    offers = suggestions.open_offers(agent, catalog)
    states = {requirement.slug: requirement.state for requirement in found}
    result = {
        "name": agent.name,
        "requirements": states,
        "missing": gate.slugs(found, "missing"),
        "suggestions": [{"steps": offer.steps, "services": offer.slugs} for offer in offers],
    }
    lines = [f"Defined {agent.name}.", *(f"  {slug}: {state}" for slug, state in states.items())]
    if offers:
        lines.append("Suggested, and not required unless accepted:")
        lines += (f"  {' or '.join(o.slugs)}: {shown_line(', '.join(o.steps))}" for o in offers)
    report(as_json, result, "\n".join(lines))


@app.command()
def undefine(name: str, as_json: AsJson = False) -> None:
    """Take an agent's definition away, so that it asks for connections on demand."""
    with changing() as (hub, tx):
        agent = names.named(tx, Agent, name)
        hub[SetupThreads].define(tx, agent, None)
    report(as_json, {"name": agent.name}, f"{agent.name} now asks on demand.")


@app.command()
def stop(name: str, as_json: AsJson = False) -> None:
    """Stop all of an agent's work: its cards are cancelled, its grants end, and it is refused."""
    with changing() as (hub, tx):
        agent = names.named(tx, Agent, name)
        hub[Stops].stop_agent(tx, agent, tx.operator)
    report(as_json, {"stopped": agent.name}, f"Stopped {agent.name}.")


@app.command()
def resume(name: str, as_json: AsJson = False) -> None:
    """Let a stopped agent go on. A task that was stopped by itself stays stopped."""
    with changing() as (hub, tx):
        agent = names.named(tx, Agent, name)
        hub[Stops].resume_agent(tx, agent, tx.operator)
    report(as_json, {"resumed": agent.name}, f"Resumed {agent.name}.")


@app.command()
def remove(name: str, as_json: AsJson = False) -> None:
    """Remove an agent. Its tokens stop working and its open asks are cancelled."""
    with changing() as (hub, tx):
        agent = names.named(tx, Agent, name)
        hub[Team].remove_agent(tx, agent)
    report(as_json, {"removed": agent.name}, f"Removed {agent.name}.")


def _row(tx: Tx, agent: Agent) -> dict[str, object]:
    channels = agents.channel_list(agent)
    return {
        "name": agent.name,
        "responsible": agent.responsible.name,
        "stopped_by": agent.stopped_by,
        "channels": channels,
        "also_in": agent.also_in or [],
        "may_ask": audiences.allowed_names(tx, agent),
        "webhook": agent.webhook_url and mask(agent.webhook_url),
        **answering.summary(agent),
    }


def _told(secret: str | None) -> str:
    return f"\nIts webhook's signing secret is shown only now:\n{secret}" if secret else ""
