"""Turn an entry into a sentence with links, and say whom and what it is about."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

from cards.text import shown_line
from hub.audit.lookups import CardFacts, Lookups, Stored
from hub.audit.wording import sentence_for

_LONGEST = 200  # characters of a title
_PEOPLE_BY_NAME = ("to", "from", "delegate", "responsible")
_SURFACES = {"web": "the inbox"}
_NO_CARD = CardFacts()

safe = lru_cache(4096)(shown_line)


class Phrase(NamedTuple):
    text: str
    url: str | None = None
    remark: str = ""  # what has become of it since, such as "removed"
    is_title: bool = False  # a card's, which must not outlive the card
    in_hubs_words: bool = False  # a title in which backticks only mark code


class Sentence:
    """`people`, `agent` and `service` are what the filters find it by."""

    def __init__(self, entry: Stored, lookups: Lookups) -> None:
        self.entry, self.seq, self._lookups = entry, int(entry["seq"]), lookups
        self.at = datetime.fromisoformat(entry["at"])
        self.ask = self._fact("ask")
        self._card = card = lookups.cards.get(self.ask or "", _NO_CARD)
        self.task = self._fact("task") or card.task
        self.task = self.task or lookups.task_of_build.get(self._fact("build") or "")
        self._actor_kind, _, self._actor_name = str(entry["actor"]).partition(":")
        self.actor = self._holder(self._actor_kind, self._actor_name)
        _, agent = lookups.tasks.get(self.task or "", ("", None))
        acting = self.actor if self._actor_kind == "agent" else None
        self.agent = self._fact("agent") or agent or acting
        # A card that asks for a connection is given its id only once that has been made.
        named = lookups.names.at(self._fact("connection") or card.connection or "", self.seq)
        self.connection = named.record_id if named else self._fact("connection")
        tool = lookups.tools.get(self._fact("tool") or "")
        self.service = self._fact("service") or (named.service if named else card.service)
        self.service = self.service or (tool.service if tool else self._fact("requirement"))
        self.approvers = self._approvers()
        self.phrases = [*self._phrases()]

    @property
    def text(self) -> str:
        return "".join(p.text + (f" ({p.remark})" if p.remark else "") for p in self.phrases)

    @property
    def people(self) -> set[str]:
        named = [self._fact(fact) for fact in _PEOPLE_BY_NAME]
        for pair in self.entry.get("delegates") or ():  # "A for B", and either may hold "for"
            named += (pair[found.end() :] for found in re.finditer(" for ", pair))
        ids = [self._holder("person", name) for name in named if name]
        ids += [self._fact("person"), self.actor if self._actor_kind == "person" else None]
        return {*filter(None, ids), *self.approvers}

    def name(self, record_id: str) -> str:
        """As it was then."""
        if naming := self._lookups.names.at(record_id, self.seq):
            return safe(naming.name)
        return safe(self._lookups.today.get(record_id, (record_id,))[0])

    def _fact(self, name: str) -> str | None:
        value = self.entry.get(name)
        return value if isinstance(value, str) else None

    def _holder(self, kind: str, name: str) -> str | None:
        return self._lookups.names.holder(kind, name, self.seq)

    def _approvers(self) -> Sequence[str]:
        """A release wrote down only the last of a quorum, so its card has to give the others."""
        if "approver_ids" in self.entry:
            return self.entry["approver_ids"] or ()
        relies = self.entry["event"] == "ask.approved" or self._fact("use") in ("read", "write")
        return self._card.approvers if relies else ()

    def _phrases(self) -> Iterator[Phrase]:
        opening = True
        for is_optional, pieces in _parsed(sentence_for(self.entry)):
            filled = [self._fill(p) if n % 2 else [Phrase(p)] for n, p in enumerate(pieces) if p]
            if is_optional and not all(filled):
                continue
            for phrases in filled:
                for phrase in phrases or [Phrase("(not recorded)")]:
                    yield _capitalised(phrase) if opening else phrase
                    opening = False

    def _fill(self, fact: str) -> list[Phrase]:
        lookups, value = self._lookups, self._fact(fact)
        match fact:
            case "actor":
                return [self._actor()]
            case "approved_by" if self.approvers:
                return _listed([*map(self._person, self.approvers)])
            case "approved_by" if self.entry["event"] == "ask.approved":
                return [self._actor()] * (self._actor_kind == "person")
            case "decided_by" if not value:
                return [] if self.approvers else _plain(self._card.decided_by)
            case "person" if value:
                return [self._person(value)]
            case "agent":
                return [self._agent(self.agent)] if self.agent else []
            case "connection":
                return [self._connection(self.connection)] if self.connection else []
            case "ask" | "earlier" if value:
                return [self._ask(value)]
            case "task" if self.task in lookups.tasks:
                title = safe(lookups.tasks[self.task][0])[:_LONGEST]
                return [Phrase(f"the task “{title}”", f"/tasks/{self.task}")]
            case "tool" if value in lookups.tools:
                tool = lookups.tools[value]
                return [Phrase(safe(f"{tool.vendor}__{tool.name}"), f"/tools/{value}")]
            case "build" if value:
                return [Phrase("a build", f"/builds/{value}")]
            case "surface" if value:
                return _plain(_SURFACES.get(value, value.replace("_", " ").title()))
            case _ if value and fact in _PEOPLE_BY_NAME and (who := self._holder("person", value)):
                return [self._person(who)]
        return _plain(self.entry.get(fact))

    def _actor(self) -> Phrase:
        if self._actor_kind == "agent" and self.agent:
            return self._agent(self.agent)
        if self.actor:
            return self._person(self.actor)
        if self._actor_kind in ("person", "agent"):
            return Phrase(safe(self._actor_name))
        if self._actor_name:
            return Phrase(safe(f"the {self._actor_kind.title()} user {self._actor_name}"))
        return Phrase(safe(f"the {self._actor_kind}"))

    def _person(self, person_id: str) -> Phrase:
        return self._named(person_id, f"/audit?person={person_id}")

    def _agent(self, agent_id: str) -> Phrase:
        _, is_here = self._lookups.today.get(agent_id, ("", False))
        return self._named(
            agent_id, f"/agents/{agent_id}" if is_here else f"/audit?agent={agent_id}"
        )

    def _named(self, record_id: str, url: str) -> Phrase:
        then = self.name(record_id)
        now, is_here = self._lookups.today.get(record_id, (then, True))
        # The hub's own agent was never added, and so was never removed.
        removed = not is_here and self._lookups.names.at(record_id, self.seq)
        remark = "since removed" if removed else f"now {safe(now)}" * (safe(now) != then)
        return Phrase(then, url, remark)

    def _connection(self, connection_id: str) -> Phrase:
        remark = "since revoked" * (connection_id not in self._lookups.connections)
        return Phrase(self.name(connection_id), f"/audit?q={connection_id}", remark)

    def _ask(self, ask_id: str) -> Phrase:
        card = self._lookups.cards.get(ask_id, _NO_CARD)
        if card.title is None:
            return Phrase("a card", f"/audit?q={ask_id}", "since deleted")
        title = safe(card.title)
        title = title[:_LONGEST] + "…" * (len(title) > _LONGEST)
        return Phrase(
            f"“{title}”", f"/asks/{ask_id}", is_title=True, in_hubs_words=card.in_hubs_words
        )


@cache
def _parsed(wording: str) -> list[tuple[bool, list[str]]]:
    """Its parts, each with whether it is optional. In a part, words and facts take turns."""
    parts = re.split(r"\[(.*?)\]", wording)
    return [(n % 2 == 1, re.split(r"\{(\w+)\}", part)) for n, part in enumerate(parts)]


def _plain(value: object) -> list[Phrase]:
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return [] if value in (None, "") else [Phrase(safe(str(value)))]


def _listed(names: list[Phrase]) -> list[Phrase]:
    phrases = names[:1]
    for count, name in enumerate(names[1:], 2):
        phrases += [Phrase(" and " if count == len(names) else ", "), name]
    return phrases


def _capitalised(phrase: Phrase) -> Phrase:
    """A name keeps its spelling."""
    is_ours = phrase.text in ("a card", "a build") or (
        phrase.url is None and phrase.text.startswith("the ")
    )
    return phrase._replace(text=phrase.text[0].upper() + phrase.text[1:]) if is_ours else phrase
