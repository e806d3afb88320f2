"""handraise-hub rules"""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option
from yarl import URL

from cards.kinds.approval import Approval
from hub.cli.output import AsJson, group, report
from hub.cli.transaction import changing, reading
from hub.connections.catalog.loader import Catalog, load_catalog
from hub.connections.catalog.proposals import kindred_services
from hub.connections.catalog.service import Reads
from hub.definitions import files, rule_files
from hub.errors import Invalid
from hub.policy import listing
from hub.policy.action import Action
from hub.policy.answers import PolicyCards, open_cases
from hub.policy.paths import Folder
from hub.policy.readers.aws.samples import aws_sample
from hub.policy.readers.git.samples import GIT_ARGUMENTS, sample
from hub.policy.readers.http import read_request
from hub.policy.readers.request import HttpRequest, Target
from hub.policy.readers.tool_call import steps_of
from hub.policy.rules.rule import Policy, Rule, as_stored
from hub.policy.ruling import rule_on
from hub.proxy.effects import only_reads, reads_credential
from hub.settings import Settings
from hub.store.tables import Agent
from hub.team import names

app = group("What an agent may do unasked, may never do, and asks whom.")

Preset = Annotated[
    str | None, Option(metavar="NAME", help="coding: pass harmless reads in the working folder.")
]


@app.command("set")
def set_(
    agent: str,
    file: Annotated[Path | None, Argument()] = None,
    preset: Preset = None,
    as_json: AsJson = False,
) -> None:
    """Replace the agent's rules with a file's, in TOML, YAML or JSON, and then a preset's."""
    if file is None and preset is None:
        raise Invalid("no_rules", "Give a file of rules, or --preset coding, or both.")
    catalog = load_catalog(Settings().catalog_dir)
    raw, ending = (files.start_of(file), file.suffix) if file else (b"rules = []", "toml")
    with reading() as tx:
        found = names.named(tx, Agent, agent)
        own = rule_files.read_for(tx, found, raw, ending, catalog)
        listed = rule_files.with_preset(own, preset)
        cases = open_cases(tx, found, listed)
    with changing() as (hub, tx):
        ended = listing.count_for(tx, found)
        written = files.as_written(raw, ending, preset and preset.strip().lower())
        hub[PolicyCards].set_rules(tx, names.named(tx, Agent, agent), listed, cases, written)
    if ended:
        print(f"New rules end the agent's grants. It had {ended}.", file=sys.stderr)
    _warn(listed, catalog)
    count = len(listed)
    report(as_json, {"name": found.name, "rules": count}, f"Rules for {found.name}: {count}.")


@app.command()
def show(agent: str, as_json: AsJson = False) -> None:
    """Print the agent's rules, as a file that `rules set` takes."""
    with reading() as tx:
        content = {"rules": names.named(tx, Agent, agent).rules or []}
    report(as_json, content, json.dumps(content, indent=2))


@app.command()
def clear(agent: str, as_json: AsJson = False) -> None:
    """Take the agent's rules away, so that it asks about everything."""
    with reading() as tx:
        cases = open_cases(tx, names.named(tx, Agent, agent), [])
    with changing() as (hub, tx):
        hub[PolicyCards].set_rules(tx, found := names.named(tx, Agent, agent), [], cases)
    report(as_json, {"name": found.name, "rules": 0}, f"{found.name} now asks about everything.")


@app.command("test")
def try_out(
    source: Annotated[str | None, Argument(metavar="FILE_OR_AGENT")] = None,
    tool: str | None = None,
    service: str | None = None,
    method: str | None = None,
    path: str | None = None,
    given: Annotated[str, Option("--input", metavar="JSON", help="The arguments.")] = "{}",
    command: Annotated[str | None, Option(help="Short for --input '{\"command\": …}'.")] = None,
    cwd: Annotated[str | None, Option(metavar="FOLDER", help="The working folder.")] = None,
    preset: Preset = None,
    expect: Annotated[str | None, Option(help="Exit with 1 unless: allow, deny or ask.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say which rule would decide an action. Nothing is changed."""
    catalog = load_catalog(Settings().catalog_dir)
    if source is None and preset is None:
        raise Invalid("no_rules", "Give a file of rules or an agent's name, or --preset coding.")
    policy = _policy_of(source, catalog)
    listed = rule_files.with_preset(policy.rules, preset)
    _warn(listed, catalog)
    arguments = _object(given) | ({} if command is None else {"command": command})
    action = _action(catalog, tool, service, method, path, arguments, Folder.of(cwd))
    ruling = rule_on(action, replace(policy, stored_rules=as_stored(listed)))
    name, approvers, quorum = routing = ruling.routing
    whom = f" {routing.needs(1)} of {approvers or 'its approvers'}" * bool(approvers or quorum)
    words = f"{ruling.then}{whom}, by " + (f"the rule {name}" if name else "default")
    result = {"then": ruling.then, "rule": name, "approvers": approvers, "quorum": quorum}
    report(as_json, result | {"effect": action.effect, "summary": action.card.title}, words)
    if ruling.doubted:
        print(
            f"The hub cannot read all of it, so it might meet “{ruling.doubted}”.", file=sys.stderr
        )
    if expect and expect.strip().lower() != ruling.then:
        raise Exit(1)


def _policy_of(source: str | None, catalog: Catalog) -> Policy:
    if source is None:
        return Policy()
    if (file := Path(source)).suffix.lower().lstrip(".") in files.FORMATS:
        return Policy(as_stored(rule_files.read_rules(files.start_of(file), file.suffix, catalog)))
    with reading() as tx:
        return Policy.of(names.named(tx, Agent, source))


def _action(
    catalog: Catalog,
    tool: str | None,
    service: str | None,
    method: str | None,
    path: str | None,
    arguments: dict[str, Any],
    folder: Folder,
) -> Action:
    """A request if it has a method or a path, and else a tool's call."""
    known = catalog.services.get((service or "").lower())
    name = known.name if known else "The service"
    if tool and tool.lower() in GIT_ARGUMENTS:
        return sample(Target("", service or "", name), tool.lower(), arguments)
    kindred = kindred_services(catalog, known.slug, known.access) if known else []
    if not (method or path):
        if call := aws_sample(Target("", service or "aws", name), tool or "", arguments):
            return call
        steps, summary = steps_of(tool, arguments, folder)
        steps = [replace(step, service=service, kindred_services=kindred) for step in steps]
        return Action(steps, Approval(title=summary), identity="", denial_keys=[])
    below, _, query = f"/{(path or '').lstrip('/')}".partition("?")
    url = URL.build(scheme="https", host="vendor.invalid", path=below, query_string=query)
    body, label = (
        json.dumps(arguments).encode() * bool(arguments),
        ("content-type", "application/json"),
    )
    request = HttpRequest((method or "POST").upper(), url, [label], body, below)
    reads = known or Reads()
    reveals = partial(reads_credential, rules=reads)
    target = Target("", service or "", name, reads.graphql_paths, reads.writes, reveals, kindred)
    action = read_request(target, request, only_reads=only_reads(request, reads))
    return replace(
        action, steps=[replace(step, tools=[tool] if tool else []) for step in action.steps]
    )


def _warn(rules: Sequence[Rule], catalog: Catalog) -> None:
    for warning in rule_files.warnings(rules, catalog):
        print(f"Warning: {warning}", file=sys.stderr)


def _object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise Invalid("bad_input", """--input must be a JSON object, such as '{"n": 1}'.""")
    return value
