"""What the lists of rating neighbors go by. See `tastes`.

Here two people, or two items, are compared over their whole rows of strengths, blanks included, by
the cosine. Each has its k most similar of all, and

    match = the sum over those neighbors of similarity * strength

A film with one fan is as like that fan's other films as it can be, so among items the sum is also
multiplied by the evidence.
"""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core import ties
from orangecontrib.tasteogram.core.evidence import Asked, ByRatings
from orangecontrib.tasteogram.core.item_weights import Steps
from orangecontrib.tasteogram.core.neighbors import K, strongest
from orangecontrib.tasteogram.core.new_items import without_new
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.core.strengths import strengths
from orangecontrib.tasteogram.core.tastes import ByOwnRatings, ByTaste, Terms
from orangecontrib.tasteogram.i18n import _, listing, ngettext

MOST_NEIGHBORS = 500
"""Past so many, more change little and take much memory."""


def _count(k: K) -> int:
    return MOST_NEIGHBORS if isinstance(k, str) else min(k, MOST_NEIGHBORS)


def _unit_rows(grid: sp.csr_matrix) -> sp.csr_matrix:
    lengths = np.sqrt(grid.multiply(grid).sum(axis=1).A1)
    return (sp.diags(1 / np.maximum(lengths, 1e-9)) @ grid).tocsr()


class BySimilarItems(ByOwnRatings):
    def __init__(self, data: Preferences, k: K, progress: Progress) -> None:
        known, places = without_new(data)
        items = _unit_rows(strengths(known).T.tocsr())
        columns = items.T.tocsr()

        def cosines(rows: slice) -> np.ndarray:
            found = (items[rows] @ columns).toarray().round(9)
            return np.where(found > 0, found, np.nan)

        arrows = strongest(known.items, cosines, _count(k), progress=progress)[0]
        arrows = places @ arrows @ places.T
        # Row j has item j's neighbors. Turned, row i has what a rating of item i adds to each.
        super().__init__(data, Steps([(sp.diags(ByRatings(data).evidence) @ arrows).T.tocsr()]))

    def sentence(self, data: Preferences, person: int, item: int, names: list[str]) -> str:
        text = ngettext("People rate it like {names}", "People rate it like {names}", len(names))
        return text.format(names=self.with_ratings(data, person, names))


class BySimilarPeople(ByTaste):
    def __init__(self, data: Preferences, k: K) -> None:
        super().__init__(data)
        self.k, self.grid = _count(k), strengths(data)
        self.columns = _unit_rows(self.grid).T.tocsr()

    def _arrows(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        """These people x those that the model was fitted to: the similarity of each neighbor."""
        count = self.grid.shape[0]
        cosines = (_unit_rows(strengths(data, people)) @ self.columns).toarray().round(9)
        cosines[:, data.values.getnnz(axis=1)[:count] == 0] = 0  # in a "what if", the real self
        arrows = np.zeros_like(cosines)
        for row, person in enumerate(people.tolist()):
            others = np.setdiff1d(np.flatnonzero(cosines[row] > 0), [person], assume_unique=True)
            order = ties.best_first(person, others, cosines[row, others], len(data.people))
            nearest = others[order[: self.k]]
            arrows[row, nearest] = cosines[row, nearest]
        return arrows

    def ceilings(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        return (sp.csr_matrix(self._arrows(data, people)) @ self.grid).toarray()

    def terms(self, data: Preferences, person: int, items: np.ndarray) -> Terms:
        (arrows,) = self._arrows(data, np.array([person]))
        others = np.flatnonzero(arrows)
        values = arrows[others, None] * self.grid[others][:, items].toarray()
        return Terms(np.vstack([values, np.zeros(len(items))]), data.people.at(others), values > 0)

    def sentence(self, data: Preferences, person: int, item: int, names: list[str]) -> str:
        ratings = (data.values[other, item] for other in data.people.find(names[:2]))
        rated = listing([f"{name} ({rating:g})" for name, rating in zip(names, ratings)])
        return ngettext("Rated by {names}", "Rated by {names}", len(names)).format(names=rated)

    def reasons_from(self, terms: Terms, asked: Asked) -> list[Reason]:
        found = super().reasons_from(terms, asked)
        if asked.names_people:
            return found
        # A reason has a `because` just where its text names someone.
        names, text = set(terms.names), _("People of similar taste rated it well.")
        return [each.without_names(names, text if each.because else each.text) for each in found]
