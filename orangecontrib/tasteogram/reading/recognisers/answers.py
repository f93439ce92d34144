"""Titles written out: joined in one cell, one to a cell, or in a column under each name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, shortened
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.clues import (
    NEARLY_ALL,
    SAMPLE,
    STARS,
    Clues,
    Likelihood,
    Proposal,
    Sampled,
    parts,
)
from orangecontrib.tasteogram.reading.recognisers.questions import Question, questions
from orangecontrib.tasteogram.reading.roles import Role, Side

MOST_OPINIONS = 11
"""A worded scale has at most this many different answers."""
REPEATING = 0.25
"""Nobody picks one title twice, so cells that repeat in more of the rows than this are opinions."""
TITLE_WORDS = 6
"""Parts with more words than this, on average, are sentences."""


def written_answers(clues: Clues) -> Iterator[Proposal]:
    if clues.options.kind == "items":
        return
    naming = labels.label_columns(clues)
    side = labels.side_of_rows(clues, naming)
    for question in questions(clues, naming):
        groups = list(choices(question, clues))
        taken = {column for group, _likelihood in groups for column in group}
        for column in question.columns:
            if (
                column not in taken
                and (likelihood := _of_one(column, clues, bool(naming))) is not None
            ):
                groups.append(([column], likelihood))
        for group, likelihood in groups:
            rows: Side = "people"
            if side == "items":
                if not (naming and (labels.told_side(clues) or all(map(_lists_people, group)))):
                    continue
                rows, likelihood = (
                    "items",
                    likelihood if all(map(_lists_people, group)) else Likelihood.POSSIBLE,
                )
            elif not (naming or clues.is_form or likelihood is Likelihood.SURE):
                continue
            text = question.wording if len(group) > 1 else ""
            options = {"question": replace(group[0].spot, label=text or group[0].spot.label)}
            text = text or listing([shortened(column.name, 100) for column in group], 3)
            roles = labels.row_roles(clues, naming, rows, {Role.ANSWERS: group})
            yield Proposal(roles, likelihood, text, options, header_doubt(clues))


def person_lists(clues: Clues) -> Iterator[Proposal]:
    """A name at the top of each column, and that person's titles under it."""
    columns = [column for column in clues.columns if not column.is_numbering]
    filled = [column for column in columns if len(column)]
    if len(filled) < 2 or not all(column.header for column in columns) or _is_series(columns[:2]):
        return
    alike = all(c.variety > NEARLY_ALL and not (c.is_pictures or c.is_time) for c in filled)
    if alike and labels.is_among_answers(filled[0], clues) and not labels.told_side(clues):
        text = listing([shortened(column.name) for column in columns], 3)
        yield Proposal(clues.roles({Role.LIST: columns}), Likelihood.ONLY, text, {})


def header_doubt(clues: Clues) -> tuple[str, ...]:
    """Where all is text, only its words show that the first row is a header."""
    known = words.CHOICE | words.PERSON | words.NAME | words.ITEM | words.TIME | words.ASKING
    headers = [column.header for column in clues.all if column.header]
    sure = clues.outline.flags or clues.marks or clues.is_form or clues.options.header
    if not headers or sure or any(words.mentions(header, known) for header in headers):
        return ()
    note = _("Row {row} ({text}) is read as the header. If it is not, add a header above it.")
    line = clues.sheet.line(clues.outline.roles.header[-1])
    return (note.format(row=line, text=shortened(", ".join(headers))),)


def _lists_people(column: Sampled) -> bool:
    by_whom = words.mentions(column.header, words.PERSON | words.CHOICE)
    return by_whom and not words.mentions(column.header, words.ATTRIBUTE)


def _of_one(column: Sampled, clues: Clues, named: bool) -> Likelihood | None:
    """How likely one column is to be the question that asked for picks."""
    header = column.header
    asking = words.mentions(header, words.CHOICE | words.ITEM)
    asking &= not words.mentions(header, words.COMMENT)
    numbers = asking and column.is_marks and column.top > STARS and clues.is_form
    if not (column.is_text or numbers or (not len(clues) and clues.is_form)):
        return None
    if words.says_attribute(header) or words.says_name(header):
        return None
    if column.is_lists:
        pieces = [parts(text) for text in column.sample]
        # "Yes, a little" and "No, never" are one answer each.
        replies = sum(kind_of(found[0]) in (Kind.YES, Kind.NO) for found in pieces if found)
        wordy = np.mean([part.count(" ") + 1 for found in pieces for part in found]) > TITLE_WORDS
        ticked = any(re.search(r"[;|]\S", text) for text in column.sample)
        if replies <= len(pieces) / 3 and (ticked or not wordy):
            if (ticked or labels.repetition(column) > 0.5) and not words.mentions(
                header, words.COMMENT
            ):
                return Likelihood.SURE
            return Likelihood.LIKELY if asking or not clues.is_form else Likelihood.POSSIBLE
    if asking:
        return Likelihood.POSSIBLE if len(clues) > 2 or not clues.is_form else Likelihood.LIKELY
    return Likelihood.POSSIBLE if clues.is_form or (named and len(clues.columns) == 2) else None


