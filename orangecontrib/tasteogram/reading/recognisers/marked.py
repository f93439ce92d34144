"""One of our own tables, perhaps after Orange's widgets: its marks say what it means.

A column with no mark was added on the way, and is an attribute.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.scale import scale_of
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import marks
from orangecontrib.tasteogram.reading.building.values import Cells
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.reading.corrections import Corrections
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import NUMERIC, WRITTEN, Type, TypedColumn
from orangecontrib.tasteogram.reading.recognisers.describing import describes
from orangecontrib.tasteogram.reading.roles import SWAPPED, VALUE_ROLES, Role, Roles

Marked = dict[str, list[TypedColumn]]


def own_table(clues: Clues) -> Proposal | None:
    """None if too little is left of the marks to go by."""
    if not clues.outline.is_marked:
        return None
    found: Marked = {mark: [] for mark in (*marks.ROLES, "")}
    for column in clues.columns:
        mark = column.flags.get(marks.MARK, "")
        found[mark if mark in found else ""].append(column)
    notes: list[str] = []
    corrected, clues = clues, clues.saying(corrections=Corrections())
    if found[marks.LONG_PERSON] and found[marks.LONG_ITEM]:
        roles = _long_list(clues, found)
    elif keys := found[marks.LONG_PERSON] + found[marks.LONG_ITEM]:
        roles = _pivoted(clues, keys[0], found[""])
    elif found[marks.ROW_TITLE] or found[marks.PERSON]:
        roles = _grid(clues, found, marks.ROW_TITLE, marks.PERSON)
    elif found[marks.ROW_NAME] or found[marks.ITEM]:
        roles = _grid(clues, found, marks.ROW_NAME, marks.ITEM)
    else:
        return None
    roles = _with_values(clues, roles, notes)
    is_turned = corrected.given_side not in (None, roles.rows) and roles.layout != "item list"
    if is_turned and not (roles.layout == "long list" and corrected.corrections.columns):
        roles = replace(roles, columns={p: SWAPPED.get(r, r) for p, r in roles.columns.items()})
    roles = _corrected(corrected, roles)
    texts = frozenset(column.place for column in clues.columns if "text" in column.flags)
    roles = replace(roles, exact=True, nameless=True, texts=texts)
    return Proposal(roles, True, notes=tuple(notes))


def _corrected(clues: Clues, roles: Roles) -> Roles:
    """The columns that the user named take the place of those that had their role."""
    given = clues.corrections.columns
    replaced = set(given.values()) & {Role.NAMES, Role.TITLES, Role.PICTURE, *VALUE_ROLES}
    if clues.options.kind == "items":
        replaced |= set(VALUE_ROLES)
    columns = {place: role for place, role in roles.columns.items() if role not in replaced}
    if roles.layout in ("grid", "item list"):
        across = Role.PERSON if roles.rows == "items" else Role.ITEM
        columns |= dict.fromkeys(clues.corrections.kept_columns, across)
    return replace(roles, columns=columns | given)


def _grid(clues: Clues, found: Marked, label: str, across: str) -> Roles:
    naming, added, block = _naming(found[label]), found[""], found[across]
    if not block and not any(marks.VALUES in column.flags for column in naming):
        # 0.1.0 marked all columns but those of the grid.
        block = [
            c for c in added if not c.flags.keys() & {"meta", "class"} and c.type not in WRITTEN
        ]
    roles = clues.roles({marks.ROLES[label]: naming, marks.ROLES[across]: block})
    if label == marks.ROW_NAME:
        return roles
    rest = [c for c in added + found[label] if c.place not in roles.columns]
    return _with_details(roles, found, rest)


def _long_list(clues: Clues, found: Marked) -> Roles:
    people, items = _naming(found[marks.LONG_PERSON], False), _naming(found[marks.LONG_ITEM], False)
    added = [c for mark in ("", marks.ROW_TITLE) for c in found[mark]]
    about = [c for c in added if c.type is not Type.TIME and describes(c, items[0])]
    rated = marks.scale_and_threshold(people[0].flags.get(marks.VALUES, ""))
    unexplained = [
        c for c in added if c.type in NUMERIC and c not in about and not describes(c, people[0])
    ]
    if (
        rated
        and not found[marks.RATING]
        and unexplained
        and not (clues.options.columns or clues.options.kind)
    ):
        message = _(
            "The column of ratings is gone, and it is not known whether {name} replaces it."
        )
        raise Refusal(message.format(name=unexplained[0].name))
    values = found[marks.RATING] or found[marks.COUNT]
    times = found[marks.TIME] + [c for c in added if c.type is Type.TIME]
    given = {Role.NAMES: people, Role.TITLES: items, Role.RATINGS: values, Role.TIME: times[:1]}
    return _with_details(clues.roles(given), found, about)


def _pivoted(clues: Clues, key: TypedColumn, added: Sequence[TypedColumn]) -> Roles:
    """Pivot Table keeps one of a long list's keys, and makes a column for each of the others."""
    block = [column for column in added if column.type in (*NUMERIC, Type.ID, Type.EMPTY)]
    aggregates = [
        column for column in added if column.type in WRITTEN and column.place == key.place + 1
    ]
    if not block or not aggregates or key.distinct < len(key):
        raise Refusal(
            _(
                "This was a list of who picked what, but now it has neither a row for each pick "
                "nor a single cell for each person and item."
            )
        )
    role = marks.ROLES[key.flags[marks.MARK]]
    return clues.roles({role: [key], Role.ITEM if role is Role.NAMES else Role.PERSON: block})


