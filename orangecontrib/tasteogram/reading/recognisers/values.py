"""What the cells of a grid or a long list are: words, ticks and crosses, or plain numbers."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.data.scale import scale_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.cards import typed_rows
from orangecontrib.tasteogram.reading.building.values import Cells, given_numbers, value_key
from orangecontrib.tasteogram.reading.cells import (
    CROSSES,
    MARKS,
    TICKS,
    Kind,
    kind_of,
    number_text,
    plain,
    rating_in,
    shortened,
)
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import Columns, is_no_answer, quoted
from orangecontrib.tasteogram.reading.recognisers.numbers import (
    Meaning,
    Meanings,
    as_ratings,
    meanings_of_numbers,
    scales_of,
)
from orangecontrib.tasteogram.reading.roles import VALUE_ROLES, Role, Roles


def values(clues: Clues, roles: Roles) -> list[Proposal]:
    """One certain reading of the values, or all those to ask about."""
    options = clues.options
    roles = _with_options(roles, missing=options.missing, words=options.words, scale=options.scale)
    if options.threshold is not None or options.scale:
        roles = replace(roles, threshold=options.threshold)
    block = clues.having(roles, *VALUE_ROLES)
    if not block:
        reading = _without_no_answers(clues, roles)
        return _with_stars(clues, reading) if roles.numbered else [reading]
    if _are_marked_by_us(clues, roles):
        return [Proposal(_with_options(roles, kind=options.kind), True)]

    cells = Cells(clues.frame, [column.whole for column in block])
    roles, notes = _with_plain_words(block, cells, roles)
    reading = Proposal(roles, True, notes=notes)
    given = given_numbers(roles)
    is_word = cells.are(lambda text: kind_of(text) not in MARKS and value_key(text) not in given)
    if is_word.any():
        return _with_words(reading, cells, is_word)
    if crosses := _crosses_in_doubt(cells, roles):
        return _readings(reading, _meanings_of_crosses(crosses))
    return _readings(reading, meanings_of_numbers(clues, roles, cells))


def _readings(reading: Proposal, meanings: Meanings) -> list[Proposal]:
    """The reading once for each meaning that its values could have."""
    return [
        replace(
            reading,
            roles=_with_options(reading.roles, **meaning.options),
            text=meaning.text,
            options=meaning.options,
            doubt=meanings.doubt,
        )
        for meaning in meanings.each
    ]


def _with_options(roles: Roles, **said: Any) -> Roles:
    """The roles with these options of `read`."""
    roles = replace(
        roles,
        missing=(*roles.missing, *map(str, said.get("missing", ()))),
        words={**roles.words, **dict(said.get("words", ()))},
        kind=said.get("kind") or roles.kind,
    )
    if said.get("scale"):
        return replace(roles, scale=(float(said["scale"][0]), float(said["scale"][1])))
    return replace(roles, scale=None, threshold=None) if roles.kind == "counts" else roles


def _are_marked_by_us(clues: Clues, roles: Roles) -> bool:
    """Whether it is our own table, and the user has not said that its values are otherwise."""
    if not roles.exact or clues.given_as(Role.RATINGS):
        return False
    return roles.scale is not None or not clues.options.kind


def _without_no_answers(clues: Clues, roles: Roles) -> Proposal:
    """Among titles, "absent" is none. With a capital it could be one."""
    answers = (text for column in clues.having(roles, Role.ANSWERS) for text in column.top_cells)
    missing = sorted(filter(_says_no_pick, set(answers)))
    note = _("These answers are read as no pick: {answers}.").format(answers=quoted(missing))
    return Proposal(_with_options(roles, missing=missing), True, notes=(note,) if missing else ())


def _says_no_pick(text: str) -> bool:
    return text in words.NO_PICK or (text[:1].islower() and words.says_unknown(text))


def _with_stars(clues: Clues, reading: Proposal) -> list[Proposal]:
    """Cards with stars are ratings. We ask about any scale but the lesson's."""
    options = clues.options
    rows = typed_rows(Frame(clues.sheet, reading.roles))
    stars = np.array([given for row in rows for given in row.values() if given is not None])
    if not len(stars):
        return [replace(reading, roles=replace(reading.roles, scale=None))]
    if options.scale:
        return _readings(reading, Meanings([as_ratings(options.scale, options.kind)]))
    scales = scales_of(stars, clues.having(reading.roles, Role.ANSWERS))
    doubt = _("The numbers stop at {top:g}, so the scale is not certain.").format(top=stars.max())
    is_the_lessons = [top for _low, top in scales] == [thresholds.CARD_STARS]
    each = [as_ratings(scale, options.kind) for scale in scales]
    return _readings(reading, Meanings(each, "" if is_the_lessons else doubt))


def _with_plain_words(block: Columns, cells: Cells, roles: Roles) -> tuple[Roles, tuple[str, ...]]:
    """The roles with words that speak for themselves: "5 - great", "Have not seen it" and ✓."""
    notes = []
    numbers = {c.sample.most_common(1)[0][0]: 1.0 for c in block if c.has_own_tick}
    if crosses := _crosses_that_mean_no(block, cells):
        numbers |= dict.fromkeys(crosses, 0.0)
        if len(crosses) == len(_crosses(cells)):
            notes.append(_("The table has both ticks and crosses; only ticks count as picks."))
    others = [text for text in cells.texts if kind_of(text) not in MARKS and text not in numbers]
    for text in others:
        if not math.isnan(rating_in(text)):
            numbers[text] = rating_in(text)
            if text[0] in "★⭐":
                numbers.setdefault(text[0], 1.0)  # beside ★★★, one star is no tick

    given = given_numbers(roles)
    _check_one_scale([text for text in numbers if value_key(text) not in given])
    numbers = {text: number for text, number in numbers.items() if value_key(text) not in given}
    missing = [
        t for t in others if is_no_answer(t) and value_key(t) not in given and t not in numbers
    ]
    if missing:
        note = _("These answers are read as no rating: {answers}.")
        notes.append(note.format(answers=quoted(missing)))
    return _with_options(roles, words=numbers, missing=missing), tuple(notes)


