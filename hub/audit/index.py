"""Index the log for its filters, behind the recording and never as a part of it.

The index is derived from the entries alone and is outside the chain. A batch is read and worded
without the write lock, which is taken only to store its rows.
"""

import asyncio
import json
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from sqlmodel import SQLModel, col, func, select, update

from hub.audit import tags
from hub.audit.lookups import CARD_EVENTS, Lookups
from hub.audit.names import NameHistory, Naming
from hub.audit.sentences import Sentence, safe
from hub.store.database import Database, Tx
from hub.store.liveness import Liveness
from hub.store.tables import Ask, AuditEntry, AuditHead, AuditName, AuditTag, AuditText
from hub.store.turns import load_owner

_BATCH = 500  # so that no click waits long for the writer
_EVERY = 5
_FLOOD = 500  # entries a second
_WORTH_A_WAIT = 20 * _BATCH
_NOT_WORDS = ("seq", "at", "actor", "subject")


@dataclass
class _Batch:
    after: int
    last: int
    last_hash: str
    names: list[Naming]
    tags: list[tuple[int, int]] = field(default_factory=list)
    texts: list[tuple[int, int, str, str | None]] = field(default_factory=list)
    titled: set[str] = field(default_factory=set)  # the asks whose titles it holds


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def indexed(tx: Tx) -> int:
    """The number of the last entry that the index holds."""
    return tx.exec(select(func.max(AuditText.seq))).one() or 0


def backlog(tx: Tx) -> int:
    return _last(tx) - indexed(tx)


def _last(tx: Tx) -> int:
    return tx.exec(select(AuditHead.seq)).one()


async def keep_up(database: Database, liveness: Liveness) -> None:
    """While the log grows, it takes a twentieth of the time, and it catches up afterwards.

    In a flood that it could not follow anyway, it waits for the end.
    """
    load_owner.set("audit index")
    rest: float = _EVERY
    while True:
        before = await database.look_up(_last)
        await asyncio.sleep(rest)
        await liveness.leading.wait()
        last, began = await database.look_up(_last), time.monotonic()
        in_a_flood, rest = last - before > max(_FLOOD * rest, _BATCH), _EVERY
        if not in_a_flood and (batch := await database.read(_next_batch)):
            await database.write(partial(_store, batch))
            if batch.last - batch.after >= _BATCH:
                is_growing = last != await database.look_up(_last)
                rest = min(20 * (time.monotonic() - began), _EVERY) if is_growing else 0


async def freshen(database: Database) -> bool:
    """Before a page is drawn. False if it has left a long backlog to `keep_up`."""
    if (behind := await database.read(backlog)) > _WORTH_A_WAIT:
        return False
    await _index(database, behind)
    return True


async def catch_up(database: Database) -> None:
    """With every entry so far, however long it takes."""
    await _index(database, await database.read(backlog))


def forget_titles(tx: Tx, ask_ids: Sequence[str]) -> None:
    theirs = select(AuditTag.seq).where(col(AuditTag.tag).in_([*map(tags.of_id, ask_ids)]))
    tx.exec(update(AuditText).where(col(AuditText.seq).in_(theirs)).values(title=None))


async def _index(database: Database, count: int) -> None:
    goal = count and await database.read(indexed) + count
    while goal and (batch := await database.read(_next_batch)):
        if await database.write(partial(_store, batch)) >= goal:
            return


def _next_batch(tx: Tx) -> _Batch | None:
    after, names = indexed(tx), NameHistory.read(tx)
    query = select(AuditEntry.body, AuditEntry.hash).where(AuditEntry.seq > after)
    if not (rows := tx.exec(query.order_by(col(AuditEntry.seq)).limit(_BATCH)).all()):
        return None
    entries = [json.loads(body) for body, _ in rows]
    batch = _Batch(
        after, entries[-1]["seq"], rows[-1][1], [*filter(None, map(names.learn, entries))]
    )
    lookups = Lookups(tx, entries, names)
    for entry in entries:
        sentence = Sentence(entry, lookups)
        batch.tags += ((tag, sentence.seq) for tag in _tags(sentence))
        title = " ".join(phrase.text for phrase in sentence.phrases if phrase.is_title)
        day = sentence.at.date().toordinal()
        batch.texts.append((sentence.seq, day, _words(sentence), fold(title) or None))
    batch.titled = {ask_id for ask_id, card in lookups.cards.items() if card.title is not None}
    batch.tags.sort()
    return batch


def _tags(sentence: Sentence) -> set[int]:
    ids = [sentence.agent, sentence.task, sentence.connection, *sentence.people]
    ids += filter(tags.is_id, sentence.entry.values())
    found = {tags.of_id(record_id) for record_id in ids if record_id}
    if sentence.service:
        found.add(tags.of_service(sentence.service))
    if sentence.ask and sentence.entry["event"] in CARD_EVENTS:
        found.add(tags.of_card(sentence.ask))
    return found


def _words(sentence: Sentence) -> str:
    """The sentence, and those of the facts that it leaves out."""
    words = fold("".join(phrase.text for phrase in sentence.phrases if not phrase.is_title))
    facts = [value for name, value in sentence.entry.items() if name not in _NOT_WORDS]
    for value in (*facts, sentence.service, sentence.agent and sentence.name(sentence.agent)):
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, str) and (word := _as_word(each)) not in words:
                words += f" {word}"
    return words


@lru_cache(4096)
def _as_word(fact: str) -> str:
    return "" if tags.is_id(fact) or tags.is_hash(fact) else fold(safe(fact))


def _store(batch: _Batch, tx: Tx) -> int:
    """Returns how far the index now reaches."""
    last_hash = tx.exec(select(AuditEntry.hash).filter_by(seq=batch.last)).first()
    # Someone else has stored it meanwhile, or a backup was restored.
    if (reached := indexed(tx)) != batch.after or last_hash != batch.last_hash:
        return reached
    _insert(tx, AuditName, batch.names)
    _insert(tx, AuditTag, batch.tags)
    _insert(tx, AuditText, batch.texts)
    kept = tx.exec(select(Ask.id).where(col(Ask.id).in_(batch.titled)))
    if deleted := batch.titled - {*kept}:
        forget_titles(tx, [*deleted])
    return batch.last


def _insert(tx: Tx, table: type[SQLModel], rows: Sequence[tuple[Any, ...]]) -> None:
    """By each driver's quickest way, since every other writer waits meanwhile."""
    if not rows:
        return
    connection, columns = tx.connection(), table.model_fields
    target = f"{table.__tablename__} ({', '.join(columns)})"
    if connection.dialect.name == "sqlite":
        places = ", ".join("?" * len(columns))
        connection.exec_driver_sql(f"INSERT INTO {target} VALUES ({places})", [*map(tuple, rows)])
        return
    with tx.driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