def choices(question: Question, clues: Clues) -> Iterator[tuple[list[Sampled], Likelihood]]:
    """Neighbouring columns that draw on the same titles, or are numbered as one series."""
    columns, worded = question.columns, bool(question.wording)
    texts = [column for column in columns if column.is_text]
    seen = Counter(key for column in texts for key in column.keys)
    chosen = {column for column in texts if any(seen[key] > 1 for key in column.keys)}
    # A checkbox question may have a column for each option, headed by a code.
    chosen |= {c for c in texts if len(c.keys) == 1 and not c.is_full and worded}
    for _stem, run in groupby(columns, _stem_of):
        series = list(run)
        has_titles = sum(c.kinds[Kind.TEXT] for c in series if not c.is_own_text)
        if _is_series(series) and (
            has_titles > sum(map(len, series)) / 3 or are_card_numbers(series)
        ):
            chosen.update(series)
    chosen |= {c for c in columns if not c.header and (chosen or c.is_text)}
    if not clues.outline.roles.header and _are_baskets(columns):
        chosen = set(columns)
    first, last = (end((c.place for c in chosen), default=0) for end in (min, max))

    def is_choice(column: Sampled) -> bool:
        between = not clues.is_form and column.is_text and first < column.place < last
        return column in chosen or between

    for is_chosen, run in groupby(columns, is_choice):
        group = list(run)
        if not is_chosen or len(group) < 2 or are_opinions(group, worded):
            continue
        if sum(c.is_lists for c in group) <= len(group) / 2 and _repeating(group) <= REPEATING:
            is_sure = _is_series(group[:2]) or worded or not clues.is_form
            yield group, Likelihood.SURE if is_sure else Likelihood.LIKELY


def _are_baskets(columns: Sequence[Sampled]) -> bool:
    """Rows of different lengths, each filled from the left; the items may be numbers."""
    counts = [len(column) for column in columns]
    return len(set(counts)) > 1 and all(
        np.isin(right.rows, left.rows).all() for left, right in pairwise(columns)
    )


def _stem_of(column: Sampled) -> tuple[str, ...]:
    found = words.words_of(column.header)
    return tuple(word for word in found if not word.isdigit() and word not in words.ORDINAL)


def _is_series(columns: Sequence[Sampled]) -> bool:
    """Choice 1, Choice 2; First choice, Second choice; or Cartoon, Cartoon."""
    if len(columns) < 2 or re.search(r"\[.*[^\W\d].*\]", columns[0].header):
        return False
    said = words.mentions(columns[0].header, words.CHOICE | words.ITEM | words.PERSON)
    return said and len(set(map(_stem_of, columns))) == 1


def are_card_numbers(columns: Sequence[Sampled]) -> bool:
    """Under Choice 1 and Choice 2, numbers that no row repeats are cards and not ratings."""
    if (
        len(columns) < 2
        or not _is_series(columns)
        or not words.says(columns[0].header, words.CHOICE, words.ORDINAL | {"1"})
    ):
        return False
    return not any(c.is_binary for c in columns) and not _repeating(columns)


def are_opinions(texts: Sequence[Sampled], worded: bool) -> list[Sampled]:
    """Those of the columns that answer in the same few words: Like, Dislike, Like."""
    few = [c for c in texts if len(c.keys) <= MOST_OPINIONS and not c.is_lists]
    seen = Counter(key for column in few for key in column.keys)
    found = [column for column in few if any(seen[key] > 1 for key in column.keys)]
    if len(found) < 2 or len(seen.keys() & {k for c in found for k in c.keys}) > MOST_OPINIONS:
        return []
    return found if _repeating(found) > (0 if worded else REPEATING) else []


def _repeating(columns: Sequence[Sampled]) -> float:
    """Of the rows with several cells, the share in which two are the same."""
    cells = np.sort(np.column_stack([column.spread()[:SAMPLE] for column in columns]), axis=1)
    cells = cells[np.count_nonzero(cells, axis=1) > 1]
    blank = [
        code
        for code in np.unique(cells).tolist()
        if kind_of(columns[0].sheet.text(code)) is Kind.MISSING
    ]
    same = (np.diff(cells, axis=1) == 0) & ~np.isin(cells[:, 1:], [0, *blank])
    return float(same.any(axis=1).mean()) if len(cells) else 0.0
