"""The model that `auto` gives.

    score(person, item) = the sum over the chosen candidates of share * their relative score

A relative score is about 1 at the top of the person's list. A little popularity is always added: it
settles ties, and gives a list to someone with no picks.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.methods.auto.candidates import strengths
from orangecontrib.tasteogram.core.methods.auto.choosing import Choice, relative
from orangecontrib.tasteogram.core.methods.base import Model, favourite_text, picked_out
from orangecontrib.tasteogram.core.methods.ease import learned_from
from orangecontrib.tasteogram.core.methods.rating_scale import nothing_to_go_by
from orangecontrib.tasteogram.core.methods.results import Part, Reason
from orangecontrib.tasteogram.core.preferences import Preferences, rows_of
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.i18n import _

LEAST_POPULARITY = 0.01


class _Popularity(ItemWeights):
    def __init__(self, data: Preferences) -> None:
        self.counts = data.popularity.astype(float)

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        return np.tile(self.counts, (rows.shape[0], 1))

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        return np.zeros((row.nnz, len(items)))


class BlendModel(Model):
    """Lists go by the blend. If there is a `rater`, `predict` gives its ratings."""

    def __init__(
        self, data: Preferences, choice: Choice, rater: Model | None, progress: Progress
    ) -> None:
        super().__init__(data)
        self.low, self.notes, self.rater = choice.low, choice.notes, rater
        self.picks = strengths(data, self.low)
        self.parts: list[tuple[float, ItemWeights]] = [
            (max(choice.shares.get(None, 0), LEAST_POPULARITY), _Popularity(data))
        ]
        for done, (candidate, share) in enumerate(choice.shares.items()):
            if candidate is not None:
                step = part(progress, done / len(choice.shares), (done + 1) / len(choice.shares))
                self.parts.append((share, candidate.fit(self.picks, step)))

    @property
    def predicts_ratings(self) -> bool:
        return self.rater is not None

    def scores(self, people: np.ndarray) -> np.ndarray:
        return self.list_scores(people) if self.rater is None else self.rater.scores(people)

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        if self.rater is None:
            return picked_out(self.list_scores, people, items)
        return self.rater.pair_scores(people, items)

    def list_scores(self, people: np.ndarray) -> np.ndarray:
        scaled = self._scaled(self.picks[people], self.data.values[people])
        total = sum(scale * scores for scale, scores in scaled)
        return np.where(self.data.raters > 0, total, np.nan)

    def _scaled(self, rows: sp.csr_matrix, seen: sp.csr_matrix) -> list[tuple[Any, np.ndarray]]:
        """For each of the `parts`, what each row's scores are multiplied by, and those scores."""
        found = []
        for share, weights in self.parts:
            scores = weights.scores(rows)
            # A row is scaled by the top of its list, where what the person has seen cannot be.
            unseen = scores.copy()
            unseen[rows_of(seen), seen.indices] = -np.inf
            found.append((share * relative(unseen), scores))
        return found

    def score_text(self, score: float) -> str:
        return _("score {score:.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        """Its parts add up to the score."""
        return self._reasons(person, np.array([item]), None)[0]

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        return self._reasons(person, np.fromiter(items, int), 5)

    def _reasons(self, person: int, items: np.ndarray, most: int | None) -> list[Reason]:
        row = self.picks[person]
        scaled = self._scaled(row, self.data.values[person])
        # Picks x items: what each pick adds to each item, over all parts of the blend.
        terms = sum(
            scale.item() * weights.terms(row, items)
            for (scale, _scores), (_share, weights) in zip(scaled, self.parts)
        )
        # Popularity comes from no pick, so it gets a last row of its own.
        terms = np.vstack([terms, (scaled[0][0] * scaled[0][1])[:, items]])
        names = [*self.data.items.at(row.indices), _("popularity")]
        found = []
        for item, own in zip(items.tolist(), terms.T):
            order = np.argsort(-own.round(9), kind="stable")[:most]
            parts = tuple(Part(names[i], float(own[i])) for i in order if abs(own[i]) > 1e-9)
            leading = sum(each.value > max(parts[0].value / 20, 0) for each in parts[:3])
            reason = Reason("", parts, leading)
            if obstacle := nothing_to_go_by(self.data, 1, self.data.raters[item]):
                reason = Reason(obstacle)
            elif not leading:
                reason = replace(reason, text=_("This person's picks do not speak for it."))
            elif order[0] == row.nnz:
                reason = replace(reason, text=favourite_text(self.data, item))
            else:
                reason = replace(reason, text=learned_from(parts[:leading]))
            found.append(reason)
        return found

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.picks, model.rater = strengths(data, self.low), self.rater and self.rater.joined(data)
        return model
