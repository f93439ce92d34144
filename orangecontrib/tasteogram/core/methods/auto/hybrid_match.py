"""The match of a blend that has content in it. It can score new items, and names what is shared."""

import numpy as np

from orangecontrib.tasteogram.core.attributes import telling_words
from orangecontrib.tasteogram.core.methods.auto.attribute_walk import AttributeWalk
from orangecontrib.tasteogram.core.methods.blending import blended_terms
from orangecontrib.tasteogram.core.methods.taste_match import TasteMatch, Terms
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.results import Part, Reason, with_rest
from orangecontrib.tasteogram.i18n import _, listing

FAINTEST_MATCH = 1e-5
"""A list's top matches are about 1. This much is only an error of single precision."""
FAINTEST_WORDS = 1 / 10
"""Words are named if together they give at least this share of the score."""


class HybridMatch(TasteMatch):
    """A match whose blend ends in an `AttributeWalk`. It can score new items, and names words."""

    @property
    def walk(self) -> AttributeWalk:
        _share, walk = self.blend[-1]
        assert isinstance(walk, AttributeWalk)
        return walk

    def has_no_score(self, raters: np.ndarray, matches: np.ndarray) -> np.ndarray:
        return (raters == 0) & (matches < FAINTEST_MATCH)

    def terms(self, data: Preferences, person: int, items: np.ndarray) -> Terms:
        """What each pick adds by who picked it, and what each shared feature adds."""
        row = self.rows[person]
        (scales,) = self._scales_of(data, np.array([person]))
        of_picks = blended_terms(self.blend[:-1], row, scales[:-1], items)
        features, of_features = self.walk.feature_terms(row, items)

        values = np.vstack([scales[-1] * of_features, of_picks])  # popularity stays last
        is_liked = np.append(np.ones(len(features), bool), row.data > 0)
        may_be_named = np.broadcast_to(is_liked[:, None], (len(is_liked), len(items)))
        return Terms(values, [*features, *data.items.at(row.indices)], may_be_named)

    def worded(
        self,
        data: Preferences,
        person: int,
        items: np.ndarray,
        terms: Terms,
        most_parts: int | None,
    ) -> list[Reason]:
        """Each word adds little, so the usual reason would seldom get to one. They are added."""
        reasons = super().worded(data, person, items, terms, most_parts)
        rows = [row for row, name in enumerate(terms.names) if name in self.walk.words]
        for place, values in enumerate(terms.values[rows].T.tolist()):
            reason = reasons[place]
            words = [Part(terms.names[row], value) for row, value in zip(rows, values) if value > 0]
            if sum(values) < FAINTEST_WORDS * reason.total:
                words = []
            named_words, _others = telling_words(words)
            if reason.because and reason.because[0] != _("popularity"):
                reasons[place] = self._reworded(reason, named_words)
        return reasons

    def _reworded(self, reason: Reason, words: list[Part]) -> Reason:
        """For example "Goes with Up; Teal, John; dragon, egg". Figures would not fit on a card."""
        others = [
            part for part in reason.parts[: reason.leading] if part.name not in self.walk.words
        ]
        named = [*others, *words]
        if not named:
            return reason
        taken = {_("the rest"), *(part.name for part in named)}
        parts = with_rest(
            [*named, *(part for part in reason.parts if part.name not in taken)], reason.total
        )

        names = [
            self.walk.values.get(name, name) for name, _value in others if name != _("popularity")
        ]
        if words:
            names.append(listing([self.walk.words[name] for name, _value in words]))
        text = _("Goes with {names}").format(names=listing(names, between="; "))
        return Reason(text, parts, leading=len(named))
