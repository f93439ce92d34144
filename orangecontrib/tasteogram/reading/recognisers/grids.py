"""A grid of picks or ratings: items in rows and people in columns, or the other way round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.values import Cells
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, shortened
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.answers import are_opinions, choices
from orangecontrib.tasteogram.reading.recognisers.clues import (
    CHANCE_RUN,
    PERCENT,
    STARS,
    Clues,
    Likelihood,
    Proposal,
    Sampled,
)
from orangecontrib.tasteogram.reading.recognisers.questions import (
    Question,
    asks_by_itself,
    questions,
)
from orangecontrib.tasteogram.reading.roles import Role, Side

FEW_COLUMNS = 3
"""So few full columns of numbers beside titles may as well be attributes as people."""


def grids(clues: Clues) -> Iterator[Proposal]:
    if clues.options.kind == "items":
        return
    naming = labels.label_columns(clues)
    side = labels.side_of_rows(clues, naming)
    if side == "items":
        aside = (c for c in clues.columns if c.is_time or c.is_email or c.is_id or c.is_pictures)
        taken = {*naming, *aside}
        found = [Question([column for column in clues.columns if column not in taken])]
    else:
        found = questions(clues, naming)
    for question in found:
        notes: list[str] = []
        block = _block(clues, question, side)
        if not _is_grid(clues, naming, block):
            continue
        rows = side or (
            "people" if question.wording else _guessed_side(clues, naming, block, notes)
        )
        roles = labels.row_roles(
            clues, naming, rows, {Role.PERSON if rows == "items" else Role.ITEM: block}
        )
        notes += _unlike_pupils(clues, block) if rows == "items" else []
        titled = {c.place: title for c, title in zip(question.columns, question.titles)}
        roles = replace(roles, headers={**roles.headers, **titled})
        text = question.wording or listing([shortened(column.name) for column in block], 3)
        options = {
            "question": replace(block[0].spot, label=question.wording or block[0].spot.label)
        }
        yield Proposal(
            roles, _likelihood(clues, question, block, rows), text, options, tuple(notes)
        )


def _likelihood(
    clues: Clues, question: Question, block: Sequence[Sampled], rows: Side
) -> Likelihood:
    if rows == "items":
        return _of_people(clues, block)
    if not any(map(len, block)) and clues.is_form and not question.wording:
        return Likelihood.POSSIBLE
    # In a survey, any two questions that are answered alike may stand side by side.
    loose = clues.is_form and sum(c.header.endswith("?") for c in block) > len(block) / 2
    worded = any(column.is_text for column in block) and not any(c.is_marks for c in block)
    is_loose = question.is_loose if question.wording else loose or worded
    return Likelihood.LIKELY if is_loose else Likelihood.SURE


def _of_people(clues: Clues, block: Sequence[Sampled]) -> Likelihood:
    """Columns beside titles may be attributes: every item has those, each on a scale of its own."""
    if not all(column.is_full for column in block) or clues.options.kind:
        return Likelihood.SURE
    named = sum(words.says_attribute(column.header) for column in block)
    alone = len(block) == 1 and not block[0].is_binary and len(clues.columns) > 2
    if alone or (named == len(block) and not any(column.is_binary for column in block)):
        return Likelihood.POSSIBLE
    scales = Counter((c.is_binary, c.top > STARS) for c in clues.marks if not c.is_years)
    mixed = max(scales.values(), default=0) < min(scales.total(), FEW_COLUMNS) - (len(block) == 2)
    measured = all((column.numbers * 2 % 1).any() for column in block)
    unlike = len({column.is_binary for column in block}) > 1 and len(block) <= FEW_COLUMNS
    return (
        Likelihood.LIKELY
        if mixed or measured or unlike or min(2 * named, FEW_COLUMNS) >= len(block)
        else Likelihood.SURE
    )


def _unlike_pupils(clues: Clues, block: Sequence[Sampled]) -> list[str]:
    """The notes on columns of numbers that may be taken for people, or not, by mistake."""
    taken = {*block, *labels.label_columns(clues)}
    note = _("Column {name} holds other numbers than picks or ratings, so it is an attribute.")
    notes = [note.format(name=c.name) for c in clues.marks if c not in taken and not c.is_years]
    block = [column for column in block if column.place not in clues.told]
    if len(block) < CHANCE_RUN or not all(column.is_binary for column in block if len(column)):
        return notes[:FEW_COLUMNS]
    counts = [column.numbers.sum() for column in block]
    note = _(
        "Column {name} has far more picks than the others. If it is no person, change its role."
    )
    ends = (block[end] for end in (0, -1) if counts[end] > 2 * max(counts[1:-1]) > 0)
    return notes[:FEW_COLUMNS] + [note.format(name=column.header) for column in ends]


def _is_grid(clues: Clues, naming: Sequence[Sampled], block: Sequence[Sampled]) -> bool:
    """Measurements, such as those of irises, are not ratings."""
    if not block:
        return False
    if naming or any(column.is_pictures for column in clues.columns):
        return len(block) > 1 or not (
            clues.is_form or any(c.is_lists for c in clues.columns if c not in naming)
        )
    texts = sum(column.is_text for column in clues.columns) - sum(c.is_text for c in block)
    halves = all((column.numbers * 2 % 1 == 0).all() for column in block)
    most = len(block) > len(clues.columns) / 2 and len(block) > 4 * texts
    asked = any(words.mentions(column.header, words.ASKING) for column in clues.columns)
    return halves and len(block) > 1 and (most or clues.is_form or asked)


def _block(clues: Clues, question: Question, side: Side | None) -> list[Sampled]:
    """The columns that are each a person or, with people in rows, each an item."""
    titles = {column for group, _likelihood in choices(question, clues) for column in group}
    free = [
        c for c in question.columns if c not in titles and not c.flags.keys() & {"meta", "class"}
    ]
    if not question.wording and side != "items":
        free = [column for column in free if not asks_by_itself(column, clues.is_form)]
    marks = [column for column in free if column.is_marks]
    opinions = are_opinions([column for column in free if column.is_text], bool(question.wording))
    if len(opinions) > len(marks):
        marks = opinions
    elif not question.wording:
        marks = _on_one_scale(marks, clues)
    if not marks:
        # Nobody has picked yet; or this is a list with some columns still empty.
        empty = [c for c in free if not len(c) and not words.says_attribute(c.header)]
        return empty if len(empty) == len(free) or len(empty) > 2 else []
    first, last, kept = marks[0].place, marks[-1].place, set(marks)

    def belongs(column: Sampled) -> bool:
        if column in kept or len(column):
            return column in kept or _is_mistyped(column, first, last, bool(question.wording))
        inside = first < column.place < last or bool(question.wording)
        return inside or not (clues.is_form or words.says(column.header, words.COMMENT))

    return [column for column in free if belongs(column)]


def _on_one_scale(marks: list[Sampled], clues: Clues) -> list[Sampled]:
    """Without numbers of another kind than the rest, such as years or ages among picks."""
    filled = [column for column in marks if len(column.numbers) and not column.is_own_text]
    odd = {column for column in filled if column.is_years and np.ptp(column.numbers) < PERCENT * 2}
    if clues.options.kind != "counts":
        odd |= {
            column
            for column in filled
            if np.median(np.abs(column.numbers)) > PERCENT and column.variety > 0.5
        }
        odd = odd if len(odd) < len(filled) or len(odd) <= FEW_COLUMNS else set()
        odd |= _off_scale([column for column in filled if column not in odd], marks, clues)
    odd |= _beyond_text([c for c in filled if not c.is_binary and c not in odd], clues)
    odd |= _named_attributes([column for column in marks if column not in odd], clues)
    return [column for column in marks if column not in odd]


def _off_scale(filled: list[Sampled], marks: list[Sampled], clues: Clues) -> set[Sampled]:
    """Well-filled columns that are mostly off the smallest scale that most columns are on."""
    ticked = sum(column.is_own_text for column in marks)
    for top in (1, 5, STARS):
        fitting = {c: _are_steps(c.numbers, top) for c in filled}
        on_it = sum(fits.mean() >= 0.7 for fits in fitting.values()) + ticked
        if on_it >= (len(filled) + ticked + (top > 1)) / 2:
            dense = [c for c in filled if len(c.numbers) >= 0.7 * len(clues)]
            return {
                c
                for c in dense
                if (~fitting[c]).sum() > max(len(c.numbers) * (0.5 if top == 1 else 0.7), 1)
            }
    return set()


def _are_steps(numbers: np.ndarray, top: int) -> np.ndarray:
    steps = numbers if top == 1 else numbers * 2
    return (np.abs(numbers) <= top) & (steps % 1 == 0)


def _beyond_text(rated: Sequence[Sampled], clues: Clues) -> set[Sampled]:
    """Full columns of numbers that text, such as a genre, parts from the bulk of the ratings."""
    texts = [c.place for c in clues.columns if c.is_text and not c.share(*MARKS)][1:]
    texts = [place for place in texts if rated and place < rated[-1].place]
    parted = [c for c in rated if texts and c.place < texts[-1] and c.is_full]
    return set(parted) if len(parted) < min(len(rated) / 2, FEW_COLUMNS) else set()


def _named_attributes(block: Sequence[Sampled], clues: Clues) -> set[Sampled]:
    """A column called Gender or Grade is no item, if its cells too stand out a little."""
    others = [column for column in block if not words.says_attribute(column.header)]
    named = [column for column in block if column.is_full and words.says_attribute(column.header)]
    if not (named and others):
        return set()
    ends = {c for c in named if not others[0].place < c.place < others[-1].place}
    if len(others) > 1 and not any(column.is_full for column in others):
        return ends
    found = {column for column in ends if column.distinct == 1 and len(column) > CHANCE_RUN}
    if all(column.is_binary for column in others):
        # Without it, everyone picked equally many.
        by_row, by_column = _totals(clues, others)
        if len(by_row) > FEW_COLUMNS and not np.ptp(by_row):
            found |= {column for column in named if column.distinct > 1}
        elif len(by_column) > FEW_COLUMNS and not np.ptp(by_column):
            found |= {column for column in named if column.numbers.sum() > 2 * by_column[0]}
    return found


def _totals(clues: Clues, block: Sequence[Sampled]) -> tuple[np.ndarray, np.ndarray]:
    """How many picks, or ratings, each row has; and each column."""
    cells = Cells(clues.frame, block)
    values = cells.numbers(clues.outline.roles)
    counted = values > 0 if np.nanmax(values, initial=0) <= 1 else ~np.isnan(values)
    by_row = np.bincount(cells.rows[counted], minlength=len(clues))
    return by_row, np.bincount(cells.columns[counted], minlength=len(block))


def _is_mistyped(column: Sampled, first: int, last: int, worded: bool) -> bool:
    """Text that is rather someone's marks. It joins the grid, which then names the cell."""
    if not column.is_text and not column.kinds[Kind.TIME]:
        return False
    marks = column.kinds[Kind.YES] + column.kinds[Kind.NO] + (column.numbers <= STARS).sum()
    if first < column.place < last:
        return bool(marks) or (len(column.keys) <= 2 and not column.is_full) or worded
    beside = column.place in (first - 1, last + 1)
    one_sign = len(column.keys) == 1 and not column.is_full and len(min(column.keys)) <= 2
    return beside and (marks > len(column) / 4 or (one_sign and bool(column.header)))


