"""Run the command of `handraise run` until it exits, or a person stops its task or its agent."""

import os
import signal
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any

from handraise.clients import Client
from handraise.process_tree import ProcessTree
from handraise.replies import HandraiseError, Run
from handraise.shutdown import shutdown

if TYPE_CHECKING:
    from handraise.secrets.output import MaskedOutput

NOT_FOUND = 127
STOPPED = 128 + signal.SIGTERM  # whatever the command's own status is
_TERMINATIONS = ("SIGTERM", "SIGHUP")  # by name, since Windows has no SIGHUP
_PAUSE = 2


def on_termination(handler: Callable[[int, Any], object] | signal.Handlers) -> None:
    for name in _TERMINATIONS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves SIGHUP
            signal.signal(number, handler)


def supervise(
    program: list[str],
    run: Run,
    client: Client,
    output: "MaskedOutput | None" = None,
    changes: Mapping[str, str | None] = {},
    on_signal: Callable[[], None] = lambda: None,
) -> int:
    """The exit status. `client` has the agent's token. In `changes`, None unsets a variable."""
    env = {k: v for k, v in {**os.environ, **changes, **run.env}.items() if v is not None}
    streams = (output.stdout, output.stderr) if output else (None, None)
    passed_on: list[int] = []
    heeds_interrupt = signal.getsignal(signal.SIGINT) != signal.SIG_IGN

    def keep(number: int, _: object) -> None:
        passed_on.append(number)
        shutdown.hurry()

    on_termination(keep)  # a signal may come while the command starts
    if heeds_interrupt:
        signal.signal(signal.SIGINT, keep)
    try:
        tree = ProcessTree(program, env, *streams)
    except OSError as error:
        say(f"Error: cannot run {program[0]}: {error.strerror}.")
        return NOT_FOUND
    finally:
        if output:
            output.hand_over()
    child = tree.root

    def interrupt(*_: object) -> None:
        shutdown.hurry()
        on_signal()

    def pass_on(number: int, _: object) -> None:
        passed_on.append(number)
        interrupt()
        child.send_signal(number)

    on_termination(pass_on)
    if heeds_interrupt:
        signal.signal(signal.SIGINT, interrupt)  # a terminal sends it to the child too
    for number in passed_on[:1]:
        child.send_signal(number)

    # A stop may make the command exit before the watcher hears of it, and leave children behind.
    stopped_by = _until_exit_or_stop(tree, run) or _stopped_by_now(client, run)
    survivors = tree.end() if stopped_by else []
    if output:
        _drain(output, hurried=bool(stopped_by or passed_on))
    if stopped_by:
        outcome = f"Could not end these processes: {survivors}" if survivors else "It has ended."
        say(f"The command was stopped by {stopped_by}. {outcome}")
        return STOPPED
    status = child.wait()
    if output and output.failure:
        say(f"Error: the command's output could not be written: {output.failure}.")
        status = status or 1
    return status if status >= 0 else 128 - status


def _drain(output: "MaskedOutput", *, hurried: bool) -> None:
    if not hurried:  # no command is left to take a signal, and a reader may never read
        on_termination(signal.default_int_handler)
        signal.signal(signal.SIGINT, signal.default_int_handler)
    output.drain(hurried=hurried)


def _until_exit_or_stop(tree: ProcessTree, run: Run) -> str | None:
    """Who stopped it, or None if it exited."""
    ends: SimpleQueue[str | None] = SimpleQueue()

    def wait_for_exit() -> None:
        tree.root.wait()
        ends.put(None)

    Thread(target=wait_for_exit, daemon=True).start()
    if run.id:  # or else we are inside a run, which whoever started it watches
        Thread(target=lambda: ends.put(_watch(run)), daemon=True).start()
    while True:
        with suppress(Empty):
            return ends.get(timeout=0.5)
        tree.reap_orphans()


def _watch(run: Run) -> str | None:
    warned = False
    with Client() as client:  # its own, since it is still waiting when the caller's is closed
        while True:
            try:
                return client.wait_for_stop(run.id)
            except HandraiseError as error:
                if not warned:
                    say(f"Until the hub answers again, Stop cannot end this command. {error}")
                warned = True
                time.sleep(_PAUSE)


def _stopped_by_now(client: Client, run: Run) -> str | None:
    with suppress(HandraiseError):
        return shutdown.finish(lambda: client.wait_for_stop(run.id, timeout=0)) if run.id else None
    return None


def say(text: str) -> None:
    with suppress(OSError):  # whatever read it may have gone
        if sys.stderr:  # or else print would use the command's standard output
            print(text, file=sys.stderr)
