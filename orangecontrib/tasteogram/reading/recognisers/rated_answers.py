"""A row for each person: a title and its rating, another title and its rating, and so on."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.recognisers import labels, thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    WRITTEN,
    Columns,
    TypedColumn,
    share_that_recurs,
)
from orangecontrib.tasteogram.reading.recognisers.questions import Question
from orangecontrib.tasteogram.reading.roles import Role


def rated_answers(clues: Clues) -> Iterator[Proposal]:
    """Titles and their ratings in turn, as under Film 1, Stars 1, Film 2, Stars 2."""
    pairs = [pair for pair in pairwise(clues.free) if _go_together(*pair)]
    titles = [titled for titled, _rated in pairs]
    ratings = [rated for _titled, rated in pairs]
    if len(pairs) < 2 or not _are_one_question(titles):
        return
    given = {column.reference: Role.ANSWERS for column in titles}
    given |= {column.reference: Role.RATINGS for column in ratings}
    told = clues.having_said({c.place: given[c.reference] for c in (*titles, *ratings)})
    roles = labels.row_roles(told, labels.label_columns(told), "people", Role.ANSWERS, titles)
    doubt = _("The numbers may be the ratings of the titles before them.")
    yield Proposal(roles, True, _("A rating after each title"), {"columns": given}, doubt)


def _go_together(titled: TypedColumn, rated: TypedColumn) -> bool:
    """Whether they are filled in nearly the same rows."""
    if titled.type not in WRITTEN or rated.type not in NUMERIC:
        return False
    both = len(np.intersect1d(titled.rows, rated.rows))
    return both >= thresholds.NEARLY_ALL * max(len(titled), len(rated))


def _are_one_question(titles: Columns) -> bool:
    """A name and an age, and then a town and a number, are no such pairs."""
    if all(column.header for column in titles) and Question(titles).is_series:
        return True
    return share_that_recurs(column.keys for column in titles) > thresholds.SOME
