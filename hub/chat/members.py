"""Learn from a platform's directory who someone is, and who is in each synced group."""

import asyncio
import logging
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import bindparam
from sqlalchemy.exc import OperationalError
from sqlmodel import select

from cards.ports import DIRECT, Actor, DeliveryError, Directory, Profile
from hub import audit
from hub.asks import redrawing
from hub.asks.queries import by_id
from hub.asks.routing.approvers import may_answer
from hub.store.database import Database, Tx
from hub.store.liveness import Liveness
from hub.store.prepared import Prepared
from hub.store.tables import Account, Agent, Person, SyncedGroup
from hub.team import groups, names, people
from hub.team.service import Team

log = logging.getLogger(__name__)

_EVERY = 60
_CLICK_PATIENCE = 1.5  # of the three seconds in which a click must be answered
_MET_A_ROUND = 50  # Slack gives about 100 profiles a minute
_NOTHING_TO_LEARN = Prepared(
    select(Account.person_id).where(
        Account.platform == bindparam("surface"),
        Account.user_id == bindparam("user"),
        ~select(SyncedGroup.name).where(SyncedGroup.platform == Account.platform).exists(),
    )
)


@dataclass(frozen=True)
class _Clicker:
    person: Person | None
    now: datetime
    synced: Sequence[SyncedGroup]
    in_doubt: bool  # the directory might let them do what the hub would refuse


class Members:
    def __init__(self, database: Database, team: Team) -> None:
        self._database, self._team = database, team
        self._directories: Mapping[str, Directory] = {}
        self._outsiders: set[tuple[str, str]] = set()  # met in a group, and not enrolled

    def use(self, directories: Mapping[str, Directory]) -> None:
        """Only a server has them."""
        self._directories = directories

    async def learn_about(self, who: Actor, ask_id: str) -> None:
        """`recognise`, for a caller that will read the person itself."""
        if not await self._database.peek(_NOTHING_TO_LEARN, surface=who.surface, user=who.user_id):
            await self.recognise(who, ask_id)

    async def recognise(self, who: Actor, ask_id: str = "") -> Person | None:
        """Who it is, once the directory has had its say, if it has anything to add."""
        clicker = await self._database.read(partial(_clicker, who, ask_id))
        person, directory = clicker.person, self._directories.get(who.surface)
        if directory is None or (person and not clicker.synced):
            return person
        carried = {g.name: True for g in clicker.synced if g.source_id in (who.groups or ())}
        found, profile = dict(carried), None
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLICK_PATIENCE):
                profile = None if person else await self.profile(who)
                for group in _to_look_up(who, clicker):
                    if who.groups is not None:  # the click lacks the role: if unsure, it is gone
                        found[group.name] = False
                    with suppress(DeliveryError):
                        listed = await directory.members(group.source_id, [who.user_id])
                        found[group.name] = who.user_id in listed
        if not (_is_news(person, found, clicker.now) if person else profile):
            return person
        return await self._database.write(partial(self._note, who, profile, found, clicker.now))

    async def profile(self, who: Actor) -> Profile | None:
        """None if the platform does not give it, as with the scopes of the first release."""
        with suppress(DeliveryError, KeyError, TimeoutError):
            async with asyncio.timeout(_CLICK_PATIENCE):
                return await self._directories[who.surface].profile(who)
        return None

    async def keep_reading(self, liveness: Liveness) -> None:
        with self._database.changes.watching(groups.TOPIC) as watch:
            while True:
                await liveness.leading.wait()
                began = time.monotonic()
                with suppress(OperationalError):
                    await asyncio.gather(*map(self.read_groups, self._directories))
                await watch.events_within(max(began + _EVERY - time.monotonic(), 1))

    async def read_groups(self, platform: str, source_id: str | None = None) -> None:
        synced = await self._database.read(lambda tx: groups.synced(tx, platform))
        for group in sorted(synced, key=lambda group: group.read_at is not None):
            if source_id in (None, group.source_id):
                await self._read(group)

    async def _read(self, group: SyncedGroup) -> None:
        def accounts(tx: Tx) -> tuple[set[str], datetime]:
            return {*tx.exec(select(Account.user_id).filter_by(platform=group.platform))}, tx.now

        known, began = await self._database.read(accounts)
        try:
            listed = await self._directories[group.platform].members(group.source_id, known)
        except DeliveryError as error:
            if str(error) != group.error:
                log.warning("The group %s was not read. %s", group.name, error)
            await self._database.write(partial(_note_failure, group, str(error)))
            return
        # So that cards can name and ping them before their first click.
        new = [user for user in listed - known if (group.platform, user) not in self._outsiders]
        met = [Actor(surface=group.platform, user_id=user) for user in new[:_MET_A_ROUND]]
        profiles = {who: profile for who in met if (profile := await self.profile(who))}
        self._outsiders |= {(who.surface, who.user_id) for who, p in profiles.items() if p.outsider}
        await self._database.write(partial(self._note_all, group, listed, profiles, began))

    def _note_all(
        self,
        read: SyncedGroup,
        listed: set[str],
        profiles: Mapping[Actor, Profile],
        began: datetime,
        tx: Tx,
    ) -> None:
        if (group := _unchanged(tx, read)) is None:
            return
        lapsed = (
            not group.read_at or (began - group.read_at).total_seconds() > groups.TRUSTED_SECONDS
        )
        tx.operator, group.read_at, group.error = audit.HUB, began, None
        for who, profile in profiles.items():
            self._identify(tx, who, profile, enrol=True)
        memberships = []
        for person in names.everyone(tx, Person):
            account = people.accounts(person).get(group.platform)
            # What a click has confirmed since the reading began is the newer word.
            if (person.confirmed_at or {}).get(group.name, 0) <= began.timestamp():
                confirmed_at = began.timestamp() if account in listed else None
                memberships.append((person, group.name, confirmed_at))
        self._team.set_memberships(tx, memberships)
        if lapsed:  # its members got no direct messages meanwhile
            for agent in names.everyone(tx, Agent):
                if DIRECT in agent.channels.values():
                    redrawing.redraw_agent(tx, agent)

    def _note(
        self, who: Actor, profile: Profile | None, found: Mapping[str, bool], at: datetime, tx: Tx
    ) -> Person | None:
        tx.operator = audit.HUB
        if person := self._identify(tx, who, profile, enrol=any(found.values())):
            synced = found.keys() & {group.name for group in groups.synced(tx, who.surface)}
            memberships = [(person, n, at.timestamp() if found[n] else None) for n in synced]
            self._team.set_memberships(tx, memberships)
        return person

    def _identify(
        self, tx: Tx, who: Actor, profile: Profile | None, *, enrol: bool
    ) -> Person | None:
        """A guest or someone from another organisation is neither linked nor enrolled."""
        if (person := people.identify(tx, who)) or profile is None or profile.outsider:
            return person
        chat, same_email = {who.surface: who.user_id}, people.with_email(tx, profile.verified_email)
        if same_email and who.surface not in people.accounts(same_email):
            self._team.change_person(tx, same_email, chat=chat)
            return same_email
        if not enrol or people.was_removed(tx, who):
            return None
        name, email = names.free_name(tx, profile.name, who.user_id), profile.verified_email
        return self._team.add_person(tx, name, chat=chat, email=None if same_email else email)


