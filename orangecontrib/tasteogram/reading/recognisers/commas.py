"""Titles joined in one cell. Google Sheets joins them with ", " and escapes nothing, so that
"Up, Monsters, Inc." may be two titles or three."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.building.answers import AMOUNT, SEPARATOR, split, title_key
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.recognisers import thresholds as at
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import ENDING, Type
from orangecontrib.tasteogram.reading.roles import Role, Roles

Pair = tuple[str, str]

_STRONGER = re.compile(r"[\n;|]")


def commas(clues: Clues, roles: Roles) -> list[Proposal]:
    """Whether a cell of answers may have several titles, and which of them then stay whole."""
    if roles.numbered:
        return [Proposal(roles, True)]
    columns = clues.having(roles, Role.ANSWERS)
    if not roles.header and not roles.places(Role.NAMES):
        amounts = any(AMOUNT.fullmatch(text) for column in columns for text in column.sample)
        roles = replace(roles, amounts=amounts)
    if len(columns) != 1 and sum(c.type is Type.LISTS for c in columns) < max(len(columns) / 2, 1):
        return [Proposal(roles, True)]
    answers = [clues.sheet.texts[code] for column in columns for code in column.codes.tolist()]
    known = [*(clues.item_list.items if clues.item_list else ()), *(clues.options.whole or ())]
    whole, doubtful = _whole_titles(answers, known, clues.is_form)

    def keeping(titles: Sequence[str]) -> Roles:
        kept = frozenset(filter(SEPARATOR.search, [*whole, *titles]))
        return replace(roles, joined=True, whole=kept)

    if not doubtful or clues.options.whole is not None or roles.rows == "items":
        return [Proposal(keeping([]), True)]
    doubt = _("It is not certain whether each of these is one title or several: {titles}.")
    doubt = doubt.format(titles=_quoted(doubtful))
    each = [[title] for title in doubtful if 1 < len(doubtful) <= at.FEW]
    return [
        Proposal(
            keeping(titles),
            True,
            _("{titles} stays whole").format(titles=_quoted(titles))
            if titles
            else _("Every comma parts two titles"),
            {"whole": titles},
            doubt,
        )
        for titles in (doubtful, [], *each)
    ]


def _quoted(titles: Sequence[str]) -> str:
    return listing([f'"{shortened(title)}"' for title in titles], at.SMALLEST_GRID)


def _whole_titles(
    answers: Sequence[str], known: Sequence[str], is_form: bool
) -> tuple[set[str], list[str]]:
    """The titles that certainly stay whole, and those that may."""
    keys = frozenset(map(title_key, known))
    unknown = [answer for answer in answers if title_key(answer) not in keys]
    lists = [list(filter(None, split(answer, keys))) for answer in answers]
    kept = {title for titles in lists for title in titles if _STRONGER.search(title)}
    stronger = [a for a in unknown if len(_STRONGER.findall(a)) > sum(t in a for t in kept)]
    if stronger and len(stronger) >= sum(len(titles) > 1 for titles in lists) / 2:
        # Semicolons part the titles, so a comma is in one; unless one pupil typed commas instead.
        seen = {part.strip() for answer in stronger for part in _STRONGER.split(answer)}
        keys |= set(map(title_key, seen))
        others = set(unknown) - set(stronger)
        lone = (text for text in others if keys.isdisjoint(map(title_key, split(text, keys))))
        return {*known, *seen, *lone}, []
    while certain := set(_run_on(lists, is_form)):
        lists = [_joined(titles, certain) for titles in lists]
    whole = {title for titles in lists for title in titles}
    suspects = {pair for pair in _never_apart(lists) if keys.isdisjoint(map(title_key, pair))}
    return whole, sorted({title for own in lists for title in _joined(own, suspects)} - whole)


def _joined(titles: Sequence[str], pairs: set[Pair]) -> list[str]:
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
    titles = {title for own in lists for title in own}
    capitals, small = (
        sum(case(title[0]) for title in titles) for case in (str.isupper, str.islower)
    )
    inseparable = _inseparable(lists) if is_form and capitals > small else {}
    for own in lists:
        for place, (one, other) in enumerate(pairwise(own), 1):
            is_open = one.count("(") > one.count(")") and ")" in "".join(own[place:])
            is_small = other.split()[0].islower() and not one[0].islower()
            if (
                is_open
                or ENDING.fullmatch(other.lower())
                or (is_small and (one, other) in inseparable)
            ):
                yield one, other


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
        chance = len(titles) / math.comb(len(lists), min(count, at.FEW))
        if (count > 1 and chance < at.CHANCE) or (is_counted and pair not in apart):
            yield pair
