"""The taste match that re-ranks the lists of rating neighbors. See `taste_match`.

Here two people, or two items, are compared over their whole rows of strengths, blanks included, by
the cosine. Each has its k most similar of all, and

    match = the sum over those neighbors of similarity * strength

A film with one fan is as like that fan's other films as it can be, so among items the sum is also
multiplied by the item's `confidence`.
"""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.strengths import strengths
from orangecontrib.tasteogram.core.item_weights import Steps
from orangecontrib.tasteogram.core.methods.taste_match import (
    Leading,
    TasteMatch,
    Terms,
    reasons_from_terms,
)
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K, k_largest, ties
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking.cold_start import without_new
from orangecontrib.tasteogram.core.ranking.confidence import confidence
from orangecontrib.tasteogram.core.ranking.reranking import ReasonRequest, Relevance
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.i18n import _, listing, ngettext

MOST_NEIGHBORS = 500
"""Past so many, more change little and take much memory."""


def similar_items_match(data: Preferences, k: K, progress: Progress) -> TasteMatch:
    """Each of a person's ratings speaks for the items that have it among their k nearest."""
    known, places = without_new(data)
    item_rows = _unit_rows(strengths(known).T.tocsr())
    products = Steps([item_rows, item_rows.T.tocsr()])
    each_alone = sp.identity(len(known.items), format="csr")

    def cosines(items: slice) -> np.ndarray:
        found = products.scores(each_alone[items]).round(9)
        return np.where(found > 0, found, np.nan)

    # Row j has item j's neighbors: first among the known items, and then among all.
    arrows, _has_ties = k_largest(known.items, cosines, _limited(k), progress=progress)
    arrows = places @ arrows @ places.T
    trusted = sp.diags(confidence(data.raters)) @ arrows
    # Turned, row i has what a rating of item i adds to each item.
    return TasteMatch.through(data, Steps([trusted.T.tocsr()]), _rated_like)


def _rated_like(leading: Leading) -> str:
    count = len(leading.parts)
    text = ngettext("People rate it like {names}", "People rate it like {names}", count)
    return text.format(names=leading.rated_titles())


class SimilarPeopleMatch(Relevance):
    """The ratings of a person's k nearest people speak for the items that those rated."""

    liking_power = TasteMatch.liking_power

    def __init__(self, data: Preferences, k: K) -> None:
        self.k = _limited(k)
        self.strengths = strengths(data)
        self.unit_columns = _unit_rows(self.strengths).T.tocsr()

    def _arrows(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        """These people x those that the model was fitted to: the similarity of each neighbor."""
        cosines = (_unit_rows(strengths(data, people)) @ self.unit_columns).toarray().round(9)
        # In a "what if", the person comes back as a newcomer, and their old row is emptied. They
        # must not be their own neighbor.
        is_emptied = data.values.getnnz(axis=1)[: self.strengths.shape[0]] == 0
        cosines[:, is_emptied] = 0

        arrows = np.zeros_like(cosines)
        for row, person in enumerate(people.tolist()):
            others = np.setdiff1d(np.flatnonzero(cosines[row] > 0), [person], assume_unique=True)
            order = ties.best_first(person, others, cosines[row, others], len(data.people))
            nearest = others[order[: self.k]]
            arrows[row, nearest] = cosines[row, nearest]
        return arrows

    def scores(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        arrows = sp.csr_matrix(self._arrows(data, people))
        return (arrows @ self.strengths).toarray()

    def _terms(self, data: Preferences, person: int, items: np.ndarray) -> Terms:
        (arrows,) = self._arrows(data, np.array([person]))
        neighbors = np.flatnonzero(arrows)
        values = arrows[neighbors, None] * self.strengths[neighbors][:, items].toarray()
        no_popularity = np.zeros(len(items))
        names = data.people.at(neighbors)
        return Terms(np.vstack([values, no_popularity]), names, may_be_named=values > 0)

    def reasons(self, request: ReasonRequest, liking: np.ndarray) -> list[Reason]:
        """Explain each item by the neighbors who rated it, by name only if that is allowed."""
        terms = self._terms(request.data, request.person, request.items).weighed_by(liking)
        reasons = reasons_from_terms(
            request.data, request.person, request.items, terms, request.most_parts, _rated_by
        )
        if request.names_people:
            return reasons
        names = set(terms.names)
        return [_without_names(reason, names) for reason in reasons]


def _rated_by(leading: Leading) -> str:
    data = leading.data
    raters = data.people.find(part.name for part in leading.parts[:2])
    rated = [f"{data.people[each]} ({data.values[each, leading.item]:g})" for each in raters]
    text = ngettext("Rated by {names}", "Rated by {names}", len(leading.parts))
    return text.format(names=listing(rated))


def _without_names(reason: Reason, names: set[str]) -> Reason:
    if not reason.because:  # then its text names nobody
        return reason.without_names(names, reason.text)
    return reason.without_names(names, _("People of similar taste rated it well."))


def _limited(k: K) -> int:
    return MOST_NEIGHBORS if k == EVERYONE else min(int(k), MOST_NEIGHBORS)


def _unit_rows(grid: sp.csr_matrix) -> sp.csr_matrix:
    """Each row divided by its length, so that the product of two is their cosine."""
    lengths = np.sqrt(grid.multiply(grid).sum(axis=1).A1)
    return (sp.diags(1 / np.maximum(lengths, 1e-9)) @ grid).tocsr()