def _clicker(who: Actor, ask_id: str, tx: Tx) -> _Clicker:
    person, synced = people.identify(tx, who), groups.synced(tx, who.surface)
    if person is None or not synced:
        return _Clicker(person, tx.now, synced, in_doubt=person is None)
    refused = (ask := by_id(tx, ask_id)) is not None and not may_answer(tx, person, ask, tx.now)
    return _Clicker(person, tx.now, synced, refused or groups.held(person, tx.now) != person.groups)


def _to_look_up(who: Actor, clicker: _Clicker) -> Sequence[SyncedGroup]:
    if who.groups is None:
        return clicker.synced if clicker.in_doubt else []
    # A click carries the roles of the server where it was made, and a group's may be another's.
    held = clicker.person.groups if clicker.person else []
    return [g for g in clicker.synced if g.name in held and g.source_id not in who.groups]


def _is_news(person: Person, found: Mapping[str, bool], now: datetime) -> bool:
    lately = {
        n for n, at in (person.confirmed_at or {}).items() if at > now.timestamp() - 2 * _EVERY
    }
    return any(
        name not in lately if is_in else name in person.groups for name, is_in in found.items()
    )


def _unchanged(tx: Tx, read: SyncedGroup) -> SyncedGroup | None:
    group = tx.get(SyncedGroup, read.name)
    return group if group and group.source_id == read.source_id else None


def _note_failure(read: SyncedGroup, cause: str, tx: Tx) -> None:
    if group := _unchanged(tx, read):
        group.error = cause
