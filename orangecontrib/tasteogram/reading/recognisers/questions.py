"""Which columns belong to one question, and what is left of their headers as titles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile
from operator import itemgetter

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    WRITTEN,
    Columns,
    Type,
    TypedColumn,
    is_no_answer,
    share_that_recurs,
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
        if len(names) <= thresholds.SMALLEST_GRID:
            return listing(names)
        return _('Columns "{first}" to "{last}"').format(first=names[0], last=names[-1])

    @property
    def reference(self) -> Bookmark:
        """A part of a header would mean that column alone, so a number stands for the question."""
        first = self.columns[0]
        is_its_header = len(self.columns) == 1 and first.reference.label == first.header
        otherwise = first.header if is_its_header else first.place + 1
        is_worded = self.wording and not self.wording.isdecimal()
        return replace(first.reference, label=self.wording if is_worded else otherwise)

    @property
    def is_series(self) -> bool:
        """Choice 1, Choice 2; First choice, Second choice; or Cartoon, Cartoon."""
        return len(self.columns) > 1 and len(set(map(stem, self.columns))) == 1

    @property
    def is_several(self) -> bool:
        """Whether a person can have several picks in it, drawn from one stock of titles."""
        first = self.columns[0]
        if len(self.columns) == 1:
            return first.type is Type.LISTS
        if self.titles or (self.is_series and first.header):
            return True
        return share_that_recurs(column.keys for column in self.columns) > thresholds.SOME

    @property
    def has_titles(self) -> bool:
        """Whether its cells are titles, and not ticks, ratings or opinions: Like, Dislike, Like."""
        first = self.columns[0]
        written = sum(column.type in WRITTEN for column in self.columns)
        numeric = sum(column.type in NUMERIC for column in self.columns)
        if len(self.columns) == 1:
            awaits_answers = not first.height and words.mentions(first.header, words.CHOICE)
            return bool(written) or awaits_answers
        if not written or (self.titles and numeric > written):
            are_choices = self.is_series and words.says(" ".join(stem(first)), words.CHOICE)
            return are_choices and not self.repeats()  # the numbers of cards
        answers = frozenset().union(*(column.keys for column in self.columns))
        is_a_scale = len(answers) <= thresholds.MOST_WORDS and self.repeats()
        return not is_a_scale

    def repeats(self) -> bool:
        """Whether many rows have one answer twice. Nobody picks a title twice."""
        with_several = with_one_twice = 0
        for cells in zip(*(column.top_cells for column in self.columns)):
            counts = Counter(cells)
            repeats = [n for text, n in counts.items() if text and not is_no_answer(text)]
            with_several += sum(repeats) > 1
            with_one_twice += max(repeats, default=0) > 1
        return (
            with_one_twice > (thresholds.SLIPS if self.titles else thresholds.SOME) * with_several
        )


def questions(columns: Columns) -> list[Question]:
    """Each of the columns that could hold picks, in just one question."""
    pool = [column for column in columns if column.type in (*NUMERIC, *WRITTEN, Type.EMPTY)]
    found = list(_parted(pool))
    unparted = [column for column in pool if not _split(column)]
    found += _crossed(unparted)
    taken = {column for question in found for column in question.columns}
    found += _sentences([column for column in unparted if column not in taken])
    taken = {column for question in found for column in question.columns}
    for family, group in groupby(zip(_families(pool, taken), pool), key=itemgetter(0)):
        run = [column for _family, column in group]
        if family == "written":
            found += _sharing_answers(run)
        elif family == "numeric":
            found.append(Question(run, is_loose=sum(map(asks, run)) > len(run) / 2))
    return sorted(found, key=lambda question: question.columns[0].place)


def _families(pool: Columns, taken: set[TypedColumn]) -> Iterator[str]:
    """For each column, whether it is taken already, or else written or numeric."""
    written_stems = {stem(column) for column in pool if column.type in WRITTEN}
    family = "numeric"
    for column in pool:
        # 1917 is a title under Choice 2, if Choice 1 has words.
        has_words_too = len(column.numbers) < column.sample.total()
        is_like_written = stem(column) in written_stems and (column.header or has_words_too)
        is_unanswered = column.type is Type.EMPTY and column.height > 0
        if column in taken:
            family = "taken"
        elif column.type in WRITTEN or is_like_written or (is_unanswered and family == "written"):
            family = "written"
        else:
            family = "numeric"
        yield family


def asked_for(found: list[Question], clues: Clues) -> list[Question]:
    """The questions that the option `question` means. One column of a grid stands for it all."""
    asked = set(clues.corrections.asked)
    text = clues.options.question
    is_text = isinstance(text, str) and not text.isdecimal()
    if not asked and not is_text:
        return found
    if is_text and (whole := [q for q in found if match_key(q.wording) == match_key(str(text))]):
        return whole
    result = []
    for question in found:
        own = [column for column in question.columns if column.place in asked]
        are_separate = question.has_titles and not question.wording
        if own and is_text and (len(own) > 1 or are_separate):
            result.append(replace(question, columns=own))
        elif own:
            result.append(question)
    return result


def asks(column: TypedColumn) -> bool:
    """Whether its header is a question of its own, and not a title."""
    count = len(column.header.split())
    is_addressed = (
        words.mentions(column.header, words.ASKING) and count > 2 * thresholds.TITLE_WORDS
    )
    return is_addressed or (column.header.endswith("?") and count >= thresholds.NAME_WORDS)


def stem(column: TypedColumn) -> tuple[str, ...]:
    """Its header without what counts it: Choice 2, Second choice and Choice B are all "choice"."""
    found = (word for word in words.words_of(column.header) if word not in words.ORDINAL)
    return tuple(word.removesuffix("s") for word in found if not _counts(word))


def _counts(word: str) -> bool:
    return word.isdigit() or (len(word) == 1 and word.isascii())


def headed_alike(columns: Columns) -> list[list[TypedColumn]]:
    """The columns in runs, such as Choice 1 to Choice 3.

    One with no header goes on from the one before.
    """
    runs: list[list[TypedColumn]] = []
    for column in columns:
        if runs and (not column.header or stem(column) == stem(runs[-1][0])):
            runs[-1].append(column)
        else:
            runs.append([column])
    return runs


def _sharing_answers(run: Columns) -> Iterator[Question]:
    """Neighbours are one question if they are headed alike, or draw on the same answers."""
    group = [run[0]]
    for column in run[1:]:
        if not column.header or _goes_on(group, column):
            group.append(column)
        else:
            yield Question(group)
            group = [column]
    yield Question(group)


def _goes_on(group: Columns, column: TypedColumn) -> bool:
    """Whether the column belongs to the question before it, by its header or by shared answers."""
    if column.type is Type.LISTS and group[-1].type is Type.LISTS:
        return False  # each has all the checkboxes of a question
    if stem(column) == stem(group[-1]):
        return True
    known = frozenset().union(*(other.keys for other in group))
    share = len(column.keys & known) / max(min(len(column.keys), len(known)), 1)
    return share > (thresholds.NEARLY_ALL if asks(column) else thresholds.SOME)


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
    """Yield the questions whose columns are headed as in "Rate these [Up]", "Rate these [Cars]"."""
    titles: dict[str, dict[TypedColumn, str]] = defaultdict(dict)
    for column in pool:
        if split := _split(column):
            # Qualtrics puts this between the question and the option.
            titles[split[0]][column] = split[1].removeprefix("Selected Choice - ")
    for wording, own in titles.items():
        if len(own) > 1:
            yield Question(list(own), wording, {c.place: title for c, title in own.items()})


def _crossed(pool: Columns) -> Iterator[Question]:
    """ "Pizza - tasted", "Pizza - liked", "Soup - tasted": each item comes with each question."""
    halves = {c: found.groups() for c in pool if (found := _DASHED.fullmatch(c.header))}
    sides = [list(dict.fromkeys(own[side] for own in halves.values())) for side in (0, 1)]
    asking = 0 if len(sides[0]) <= len(sides[1]) else 1  # there are fewer questions than items
    is_complete = len(set(halves.values())) == len(sides[0]) * len(sides[1])
    if len(sides[asking]) < 2 or not is_complete:
        return
    for wording in sides[asking]:
        titles = {c: own[1 - asking] for c, own in halves.items() if own[asking] == wording}
        yield Question(list(titles), wording, {c.place: title for c, title in titles.items()})


def _sentences(pool: Columns) -> Iterator[Question]:
    """ "How much do you like Up?" and "How much do you like Cars?", side by side or not."""
    alike = defaultdict(list)
    for column in pool:
        if opening := _opening(column.header):
            alike[opening, column.type in WRITTEN].append(column)
    for columns in alike.values():
        if len(columns) > 1 and not Question(columns).has_titles:
            yield from _sentence(columns)


def _opening(header: str) -> tuple[str, ...]:
    """Its first few words, before any title's capital; none unless they ask something."""
    if len(header.split()) < 2:
        return ()
    first, *between, _last = header.split()
    opening = (first, *takewhile(lambda word: not word[0].isupper(), between))[
        : thresholds.NAME_WORDS
    ]
    if len(opening) == thresholds.NAME_WORDS and "?" in header:
        return opening
    # One word alone must be such as "Rate": a title may well start with "You".
    asking = words.ASKING if len(opening) > 1 else words.ASKING & (words.RATING | words.CHOICE)
    return opening if words.mentions(" ".join(opening), asking) else ()


