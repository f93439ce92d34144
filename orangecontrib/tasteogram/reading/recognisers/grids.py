"""A grid of picks or ratings: which columns belong to it, and which side has the people."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

import numpy as np

from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers import thresholds as at
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import WRITTEN, Columns, Type, TypedColumn
from orangecontrib.tasteogram.reading.recognisers.margins import is_off_scale, numbers_of, sums_up
from orangecontrib.tasteogram.reading.recognisers.questions import Question, asks
from orangecontrib.tasteogram.reading.roles import Role, Side, other_side


def grids(
    clues: Clues, naming: Columns, side: Side | None, question: Question, is_alone: bool
) -> Iterator[Proposal]:
    """With and without its odd columns, and either way round."""
    block, odd, totals = _members(clues, question, side)
    if not block or not clues.outline.roles.header:
        return
    side = _side(clues, naming, side, question, block)
    is_likely, doubt = _judged(clues, naming, replace(question, columns=block), is_alone)
    is_bare = is_alone and is_likely and not doubt and all(column.is_varied for column in naming)
    if odd:
        is_likely &= len(odd) <= len(block) / 2 or bool(clues.corrections.asked)
        doubt = _("This may not belong with the other columns: {names}.").format(names=_listed(odd))
    elif side is None:
        doubt = _("The table does not say which side has the people.")
    sides: list[Side] = [side or "people"]
    if naming and is_alone and not (clues.given_side or clues.is_form):
        sides.append(other_side(sides[0]))
    singly = [[column] for column in odd if 1 < len(odd) <= at.SMALLEST_GRID]
    notes = tuple(_("Column {name} is left out as a total.").format(name=c.name) for c in totals)
    for left_out, rows in product([odd, *singly, []] if odd else [odd], sides):
        if not (picks := [column for column in block if column not in left_out]):
            continue
        own, aside = replace(question, columns=picks), "attribute" if rows == "items" else "ignored"
        options: dict[str, Any] = {
            "rows": rows,
            "question": None if is_bare else own.reference,
            "columns": {column.reference: aside for column in left_out},
            "keep": [column.reference for column in odd if column not in left_out],
        }
        texts = [] if is_bare and not question.wording else [own.text]
        if odd:
            text = _("Without {names}") if left_out else _("With {names}")
            texts.append(text.format(names=_listed(left_out or odd)))
        role = Role.PERSON if rows == "items" else Role.ITEM
        roles = labels.row_roles(clues, naming, rows, role, picks)
        columns = {**roles.columns, **{column.place: Role.IGNORED for column in totals}}
        roles = replace(roles, columns=columns, headers={**roles.headers, **question.titles})
        is_this_way = is_likely and side in (rows, None)
        yield Proposal(roles, is_this_way, ". ".join(texts), options, doubt, notes)


def _listed(columns: Columns) -> str:
    return listing([column.short_name for column in columns], at.SMALLEST_GRID)


def _judged(clues: Clues, naming: Columns, grid: Question, is_alone: bool) -> tuple[bool, str]:
    """Whether these columns are likely to be the picks, and the doubt if that is not certain."""
    block, types = grid.columns, {column.type for column in grid.columns}
    if len(block) == 1:
        return is_alone and (bool(clues.corrections.asked) or types <= {Type.TICKS, Type.EMPTY}), ""
    if clues.corrections.asked or (grid.wording and not grid.is_loose):
        return True, ""
    is_one_question = bool(grid.wording) or not grid.is_loose
    is_likely = is_alone or (is_one_question and len(block) >= at.SMALLEST_GRID)
    if clues.given_side or clues.options.says_values:
        return is_likely, ""
    doubt = _("It is not certain that these are picks or ratings.")
    if Type.NUMBERS in types and all(column.is_full for column in block):  # as in a catalogue
        return is_likely and bool(naming), doubt
    return is_likely, doubt if grid.is_loose or Type.TEXT in types else ""


def _members(clues: Clues, question: Question, side: Side | None) -> tuple[Columns, ...]:
    """The grid's columns, those among them that may not belong, and the totals beside it.

    A header such as Age, and cells of another type than the rest, are each a reason to ask. Only
    the two together set a column aside.
    """
    columns = [c for c in question.columns if not c.flags.keys() & {"meta", "class"}]
    if question.titles or any(column.type in WRITTEN for column in columns):
        are_ticks = sum(column.type is Type.TICKS for column in columns) > len(columns) / 2
        return [c for c in columns if not (are_ticks and c.type is Type.TEXT)], [], []  # "Other"
    edges = [*columns[: at.FEW], *columns[-at.FEW :]]
    said = {column for column in edges if _is_said(column, question, side)}
    types = Counter(column.type for column in columns if len(column) and column not in said)
    usual, count = types.most_common(1)[0] if types else (None, 0)
    is_clear = count >= at.SMALLEST_GRID or not count or bool(clues.corrections.asked)
    odd, aside = _parted_by_text(clues, columns) | _ticked_otherwise(columns, side), set()
    for column in columns:
        is_filled = len(column) > column.height / 2
        are_low_ratings = usual is Type.STARS and len(column) <= at.FEW and column.numbers.all()
        is_unlike = is_filled and column.type is not usual
        is_unlike &= not (column.type is Type.TICKS and are_low_ratings)
        is_attribute = (
            column in said and is_unlike and (column.is_full or column.type is Type.NUMBERS)
        )
        is_unanswered = not len(column) and (column in said or (clues.is_form and column.height))
        if column.is_years or (is_attribute and is_clear) or is_unanswered:
            aside.add(column)
        elif is_unlike or (column in said and is_filled) or not column.header:
            odd.add(column)
    totals, unusual = _by_their_numbers(list(filter(len, columns)), odd | aside)
    kept = {column for column in clues.free if column.place in clues.corrections.kept_columns}
    kept |= {column for column in columns if [column.place] == clues.corrections.asked}
    block = (set(columns) - aside - totals) | kept
    groups = block, ((odd | unusual) & block) - kept, totals - kept
    return tuple(sorted(group, key=lambda column: column.place) for group in groups)


def _is_said(column: TypedColumn, question: Question, side: Side | None) -> bool:
    """Whether its header is no name or title."""
    header = column.header
    if column.has_own_tick:
        return False
    if words.says_id(header) or words.says_total(header) or words.says_attribute(header):
        return True
    if side != "items" and words.says(" ".join(words.words_of(header)[-1:]), words.ABOUT_PEOPLE):
        return True  # Reading level, Maths group
    others = words.COUNT | words.GENRE if side == "items" else words.COUNT
    return words.says(header, others) or (asks(column) and not question.is_loose)


def _parted_by_text(clues: Clues, columns: Columns) -> set[TypedColumn]:
    """The first column, if a text such as a genre parts it from the others."""
    after = (other for one, other in pairwise(clues.free) if one in columns[:1])
    return set(columns[:1]) if columns[1:] and any(c.type is Type.TEXT for c in after) else set()


def _ticked_otherwise(columns: Columns, side: Side | None) -> set[TypedColumn]:
    """A column at either end with signs that no other has: yes and no, beside crosses."""
    filled = list(filter(len, columns))
    if side == "items" or len(filled) <= at.SMALLEST_GRID:  # a pupil may have a sign of their own
        return set()
    ends = ((filled[0], filled[1:]), (filled[-1], filled[:-1]))
    return {
        end
        for end, rest in ends
        if end.type is Type.TICKS
        and len(end.keys) > 1
        and len(usual := {key for column in rest for key in column.keys}) <= 2
        and usual.isdisjoint(end.keys)
    }


def _by_their_numbers(numeric: Columns, odd: set[TypedColumn]) -> tuple[set[TypedColumn], ...]:
    """Of the columns at the edges: those that add up the others; and those that lie off their
    scale, as an age does, or run in order, as a group's number does."""
    totals, unusual = set[TypedColumn](), set[TypedColumn]()
    if len(numeric) < at.SMALLEST_GRID:
        return totals, unusual
    cells = numbers_of(numeric)
    for edge in dict.fromkeys([*range(len(numeric))[::-1][: at.FEW], 0, 1]):
        column, own = numeric[edge], cells[:, edge]
        rest = cells[:, [c is not column and c not in odd and c not in totals for c in numeric]]
        is_off = column.is_full and is_off_scale(own, rest)
        is_in_order = column.type is Type.STARS and len(own) > at.FEW and (np.diff(own) >= 0).all()
        is_apart = is_off or (column in odd and len(column) >= at.NEARLY_ALL * column.height)
        if sums_up(own, rest.T) and (is_apart or words.says_total(column.header)):
            totals.add(column)
        elif is_off or is_in_order or (column.type is Type.TICKS and _stands_out(own, rest)):
            unusual.add(column)
    return totals, unusual


