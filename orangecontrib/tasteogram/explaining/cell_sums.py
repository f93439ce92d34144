"""The working for one cell of the rating grid: its neighbors, who was tied, and the sum."""

from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.methods.rating_neighbors import (
    DAMPING,
    CellNeighbor,
    NeighborRatingsModel,
    RatingNeighborsModel,
)
from orangecontrib.tasteogram.core.rating_similarity import DISTANCES
from orangecontrib.tasteogram.explaining.distance_sums import distance_sum
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.i18n import _, listing, ngettext

SPELLED_OUT = 4
"""A sum of more terms is shown by its total."""
LISTED = 200


class CellSums(NamedTuple):
    heading: str
    lines: list[str]
    header: list[str]
    rows: list[list[str]]
    used: set[tuple[int, int]]
    """The cells that went into the sum."""
    tied: int = 0
    """So many of the last rows lost a tie."""


def cell_sums(filled: FilledGrid, person: int, item: int) -> CellSums:
    """How one cell got its score, or why it has none."""
    model = filled.model
    score = filled.values[person, item]
    cell = f"{model.data.people[person]} – {model.data.items[item]}"
    if filled.given[person, item]:
        hint = _("This was given, not predicted. Click a rounded cell to see its working.")
        return _with_no_table(f"{cell}: {score:g}", hint)
    if np.isnan(score):
        return _with_no_table(f"{cell}: ?", model.reason(person, item).text)

    nearest = model.cell_neighbors(person, item)
    if isinstance(model, NeighborRatingsModel):
        counted = nearest
        lines = _rating_lines(model, person, item, counted, score)
    else:
        counted = [each for each in nearest if each.rating]
        lines = _pick_lines(counted, score)
    own = person if model.by_people else item
    tied = model.cell_tied(person, item)
    if tied:
        lines += _tie_lines(model, own, nearest, tied)
    if counted and not model.comparison.plain:
        lines.append(_similarity_line(model))
        if model.data.rated and model.method.adjusts:
            lines.append(_("These distances are between surprises, and not between ratings."))

    losers = [
        each._replace(name=_("{name} (tied)").format(name=each.name)) for each in tied[:LISTED]
    ]
    header, rows = _table(model, own, counted[:LISTED] + losers)
    used = cells_used(model, person, item, counted)
    return CellSums(f"{cell}: {model.score_text(score)}", lines, header, rows, used, len(losers))


def _with_no_table(heading: str, line: str) -> CellSums:
    return CellSums(heading, [line], header=[], rows=[], used=set())


def cells_used(
    model: RatingNeighborsModel, person: int, item: int, found: list[CellNeighbor]
) -> set[tuple[int, int]]:
    """The person and the item of each rating that these neighbors gave to a cell's sum."""
    if model.by_people:
        return {(each.position, item) for each in found}
    return {(person, each.position) for each in found}


def _pick_lines(found: list[CellNeighbor], score: float) -> list[str]:
    note = _("Picks have no ratings, so the score adds up the neighbors that are picks.")
    if len(found) > SPELLED_OUT:
        return [note, ""]
    terms = " + ".join(f"{each.similarity:.3f}" for each in found)
    return [note, f"{terms} = {score:.2f}"]


def _tie_lines(
    model: RatingNeighborsModel, own: int, nearest: list[CellNeighbor], tied: list[CellNeighbor]
) -> list[str]:
    """Who lost a tie, by which rule, and what the average would be had the first of them won."""
    last = nearest[-1]
    first = tied[0]
    lost = ngettext("{tied} is tied with {last}.", "{tied} are tied with {last}.", len(tied))
    rule = _("Those that come next after {own} in the alphabet win, and after Z comes A.")
    names = listing([each.name for each in tied], 4)
    lines = [f"{lost} {rule}".format(tied=names, last=last.name, own=model.names[own])]
    if model.comparison.plain:
        swapped = [*nearest[:-1], first]
        average = sum(each.rating for each in swapped) / len(swapped)
        other = _("With {tied} in place of {last}: {sum}")
        lines.append(
            other.format(tied=first.name, last=last.name, sum=average_sum(swapped, average))
        )
    return lines


