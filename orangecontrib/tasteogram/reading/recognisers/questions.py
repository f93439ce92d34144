"""Which columns belong to one question, and what is left of their headers as titles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.recognisers import thresholds as at
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    WRITTEN,
    Columns,
    Type,
    TypedColumn,
    is_no_answer,
)

_PARTED = re.compile(
    r"([^\[]*)\[(.+)\]|(.+\?.*?) [-–] (.+)|(.+\?) ?[:/_]+ ?(.+)|(.+\?) ([^?.(]+)|(Q\d+) [-|] (.+)"
)
"""A wording and a title, such as "Rate these [Up]" and "Which films? - Up"."""
_DASHED = re.compile(r"(.+?)(?: [-–] |: )(.+)")
"""The same, if one side asks something: "Mission: Impossible" does not."""


@dataclass(frozen=True)
class Question:
    columns: Columns
    wording: str = ""
    """What all the headers share, if that is a question."""
    titles: Mapping[int, str] = field(default_factory=dict)
    """By place, the headers without it."""
    is_loose: bool = False
    """Whether they may be separate questions: Do you have a pet? Do you have a sister?"""

    @property
    def text(self) -> str:
        if self.wording or len(self.columns) == 1:
            return shortened(self.wording or self.columns[0].name, 90)
        names = [column.short_name for column in self.columns]
        if len(names) <= at.SMALLEST_GRID:
            return listing(names)
        return _('Columns "{first}" to "{last}"').format(first=names[0], last=names[-1])

    @property
    def reference(self) -> Bookmark:
        """A part of a header would mean that column alone, so a number stands for the question."""
        first = self.columns[0]
        alone = first.reference.label if len(self.columns) == 1 else first.place + 1
        return replace(first.reference, label=self.wording or alone)

    @property
    def is_series(self) -> bool:
        """Choice 1, Choice 2; First choice, Second choice; or Cartoon, Cartoon."""
        return len(self.columns) > 1 and len(set(map(stem, self.columns))) == 1

    @property
    def is_several(self) -> bool:
        """Whether a person can have several picks in it, drawn from one stock of titles."""
        first, counts = self.columns[0], Counter(key for c in self.columns for key in c.keys)
        if len(self.columns) == 1 or self.titles or (self.is_series and first.header):
            return len(self.columns) > 1 or first.type is Type.LISTS
        return sum(count for count in counts.values() if count > 1) > at.SOME * counts.total()

    @property
    def has_titles(self) -> bool:
        """Whether its cells are titles, and not ticks, ratings or opinions: Like, Dislike, Like."""
        first, types = self.columns[0], Counter(column.type for column in self.columns)
        written, numeric = (sum(types[each] for each in some) for some in (WRITTEN, NUMERIC))
        if len(self.columns) == 1:
            return bool(written) or (
                not first.height and words.mentions(first.header, words.CHOICE)
            )
        if not written or (self.titles and numeric > written):
            are_numbers_of_cards = self.is_series and words.says(
                " ".join(stem(first)), words.CHOICE
            )
            return are_numbers_of_cards and not self.repeats()
        is_scale = len(frozenset().union(*(c.keys for c in self.columns))) <= at.MOST_WORDS
        return not (is_scale and self.repeats())

    def repeats(self) -> bool:
        """Whether many rows have one answer twice. Nobody picks a title twice."""
        cells = np.sort(np.column_stack([c.spread()[: at.SAMPLE] for c in self.columns]), axis=1)
        texts = self.columns[0].sheet.texts
        blank = [
            code for code in np.unique(cells).tolist() if not code or is_no_answer(texts[code])
        ]
        given = ~np.isin(cells, blank)
        twice = ((np.diff(cells, axis=1) == 0) & given[:, 1:]).any(axis=1)
        return twice.sum() > (at.SLIPS if self.titles else at.SOME) * (given.sum(axis=1) > 1).sum()


def questions(columns: Columns) -> list[Question]:
    """Each of the columns that could hold picks, in just one question."""
    pool = [column for column in columns if column.type in (*NUMERIC, *WRITTEN, Type.EMPTY)]
    found = [*_parted(pool), *_sentences([column for column in pool if not _split(column)])]
    taken = {column for question in found for column in question.columns}
    stems = {stem(column) for column in pool if column.type in WRITTEN}
    family = "numeric"

    def run_of(column: TypedColumn) -> str:
        nonlocal family
        # 1917 is a title under Choice 2, if Choice 1 has words.
        is_mixed = len(column.numbers) < column.sample.total()
        if column in taken:
            family = "taken"
        elif column.type in WRITTEN or (stem(column) in stems and (column.header or is_mixed)):
            family = "written"
        elif column.type is not Type.EMPTY or family != "written" or not column.height:
            family = "numeric"
        return family

    for name, group in groupby(pool, run_of):
        run = list(group)
        if name == "written":
            found += _sharing_answers(run)
        elif name == "numeric":
            found.append(Question(run, is_loose=sum(map(asks, run)) > len(run) / 2))
    return sorted(found, key=lambda question: question.columns[0].place)


def asked_for(found: list[Question], clues: Clues) -> list[Question]:
    """The questions that the option `question` means. One column of a grid stands for it all."""
    asked, text = set(clues.corrections.asked), clues.options.question
    is_text = isinstance(text, str) and not text.isdecimal()
    if not asked and not is_text:
        return found
    if is_text and (whole := [q for q in found if match_key(q.wording) == match_key(str(text))]):
        return whole
    result = []
    for question in found:
        if own := [column for column in question.columns if column.place in asked]:
            is_part = is_text and (len(own) > 1 or (question.has_titles and not question.wording))
            result.append(replace(question, columns=own) if is_part else question)
    return result


def asks(column: TypedColumn) -> bool:
    """Whether its header is a question of its own, and not a title."""
    count = len(column.header.split())
    is_addressed = words.mentions(column.header, words.ASKING) and count > 2 * at.TITLE_WORDS
    return is_addressed or (column.header.endswith("?") and count >= at.NAME_WORDS)


def stem(column: TypedColumn) -> tuple[str, ...]:
    found = (word for word in words.words_of(column.header) if word not in words.ORDINAL)
    return tuple(word.removesuffix("s") for word in found if not word.isdigit())


def _sharing_answers(run: Columns) -> Iterator[Question]:
    """Neighbours are one question if they are headed alike, or draw on the same answers."""
    group = [run[0]]
    for column in run[1:]:
        known = frozenset().union(*(other.keys for other in group))
        share = len(column.keys & known) / max(min(len(column.keys), len(known)), 1)
        is_alike = share > (at.NEARLY_ALL if asks(column) else at.SOME)
        is_alike |= stem(column) == stem(group[-1])
        are_checkboxes = column.type is group[-1].type is Type.LISTS
        if not column.header or (is_alike and not are_checkboxes):
            group.append(column)
        else:
            yield Question(group)
            group = [column]
    yield Question(group)


def _split(column: TypedColumn) -> tuple[str, str] | None:
    """The wording and the title, where a sign parts them."""
    if column.question:
        return column.question, column.header
    if found := _PARTED.fullmatch(column.header):
        wording, title = (part.strip() for part in found.groups() if part is not None)
        return wording, title
    if found := _DASHED.fullmatch(column.header):
        if found[2].endswith("?") and words.mentions(found[2], words.ASKING):
            return found[2], found[1]
        is_asking = words.mentions(found[1], words.ASKING) or words.says(found[1], words.RATING)
        if is_asking or (column.has_own_tick and match_key(found[2]) in column.keys):
            return found[1], found[2]
    return None


def _parted(pool: Columns) -> Iterator[Question]:
    titles: dict[str, dict[TypedColumn, str]] = defaultdict(dict)
    for column in pool:
        if split := _split(column):
            # Qualtrics puts this between the question and the option.
            titles[split[0]][column] = split[1].removeprefix("Selected Choice - ")
    for wording, own in titles.items():
        if len(own) > 1:
            yield Question(list(own), wording, {c.place: title for c, title in own.items()})


def _sentences(pool: Columns) -> Iterator[Question]:
    """ "How much do you like Up?" and "How much do you like Cars?", side by side or not."""
    alike = defaultdict(list)
    for column in pool:
        first, *others = column.header.split() or [""]
        small = takewhile(lambda word: not word[0].isupper(), others[:-1])
        start = (first, *small)[: at.NAME_WORDS]
        is_question = len(start) == at.NAME_WORDS and "?" in column.header
        asking = words.ASKING if len(start) > 1 else words.ASKING & (words.RATING | words.CHOICE)
        if others and (is_question or words.mentions(" ".join(start), asking)):
            alike[start, column.type in WRITTEN].append(column)
    for columns in alike.values():
        if len(columns) > 1 and not Question(columns).has_titles:
            yield from _sentence(columns)


def _sentence(columns: Columns) -> Iterator[Question]:
    """The wording is the words that nearly all start with, up to a title's capital."""
    rests = {column: column.header.rstrip("?.:").split() for column in columns}
    wording: list[str] = []
    while nexts := Counter(rest[0] for rest in rests.values() if len(rest) > 1):
        word, count = nexts.most_common(1)[0]
        if count * len(nexts) == len(columns) > count > 1 and word.islower():
            for word in nexts:  # two questions for each item: "... like Up", "... know Up"
                yield from _sentence([column for column in columns if rests[column][0] == word])
            return
        if count < at.NEARLY_ALL * len(columns) or (wording and word[0].isupper()):
            break
        wording.append(word)
        rests = {c: rest[1:] if rest[0] == word and rest[1:] else rest for c, rest in rests.items()}
    endings = zip(*(rest[:0:-1] for rest in rests.values()))
    shared = [
        len(set(ending)) == 1 and ending[0][0] not in "(" and not ending[0][0].isupper()
        for ending in endings
    ]
    cut = [*shared, False].index(False)
    titles = {column.place: " ".join(rest[: len(rest) - cut]) for column, rest in rests.items()}
    are_small = sum(title[0].islower() for title in titles.values()) > len(titles) / 2
    yield Question(columns, " ".join(wording), titles, are_small or len(columns) < at.SMALLEST_GRID)
