"""Items' pictures, attributes and ids."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.preferences import Column as Attribute
from orangecontrib.tasteogram.fetching.pictures import resolve
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building.labels import whole_numbers
from orangecontrib.tasteogram.reading.cells import NOTHING, Kind, kind_of, plain, value_of
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Role


class Detail(NamedTuple):
    name: str
    role: Role
    cells: list[str]
    """One for each item."""
    is_text: bool = False


def first_filled(column: Column, index: np.ndarray, count: int) -> np.ndarray:
    """The row of each one's first filled cell, or -1. `index` says whose each row is, or -1."""
    rows = np.full(count + 1, -1, dtype=np.int32)
    rows[index[column.rows][::-1]] = column.rows[::-1]  # of several, the one set last stays
    return rows[:count]


def from_columns(frame: Frame, index: np.ndarray, count: int) -> Iterable[Detail]:
    """`index` says which of the `count` items each row is about."""
    for column in frame.having(Role.PICTURE, Role.ATTRIBUTE, Role.ITEM_ID):
        cells = column.texts_at(first_filled(column, index, count))
        role = frame.roles.columns[column.place]
        yield Detail(column.name, role, cells, column.place in frame.roles.texts)


def person_ids(frame: Frame, names: Sequence[str], index: np.ndarray) -> dict[str, str] | None:
    """Each person's id, by name; None if no column has ids. `index` says whose each row is."""
    for column in frame.having(Role.PERSON_ID):
        cells = column.texts_at(first_filled(column, index, len(names)))
        return dict(zip(names, whole_numbers(cells)))
    return None


def from_rows(frame: Frame, items: Sequence[Column]) -> Iterable[Detail]:
    for row in sorted(frame.roles.describing):
        given = frame.sheet.row(row)
        cells = [given.get(column.place, "") for column in items]
        role = Role.PICTURE if are_pictures(cells) else Role.ATTRIBUTE
        yield Detail(frame.sheet.label(row), role, cells)


def are_pictures(cells: Sequence[str]) -> bool:
    kinds = [kind_of(cell) for cell in cells if cell]
    return sum(kind in (Kind.PICTURE, Kind.LINK) for kind in kinds) > len(kinds) / 2


def fields(frame: Frame, details: Iterable[Detail], base: str, notes: list[str]) -> dict[str, Any]:
    """The fields of `Preferences` that describe the items."""
    title = next((column.header for column in frame.having(Role.TITLES)), "") or "Title"
    result: dict[str, Any] = {"title_column": title, "attributes": {}, "ids": {}}
    found = [detail for detail in details if frame.roles.exact or any(detail.cells)]
    names = distinct([title, *(detail.name for detail in found)])[1:]
    for name, (_name, role, cells, is_text) in zip(names, found):
        if role is Role.ITEM_ID:
            result["ids"][name] = tuple(whole_numbers(cells))
        elif role is Role.PICTURE and not result.get("pictures"):
            result["pictures"] = _pictures(cells, frame.roles.origin, base, notes)
        else:
            result["attributes"][name] = tuple(cells) if is_text else _attribute(cells)
    return result


def _pictures(cells: Sequence[str], origin: str, base: str, notes: list[str]) -> tuple[str, ...]:
    base = (resolve(f"{origin.rstrip('/')}/", base) if origin else "") or base
    cells = ["" if kind_of(cell) is Kind.MISSING else cell for cell in cells]
    found = tuple(resolve(cell, base) for cell in cells)
    if any(cell and not address for cell, address in zip(cells, found)):
        notes.append(_("A table from a link can show only pictures that are links too."))
    return found if any(found) else ()


def _attribute(cells: Sequence[str]) -> Attribute:
    """Numbers if they all are; 007, 1,500 and 50% stay text."""
    known = [cell for cell in set(cells) if cell and kind_of(cell) is not Kind.MISSING]
    if all(
        kind_of(cell) is Kind.NUMBER and not re.fullmatch(r"0\d+|\d+,\d{3}|.*%", cell)
        for cell in known
    ):
        return tuple(map(value_of, cells))
    return tuple("" if plain(cell) in NOTHING else cell for cell in cells)
