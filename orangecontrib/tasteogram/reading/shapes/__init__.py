"""Recognising how a table is laid out.

A shape is one function of a `Frame` and `Hints`. It gives None if the table is not its kind, and
raises `Refusal` if it is, but a cell cannot be read. To add a shape, add it to `SHAPES`.
"""

import math
from dataclasses import replace

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.shapes.answers import joined_answers, single_answers
from orangecontrib.tasteogram.reading.shapes.base import Found, Hints, Unrecognised
from orangecontrib.tasteogram.reading.shapes.choices import choice_columns, person_columns
from orangecontrib.tasteogram.reading.shapes.grid import grid
from orangecontrib.tasteogram.reading.shapes.item_list import item_list
from orangecontrib.tasteogram.reading.shapes.long_list import long_list

SHAPES = (
    long_list,
    person_columns,
    choice_columns,
    joined_answers,
    grid,
    item_list,
    single_answers,
)


def recognise(frame: Frame, hints: Hints) -> Found:
    from_survey = any(column.is_pupil for column in frame.columns)
    for shape in (grid,) if from_survey else SHAPES:
        if found := shape(frame, hints):
            notes = (*frame.notes, *found.data.notes)
            data = replace(found.data, notes=notes, chosen_threshold=_saved_threshold(frame))
            return replace(found, data=data)
    raise Unrecognised(
        _(
            "This table does not say who picked what. It needs names and titles, for example a "
            "row for each item and a column for each person."
        )
    )


def _saved_threshold(frame: Frame) -> float | None:
    """Our tables carry it through Orange's Save Data."""
    saved = (value_of(flags.get("threshold", "")) for flags in frame.flags.values())
    return next((value for value in saved if not math.isnan(value)), None)
