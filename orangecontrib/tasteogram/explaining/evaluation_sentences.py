"""The result of a test, in words."""

import numpy as np

from orangecontrib.tasteogram.experiments.evaluation import MOST_TESTED, Evaluation
from orangecontrib.tasteogram.i18n import _, ngettext


def conclusion(evaluation: Evaluation) -> str:
    """One sentence for a child, about the method with the most hits."""
    popular, *others = evaluation.results
    others, total = [result for result in others if result.tries], round(evaluation.favourites)
    if not total:
        return _("No hidden rating was high enough to be a favourite. Hide more of them.")
    if not others:
        sentence = ngettext(
            "The most popular cards found {popular} of {total} hidden favourite.",
            "The most popular cards found {popular} of {total} hidden favourites.",
            total,
        )
        return sentence.format(popular=round(popular.mean.hits), total=total)
    best = max(others, key=lambda result: result.mean.hits)
    sentence = ngettext(
        "{method} found {hits} of {total} hidden favourite; "
        "the most popular cards found {popular}.",
        "{method} found {hits} of {total} hidden favourites; "
        "the most popular cards found {popular}.",
        total,
    )
    hits = {"hits": round(best.mean.hits), "popular": round(popular.mean.hits)}
    return sentence.format(method=best.label, total=total, **hits)


def caveats(evaluation: Evaluation) -> list[str]:
    """What a careful reader should know about the figures."""
    popular, *others = evaluation.results
    count = len(popular.tries)
    note = ngettext(
        "Figures are the mean of {count} try, ± how much they vary from try to try.",
        "Figures are the mean of {count} tries, ± how much they vary from try to try.",
        count,
    )
    notes = [note.format(count=count)]
    if tested := [result for result in others if len(result.tries) > 1]:
        best = max(tested, key=lambda result: result.mean.hits)
        leads = np.array([own.hits - usual.hits for own, usual in zip(best.tries, popular.tries)])
        if abs(leads.mean()) <= leads.std(ddof=1):
            notes.append(
                _("The difference from the most popular cards is small enough to be luck.")
            )
    if not others:
        notes.append(_("Connect a Recommender to compare it with the most popular cards."))
    if any(result.mean.unscored > 0 for result in others):
        notes.append(_("A rating that cannot be predicted counts as the mean of all ratings."))
    if evaluation.sampled:
        notes.append(_("Each try tests a sample of {count} people.").format(count=MOST_TESTED))
    return notes
