"""Titles joined in one cell. Google Sheets joins them with ", " and escapes nothing, so that
"Up, Monsters, Inc." may be two titles or three."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.cells import NOTHING, plain
from orangecontrib.tasteogram.reading.frame import Column

Pair = tuple[str, str]

_COMMA = re.compile(r",(?!\d{3}\b)|(?<!\d),")  # not the one in 20,000 Leagues
_ANY = re.compile(r"[\n;,|]")
_ENDINGS = re.compile(r"(inc|ltd|jr|sr|the)\.?( \(\d+\))?")
_LONGEST_TITLE = 6


def is_joined(column: Column) -> bool:
    """Whether many cells have several parts, other than the commas of one or two titles."""
    several = [text for text in column.sample if len(_parts(text, _ANY)) > 1]
    share = sum(column.sample[text] for text in several) / max(column.sample.total(), 1)
    return column.is_text and share > 0.4


def holds_lists(column: Column) -> bool:
    """As `is_joined`, for a column in which one title with a comma may come up very often."""
    several = sum(len(_parts(text, _ANY)) > 1 for text in column.sample)
    return column.is_text and several > 0.6 * len(column.sample)


def repetition(column: Column) -> float:
    """The share of parts that occur elsewhere too: high for picks, low for comments."""
    counts: Counter[str] = Counter()
    for text, count in column.sample.items():
        counts.update(dict.fromkeys(map(match_key, _parts(text, _ANY)), count))
    return sum(count for count in counts.values() if count > 1) / max(counts.total(), 1)


def split_answers(
    answers: Sequence[str],
    known: Iterable[str],
    asked: int | None,
    typed: bool,
    notes: list[str],
) -> list[list[str]]:
    """Each answer's titles. `known` are an Item List's, and `asked` is how many were asked for."""
    titles = {_key(title) for title in known}
    commas = sum("," in answer and not re.search(r"[\n;|]", answer) for answer in answers)
    counts = {mark: sum(mark in answer for answer in answers) for mark in "\n;|"}
    mark = max(counts, key=counts.__getitem__)
    if counts[mark] and counts[mark] >= commas and not _has_inside(titles, mark, answers):
        lists = [_with_known(_parts(a, re.compile(re.escape(mark))), titles, mark) for a in answers]
        return _with_odd_marks_split(lists, titles, _COMMA)
    parted = [_parts(answer.replace("\n", ","), _COMMA) for answer in answers]
    lists = [_with_known(parts, titles, ", ") for parts in parted]
    lists = _settled(lists, titles, asked, typed, notes)
    return _with_odd_marks_split(lists, titles, re.compile(";"))


def _key(text: str) -> str:
    return re.sub(r" ?([,;|]) ?", r"\1", match_key(text))


def _parts(text: str, separator: re.Pattern[str]) -> list[str]:
    parts = (" ".join(part.split()) for part in separator.split(text))
    return [part for part in parts if part and plain(part) not in NOTHING]


def _has_inside(titles: set[str], mark: str, answers: Sequence[str]) -> bool:
    """Whether the mark is only ever inside a known title, as in Steins;Gate."""
    inside = [title for title in titles if mark in title]
    return bool(inside) and not any(
        mark in re.sub("|".join(map(re.escape, inside)), "", _key(answer)) for answer in answers
    )


def _with_known(parts: list[str], titles: set[str], glue: str) -> list[str]:
    """Join the parts that make a known title, the longest first."""
    result, start = [], 0
    while start < len(parts):
        ends = range(min(start + _LONGEST_TITLE, len(parts)) if titles else 0, start + 1, -1)
        end = next((e for e in ends if _key(glue.join(parts[start:e])) in titles), start + 1)
        result.append(glue.join(parts[start:end]))
        start = end
    return result


def _with_odd_marks_split(
    lists: list[list[str]], titles: set[str], other: re.Pattern[str]
) -> list[list[str]]:
    """One pupil typed commas where the rest typed semicolons, or the reverse."""
    seen = titles | {_key(text) for texts in lists if len(texts) > 1 for text in texts}

    def split(text: str) -> list[str]:
        parts = _with_known(_parts(text, other), seen, ", ")
        return parts if any(_key(part) in seen for part in parts) else [text]

    return [split(texts[0]) if len(texts) == 1 else texts for texts in lists]


def _settled(
    lists: list[list[str]], titles: set[str], asked: int | None, typed: bool, notes: list[str]
) -> list[list[str]]:
    """Join the parts that the answers themselves show to be one title."""
    doubts: dict[Pair, str] = {}
    for _round in range(_LONGEST_TITLE):
        pairs = _Pairs(lists, titles)
        sure = pairs.by_wording(typed)
        if not sure:
            sure = pairs.by_count(asked, doubts)
        if not sure:
            break
        lists = [_joined(parts, sure) for parts in lists]
    if doubts:
        note = _(
            "It is not certain whether each of these is one title or two: {titles}. An Item "
            "List with the titles settles it."
        )
        notes.append(note.format(titles=listing(sorted(f'"{t}"' for t in doubts.values()), 5)))
    return lists


def _joined(parts: list[str], pairs: set[Pair]) -> list[str]:
    result: list[str] = []
    for before, part in pairwise(["", *parts]):
        if (match_key(before), match_key(part)) in pairs:
            result[-1] += f", {part}"
        else:
            result.append(part)
    return result


class _Pairs:
    """Parts that stand side by side in the answers."""

    def __init__(self, lists: list[list[str]], titles: set[str]) -> None:
        self.lists = [[match_key(part) for part in parts] for parts in lists if parts]
        self.written = {
            (match_key(one), match_key(other)): (one, other)
            for parts in sorted(lists)
            for one, other in pairwise(parts)
            if _key(other) not in titles
        }
        self.parts = Counter(part for parts in self.lists for part in parts)
        self.together = Counter(pair for parts in self.lists for pair in pairwise(parts))
        self.initials = [part[0] for part in {part for parts in lists for part in parts}]
        self.inseparable = {
            pair
            for pair in self.written
            if self.parts[pair[0]] == self.together[pair] == self.parts[pair[1]]
            and _key(pair[0]) not in titles
        }

    def by_wording(self, typed: bool) -> set[Pair]:
        """No title is just "Inc."; and a form's options, unlike typing, keep their capitals."""
        capitals, small = (sum(map(case, self.initials)) for case in (str.isupper, str.islower))
        capitalised = not typed and capitals >= 2 * small
        return {
            pair
            for pair, (one, other) in self.written.items()
            if _ENDINGS.fullmatch(pair[1])
            or (capitalised and pair in self.inseparable and _runs_on(one, other))
        }

    def by_count(self, asked: int | None, doubts: dict[Pair, str]) -> set[Pair]:
        """Parts that never appear apart, in answers that would otherwise have too many picks."""
        usual = self._usual_count(asked)
        ranked = sorted(self.inseparable, key=lambda pair: (self._likeliness(pair), pair))[::-1]
        if usual is None:
            likely = [pair for pair in ranked if self._likeliness(pair) >= 2]
            doubts.update({pair: ", ".join(self.written[pair]) for pair in likely})
            return {pair for pair in likely if self._likeliness(pair) >= 3}
        fitting = {pair for parts in self.lists if len(parts) <= usual for pair in pairwise(parts)}
        sure: set[Pair] = set()
        if usual != asked:  # the count may itself come from a title that nearly all picked
            common = (p for p in ranked if self.together[p] > max(len(self.lists) / 2, 2))
            doubts.update({pair: ", ".join(self.written[pair]) for pair in common})
        for parts in self.lists:
            excess = len(parts) - usual
            found = [p for p in pairwise(parts) if p in self.inseparable and p not in fitting]
            found.sort(key=self._likeliness, reverse=True)
            if excess <= 0 or not found:
                continue
            merits = [*map(self._likeliness, found), 0]
            cut = merits[min(excess, len(found))]
            # A pupil may simply have ticked one too many.
            least = 1 if asked and len(found) <= excess else 2
            clear = [p for p in found[:excess] if self._likeliness(p) >= max(cut + 1, least)]
            sure.update(clear)
            weak = [p for p in clear if self.together[p] == 1]
            unclear = [p for p in found if p not in clear] if len(clear) < excess else []
            doubts.update({pair: ", ".join(self.written[pair]) for pair in weak + unclear})
        return sure

    def _usual_count(self, asked: int | None) -> int | None:
        """How many everyone picked, judging by the answers that are not in doubt."""
        clear = [len(p) for p in self.lists if self.inseparable.isdisjoint(pairwise(p))]
        counts = Counter(clear if len(clear) > 1 else map(len, self.lists))
        if asked is not None and (not clear or counts[asked] >= len(clear) / 2):
            return asked
        for count, times in sorted(counts.items()):
            if times > 1 and times >= (0.8 if len(clear) > 1 else 0.5) * counts.total():
                return count
        return None

    def _likeliness(self, pair: Pair) -> int:
        """One for each answer that has the pair, and one more for "Earth, Wind & Fire"."""
        return self.together[pair] + bool(re.search(r" (&|and|in) ", pair[1]))


def _runs_on(one: str, other: str) -> bool:
    """As in "Tyler, the Creator"; but not before iCarly."""
    return not one[0].islower() and other.split()[0].islower()
