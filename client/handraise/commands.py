"""What each subcommand does. Each returns the exit status."""

import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from handraise.clients import Client
from handraise.hook.command import TIMEOUT, handle, listen
from handraise.launch import cancel_cards
from handraise.replies import Ask, HandraiseError, Json, Run
from handraise.shutdown import shutdown
from handraise.supervisor import on_termination, supervise

_PAPERCLIP = "PAPERCLIP_RUNTIME_TOOLS_"
_NEEDS_RUN = (
    "The connections commands need an active run's environment. "
    "Start one with: handraise run --task KEY -- COMMAND"
)
_NOT_IN_A_RUN = {"not_configured", "run_token_required", "run_ended", "token_expired"}


def run(arguments: Namespace) -> int:
    program = arguments.program[1:] if arguments.program[:1] == ["--"] else arguments.program
    if not program:
        raise HandraiseError("Name the command to run, after --.", "no_command")
    if arguments.reason and not (arguments.secret or arguments.services):
        text = "--reason goes with --secret NAME or --with SERVICE."
        raise HandraiseError(text, "invalid_request")
    with Client() as client, ExitStack() as runs:

        def start(task: str | None) -> Run:
            if arguments.redeem and task is None:
                started = client.redeem_run(arguments.redeem)
            else:
                started = client.start_run(task or arguments.task)
            runs.callback(_end_run, client, started)
            return started

        try:
            if not (arguments.secret or arguments.services):
                return supervise(program, start(None), client)
            from handraise.preparation import prepare_and_run

            return prepare_and_run(program, arguments, client, start)
        except KeyboardInterrupt:
            shutdown.hurry()
            raise


def approve(arguments: Namespace) -> int:
    settled = _ask_and_wait("approval", arguments)
    print(_outcome(settled))
    return 0 if settled.approved else 1


def ask(arguments: Namespace) -> int:
    other = False if arguments.no_other else None
    settled = _ask_and_wait(
        "question", arguments, options=arguments.option, multiple=arguments.multiple, other=other
    )
    if settled.answer is None:
        print(_outcome(settled), file=sys.stderr)
        return 1
    print(settled.answer.get("text") or "\n".join(settled.answer["choices"]))
    return 0


def note(arguments: Namespace) -> int:
    with Client() as client:
        text = arguments.text
        if text == "-":  # a log's stray byte should not cost the whole note
            text = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
        client.note(text, **_evidence(arguments))
    return 0


def messages(arguments: Namespace) -> int:
    with Client() as client:
        reply = client.task_messages(after=arguments.after, wait=arguments.wait)
    if arguments.json:
        print(json.dumps(reply, indent=2))
    else:
        for message in reply["messages"]:
            # Indented, so that a reply's later lines cannot pass for someone else's reply.
            text = "\n  ".join(message["text"].splitlines())
            print(f"{message['id']} {message['person']}: {text}")
    if reply["stopped"]:
        print("A person has stopped this task or its agent. Do not go on.", file=sys.stderr)
    return 1 if reply["stopped"] else 0


def hook(arguments: Namespace) -> int:
    program, timeout = arguments.program, arguments.timeout or TIMEOUT
    if arguments.listen:
        return listen(timeout)
    if arguments.install is None:
        if os.isatty(0):  # the program would have piped an event in
            text = f"To set the hook up, run: handraise hook {program} --install"
            raise HandraiseError(text, "invalid_request")
        return handle(program, timeout, prompts_only=arguments.mode == "prompts")
    from handraise.hook.settings import FILES, Choices, install

    file = arguments.install or FILES[program]
    install(program, Path(file), Choices(arguments.timeout, arguments.matcher, arguments.mode))
    name = "Codex" if program == "codex" else "Claude Code"
    print(f"Added to {file}. Give {name} HANDRAISE_URL and HANDRAISE_TOKEN.")
    if program == "codex":
        print("Codex skips a hook until you trust it. Review it with /hooks.")
        print("Always start Codex with --no-daemon, so that the hook gets this terminal's token.")
    return 0


def search(arguments: Namespace) -> int:
    query, retry = " ".join(arguments.query), arguments.retry_provider_choice
    return _in_run(
        "CONNECTIONS_SEARCH_URL",
        arguments,
        lambda client: client.search_connections(query, retry_provider_choice=retry),
    )


def request(arguments: Namespace) -> int:
    return _in_run(
        "CONNECTION_REQUEST_URL",
        arguments,
        lambda client: client.request_connection(
            arguments.service,
            selection_interaction_id=arguments.selection_interaction_id,
            target_service=arguments.target_service,
            reason=arguments.reason,
            until_ready=arguments.wait,
            on_card=_say_where,
        ),
    )


def propose(arguments: Namespace) -> int:
    with _connections_client("CONNECTION_REQUEST_URL") as client:
        name, auth = arguments.name, arguments.auth
        names = ("auth_name", "auth_prefix", "docs_url", "reason")
        shared = {each: getattr(arguments, each) for each in names}
        shared |= {"until_ready": arguments.wait, "on_card": _say_where}
        if arguments.mcp:
            reply = client.propose_mcp_server(name, arguments.mcp, auth=auth, **shared)
        else:
            reply = client.propose_service(
                name, arguments.host, auth=auth or "bearer", base_url=arguments.base_url, **shared
            )
    return _show(reply, arguments)


def _end_run(client: Client, started: Run) -> None:
    try:
        shutdown.finish(lambda: client.end_run(started.id))
    except HandraiseError as error:  # the command's own status matters more
        print(f"The run was not ended, and lapses within an hour. {error}", file=sys.stderr)


def _evidence(arguments: Namespace) -> Json:
    markdown = "markdown" if arguments.markdown else None
    return {"links": arguments.link, "files": arguments.file, "format": markdown}


def _ask_and_wait(kind: str, arguments: Namespace, **fields: Any) -> Ask:
    fields |= {"details": arguments.details, "expires_in": arguments.expires_in}
    fields |= {"to": arguments.to} | _evidence(arguments)
    with Client() as client:
        raised = client.raise_ask(kind, arguments.title, **fields)
        try:
            on_termination(signal.default_int_handler)
            _say_where(raised)
            return client.wait(raised.id)
        except KeyboardInterrupt:
            cancel_cards([raised.id])
            raise


def _say_where(card: Ask) -> None:
    print(f"Waiting for an answer: {card.url}", file=sys.stderr)


def _outcome(settled: Ask) -> str:
    by = f" by {', '.join(settled.answered_by)}" if settled.answered_by else ""
    note = (settled.answer or {}).get("note")
    return f"{settled.status.capitalize()}{by}{f': {note}' if note else '.'}"


def _connections_client(url_name: str) -> Client:
    """Paperclip's variables come first: only a run has them."""
    url, token = os.environ.get(_PAPERCLIP + url_name), os.environ.get(_PAPERCLIP + "TOKEN")
    return Client(url.partition("/runtime-tools/")[0], token) if url and token else Client()


def _in_run(url_name: str, arguments: Namespace, call: Callable[[Client], object]) -> int:
    try:
        with _connections_client(url_name) as client:
            return _show(call(client), arguments)
    except HandraiseError as error:
        if error.code in _NOT_IN_A_RUN:
            raise HandraiseError(_NEEDS_RUN, error.code) from None
        raise


def _show(reply: object, arguments: Namespace) -> int:
    print(json.dumps(reply, indent=2 if arguments.json else None))
    return 0