def average_sum(found: list[CellNeighbor], result: float) -> str:
    """For example "(4 + 5 + 3) / 3 = 4.00"."""
    if len(found) <= 3 * SPELLED_OUT:  # ratings are short, so more of them fit
        ratings = " + ".join(f"{each.rating:g}" for each in found)
    else:
        ratings = f"{sum(each.rating for each in found):g}"
    return f"({ratings}) / {len(found)} = {result:z.2f}"


def _sum(terms: list[str], total: float) -> str:
    return " + ".join(terms) if len(terms) <= SPELLED_OUT else f"{total:z.3f}"


def _rating_lines(
    model: NeighborRatingsModel, person: int, item: int, found: list[CellNeighbor], score: float
) -> list[str]:
    """Write out, line by line, how the neighbors' ratings make this predicted rating."""
    averages = model.averages
    adjusted = model.method.adjusts
    expected = float(averages.expected(person, item))
    start = _(
        "The averages expect {expected:z.2f}: all ratings {mean:z.2f}, this person "
        "{person:+z.2f}, this item {item:+z.2f}."
    ).format(
        expected=expected,
        mean=averages.mean,
        person=averages.people[person],
        item=averages.items[item],
    )
    if not found:
        return [model.reason(person, item).text, start, *_off_the_scale(expected, score)]
    if model.method.plain:
        return [_("The average of the nearest ratings:"), average_sum(found, score)]
    total = sum(each.similarity * each.value for each in found)
    weight = sum(each.similarity for each in found)
    digits = "z.2f" if adjusted else "g"
    above = _sum([f"{each.similarity:.3f} × {each.value:{digits}}" for each in found], total)
    below = _sum([f"{each.similarity:.3f}" for each in found], weight)
    if not adjusted:
        how = _("The average of the neighbors' ratings, where the more similar count more:")
        return [how, f"({above}) / ({below}) = {score:z.2f}"]
    result = expected + total / (weight + DAMPING)
    how = _("Add the neighbors' surprises, where the more similar count more:")
    sums = f"{expected:z.2f} + ({above}) / ({below} + {DAMPING}) = {result:z.2f}"
    return [start, how, sums, *_off_the_scale(result, score)]


def _off_the_scale(result: float, score: float) -> list[str]:
    if abs(result - score) < 0.005:
        return []
    return [_("That is off the scale, so the prediction is {score:z.1f}.").format(score=score)]


def _similarity_line(model: RatingNeighborsModel) -> str:
    """The formula from `rating_similarity`, in the words that head the table's columns."""
    comparison = model.comparison
    distance = _("Distance")
    agreement = f"(1 − {distance})"
    if model.method.measure in DISTANCES:
        step = "" if comparison.step == 1 else f" / {comparison.step:g}"
        count = _("Shared") if comparison.rated else comparison.grid.shape[1]
        root = "√" if model.method.measure == "euclidean" else ""
        agreement = f"1 / (1 + {distance} / {root}{count}{step})"
    return _("Similarity = {agreement} × Shared / (Shared + {doubt})").format(
        agreement=agreement, doubt=comparison.doubt
    )


def _table(
    model: RatingNeighborsModel, own: int, found: list[CellNeighbor]
) -> tuple[list[str], list[list[str]]]:
    """The header, and a row for each neighbor."""
    columns = {
        _("Neighbor"): [each.name for each in found],
        _("Shared"): [str(each.shared) for each in found],
        _("Distance"): [f"{each.distance:z.2f}" for each in found],
    }
    if not model.comparison.plain:
        columns[_("Similarity")] = [f"{each.similarity:.3f}" for each in found]
    if model.data.rated:
        columns[_("Rating")] = [f"{each.rating:g}" for each in found]
    if model.data.rated and model.method.adjusts:
        columns[_("Surprise")] = [f"{each.value:+z.2f}" for each in found]
    workings = [distance_sum(model.comparison, own, each.position) for each in found]
    columns[_("How the distance came about")] = workings
    return list(columns), [list(row) for row in zip(*columns.values())]
