"""One item's most similar others: by who likes them, and by what they are."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.encoding import UNKNOWN
from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.content import Content, lenders, regression
from orangecontrib.tasteogram.core.methods.ease import Ease, EaseModel
from orangecontrib.tasteogram.core.methods.similar_items import WARM_FROM, SimilarItems, check_items
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors, NetworkSettings, k_largest, ties
from orangecontrib.tasteogram.core.neighbors.item_similarity import SharedFans
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.results import Part
from orangecontrib.tasteogram.explaining.attribute_table import AttributeTable, attribute_table
from orangecontrib.tasteogram.explaining.word_table import TextColumn
from orangecontrib.tasteogram.i18n import _, listing, ngettext

LISTED = 8
IN_TABLE = 5
ARROWS = 3
MOST_BARS = 12
FEWEST_RATINGS = 3
"""A kind of item needs so many ratings to be called highly rated."""


class SimilarItem(NamedTuple):
    item: int
    similarity: float
    why: str
    working: str = ""
    """The sum that gives the similarity, where it is short."""


class Column(NamedTuple):
    heading: str
    found: list[SimilarItem]
    note: str = ""


class ItemComparison:
    """Compares the items of `data`, which is in name order, in both ways.

    `basis` is what the network goes by: "picks", "content" or "learned" weights.
    """

    def __init__(
        self,
        data: Preferences,
        basis: str,
        content: Content,
        by_picks: SimilarItems,
        progress: Progress,
    ) -> None:
        if len(data.items) < 2:
            raise Refusal(_("There must be at least two items to compare."))
        check_items(data)
        self.data = data
        self.distance = content.distance
        self.weights = content.weights
        self.stand_in = basis == "picks" and by_picks.stand_in is not None
        self.fans = SharedFans(data, by_picks.measure)
        self.features = content.features_of(data)
        self.texts = {
            name: TextColumn(data.attributes[name])
            for name in self.features.attributes
            if self.features.kinds.get(name) == "text"
        }
        self.nearest = None if self.features.obstacle else content.nearest(data, still(progress))
        self.cold = data.popularity < WARM_FROM
        learned = Ease().fit(data, part(progress, 0, 0.5)) if basis == "learned" else None
        self.learned = learned if isinstance(learned, EaseModel) else None
        rows = self._by_content if basis == "content" else self._by_picks
        arrows, has_ties = k_largest(data.items, rows, ARROWS, progress=part(progress, 0.5, 1))
        self.network = Neighbors(data.items, arrows, NetworkSettings(ARROWS), has_ties)

    def _by_content(self, items: slice) -> np.ndarray:
        return self.features.between(items, self.distance)

    def _by_picks(self, items: slice) -> np.ndarray:
        """These items' similarity to every item, as the recommender goes by it."""
        if self.learned is not None:
            return self.learned.likeness(items)
        result = self.fans.similarities(items)
        if self.stand_in:
            replaced = (self.cold & self.features.described)[items, None]
            result = np.where(replaced, self._by_content(items), result)
        return result

    def _best(self, rows: Callable[[slice], np.ndarray], item: int) -> list[tuple[int, float]]:
        """The other items that are the most like this one by `rows`, with their similarities."""
        row = rows(slice(item, item + 1))[0]
        others = np.setdiff1d(np.flatnonzero(~np.isnan(row)), [item])
        best = others[ties.best_first(item, others, row[others], len(row))[:LISTED]]
        return [(other, float(row[other])) for other in best.tolist()]

    def by_content(self, item: int) -> Column:
        """The items that are most like this one by their attributes, with what they share."""
        found = []
        for other, similarity in self._best(self._by_content, item):
            shared = self.features.in_common(self.features.point(item), other)
            why = shared.text(most_values=5) or _("Nothing in common")
            found.append(SimilarItem(other, similarity, why))
        note = self.features.obstacle
        if not note and not found:
            note = _("There are no attributes to compare it by.")
        return Column(_("By what they are"), found, note)

    @property
    def formula(self) -> str:
        """What the numbers are in the sums `by_picks`."""
        if self.fans.measure == "euclidean":
            text = _("Two items with a and b fans, who share s: 1 / (1 + √(a + b − 2 × s)).")
        else:
            text = _(
                "Two items with a and b fans, who share s: s / √(a × b) × s / (s + 2). "
                "So sharing many counts for less if either has many fans."
            )
        return text if self.learned is None and self.data.picks.nnz else ""

    def table(self, item: int) -> AttributeTable:
        """The attributes of the item, and of those that are `by_content` the most similar."""
        others = [other for other, _similarity in self._best(self._by_content, item)]
        return attribute_table(
            self.features, self.weights, self.distance, [item, *others[:IN_TABLE]]
        )

    def by_picks(self, item: int) -> Column:
        """The items that are most like this one by their fans, with how many picked both."""
        heading = _("By who likes them") if self.learned is None else _("By learned weights")
        note = self._cold_start_note(item) if self.cold[item] else ""
        has_stand_in = self.stand_in and self.learned is None and self.features.described[item]
        if self.cold[item] and has_stand_in:
            stand_in = _("Its attributes stand in.")
            return Column(heading, self.by_content(item).found, f"{note} {stand_in}")

        (shared,) = self.fans.shared(slice(item, item + 1))
        found = []
        for other, similarity in self._best(self._by_picks, item):
            both = int(shared[other])
            why = ngettext("{count} person picked both", "{count} people picked both", both)
            working = self.fans.working(item, other, both) if self.learned is None else ""
            found.append(SimilarItem(other, similarity, why.format(count=both), working))
        if not note and not found:
            note = _("Its fans picked nothing else.")
        return Column(heading, found, note)

    def _cold_start_note(self, item: int) -> str:
        count = int(self.data.popularity[item])
        if not count:
            return _("Cold start: nobody has picked it yet.")
        return ngettext(
            "Cold start: {count} person has picked it, which says too little.",
            "Cold start: {count} people have picked it, which says too little.",
            count,
        ).format(count=count)

    def worth(self, person: int) -> list[Part]:
        """The stars that each feature adds for a person; a number's, from lowest to highest."""
        others = lenders(self.data, self.nearest, person)
        learned = regression(self.data, self.features, person, others)
        higher = _("higher")
        parts = []
        for feature, coefficient in zip(*row_of(learned.worth, 0)):
            attribute, value = self.features.features[feature]
            stars = float(coefficient * self.features.spans[feature])
            if value != UNKNOWN and abs(stars) >= 0.005:
                parts.append(Part(f"{attribute}: {value or higher}", stars))
        largest = sorted(parts, key=lambda part: -abs(part.value))[:MOST_BARS]
        return sorted(largest, key=lambda part: -part.value)

    def about_stand_ins(self, person: int, names: Names) -> list[str]:
        """Whose ratings were borrowed, and which kind of item they rate the highest."""
        others = lenders(self.data, self.nearest, person)
        if not len(others):
            return []
        count = self.data.values[person].nnz
        theirs = self.data.values[others]
        borrowed = ngettext(
            "{name} has only {count} rating, so those of {names} stand in for the blanks.",
            "{name} has only {count} ratings, so those of {names} stand in for the blanks.",
            count,
        ).format(name=names[person], count=count, names=listing(sorted(names.at(others))))
        # Their ratings x the words that an item may have.
        has_word = self.features.points[theirs.indices].sign()
        is_a_word = [bool(feature.value) for feature in self.features.features]
        counts = has_word.getnnz(axis=0) * is_a_word
        means = np.where(
            counts >= FEWEST_RATINGS, theirs.data @ has_word / np.maximum(counts, 1), -np.inf
        )
        if means.max(initial=-np.inf) <= self.data.threshold:
            return [borrowed]
        best = self.features.features[means.argmax()].value
        highly = _("Those like {name} rate {kind} highly: {mean:.1f} on average.")
        return [borrowed, highly.format(name=names[person], kind=best, mean=means.max())]
