"""One of our own tables, perhaps after Orange's widgets: its marks say what it means.

A column with no mark was added on the way, and is an attribute.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.data.scale import Scale, scale_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import marks
from orangecontrib.tasteogram.reading.building.values import Cells
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.reading.corrections import Corrections
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    WRITTEN,
    Columns,
    Type,
    TypedColumn,
)
from orangecontrib.tasteogram.reading.recognisers.describing import describes
from orangecontrib.tasteogram.reading.roles import SWAPPED, VALUE_ROLES, Role, Roles

Marked = dict[str, list[TypedColumn]]
"""The columns by their marks. Those that have none are under the empty text."""


def own_table(clues: Clues) -> Proposal | None:
    """The reading that the marks give; None if too little is left of the marks to go by."""
    if not clues.outline.is_marked:
        return None
    uncorrected = clues.saying(corrections=Corrections())
    roles = _by_the_marks(uncorrected)
    if roles is None:
        return None
    notes: list[str] = []
    roles = _with_values(uncorrected, roles, notes)
    if _is_turned(clues, roles):
        swapped = {place: SWAPPED.get(role, role) for place, role in roles.columns.items()}
        roles = replace(roles, columns=swapped)
    texts = frozenset(column.place for column in clues.columns if "text" in column.flags)
    roles = replace(_corrected(clues, roles), exact=True, nameless=True, texts=texts)
    return Proposal(roles, True, notes=tuple(notes))


def _by_the_marks(clues: Clues) -> Roles | None:
    """The roles that our own widgets marked the columns with; None if no marks are left."""
    found: Marked = {mark: [] for mark in (*marks.ROLES, "")}
    for column in clues.columns:
        mark = column.flags.get(marks.MARK, "")
        found[mark if mark in found else ""].append(column)
    if found[marks.LONG_PERSON] and found[marks.LONG_ITEM]:
        return _long_list(clues, found)
    if keys := found[marks.LONG_PERSON] + found[marks.LONG_ITEM]:
        return _pivoted(clues, keys[0], found[""])
    if found[marks.ROW_TITLE] or found[marks.PERSON]:
        return _grid(clues, found, marks.ROW_TITLE, marks.PERSON)
    if found[marks.ROW_NAME] or found[marks.ITEM]:
        return _grid(clues, found, marks.ROW_NAME, marks.ITEM)
    return None


def _is_turned(clues: Clues, roles: Roles) -> bool:
    """Whether the user has swapped people and items, and not by naming a long list's columns."""
    if clues.given_side in (None, roles.rows) or roles.layout == "item list":
        return False
    return roles.layout != "long list" or not clues.corrections.columns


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
    """`label` is the mark of the column that names the rows, and `across` that of the values."""
    naming = _naming(found[label])
    added = found[""]
    block = found[across]
    if not block and not any(marks.VALUES in column.flags for column in naming):
        # 0.1.0 marked all columns but those of the grid.
        block = [c for c in added if not c.is_set_aside and c.type not in WRITTEN]
    roles = clues.roles({marks.ROLES[label]: naming, marks.ROLES[across]: block})
    if label == marks.ROW_NAME:
        return roles
    rest = [c for c in added + found[label] if c.place not in roles.columns]
    return _with_details(roles, found, rest)


def _long_list(clues: Clues, found: Marked) -> Roles:
    """The roles in one of our long lists. A column that was added since may describe the items."""
    people = found[marks.LONG_PERSON]
    items = found[marks.LONG_ITEM]
    added = found[""] + found[marks.ROW_TITLE]
    about = [c for c in added if c.type is not Type.TIME and describes(c, items[0])]
    if not found[marks.RATING]:
        _check_nothing_replaces_ratings(clues, people[0], [c for c in added if c not in about])
    values = found[marks.RATING] or found[marks.COUNT]
    times = found[marks.TIME] + [c for c in added if c.type is Type.TIME]
    given = {Role.NAMES: people, Role.TITLES: items, Role.RATINGS: values, Role.TIME: times[:1]}
    return _with_details(clues.roles(given), found, about)


def _check_nothing_replaces_ratings(clues: Clues, person: TypedColumn, added: Columns) -> None:
    """Refuse a list that lost its ratings and gained other numbers, as Group By leaves it."""
    was_rated = marks.scale_and_threshold(person.flags.get(marks.VALUES, ""))
    if not was_rated or clues.options.columns or clues.options.kind:
        return
    for column in added:
        if column.type in NUMERIC and not describes(column, person):
            message = _(
                "The column of ratings is gone, and it is not known whether {name} replaces it."
            )
            raise Refusal(message.format(name=column.name))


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


def _naming(columns: list[TypedColumn]) -> list[TypedColumn]:
    """The columns that name the rows.

    After two tables were joined, each has the names of its own rows.
    """
    if len(columns) < 2 or len(columns[0]) == columns[0].height:
        return columns[:1]
    return columns


def _with_details(roles: Roles, found: Marked, added: Sequence[TypedColumn]) -> Roles:
    """Add the roles of the columns about items: the marked ones, and those `added` since."""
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
    block = clues.having(roles, *VALUE_ROLES)
    keys = clues.having(roles, Role.NAMES, Role.TITLES)
    on_the_values = _said_of_values(block)
    said = on_the_values or _said_of_values(keys[:1])
    if len(said) > 1 and not (clues.options.kind or clues.options.scale):
        raise Refusal(_("This table joins picks or ratings that are on different scales."))
    rated = next(filter(None, map(marks.scale_and_threshold, sorted(said))), None)

    if roles.layout == "long list" and not block:
        if rated:
            notes.append(_("The column of ratings is gone, so every row counts as a pick."))
        return roles
    if any(column.flags.get(marks.MARK) == marks.COUNT for column in block):
        return replace(roles, kind="counts")
    if block and not on_the_values and _said_of_values(keys):
        return _with_pivoted_values(roles, _numbers_in(clues, roles), rated)
    if rated:
        scale, threshold = rated
        return replace(roles, kind="ratings", scale=scale, threshold=threshold)
    return roles if said else _with_only_a_threshold(clues, roles, [*keys, *block])


def _said_of_values(columns: Columns) -> set[str]:
    return {column.flags[marks.VALUES] for column in columns if marks.VALUES in column.flags}


def _numbers_in(clues: Clues, roles: Roles) -> np.ndarray:
    block = [column.whole for column in clues.having(roles, *VALUE_ROLES)]
    numbers = Cells(clues.frame, block).numbers(roles)
    return numbers[~np.isnan(numbers)]


def _with_pivoted_values(
    roles: Roles, numbers: np.ndarray, rated: tuple[Scale, float] | None
) -> Roles:
    """Pivot Table has counted the rows, or has taken the mean or the sum of their ratings."""
    if rated is None or np.isin(numbers, (0, 1)).all():
        return replace(roles, kind="counts")
    scale, threshold = rated
    sum_of_none = ("0",) if scale[0] > 0 else ()
    return replace(roles, kind="ratings", scale=scale, threshold=threshold, missing=sum_of_none)


def _with_only_a_threshold(clues: Clues, roles: Roles, columns: Columns) -> Roles:
    """0.1.0 kept the threshold of ratings, but not their scale."""
    saved = [value_of(c.flags["threshold"]) for c in columns if "threshold" in c.flags]
    if not saved:
        return roles
    scale = scale_of(_numbers_in(clues, roles))
    return replace(roles, kind="ratings", scale=scale, threshold=saved[0])
