"""Which side of a grid has the people."""

from collections.abc import Sequence

import numpy as np

from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import Columns, Type, numbers_of
from orangecontrib.tasteogram.reading.recognisers.questions import Question
from orangecontrib.tasteogram.reading.roles import Side


def side_of_grid(clues: Clues, naming: Columns, said: Side | None, grid: Question) -> Side | None:
    """Who is in the rows; None if nothing tells, or two things disagree.

    `said` is what the header, or the columns beside the grid, say of it.
    """
    if clues.given_side or clues.is_form:
        return said
    if "?" in grid.wording or any(column.has_own_tick for column in grid.columns):
        return "people"
    if said:
        return None if naming and _are_people_named_like_titles(said, naming, grid) else said
    if any(column.type not in (Type.TICKS, Type.EMPTY) for column in grid.columns):
        return None
    if not naming:
        return "people"
    side = _side_that_picks_evenly(grid)
    # Rows that have only numbers are seldom items, and items can be about equally popular.
    return None if side == "items" and naming[0].type is Type.ID else side


def _are_people_named_like_titles(said: Side, naming: Columns, grid: Question) -> bool:
    down = _share_of_long(list(naming[0].sample))
    across = _share_of_long([column.header for column in grid.columns])
    people, items = (down, across) if said == "people" else (across, down)
    return people - items > thresholds.SOME


def _share_of_long(texts: Sequence[str]) -> float:
    """The share of texts that are longer than a name and a surname, as titles often are."""
    count = sum(len(text.split()) >= thresholds.NAME_WORDS for text in texts)
    return count / len(texts) if count > 1 else 0.0


def _side_that_picks_evenly(grid: Question) -> Side | None:
    """The side whose members all have about as many ticks, which is then the people.

    In the lesson all pick equally many, while some items are far more popular than others.
    """
    picked = numbers_of(grid.columns) > 0
    if min(picked.shape) < thresholds.FEW:
        return None
    of_rows = _unevenness(picked.sum(axis=1))
    of_columns = _unevenness(picked.sum(axis=0))
    if of_rows <= thresholds.EVEN and of_columns > 2 * thresholds.EVEN:
        return "people"
    if of_columns <= thresholds.EVEN and of_rows > 2 * thresholds.EVEN:
        return "items"
    return None


def _unevenness(totals: np.ndarray) -> float:
    return float(totals.std() / totals.mean()) if totals.any() else 0.0