def _sentence(columns: Columns) -> Iterator[Question]:
    """The wording is the words that nearly all start with, up to a title's capital."""
    rests = {column: column.header.rstrip("?.:").split() or [column.header] for column in columns}
    wording: list[str] = []
    while next_words := Counter(rest[0] for rest in rests.values() if len(rest) > 1):
        word, count = next_words.most_common(1)[0]
        are_split_evenly = 1 < count < len(columns) == count * len(next_words)
        if are_split_evenly and word.islower():  # two for each item: "like Up", "know Up"
            for word in next_words:
                yield from _sentence([column for column in columns if rests[column][0] == word])
            return
        if count < thresholds.NEARLY_ALL * len(columns) or (wording and word[0].isupper()):
            break
        wording.append(word)
        for rest in rests.values():
            if rest[0] == word and len(rest) > 1:
                del rest[0]
    shared = _shared_ending(list(rests.values()))
    titles = {column.place: " ".join(rest[: len(rest) - shared]) for column, rest in rests.items()}
    are_no_titles = sum(title[0].islower() for title in titles.values()) > len(titles) / 2
    is_loose = are_no_titles or len(columns) < thresholds.SMALLEST_GRID
    yield Question(columns, " ".join(wording), titles, is_loose)


def _shared_ending(rests: list[list[str]]) -> int:
    """How many words at the end belong to the question, as "out of five" does. One always stays."""
    count = 0
    for endings in zip(*(reversed(rest[1:]) for rest in rests)):
        may_be_of_titles = endings[0][0] == "(" or endings[0][0].isupper()
        if len(set(endings)) > 1 or may_be_of_titles:
            break
        count += 1
    return count
