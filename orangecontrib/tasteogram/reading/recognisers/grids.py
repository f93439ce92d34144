"""A grid of picks or ratings, with and without its odd columns, and either way round."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import sentences
from orangecontrib.tasteogram.reading.recognisers import labels, thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import Columns, Type, names_of
from orangecontrib.tasteogram.reading.recognisers.grid_members import Members, members_of
from orangecontrib.tasteogram.reading.recognisers.grid_sides import side_of_grid
from orangecontrib.tasteogram.reading.recognisers.questions import Question
from orangecontrib.tasteogram.reading.roles import Role, Side, other_side


def grids(
    clues: Clues, naming: Columns, side: Side | None, question: Question, is_alone: bool
) -> Iterator[Proposal]:
    """`is_alone` says that the table has no other question."""
    members = members_of(clues, question, side)
    if not members.columns or not clues.has_header:
        return
    grid = replace(question, columns=members.columns)
    side = side_of_grid(clues, naming, side, grid)
    is_likely = _is_likely(clues, naming, grid, is_alone)
    doubt = _doubt_about_values(clues, grid)
    # Then it takes no `question` to choose it, and the grid goes on to take in new columns.
    is_the_table = is_alone and is_likely and not doubt and all(c.is_varied for c in naming)
    if members.odd:
        is_likely &= len(members.odd) <= len(grid.columns) / 2 or bool(clues.corrections.asked)
        doubt = _("This may not belong with the other columns: {names}.")
        doubt = doubt.format(names=names_of(members.odd))
    elif side is None:
        doubt = _("The table does not say which side has the people.")

    sides: list[Side] = [side or "people"]
    if naming and is_alone and not (clues.given_side or clues.is_form):
        sides.append(other_side(sides[0]))
    for left_out, rows in product(_what_to_leave_out(members.odd, side), sides):
        if len(left_out) < len(grid.columns):
            reading = _reading(clues, naming, grid, members, left_out, rows, is_the_table)
            yield replace(reading, is_likely=is_likely and side in (rows, None), doubt=doubt)


def _what_to_leave_out(odd: Columns, side: Side | None) -> list[Columns]:
    """All the odd columns; each alone, if that makes few choices; and none."""
    if not odd:
        return [[]]
    singly = (
        [[column] for column in odd] if side and 1 < len(odd) <= thresholds.SMALLEST_GRID else []
    )
    return [odd, *singly, []]


def _reading(
    clues: Clues,
    naming: Columns,
    grid: Question,
    members: Members,
    left_out: Columns,
    rows: Side,
    is_the_table: bool,
) -> Proposal:
    """One reading of a grid, with these `rows`, and without the columns that are `left_out`.

    `is_the_table` says that the table has no other question, so this one need not be named.
    """
    read = replace(grid, columns=[column for column in grid.columns if column not in left_out])
    across, aside = (Role.PERSON, Role.ATTRIBUTE) if rows == "items" else (Role.ITEM, Role.IGNORED)
    roles = labels.row_roles(clues, naming, rows, across, read.columns)
    roles = replace(
        roles,
        columns={
            **roles.columns,
            **{column.place: aside for column in left_out},
            **{column.place: Role.IGNORED for column in members.totals},
        },
        headers={**roles.headers, **grid.titles},
    )
    options: dict[str, Any] = {
        "rows": rows,
        "question": None if is_the_table else read.reference,
        "columns": {column.reference: aside for column in left_out},
        "keep": [column.reference for column in members.odd if column not in left_out],
    }
    texts = [] if is_the_table and not grid.wording else [read.text]
    if left_out:
        texts.append(_("Without {names}").format(names=names_of(left_out)))
    elif members.odd:
        texts.append(_("With {names}").format(names=names_of(members.odd)))
    note = _("Column {name} is left out as a total.")
    notes = tuple(note.format(name=column.name) for column in members.totals)
    return Proposal(roles, True, sentences(*texts), options, notes=notes)


def _is_likely(clues: Clues, naming: Columns, grid: Question, is_alone: bool) -> bool:
    """Whether these columns are likely to be the picks."""
    if len(grid.columns) == 1:
        is_ticked = grid.columns[0].type in (Type.TICKS, Type.EMPTY)
        return is_alone and (is_ticked or bool(clues.corrections.asked))
    if _is_named(clues, grid):
        return True
    if not naming and _is_like_a_catalogue(grid) and not _are_values_said(clues):
        return False
    is_one_question = bool(grid.wording) or not grid.is_loose
    return is_alone or (is_one_question and len(grid.columns) >= thresholds.SMALLEST_GRID)


def _doubt_about_values(clues: Clues, grid: Question) -> str:
    """Why these columns may be no picks or ratings at all; or "", if there is no such doubt."""
    if len(grid.columns) == 1 or _is_named(clues, grid) or _are_values_said(clues):
        return ""
    has_words = any(column.type is Type.TEXT for column in grid.columns)
    if not (grid.is_loose or has_words or _is_like_a_catalogue(grid)):
        return ""
    doubt = _("It is not certain that these are picks or ratings: {names}.")
    return doubt.format(names=names_of(grid.columns))


def _is_named(clues: Clues, grid: Question) -> bool:
    """Whether the user, or the wording of a question, says that these columns belong together."""
    return bool(clues.corrections.asked) or (bool(grid.wording) and not grid.is_loose)


def _are_values_said(clues: Clues) -> bool:
    return bool(clues.given_side) or clues.options.says_values


def _is_like_a_catalogue(grid: Question) -> bool:
    """Whether it has numbers that are no stars, and no gaps."""
    has_other_numbers = any(column.type is Type.NUMBERS for column in grid.columns)
    return has_other_numbers and all(column.is_full for column in grid.columns)
