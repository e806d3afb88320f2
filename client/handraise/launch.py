"""The run in which a command is about to start, and its waits for people."""

import signal
import time
from argparse import Namespace
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from os import getenv

from handraise.clients import Client
from handraise.replies import Ask, HandraiseError, Run, Unreachable
from handraise.shutdown import shutdown
from handraise.supervisor import on_termination, say

_TURN = 1  # seconds on each of several cards, so that a decline of any is soon seen


class Withheld(Exception):
    """Why something that the command needs will not come."""


class Launch:
    def __init__(
        self, arguments: Namespace, client: Client, start: Callable[[str | None], Run]
    ) -> None:
        """`start` starts a run on a task, or with None the one that the arguments ask for."""
        self.client, self._start = client, start
        self.reason: str | None = arguments.reason
        self.interruption: Future[None] = Future()  # the next one
        try:
            self.run = start(None)
        except HandraiseError as error:
            elsewhere = arguments.redeem or arguments.task not in (None, getenv("HANDRAISE_TASK"))
            if error.code != "agent_token_required" or elsewhere:
                raise
            # An agent that is itself the command of a run has only that run's token, and uses it.
            self.run = Run(id="", token="", expires_at="", env={})

    @property
    def token(self) -> str:
        return self.run.token or self.client._line.token

    def interrupt(self) -> None:
        """The command has been told to end, though it may go on."""
        due, self.interruption = self.interruption, Future()
        due.set_result(None)

    def renew(self) -> bool:
        """Start another run on the same task, for a new hour. Inside a run, that is impossible."""
        if self.run.token:
            self.run = self._start(self.run.env["HANDRAISE_TASK"])
        return bool(self.run.token)

    def wait(self, cards: Mapping[str, tuple[str, str]], *, cancels: bool) -> None:
        """`cards` has, by each card's id, what it is for and its address. Raises `Withheld`."""
        waiting = [*cards]
        try:
            on_termination(signal.default_int_handler)
            for wanted, url in cards.values():
                say(f"Waiting for the {wanted}: {url}")
            while waiting:
                try:
                    ask = self.client.wait(waiting[0], timeout=_TURN if waiting[1:] else None)
                except Unreachable:  # a wait with a timeout does not outlast a restart of the hub
                    time.sleep(_TURN)
                    continue
                card = waiting.pop(0)
                if ask.status == "pending":
                    waiting.append(card)
                elif not ask:
                    raise Withheld(_refusal(cards[card][0], ask))
        finally:
            if waiting and cancels:
                cancel_cards(waiting)
        self.renew()  # the wait has used some of its token's hour, or all


def cancel_cards(cards: list[str]) -> None:
    """Nobody should answer what no longer waits."""
    on_termination(signal.SIG_IGN)  # a closing terminal and its shell each send a SIGHUP
    shutdown.hurry()
    with suppress(HandraiseError), Client(patience=0) as hurried:
        for card in cards:
            shutdown.finish(partial(hurried.cancel, card))


def _refusal(wanted: str, ask: Ask) -> str:
    if ask.status == "denied":
        return f"The {wanted} was declined by {', '.join(ask.answered_by)}"
    return f"The card for the {wanted} was {ask.status}"