def _guessed_side(
    clues: Clues, naming: Sequence[Sampled], block: Sequence[Sampled], notes: list[str]
) -> Side:
    in_rows = naming[0].sample if naming else ()
    if side := labels.listed_side(in_rows, (column.header for column in block), clues):
        return side
    by_row, by_column = _totals(clues, block)
    header = naming[0].header if naming else ""
    if words.mentions(header, words.ITEM | words.PERSON):
        return "items" if words.mentions(header, words.ITEM) else "people"
    if words.says_name(header) or not naming or any(c.is_text for c in block):
        if min(len(clues), len(block)) > 2 and np.ptp(by_column) == 0 and np.ptp(by_row) > 1:
            notes.append(
                _(
                    "The rows are read as people, but it is the columns that have equally many "
                    "picks. Swap people and items if the columns are the people."
                )
            )
        return "people"
    if labels.more_even(by_row, by_column) or not len(clues):
        notes.append(
            _(
                "That people are in rows is a guess, from whose totals are more nearly equal. "
                "If it is wrong, swap people and items, or head the first column Title."
            )
        )
        return "people"
    notes.append(
        _(
            "That people are in columns is a guess, from whose totals are more nearly equal. "
            "If it is wrong, swap people and items, or head the first column Name."
        )
    )
    return "items"
