"""Which side of a grid has the people."""

from collections.abc import Sequence

import numpy as np

from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import Columns, Type, numbers_of
from orangecontrib.tasteogram.reading.recognisers.questions import Question
from orangecontrib.tasteogram.reading.roles import Side


def side_of_grid(
    clues: Clues, row_labels: Columns, stated_side: Side | None, grid: Question
) -> Side | None:
    """Whether the rows are people or items; None if nothing tells, or two things disagree.

    `row_labels` are the columns that name the rows, and are empty if the rows are anonymous.
    `stated_side` is from `labels.side_of_rows`: the user's `given_side` if there is one, and
    otherwise what the header, or the columns beside the grid, say.
    """
    if clues.given_side or clues.is_form:
        return stated_side  # it already goes by these two, and the grid cannot overrule them
    if "?" in grid.wording or any(column.has_own_tick for column in grid.columns):
        return "people"  # the columns are a question's options, so each row is someone's answer
    if stated_side:
        if row_labels and _are_people_named_like_titles(stated_side, row_labels, grid):
            return None  # the header says one thing, and the names another
        return stated_side
    if any(column.type not in (Type.TICKS, Type.EMPTY) for column in grid.columns):
        return None  # the clues below are trusted only for ticks, and not for ratings
    if not row_labels:
        return "people"  # people can be anonymous, but items need titles
    side = _side_that_picks_evenly(grid)
    if side == "items" and row_labels[0].type is Type.ID:
        return None  # numbered rows are seldom items, and items can be about equally popular
    return side


def _are_people_named_like_titles(side: Side, row_labels: Columns, grid: Question) -> bool:
    """Whether, with `side` in the rows, far more people than items would have long names."""
    in_rows = _share_of_long(list(row_labels[0].sample))
    in_headers = _share_of_long([column.header for column in grid.columns])
    people, items = (in_rows, in_headers) if side == "people" else (in_headers, in_rows)
    return people - items > thresholds.SOME


def _share_of_long(texts: Sequence[str]) -> float:
    """The share of texts that are longer than a name and a surname, as titles often are."""
    count = sum(len(text.split()) >= thresholds.NAME_WORDS for text in texts)
    return count / len(texts) if count > 1 else 0.0  # one long name shows nothing


def _side_that_picks_evenly(grid: Question) -> Side | None:
    """What the rows are, if the people are the side whose members have about equally many ticks.

    In the lesson all pick equally many, while some items are far more popular than others.
    """
    picked = numbers_of(grid.columns) > 0
    if min(picked.shape) < thresholds.FEW:
        return None  # so small a grid can be even by chance
    row_unevenness = _unevenness(picked.sum(axis=1))
    column_unevenness = _unevenness(picked.sum(axis=0))
    if row_unevenness <= thresholds.EVEN and column_unevenness > 2 * thresholds.EVEN:
        return "people"
    if column_unevenness <= thresholds.EVEN and row_unevenness > 2 * thresholds.EVEN:
        return "items"
    return None  # neither side is clearly the more even


def _unevenness(totals: np.ndarray) -> float:
    """The coefficient of variation: the standard deviation over the mean."""
    return float(totals.std() / totals.mean()) if totals.any() else 0.0
