"""What the cells of a grid or a long list are: picks, ratings or counts, and on what scale."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.preferences import SCALE_TOPS, scale_of
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.values import Cells, told_numbers, value_key
from orangecontrib.tasteogram.reading.cells import (
    CROSSES,
    MARKS,
    TICKS,
    Kind,
    kind_of,
    number_text,
    plain,
    shortened,
)
from orangecontrib.tasteogram.reading.options import Answer, Doubt, Spot
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.answers import MOST_OPINIONS
from orangecontrib.tasteogram.reading.recognisers.clues import (
    NEARLY_ALL,
    PERCENT,
    STARS,
    Clues,
    Sampled,
    is_no_answer,
)
from orangecontrib.tasteogram.reading.recognisers.outline import END_ROWS
from orangecontrib.tasteogram.reading.recognisers.totals import off_scale
from orangecontrib.tasteogram.reading.roles import VALUE_ROLES, Role, Roles

RARE = 0.1
"""Ratings past a scale's top are in doubt if they are a smaller share than this."""
CODE_GAP = 3
"""Or if they are all one number, at least this far past it: 9 among 1 to 5."""
ENOUGH = 6
"""Fewer numbers than this show no pattern."""

_NUMBERED = re.compile(
    r"([-+]?\d+(?:\.\d)?)(?: ?[-–=:(.)] ?| )\D+|\D+ \((\d+)\)|(\d+) ?/ ?(?:5|10)"
)


def with_values(clues: Clues, roles: Roles, notes: list[str]) -> Roles:
    """Raises `Doubt` rather than let an odd cell change what all the others mean."""
    options = clues.options
    block = [column for column in clues.all if roles.columns.get(column.place) in VALUE_ROLES]
    cells = Cells(clues.frame, block)
    roles = _with_words(clues, block, cells, roles, notes)
    values = cells.numbers(roles)
    known = values[~np.isnan(values)]
    if options.kind == "counts" or (np.isin(known, (0, 1)).all() and options.kind != "ratings"):
        return replace(roles, kind=options.kind or "picks", scale=None, threshold=None)
    kind = options.kind or "ratings"
    if options.scale is not None:
        return replace(roles, kind=kind, scale=options.scale)
    said = [c.header for c in block if roles.columns[c.place] is Role.RATINGS]
    is_rated = bool(options.kind or options.words) or any(
        words.mentions(h, words.RATING) for h in said
    )
    are_whole = not ((known % 1).any() or (known < 0).any())
    if (
        are_whole
        and not is_rated
        and (_are_counts(known) or any(words.mentions(h, words.COUNT) for h in said))
    ):
        return replace(roles, kind="counts", scale=None, threshold=None)
    ticks = cells.are(lambda text: kind_of(text) is Kind.YES)
    if _is_mostly_ones(known) and (options.kind == "picks" or ticks.sum() > (known > 1).sum()):
        return replace(roles, kind="picks", scale=None, threshold=None)  # and the odd cell is named
    if roles.layout == "grid":
        _ask_about_rows(clues, cells, values)
    _ask_about_codes(cells, values)
    if are_whole and not is_rated:
        _ask_about_counts(cells, values, roles.layout == "grid")
    if roles.layout == "grid" and clues.is_form and not roles.words and _are_ranks(cells, values):
        notes.append(_("The answers are places in a ranking, so 1 is read as the highest rating."))
        top = int(known.max())
        places = {str(place): float(top + 1 - place) for place in range(1, top + 1)}
        return replace(roles, kind=kind, words=places, scale=(1.0, float(top)))
    return replace(
        roles, kind=kind, scale=scale_of(np.array([*known, *dict(options.words).values()]))
    )


