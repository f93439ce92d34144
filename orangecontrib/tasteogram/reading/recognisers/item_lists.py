"""Items with no people yet: titles, perhaps with pictures and attributes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.clues import (
    NEARLY_ALL,
    PERCENT,
    Clues,
    Likelihood,
    Proposal,
)


def item_lists(clues: Clues) -> Iterator[Proposal]:
    naming = labels.label_columns(clues)
    side = labels.side_of_rows(clues, naming)
    pictures = [column for column in clues.all if column.is_pictures]
    if side == "people" or clues.options.kind not in (None, "items") or not (naming or pictures):
        return
    if naming and len(clues) > 3 and naming[0].variety < labels.DIFFERENT and not clues.told:
        return  # picks, with the people missing
    described = all(
        c.is_id or words.says_attribute(c.header) or (c.is_marks and c.top > PERCENT)
        for c in clues.columns
        if c not in naming
    )
    if side is None and (len(clues) < 2 or not described):
        return
    roles = replace(labels.row_roles(clues, naming, "items", {}), kind="items")
    untitled = np.ones(len(clues), dtype=bool)
    for column in (*naming, *pictures[:1]):
        untitled[column.rows] = False
    notes = []
    if 0 < untitled.sum() <= max((1 - NEARLY_ALL) * len(clues), 2):
        rows = clues.frame.rows[untitled].tolist()
        roles = replace(roles, left_out=roles.left_out | set(rows))
        note = ngettext(
            "Row {rows} has no title, and is left out.",
            "Rows {rows} have no title, and are left out.",
            len(rows),
        )
        notes.append(note.format(rows=listing([str(clues.sheet.line(row)) for row in rows])))
    likelihood = Likelihood.LIKELY if side or described else Likelihood.POSSIBLE
    yield Proposal(roles, likelihood, _("A list of items"), {"kind": "items"}, tuple(notes))
