"""The cold start: *new* items, which nobody has picked or rated yet.

No method that goes by other people can score those, so such methods learn without them. Places
that are kept for them go by how well their attributes fit a person's taste. Someone with no picks
has none, and gets no new items.

A new *person* is no cold start once they have picks. `Model.recommend_for` makes their list, from
the model that `Scorer.joined` gives.
"""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.data.strengths import strengths
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.lists import NewPlaces
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.core.settings import Range, check
from orangecontrib.tasteogram.i18n import _

PLACES = Range(0)


def without_new(data: Preferences) -> tuple[Preferences, sp.csr_matrix]:
    """The data without its new items, and a matrix of `places` that is all items x those kept.

    `places @ rows` spreads rows about the kept items over all the items, with zeros for the new.
    A catalogue may have many times more new items than known ones. They would cost time, and teach
    nothing.
    """
    places = sp.identity(len(data.items), format="csr")
    if data.raters.all() or not data.raters.any():
        return data, places
    known = np.flatnonzero(data.raters)
    return data.select(items=known), places[:, known]


def new_places(data: Preferences, features: Features, places: int) -> NewPlaces:
    """Keep so many places for the new items whose attributes best fit each person's taste."""
    check("new", places, PLACES)
    if features.obstacle and not data.raters.all():
        raise Refusal(features.obstacle)

    def scores(people: np.ndarray) -> np.ndarray:
        has_taste = data.picks[people] @ features.described > 0
        fit = features.fit(strengths(data, people))
        return np.where(has_taste[:, None] & features.described, fit, np.nan)

    return NewPlaces(places, scores)


def new_reason(
    data: Preferences, features: Features, person: int, item: int, score: float
) -> Reason:
    own = features.like_the_picks(data.picked_by(person), item).sharing(score)
    return Reason(_("It is new. {reason}").format(reason=own.text), own.parts)