def _with_words(
    clues: Clues, block: Sequence[Sampled], cells: Cells, roles: Roles, notes: list[str]
) -> Roles:
    """Numbers for the cells that are text. What the user said has the last word."""
    told = told_numbers(roles)
    found: dict[str, float] = {}
    if sum(c.is_own_text for c in block) > sum(map(bool, map(len, block))) / 2:
        found = {c.sample.most_common(1)[0][0]: 1.0 for c in block if c.is_own_text}
    if any(plain(text) in TICKS for text in cells.texts):
        found |= _crosses(cells, len(cells.rows) < 0.9 * len(clues) * len(block), notes)
    counts = Counter(dict(zip(cells.texts, np.bincount(cells.which).tolist())))
    texts = [
        t for t in counts if kind_of(t) not in MARKS and value_key(t) not in told and t not in found
    ]
    for text in texts:
        if numbered := _NUMBERED.fullmatch(text):
            found[text] = float(next(filter(None, numbered.groups())))
        elif len(text) > 1 and (stars := re.fullmatch("([★⭐]+)☆*", text.replace("\ufe0f", ""))):
            found |= {text: len(stars[1]), text[0]: 1}
    missing = [t for t in texts if t not in found and (is_no_answer(t) or "(n/a)" in plain(t))]
    if missing:
        note = _("These answers are read as no rating: {answers}.")
        notes.append(note.format(answers=listing([f'"{shortened(t)}"' for t in missing], 3)))
    found = {text: number for text, number in found.items() if value_key(text) not in told}
    roles = replace(roles, words={**found, **roles.words}, missing=(*roles.missing, *missing))
    left = [text for text in texts if text not in found and text not in missing]
    if (
        any(counts[text] > 1 for text in left)
        or (left and len(left) == len(counts))
        or (left and told)
    ):
        _ask_about_words(cells, roles, left)
    return roles


def _crosses(cells: Cells, has_blanks: bool, notes: list[str]) -> dict[str, float]:
    """A cross is a pick, unless it is what stands against the ticks."""
    crosses = [text for text in cells.texts if plain(text) in CROSSES]
    if not crosses:
        return {}
    if has_blanks or any(value_key(t) == 0 or kind_of(t) is Kind.NO for t in cells.texts):
        crosses = [text for text in crosses if plain(text) != "x"]
    if crosses:
        notes.append(_("The table has both ticks and crosses; only ticks count as picks."))
    else:
        notes.append(_("The table has both ticks and x's; both count as picks."))
    return dict.fromkeys(crosses, 0.0)


def _ask_about_words(cells: Cells, roles: Roles, left: list[str]) -> None:
    different = list({value_key(text): text for text in left}.values())
    if len(different) > MOST_OPINIONS:
        return  # no scale has so many, so the first of them is refused by its name
    question = _('Cell {cell} holds "{text}", which is a word and not a number.')
    answers = []
    if len(different) == 1:
        word = different[0]
        answers.append(Answer(_('"{text}" means no answer').format(text=word), {"missing": [word]}))
        if not (cells.numbers(roles) > 1).any():
            answers.append(Answer(_('"{text}" is a pick').format(text=word), {"words": {word: 1}}))
    raise Doubt(
        question.format(**cells.first(cells.are(set(left).__contains__))), answers, different
    )


def _are_counts(known: np.ndarray) -> bool:
    """Loans and plays are mostly small, with a long tail; ratings out of 100 are not."""
    tail = np.unique(known[known > STARS])
    return len(tail) > 2 and bool(
        np.median(known[known > 0]) <= STARS or (tail > PERCENT).sum() > 2
    )


def _is_mostly_ones(known: np.ndarray) -> bool:
    given = known[known != 0]
    return len(given) >= ENOUGH and bool((given == 1).mean() > 0.5)


