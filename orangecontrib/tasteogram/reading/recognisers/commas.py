"""Titles joined in one cell. Google Sheets joins them with ", " and escapes nothing, so that
"Up, Monsters, Inc." may be two titles or three. `conjunctions` finds those joined by "and"."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building.answers import (
    SEPARATOR,
    split,
    title_and_amount,
    title_key,
)
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import ENDING, Columns, Type, quoted
from orangecontrib.tasteogram.reading.recognisers.conjunctions import joined_titles
from orangecontrib.tasteogram.reading.roles import Role, Roles

Pair = tuple[str, str]

_STRONGER = re.compile(r"[\n;|]")


def commas(clues: Clues, roles: Roles) -> list[Proposal]:
    """Whether a cell of answers may have several titles, and which of them then stay whole."""
    if roles.numbered:
        return [Proposal(roles, True)]
    columns = clues.having(roles, Role.ANSWERS)
    if not roles.header and not roles.places(Role.NAMES):  # as in Orange's .basket files
        amounts = (title_and_amount(text)[1] for column in columns for text in column.sample)
        roles = replace(roles, amounts=any(amount is not None for amount in amounts))
    if roles.layout == "rated answers" or not _may_have_several_in_a_cell(columns):
        return [Proposal(roles, True)]
    answers = [text for column in columns for text in column.whole.contents.texts()]
    known = [*(clues.item_list.items if clues.item_list else ()), *(clues.options.whole or ())]
    whole, doubtful = _whole_titles(answers, known, clues.is_form)

    keys = frozenset(map(title_key, whole))
    answered = (title for answer in set(answers) for title in split(answer, keys) if title)
    joined = {} if roles.rows == "items" else joined_titles(answered, known)
    known_keys = set(map(title_key, known))
    doubtful += [
        title for title, parts in joined.items() if not known_keys >= set(map(title_key, parts))
    ]

    def keeping(titles: Sequence[str]) -> Roles:
        kept = frozenset(filter(SEPARATOR.search, [*whole, *titles]))
        parted = {title_key(title): parts for title, parts in joined.items() if title not in titles}
        return replace(roles, joined=True, whole=kept, parted=parted)

    if not doubtful or clues.options.whole is not None or roles.rows == "items":
        return [Proposal(keeping([]), True)]
    doubt = _("It is not certain whether each of these is one title or several: {titles}.")
    doubt = doubt.format(titles=quoted(doubtful))
    singly = [[title] for title in doubtful] if 1 < len(doubtful) < thresholds.FEW else []
    return [
        Proposal(keeping(titles), True, _staying_whole(titles), {"whole": titles}, doubt)
        for titles in (doubtful, [], *singly)
    ]


def _may_have_several_in_a_cell(columns: Columns) -> bool:
    """Whether a comma may part two picks. With a choice in each column, it is part of a title."""
    lists = sum(column.type is Type.LISTS for column in columns)
    return len(columns) == 1 or lists >= max(len(columns) / 2, 1)


def _staying_whole(titles: Sequence[str]) -> str:
    if not titles:
        return _("Each of them is several titles")
    return _("{titles} stays whole").format(titles=quoted(titles))


def _whole_titles(
    answers: Sequence[str], known: Sequence[str], is_form: bool
) -> tuple[set[str], list[str]]:
    """The titles that certainly stay whole, and those that may."""
    keys = frozenset(map(title_key, known))
    unknown = [answer for answer in answers if title_key(answer) not in keys]
    lists = [list(filter(None, split(answer, keys))) for answer in answers]
    if parted := _parted_by_stronger_signs(unknown, lists):
        return {*known, *_titles_between_stronger_signs(parted, unknown, keys)}, []
    while certain := set(_run_on(lists, is_form)):
        lists = [_joined(titles, certain) for titles in lists]
    whole = {title for titles in lists for title in titles}
    suspects = {pair for pair in _never_apart(lists) if keys.isdisjoint(map(title_key, pair))}
    return whole, sorted({title for own in lists for title in _joined(own, suspects)} - whole)


def _parted_by_stronger_signs(answers: Sequence[str], lists: Sequence[list[str]]) -> list[str]:
    """The answers that semicolons or the like part; none if it is mostly commas that do."""
    with_such_signs = {title for titles in lists for title in titles if _STRONGER.search(title)}
    parted = [
        answer
        for answer in answers
        if len(_STRONGER.findall(answer)) > sum(title in answer for title in with_such_signs)
    ]
    with_several = sum(len(titles) > 1 for titles in lists)
    return parted if len(parted) >= with_several / 2 else []


def _titles_between_stronger_signs(
    parted: Sequence[str], answers: Sequence[str], keys: frozenset[str]
) -> set[str]:
    """Semicolons part the titles, so a comma is in one; unless one pupil typed commas instead."""
    titles = {part.strip() for answer in parted for part in _STRONGER.split(answer)}
    keys |= set(map(title_key, titles))
    others = set(answers) - set(parted)
    return titles | {text for text in others if keys.isdisjoint(map(title_key, split(text, keys)))}


def _joined(titles: Sequence[str], pairs: set[Pair]) -> list[str]:
    """Put together again the titles that were split at their own comma, as `pairs` lists them."""
    result: list[str] = []
    for before, title in pairwise(["", *titles]):
        if (before, title) in pairs:
            result[-1] += f", {title}"
        else:
            result.append(title)
    return result


def _run_on(lists: Sequence[Sequence[str]], is_form: bool) -> Iterator[Pair]:
    """No title is just "Inc."; none leaves a bracket open; and a form's options keep their
    capitals, so "Tyler, the Creator" is one."""
    inseparable = _inseparable(lists) if is_form and _are_capitalised(lists) else {}
    for own in lists:
        for place, (one, other) in enumerate(pairwise(own), 1):
            is_open = one.count("(") > one.count(")") and ")" in "".join(own[place:])
            is_an_ending = bool(ENDING.fullmatch(other.lower()))
            goes_on_small = other.split()[0].islower() and not one[0].islower()
            if is_open or is_an_ending or (goes_on_small and (one, other) in inseparable):
                yield one, other


def _are_capitalised(lists: Sequence[Sequence[str]]) -> bool:
    firsts = [title[0] for title in {title for own in lists for title in own}]
    return sum(map(str.isupper, firsts)) > sum(map(str.islower, firsts))


def _inseparable(lists: Sequence[Sequence[str]]) -> dict[Pair, int]:
    """The neighbours of which neither comes without the other, and how often they come."""
    titles = Counter(title for own in lists for title in own)
    pairs = Counter(pair for own in lists for pair in pairwise(own))
    return {pair: n for pair, n in pairs.items() if titles[pair[0]] == n == titles[pair[1]]}


def _never_apart(lists: Sequence[Sequence[str]]) -> Iterator[Pair]:
    """Neighbours that are together too often for chance, or make an answer longer than the rest."""
    titles = {title for own in lists for title in own}
    fewest = min(map(len, lists), default=0)
    fitting = [own for own in lists if len(own) == fewest]
    is_counted = fewest > 1 and len(fitting) >= max(len(lists) / 2, 2)
    apart = {pair for own in fitting for pair in pairwise(own)}
    for pair, count in _inseparable(lists).items():
        chance = len(titles) / math.comb(len(lists), min(count, thresholds.FEW))
        if (count > 1 and chance < thresholds.CHANCE) or (is_counted and pair not in apart):
            yield pair
