"""Titles joined in one cell. Google Sheets joins them with ", " and escapes nothing, so that
"Up, Monsters, Inc." may be two titles or three."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.answers import (
    AMOUNT,
    MOST_PARTS,
    SEPARATOR,
    split,
    title_key,
)
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.roles import Role, Roles

Pair = tuple[str, str]

_ENDINGS = re.compile(r"(inc|ltd|jr|sr|the)\.?( \(\d+\))?")


def with_separators(clues: Clues, roles: Roles, notes: list[str]) -> Roles:
    """Whether a cell of answers may have several, and which titles then stay whole."""
    columns = [c for c in clues.all if roles.columns.get(c.place) is Role.ANSWERS]
    amounts = any(AMOUNT.fullmatch(text) for column in columns for text in column.sample)
    roles = replace(roles, amounts=amounts and not (roles.header or roles.places(Role.NAMES)))
    if len(columns) != 1 and sum(column.is_lists for column in columns) <= len(columns) / 2:
        return roles
    answers = [clues.sheet.texts[code] for column in columns for code in column.codes.tolist()]
    known = clues.item_list.items if clues.item_list else ()
    asked = words.asked_count(columns[0].header)
    whole = _whole_titles(answers, known, asked, not clues.is_form, notes)
    return replace(roles, joined=True, whole=frozenset(filter(SEPARATOR.search, whole)))


def _whole_titles(
    answers: Sequence[str], known: Iterable[str], asked: int | None, typed: bool, notes: list[str]
) -> set[str]:
    """`known` are an Item List's titles, and `asked` is how many titles were asked for."""
    titles = frozenset(map(title_key, known))
    lists = [[title for title in split(answer, titles) if title] for answer in answers]
    # Each answer with a letter in the place of every title, so that only the marks between stay.
    several = [_between(answer, found) for answer, found in zip(answers, lists) if len(found) > 1]
    counts = {mark: sum(mark in answer for answer in several) for mark in "\n;|"}
    mark = max(counts, key=counts.__getitem__)
    if counts[mark] and counts[mark] >= sum(not re.search("[\n;|]", answer) for answer in several):
        # Then a comma is part of a title, unless one pupil typed commas between known titles.
        parted = [[part.strip() for part in answer.split(mark)] for answer in answers]
        seen = titles | {title_key(part) for parts in parted if len(parts) > 1 for part in parts}
        lone = (parts[0] for parts in parted if len(parts) == 1)
        unseen = (text for text in lone if seen.isdisjoint(map(title_key, split(text, titles))))
        return {*known, *unseen, *(part for parts in parted if len(parts) > 1 for part in parts)}
    return {title for found in _settled(lists, titles, asked, typed, notes) for title in found}


def _between(answer: str, titles: Iterable[str]) -> str:
    for title in titles:
        answer = answer.replace(title, "x", 1)
    return answer


def _settled(
    lists: list[list[str]], titles: frozenset[str], asked: int | None, typed: bool, notes: list[str]
) -> list[list[str]]:
    """Join the parts that the answers themselves show to be one title."""
    doubts: dict[Pair, str] = {}
    for _round in range(MOST_PARTS):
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

    def __init__(self, lists: list[list[str]], titles: frozenset[str]) -> None:
        self.lists = [[match_key(part) for part in parts] for parts in lists if parts]
        self.written = {
            (match_key(one), match_key(other)): (one, other)
            for parts in sorted(lists)
            for one, other in pairwise(parts)
            if title_key(other) not in titles
        }
        self.parts = Counter(part for parts in self.lists for part in parts)
        self.together = Counter(pair for parts in self.lists for pair in pairwise(parts))
        self.initials = [part[0] for part in {part for parts in lists for part in parts}]
        self.inseparable = {
            pair
            for pair in self.written
            if self.parts[pair[0]] == self.together[pair] == self.parts[pair[1]]
            and title_key(pair[0]) not in titles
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