def _check_one_scale(texts: Sequence[str]) -> None:
    """5/5 is not 5/10."""
    by_top = {found[1]: text for text in texts if (found := re.fullmatch(r"\d+ ?/ ?(\d+)", text))}
    if len(by_top) > 1:
        message = _("Ratings such as {texts} are on different scales. Write them all on one.")
        raise Refusal(message.format(texts=quoted(list(by_top.values()))))


def _crosses(cells: Cells) -> list[str]:
    return [text for text in cells.texts if plain(text) in CROSSES]


def _crosses_that_mean_no(block: Columns, cells: Cells) -> list[str]:
    """Beside ticks they do. But where blanks mean no, the letter x may be another pupil's tick."""
    if not any(plain(text) in TICKS for text in cells.texts):
        return []
    has_blanks = len(cells) < thresholds.NEARLY_ALL * len(block) * block[0].whole.height
    return [text for text in _crosses(cells) if not (has_blanks and plain(text) == "x")]


def _crosses_in_doubt(cells: Cells, roles: Roles) -> list[str]:
    """Among ticks and blanks, an x is a pick only for sure if each person keeps to one sign."""
    given = given_numbers(roles)
    crosses = [text for text in _crosses(cells) if value_key(text) not in given]
    if not crosses:
        return []
    people = cells.rows if roles.rows == "people" else cells.columns
    who_crossed = people[cells.are(crosses.__contains__)]
    who_ticked = people[cells.are(lambda text: plain(text) in TICKS)]
    return crosses if len(np.intersect1d(who_crossed, who_ticked)) else []


def _meanings_of_crosses(crosses: Sequence[str]) -> Meanings:
    each = [
        Meaning(_("Only ticks are picks"), {"words": dict.fromkeys(crosses, 0)}),
        Meaning(_("Both are picks"), {"words": dict.fromkeys(crosses, 1)}),
    ]
    return Meanings(each, _('The table has both ticks and "{text}".').format(text=crosses[0]))


def _with_words(reading: Proposal, cells: Cells, is_word: np.ndarray) -> list[Proposal]:
    """A reading for each meaning of the words that have no number yet."""
    left = list({value_key(text): text for text in cells.commonest(is_word)}.values())
    numbers = cells.numbers(reading.roles)
    doubt = _('Cell {cell} holds "{text}", which is a word and not a number.')
    each = list(_meanings_of_words(left, numbers[~np.isnan(numbers)]))
    reading = replace(reading, words=_to_be_put_in_order(cells, numbers))
    return _readings(reading, Meanings(each, doubt.format(**cells.first(is_word))))


def _to_be_put_in_order(cells: Cells, numbers: np.ndarray) -> tuple[str, ...]:
    """All the answers, if they are few, in the likeliest order. Yes, No and 3 are answers too."""
    is_worded = cells.are(lambda text: kind_of(text) is not Kind.NUMBER and not is_no_answer(text))
    worded = list({value_key(text): text for text in cells.commonest(is_worded)}.values())
    plain_numbers = np.unique(numbers[~is_worded & ~np.isnan(numbers)])
    are_slips = is_worded.sum() <= thresholds.SLIPS * len(cells)
    if are_slips or not 1 < len(worded) + len(plain_numbers) <= thresholds.MOST_WORDS:
        return ()
    worded = next(iter(words.from_worst_to_best(worded)), worded)
    if not len(plain_numbers):
        return tuple(worded)
    low = [text for text in worded if words.says_disliking(text)]
    high = [text for text in worded if text not in low]
    return (*low, *map(number_text, plain_numbers.tolist()), *high)


def _meanings_of_words(left: list[str], numbers: np.ndarray) -> Iterator[Meaning]:
    """`numbers` are those of the other cells."""
    no_answer = _("{text} means no answer").format(text=quoted(left))
    if (numbers > 1).any():
        yield Meaning(no_answer, {"missing": left, **as_ratings(scale_of(numbers)).options})
        return
    orders = words.from_worst_to_best(left) if len(left) > 1 and not len(numbers) else []
    for order in orders[: thresholds.SMALLEST_GRID]:
        places = {text: place for place, text in enumerate(order, 1)}
        shown = [f"{shortened(text, 20)} = {place}" for text, place in places.items()]
        options = {**as_ratings((1, len(left))).options, "words": places}
        yield Meaning(listing(shown, thresholds.MOST_WORDS), options)
    best_first = orders[0][::-1] if orders else left
    best_first = [text for text in best_first if not words.says_disliking(text)]
    for pick in best_first[: thresholds.FEW - 1]:
        options = {"words": {text: int(text == pick) for text in left}, "kind": "picks"}
        yield Meaning(_("{text} is a pick").format(text=quoted([pick])), options)
    if len(left) > 1:
        yield Meaning(_("Every word is a pick"), {"words": dict.fromkeys(left, 1), "kind": "picks"})
    if len(numbers):
        yield Meaning(no_answer, {"missing": left, "kind": "picks"})
