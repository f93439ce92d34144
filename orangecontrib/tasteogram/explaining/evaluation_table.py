"""The result of a test, as a table of texts for a window or a terminal."""

import math
from collections.abc import Iterable

from orangecontrib.tasteogram.experiments.evaluation import Evaluation, MethodScores, lead
from orangecontrib.tasteogram.i18n import _

MEASURES = {
    "hits": (_("Hits"), _("How many hidden favourites were in the lists. More is better.")),
    "precision": (_("Precision"), _("The share of a list that was hidden favourites.")),
    "recall": (_("Recall"), _("The share of a person's hidden favourites that were found.")),
    "ndcg": ("nDCG", _("From 0 to 1. A hit counts more near the top of the list.")),
    "map": ("MAP", _("Mean average precision: high if the hits come before the misses.")),
    "mrr": ("MRR", _("Mean reciprocal rank: 1 if the first hit is first, 1/2 if it is second.")),
    "coverage": (_("Coverage"), _("The share of the items that were in anyone's list.")),
    "novelty": (_("Novelty"), _("How little known the listed items are. 1 more is half as known.")),
    "diversity": (_("Diversity"), _("From 0 to 1: how different the items of one list are.")),
    "rmse": ("RMSE", _("The error of predicted ratings; big misses count more. Less is better.")),
    "mae": ("MAE", _("The average error of predicted ratings. Less is better.")),
    "unscored": (_("Unscored"), _("The share of hidden ratings that could not be predicted.")),
}


def figure_text(value: float, measure: str, sign: str = "") -> str:
    digits = {"hits": 1, "novelty": 2}.get(measure, 4)
    return "–" if math.isnan(value) else f"{value:{sign}z.{digits}f}"


def _against(found: Evaluation, result: MethodScores, measure: str) -> str:
    """The method's lead over the baseline, with its margin; or "" if there is none to give."""
    baseline = found.baseline(measure)
    if baseline is None or baseline is result:
        return ""
    ahead = lead(result, baseline, measure)
    if math.isnan(ahead.margin):
        return ""
    text = f"{figure_text(ahead.difference, measure, '+')} ± {figure_text(ahead.margin, measure)}"
    return text if ahead.is_clear else _("{difference}: could be luck").format(difference=text)


def table_of(
    found: Evaluation, compared: str, wanted: Iterable[str] = MEASURES
) -> tuple[list[str], list[list[str]]]:
    """The header and the rows, without measures that no method has.

    The measure that is `compared` also has its lead over the baseline.
    """
    means = [result.mean._asdict() for result in found.results]
    measures = [m for m in wanted if not all(math.isnan(mean[m]) for mean in means)]
    rows = [
        [
            result.label,
            _against(found, result, compared),
            *(figure_text(mean[m], m) for m in measures),
        ]
        for result, mean in zip(found.results, means)
    ]
    against = _("{measure} against the baseline").format(measure=MEASURES[compared][0])
    return [_("Recommender"), against, *(MEASURES[m][0] for m in measures)], rows
