"""Why every list of a result is empty. The data's own causes come before a method's."""

import numpy as np

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


def cause_in_data(data: Preferences, among: np.ndarray | None) -> str:
    """What would leave any method, and any question, without an answer; or ""."""
    if among is not None and not among.any():
        return _("No item is a candidate, so nothing can be recommended. Allow some.")
    if not data.values.nnz:
        return _("Nobody has picked or rated anything yet, so there is nothing to go by.")
    if data.seen.nnz < len(data.people) * len(data.items):
        return ""
    if not data.rated:
        return _("Everyone has picked every item, so nothing is left to recommend.")
    return _(
        "Everyone has rated every item, so nothing is left to recommend. "
        "If 0 stands for no rating, leave those cells empty."
    )


def cause_in_ratings(data: Preferences) -> str:
    """Whether too few ratings are picks, as when counts are taken for ratings; or ""."""
    raters = np.count_nonzero(data.values.getnnz(axis=1))
    if not data.rated or np.count_nonzero(data.pick_counts) > raters / 2:
        return ""
    return _(
        "Only a rating above {threshold:g} counts as a pick, and few people have one, if any. "
        "Lower the threshold or, if the numbers are counts, read them as counts."
    ).format(threshold=data.threshold)