def _stands_out(own: np.ndarray, rest: np.ndarray) -> bool:
    """An attribute such as Funny has far more ticks than any pupil."""
    return rest.shape[1] >= at.FEW and (own > 0).sum() > 2 * (rest > 0).sum(axis=0).max() > 2


def _side(
    clues: Clues, naming: Columns, side: Side | None, question: Question, block: Columns
) -> Side | None:
    """Who is in the rows; None if nothing tells, or two things disagree."""
    if clues.given_side or clues.is_form:
        return side
    if "?" in question.wording or any(column.has_own_tick for column in block):
        return "people"
    if side and naming:
        down, across = _long(list(naming[0].sample)), _long([column.header for column in block])
        return None if (down - across if side == "people" else across - down) > at.SOME else side
    if side or any(column.type not in (Type.TICKS, Type.EMPTY) for column in block):
        return side
    if not naming:
        return "people"
    picked = numbers_of(block) > 0
    by_row, by_column = (_spread(picked.sum(axis=axis)) for axis in (1, 0))
    is_clear = min(by_row, by_column) <= at.EVEN and max(by_row, by_column) > 2 * at.EVEN
    if is_clear and min(picked.shape) >= at.FEW:
        return "people" if by_row < by_column else "items"
    return None


def _long(texts: Sequence[str]) -> float:
    """The share of texts that are longer than a name and a surname, as titles often are."""
    count = sum(len(text.split()) >= at.NAME_WORDS for text in texts)
    return count / len(texts) if count > 1 else 0.0


def _spread(totals: np.ndarray) -> float:
    return float(totals.std() / totals.mean()) if totals.any() else 0.0
