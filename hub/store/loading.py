"""Load, create and change objects of the session, by statements that are prepared once.

The ORM plans each load anew, which for an ask with its task, agent and person takes five times as
long as this. The objects are the same: they are in the identity map, and their changes are flushed.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, FromClause, Select, bindparam, insert, update
from sqlalchemy.orm import Mapper, class_mapper
from sqlalchemy.orm.attributes import instance_state, set_committed_value

from hub.store.prepared import DriverSession, Prepared
from hub.store.tables.record import Record

T = TypeVar("T")
R = TypeVar("R", bound=Record)


class Loader(Generic[T]):
    """It also loads the parents that the table declares as `joined`."""

    def __init__(
        self, table: type[T], *where: Any, order_by: Sequence[Any] = (), limit: int | None = None
    ) -> None:
        self._table, self._where, self._order_by, self._limit = table, where, order_by, limit

    def all(self, tx: DriverSession, **values: Any) -> list[T]:
        if tx.autoflush:
            tx.flush()
        shape, prepared = self._plan
        return [shape.load(tx, row) for row in prepared.rows(tx, **values)]

    def first(self, tx: DriverSession, **values: Any) -> T | None:
        return next(iter(self.all(tx, **values)), None)

    @cached_property
    def _plan(self) -> tuple["_Shape", Prepared]:
        """Made on first use, when every table has been declared."""
        mapper = class_mapper(self._table)
        columns: list[ColumnElement[Any]] = []
        shape, source = _Shape(mapper, mapper.local_table, columns), mapper.local_table
        for parent, condition in shape.joins():
            source = source.join(parent, condition)
        query: Select[*tuple[Any, ...]] = Select(
            *(each.label(f"c{n}") for n, each in enumerate(columns))
        ).select_from(source)
        query = query.where(*self._where).order_by(*self._order_by).limit(self._limit)
        return shape, Prepared(query)


@cache
def by_primary_key(table: Any) -> Loader[Any]:
    [key] = class_mapper(table).primary_key
    return Loader(table, key == bindparam("key"))


class _Shape:
    """Where one table's values stand in a row."""

    def __init__(self, mapper: Mapper[Any], table: FromClause, columns: list[Any]) -> None:
        self._mapper, self._table, self._start = mapper, table, len(columns)
        self._names = [each.key for each in mapper.column_attrs]
        own: list[Any] = [each.columns[0] for each in mapper.column_attrs]
        columns += map(table.corresponding_column, own)
        self._key_at = [self._start + own.index(column) for column in mapper.primary_key]
        self._parents = {
            link: _Shape(link.mapper, link.mapper.local_table.alias(), columns)
            for link in mapper.relationships
            if link.lazy == "joined"
        }

    def joins(self) -> Iterator[tuple[FromClause, Any]]:
        for link, parent in self._parents.items():
            [(local, remote)] = link.local_remote_pairs or ()
            yield parent._table, self._table.c[local.name] == parent._table.c[remote.name]
            yield from parent.joins()

    def load(self, tx: DriverSession, row: Sequence[Any]) -> Any:
        key = self._mapper.identity_key_from_primary_key(tuple([row[at] for at in self._key_at]))
        if (known := tx.identity_map.get(key)) is not None:
            return known
        values = dict(zip(self._names, row[self._start :], strict=False))
        for link, parent in self._parents.items():
            values[link.key] = parent.load(tx, row)
        return _attach(tx, self._mapper, key, values)


def create(tx: DriverSession, table: type[R], **given: Any) -> R:
    """As `tx.insert(table(**given))`, in a third of the time for a table with many columns."""
    mapper, statement, columns, defaults, factories = _plan_insert(table)
    values = defaults | {name: make() for name, make in factories.items()} | given
    tx.flush()
    statement.rows(tx, **{key: values[name] for name, key in columns.items()})
    created: R = _attach(tx, mapper, mapper.identity_key_from_primary_key((values["id"],)), values)
    return created


def change(tx: DriverSession, row: Any, **values: Any) -> None:
    """As setting these attributes and flushing, in a fifth of the time."""
    tx.flush()
    if changed := {name: value for name, value in values.items() if getattr(row, name) != value}:
        _plan_update(row.__class__, *changed).rows(tx, row_id=row.id, **changed)
        for name, value in changed.items():
            set_committed_value(row, name, value)


@cache
def _plan_update(table: Any, *names: str) -> Prepared:
    values: dict[Any, Any] = {getattr(table, name): bindparam(name) for name in names}
    return Prepared(update(table).where(table.id == bindparam("row_id")).values(values))


@cache
def _plan_insert(
    table: Any,
) -> tuple[Mapper[Any], Prepared, dict[str, str], dict[str, Any], dict[str, Any]]:
    mapper, fields = class_mapper(table), table.model_fields
    columns = {each.key: str(each.columns[0].key) for each in mapper.column_attrs}
    factories = {name: f.default_factory for name, f in fields.items() if f.default_factory}
    defaults = {name: f.default for name, f in fields.items() if not f.is_required()}
    statement = insert(table).values({key: bindparam(key) for key in columns.values()})
    return mapper, Prepared(statement), columns, defaults, factories


def _attach(tx: DriverSession, mapper: Mapper[Any], key: Any, values: dict[str, Any]) -> Any:
    instance = mapper.class_manager.new_instance()
    instance.__dict__.update(values)
    state = instance_state(instance)
    state.key, state.session_id = key, tx.hash_key
    tx.identity_map.add(state)
    return instance
