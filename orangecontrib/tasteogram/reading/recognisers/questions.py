"""Which columns belong to one question of a form, and what is left of their headers as titles."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.recognisers.clues import NEARLY_ALL, Clues, Sampled

SENTENCE_WORDS = 3
"""Headers that start with this many of the same words may be one question; titles share fewer."""

_BRACKETED = re.compile(r"([^\[]*)\[(.+)\]")
_AFTER_MARK = re.compile(r"(.+\?)[\s:/_-]+(.+)")
_AFTER_DASH = re.compile(r"(.+?)( [-–] |: )(.+)")


class Question(NamedTuple):
    columns: Sequence[Sampled]
    wording: str = ""
    """What all the headers share, if that is a question."""
    titles: Sequence[str] = ()
    """The headers without it."""
    is_loose: bool = False
    """Whether they may be separate questions that start alike: Do you have a pet? A sister?"""


def questions(clues: Clues, labels: Sequence[Sampled]) -> list[Question]:
    """Those with shared wording, and the other columns in runs that may each be a question."""
    aside = {*labels, *_quiz_columns(clues.columns)}
    pool = [
        column
        for column in clues.columns
        if column not in aside
        and not (column.is_time or column.is_email or column.is_id or column.is_pictures)
    ]
    found = list(_worded(pool, clues.is_form))
    taken = {column for question in found for column in question.columns}
    rest = [column for column in pool if column not in taken]
    if not clues.is_form:
        return [*found, Question(rest)]
    plain = set(rest)
    between = (c for c in clues.columns if c in plain or c in taken or (c in labels and len(c)))
    runs = groupby(between, plain.__contains__)
    return [*found, *(Question(list(run)) for is_plain, run in runs if is_plain)]


def asks_by_itself(column: Sampled, is_form: bool) -> bool:
    """ "How old are you?" is a question of its own, and not one of the titles beside it."""
    asking = words.mentions(column.header, words.ASKING)
    return (
        column.header.endswith("?") and asking and len(words.words_of(column.header)) > 3 - is_form
    )


def _quiz_columns(columns: Sequence[Sampled]) -> list[Sampled]:
    """Microsoft follows each question of a quiz with its points and its feedback, and sums them."""
    added = []
    for question, *after in zip(columns, columns[1:], columns[2:]):
        if question.header and all(c.header.endswith(f" - {question.header}") for c in after):
            added += after
    said = {word for column in added[:2] for word in words.words_of(column.header)[:1]}
    first = columns.index(added[0]) - 1 if added else 0
    return added + [c for c in columns[:first] if said & set(words.words_of(c.header))]


def _worded(pool: Sequence[Sampled], is_form: bool) -> Iterator[Question]:
    def parted(column: Sampled) -> tuple[str, str] | None:
        if column.question:
            return column.question, column.header
        header = column.header
        if found := _BRACKETED.fullmatch(header) or _AFTER_MARK.fullmatch(header):
            return found[1].strip(), found[2].strip()
        if found := _AFTER_DASH.fullmatch(header):
            before, sign, after = found.groups()
            if after.endswith("?") and words.mentions(after, words.ASKING):
                return after, before
            asks = words.mentions(before, words.ASKING) or words.says(before, words.RATING)
            if asks or (is_form and sign != ": "):  # Mission: Impossible is no question
                return before, after
        return None

    def start(column: Sampled) -> tuple[bool, str]:
        found = parted(column)
        return (True, found[0]) if found else (False, " ".join(column.header.split()[:2]))

    for (is_parted, wording), group in groupby(pool, start):
        run = list(group)
        if len(run) > 1 and is_parted:
            titles = [(parted(column) or ("", ""))[1] for column in run]
            # Qualtrics puts "Selected Choice - " between the question and the option.
            more = os.path.commonprefix(titles).rpartition(" - ")  # noqa: RUF071
            yield Question(run, wording, [title[len(more[0] + more[1]) :] for title in titles])
        elif len(run) > 1 and (question := _sentence(run)):
            yield question


def _sentence(run: list[Sampled]) -> Question | None:
    """ "How much do you like Up?" and "How much do you like Cars?"."""
    stems = Counter(re.split(r" (?=[\"'“„A-ZÀ-Þ0-9][^ ]|[0-9])", c.header)[0] for c in run)
    stem, count = stems.most_common(1)[0]
    if count > max(len(run) / 2, 1):  # the titles start with capitals, and the wording ends there
        run = [column for column in run if column.header.startswith(stem)]
        start = len(stem) + 1
    else:
        stem = os.path.commonprefix([c.header for c in run]).rpartition(" ")[0]  # noqa: RUF071
        start = len(stem) + 1
    ended = sum(column.header.endswith(("?", ".", ":")) for column in run) >= NEARLY_ALL * len(run)
    asking = words.mentions(stem, words.ASKING)
    if len(stem.split()) < SENTENCE_WORDS - (ended and asking) or not (ended or asking):
        return None
    titles = [column.header[start:] for column in run]
    ending = os.path.commonprefix([title[::-1] for title in titles])[::-1]  # noqa: RUF071
    shared = re.search(r" [a-z(].*|[?.:]$", ending)
    if shared:
        titles = [title.removesuffix(shared[0]) for title in titles]
    elif ended:
        titles = [re.sub(r"[?.:]$", "", title) for title in titles]
    is_loose = len(run) < (SENTENCE_WORDS if count > len(run) / 2 else 2 * SENTENCE_WORDS)
    return Question(run, stem, titles, is_loose) if all(titles) else None
