"""Items with no people yet: titles, perhaps with pictures and attributes."""

import scipy.sparse as sp

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.shapes import labels
from orangecontrib.tasteogram.reading.shapes.base import Found, Hints, roles, told_apart


def item_list(frame: Frame, hints: Hints) -> Found | None:
    label = labels.label_column(frame)
    if len(frame.columns) == 1 and frame.columns[0].is_text:
        label = frame.columns[0]
    picture = labels.picture_column(frame.columns)
    rest = [column for column in frame.columns if column is not label]
    sure = labels.describes_items(frame, label)
    if label is None and picture is None:
        return None
    if label is not None and len(frame) > 3 and label.variety < 0.7:
        return None  # picks, with the people missing
    if not sure and (frame.is_form or len(frame) < 2 or not _are_attributes(rest)):
        return None
    if label is not None and words.says_person(label.header):
        return None
    notes: list[str] = []
    titles = told_apart(labels.titles(frame, label, picture), notes)
    # A card's number is kept: pupils may give their picks by it.
    details, used = labels.item_details(label, rest, hints, notes)
    nobody = sp.csr_matrix((0, len(titles)))
    data = Preferences.from_matrix(nobody, (), titles, notes=tuple(notes), **details)
    return Found(data, "item list", used | roles("item", [label]), sure=sure)


def _are_attributes(columns: list[Column]) -> bool:
    return all(
        column.is_numbering
        or words.says_attribute(column.header)
        or (column.is_marks and column.top > 100)
        for column in columns
    )