def _ask_about_rows(clues: Clues, cells: Cells, values: np.ndarray) -> None:
    """A row at the end whose numbers are unlike all the others may be someone's working."""
    count, odd, given = len(clues), [], ~np.isnan(values)
    inner = given & (cells.rows > 0) & (cells.rows < max(count - END_ROWS, count // 2 + 1))
    naming = labels.label_columns(clues)
    for row in sorted({0, *range(max(count - END_ROWS, 0), count)}):
        own, others = values[given & (cells.rows == row)], values[inner & (cells.rows != row)]
        if len(set(own.tolist())) < 2 or len(others) < ENOUGH - 1:
            continue
        far, between = own > 2 * max(others.max(), 5), (own * 2 % 1 > 0) & off_scale(own, others)
        if (far | between).mean() > 0.5:
            spot = Spot.of(
                "row", int(clues.frame.rows[row]), clues.sheet.label(clues.frame.rows[row])
            )
            odd.append(replace(spot, label=naming[0].texts()[row]) if naming else spot)
    if odd:
        question = _("The numbers in row {row} ({text}) are unlike the ratings in the other rows.")
        text = shortened(str(odd[0].label))
        leaving = _("Leave out {rows}").format(
            rows=listing([shortened(str(spot.label)) for spot in odd])
        )
        raise Doubt(
            question.format(row=clues.sheet.line(odd[0].position), text=text),
            [Answer(leaving, {"ignore": odd}), _as_ratings(values)],
        )


def _ask_about_codes(cells: Cells, values: np.ndarray) -> None:
    """99 or -1 may stand for no rating, and 55 be a slip for 5. Either would stretch the scale."""
    known = values[~np.isnan(values)]
    negative = np.unique(known[known < 0])
    beyond = np.zeros(len(values), dtype=bool)
    for top in SCALE_TOPS:
        past, rest = known[np.abs(known) > top], known[np.abs(known) <= top]
        codes = np.unique(past)
        uses_scale = len(np.unique(rest)) > 2 or (
            len(rest) > ENOUGH / 2 and rest.max() > top / 2 > 1
        )
        is_code = len(codes) == 1 and abs(codes[0]) >= top + CODE_GAP
        is_far = len(codes) <= 2 and bool((np.abs(codes) > 4 * top).all())
        if (
            len(past)
            and uses_scale
            and (is_code or is_far or len(past) <= max(RARE * len(known), 1))
        ):
            beyond = np.abs(values) > top
            break
    if not beyond.any() and len(negative) == 1 and -negative[0] != known.max():
        beyond = values < 0
    if beyond.any():
        codes = np.unique(values[beyond]).tolist()
        answers = [_as_ratings(values)]
        if len(codes) <= 2:
            text = _('"{text}" means no answer').format(
                text=listing([number_text(c) for c in codes])
            )
            answers.insert(
                0, Answer(text, {"missing": [int(c) if c % 1 == 0 else c for c in codes]})
            )
        if not ((known % 1).any() or len(negative)):
            answers.append(_as_counts())
        question = _('Cell {cell} holds "{text}", which is off the scale of the other ratings.')
        raise Doubt(question.format(**cells.first(beyond)), answers)


def _ask_about_counts(cells: Cells, values: np.ndarray, is_grid: bool) -> None:
    known = values[~np.isnan(values)]
    answers = [_as_counts(), _as_ratings(values)]
    if _is_mostly_ones(known):
        question = _('Cell {cell} holds "{text}" among picks. Correct it, unless it is meant.')
        raise Doubt(question.format(**cells.first(values > 1)), answers)
    if STARS < known.max() <= PERCENT / 2 or known.max() > PERCENT:
        question = _('Cell {cell} holds "{text}", which could be a count or a rating.')
        raise Doubt(question.format(**cells.first(values == known.max())), answers)
    if is_grid and len(known) == len(values) >= ENOUGH and (known == 0).mean() > 0.5:
        unrated = Answer(
            _('"{text}" means no answer').format(text=0), {"missing": [0], "kind": "ratings"}
        )
        question = _("Most cells hold 0, which could be a rating, no rating or a count.")
        raise Doubt(question, [unrated, *answers])


def _as_counts() -> Answer:
    return Answer(_("They are counts, and any above 0 is a pick"), {"kind": "counts"})


def _as_ratings(values: np.ndarray) -> Answer:
    known = values[~np.isnan(values)]
    low, high = scale_of(known)
    if STARS < known.max() <= high / 2:
        high = float(np.ceil(known.max() / 5) * 5)
    low = float(np.floor(known.min())) if low < 0 else low
    text = _("They are ratings from {low:g} to {high:g}").format(low=low, high=high)
    return Answer(
        text,
        {"kind": "ratings", "scale": [int(end) if end % 1 == 0 else end for end in (low, high)]},
    )


def _are_ranks(cells: Cells, values: np.ndarray) -> bool:
    """Whether people gave the places 1, 2, 3... each once, which they do not do with stars."""
    given = ~np.isnan(values)
    rows, places = cells.rows[given], values[given]
    counts = np.bincount(rows)
    several = counts > 2
    ranked = np.bincount(rows, 2.0 ** np.minimum(places, 50)) == 2.0 ** (counts + 1) - 2
    return bool(several.sum() >= ENOUGH - 1 and ranked[several].mean() >= NEARLY_ALL + RARE)
