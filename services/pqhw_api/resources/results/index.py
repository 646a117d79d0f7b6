"""Every result's points in memory, as columns. A result never changes, so the index only grows."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from pqhw_catalog.point_table import Column, Mask, Places, PointTable, Values
from pqhw_catalog.ranking import Group
from pqhw_db.stored_points import (
    Outline,
    PointBatch,
    Settings,
    circuit_columns,
    operation_columns,
    read_outline,
    read_settings,
)

_Text = TypeVar("_Text", bound=Hashable)
_Value = TypeVar("_Value")

_SPARE_ROOM = 1.5


@dataclass(frozen=True)
class Index:
    """Up to `circuit`, a column has a row for each result, and after it for each point."""

    serials: NDArray[np.int64]
    ids: NDArray[np.bytes_]
    bundled: Mask
    lineages: Column[str]
    revisions: Column[str]
    """Empty for the bundled tree."""
    outlines: Column[Outline]
    settings: Column[Settings]
    circuit: Mapping[str, Values]

    results: Places
    """The place of each point's result."""
    groups: Column[Group]
    operation: Mapping[str, Values]

    @cached_property
    def newest_first(self) -> Places:
        """The places of all points, by the age of their results."""
        return np.argsort(-self.serials[self.results], kind="stable")


@dataclass(frozen=True)
class Points:
    """Some points of the index, in some order."""

    index: Index
    older_results: Mask
    places: Places

    def __len__(self) -> int:
        return len(self.places)

    def take(self, rows: Places | Mask) -> "Points":
        return Points(self.index, self.older_results, self.places[rows])

    def of_results(self, wanted: Mask) -> "Points":
        """Those whose result is marked in a mask over the results of the index."""
        return self.take(wanted[self.results])

    @cached_property
    def results(self) -> Places:
        return self.index.results[self.places]

    @cached_property
    def groups(self) -> Column[Group]:
        return self.index.groups.take(self.places)

    @cached_property
    def outlines(self) -> Column[Outline]:
        return self.index.outlines.take(self.results)

    @cached_property
    def settings(self) -> Column[Settings]:
        return self.index.settings.take(self.results)

    @property
    def table(self) -> PointTable:
        """Not cached: it refers to these points, and a cycle would keep their memory for long."""
        return PointTable(self.groups, self.older_results[self.results], self.values)

    @property
    def bundled(self) -> Mask:
        return self.index.bundled[self.results]

    def ids(self) -> list[str]:
        return [key.decode() for key in self.index.ids[self.results].tolist()]

    def values(self, figure: str) -> Values:
        if figure in self.index.circuit:
            return self.index.circuit[figure][self.results]
        return self.index.operation[figure][self.places]

    def has(self, figure: str) -> Mask:
        return ~np.isnan(self.values(figure))


class _Coder(Generic[_Text, _Value]):
    """Numbers the different texts that it is given, and reads each only once."""

    def __init__(self, read: Callable[[_Text], _Value]) -> None:
        self._read = read
        self._codes: dict[_Text, int] = {}
        self.values: list[_Value] = []

    def codes(self, texts: Sequence[_Text]) -> Places:
        for text in dict.fromkeys(texts):
            if text not in self._codes:
                self.values.append(self._read(text))
                self._codes[text] = len(self._codes)
        return np.fromiter(map(self._codes.__getitem__, texts), np.intp, len(texts))


class _Growing:
    """An array that is appended to. A view of it that was given out stays as it is."""

    def __init__(self, first: NDArray[Any]) -> None:
        self._room, self._length = first.copy(), len(first)

    def append(self, more: NDArray[Any], growth: float) -> None:
        """If it needs more room, it takes `growth` times what it then holds."""
        length, kind = self._length + len(more), np.promote_types(self._room.dtype, more.dtype)
        if length > len(self._room) or kind != self._room.dtype:
            room = np.empty(int(growth * length), kind)
            room[: self._length] = self.view()
            self._room = room
        self._room[self._length : length] = more
        self._length = length

    def view(self) -> NDArray[Any]:
        return self._room[: self._length]


class IndexBuilder:
    """Adds results to an index. An index that it has given out stays as it is."""

    def __init__(self) -> None:
        self._lineages: _Coder[str, str] = _Coder(str)
        self._revisions: _Coder[str, str] = _Coder(str)
        self._outlines: _Coder[str, Outline] = _Coder(read_outline)
        self._settings: _Coder[str, Settings] = _Coder(read_settings)
        self._groups: _Coder[Group, Group] = _Coder(lambda group: group)
        self._groups_by_outline: list[Places] = []
        self._circuit, self._operation = circuit_columns(), operation_columns()
        nothing = self._columns_of(PointBatch([], [], [], [], [], [], [], b"", b""), 0)
        self._columns = {name: _Growing(column) for name, column in nothing.items()}

    def add(self, batch: PointBatch, total: int) -> None:
        """`total` is how many results the index is about to have, so that it is seldom copied."""
        count = len(self._columns["serials"].view())
        growth = _SPARE_ROOM * total / (count + len(batch.serials))
        for name, column in self._columns_of(batch, count).items():
            self._columns[name].append(column, growth)

    def build(self) -> Index:
        whole = {name: column.view() for name, column in self._columns.items()}

        def coded(name: str, coder: _Coder[Any, _Value]) -> Column[_Value]:
            return Column(tuple(coder.values), whole[name])

        return Index(
            serials=whole["serials"],
            ids=whole["ids"],
            bundled=whole["bundled"],
            lineages=coded("lineages", self._lineages),
            revisions=coded("revisions", self._revisions),
            outlines=coded("outlines", self._outlines),
            settings=coded("settings", self._settings),
            circuit={name: whole[f"figure {name}"] for name in self._circuit},
            results=whole["results"],
            groups=coded("groups", self._groups),
            operation={name: whole[f"figure {name}"] for name in self._operation},
        )

    def _columns_of(self, batch: PointBatch, first_place: int) -> dict[str, NDArray[Any]]:
        outlines = self._outlines.codes(batch.outlines)
        for likeness, *_ in self._outlines.values[len(self._groups_by_outline) :]:
            own = [likeness.group(name) for name in likeness.operations]
            self._groups_by_outline.append(self._groups.codes(own))
        groups = [self._groups_by_outline[code] for code in outlines.tolist()]
        sizes = np.fromiter(map(len, groups), np.intp, len(groups))
        return {
            "serials": np.array(batch.serials, np.int64),
            "ids": np.array(batch.ids, np.bytes_),
            "bundled": np.array(batch.bundled, bool),
            "lineages": self._lineages.codes(batch.lineages),
            "revisions": self._revisions.codes(batch.revisions),
            "outlines": outlines,
            "settings": self._settings.codes(batch.settings),
            "results": np.repeat(first_place + np.arange(len(groups)), sizes),
            "groups": np.concatenate([np.empty(0, np.intp), *groups]),
            **_figures(batch.circuit, self._circuit),
            **_figures(batch.operations, self._operation),
        }


def _figures(packed: bytes, names: Sequence[str]) -> dict[str, Values]:
    rows = np.frombuffer(packed, "<f8").reshape(-1, len(names))
    return {f"figure {name}": rows[:, place] for place, name in enumerate(names)}