def _naming(columns: list[TypedColumn], needs_all: bool = True) -> list[TypedColumn]:
    """After two tables were joined, each has the names of its own rows."""
    if len(columns) < 2 or (len(columns[0]) == columns[0].height and needs_all):
        return columns[:1]
    return columns


def _with_details(roles: Roles, found: Marked, added: Sequence[TypedColumn]) -> Roles:
    given = {
        column.place: marks.ROLES[mark]
        for mark in (marks.PICTURE, marks.ATTRIBUTE, marks.ID)
        for column in found[mark]
    }
    origin = next((column.flags.get("origin", "") for column in found[marks.PICTURE]), "")
    roles = replace(roles, columns={**roles.columns, **given}, origin=origin)
    return replace(labels.with_details(roles, added), year=None)


def _with_values(clues: Clues, roles: Roles, notes: list[str]) -> Roles:
    """The kind of values, with the scale and the threshold of ratings."""
    block = [c for c in clues.columns if roles.columns.get(c.place) in VALUE_ROLES]
    keys = [c for c in clues.columns if roles.columns.get(c.place) in (Role.NAMES, Role.TITLES)]
    said = {c.flags[marks.VALUES] for c in block if marks.VALUES in c.flags}
    is_pivoted = bool(block) and not said and any(marks.VALUES in c.flags for c in keys)
    said = said or {c.flags[marks.VALUES] for c in keys[:1] if marks.VALUES in c.flags}
    if len(said) > 1 and not (clues.options.kind or clues.options.scale):
        raise Refusal(_("This table joins picks or ratings that are on different scales."))
    rated = next(filter(None, map(marks.scale_and_threshold, sorted(said))), None)
    if roles.layout == "long list" and not block:
        if rated:
            notes.append(_("The column of ratings is gone, so every row counts as a pick."))
        return roles
    if any(column.flags.get(marks.MARK) == marks.COUNT for column in block):
        return replace(roles, kind="counts")
    saved = [value_of(c.flags["threshold"]) for c in keys + block if "threshold" in c.flags]
    if not (is_pivoted or (saved and not said)):
        return (
            replace(roles, kind="ratings", scale=rated[0], threshold=rated[1]) if rated else roles
        )
    values = Cells(clues.frame, [column.whole for column in block]).numbers(roles)
    values = values[~np.isnan(values)]
    if not is_pivoted:  # 0.1.0 kept the threshold, but not the scale
        return replace(roles, kind="ratings", scale=scale_of(values), threshold=saved[0])
    if rated is None or np.isin(values, (0, 1)).all():
        return replace(roles, kind="counts")
    empty = ("0",) if rated[0][0] > 0 else ()  # the sum of no ratings
    return replace(roles, kind="ratings", scale=rated[0], threshold=rated[1], missing=empty)
