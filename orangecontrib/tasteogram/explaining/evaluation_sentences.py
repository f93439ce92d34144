"""The result of a test, in words."""

from orangecontrib.tasteogram.experiments.evaluation import (
    MOST_LISTED,
    Evaluation,
    MethodScores,
    lead,
)
from orangecontrib.tasteogram.experiments.splitting import MOST_TESTED
from orangecontrib.tasteogram.explaining.sentences import rule_notes
from orangecontrib.tasteogram.i18n import _, ngettext


def _rivals(evaluation: Evaluation) -> list[MethodScores]:
    """The methods that could be tested, without the baselines."""
    popular = evaluation.baseline("hits")
    tried = (result for result in evaluation.results if result.tries and result is not popular)
    return [result for result in tried if result.series]


def conclusion(evaluation: Evaluation) -> str:
    """One sentence for a child, about the method with the most hits.

    The best of several looks better than it is, so the more there are, the wider its interval.
    """
    popular = evaluation.baseline("hits")
    others = _rivals(evaluation)
    assert popular is not None
    total = evaluation.extent.favourites
    if not total:
        return _("No hidden rating was high enough to be a favourite. Hide more of them.")
    if not others:
        sentence = ngettext(
            "The most popular items found {popular} of {total} hidden favourite.",
            "The most popular items found {popular} of {total} hidden favourites.",
            total,
        )
        return sentence.format(popular=round(popular.mean.hits), total=total)
    best = max(others, key=lambda result: result.mean.hits)
    ahead = lead(best, popular, "hits", sure=1 - 0.05 / len(others))
    if not ahead.is_clear:
        sentence = ngettext(
            "{method} found {hits} of {total} hidden favourite, and the most popular items "
            "{popular}: that could be luck.",
            "{method} found {hits} of {total} hidden favourites, and the most popular items "
            "{popular}: that could be luck.",
            total,
        )
    elif ahead.difference > 0:
        sentence = ngettext(
            "{method} did better: it found {hits} of {total} hidden favourite, and the most "
            "popular items {popular}.",
            "{method} did better: it found {hits} of {total} hidden favourites, and the most "
            "popular items {popular}.",
            total,
        )
    else:
        sentence = ngettext(
            "The most popular items did better: they found {popular} of {total} hidden "
            "favourite, and {method} {hits}.",
            "The most popular items did better: they found {popular} of {total} hidden "
            "favourites, and {method} {hits}.",
            total,
        )
    hits = round(best.mean.hits)
    return sentence.format(
        method=best.label, total=total, hits=hits, popular=round(popular.mean.hits)
    )


def _hidden_text(evaluation: Evaluation) -> str:
    """Say which entries the test hid from the methods."""
    settings = evaluation.settings
    extent = evaluation.extent
    if extent.has_test_data:
        return _("The methods are tested on the test data.")
    if extent.moment:
        return _("Everything after {moment} is hidden.").format(moment=extent.moment)
    if settings.split == "time":
        return _("Each person's own latest is hidden, so the methods see what others did later.")
    if settings.split == "folds":
        return _("Each fold is hidden in turn.")
    if settings.percent:
        return _("Of each person's entries, {percent}% are hidden.").format(
            percent=settings.percent
        )
    return _("One entry of each person is hidden.")


def caveats(evaluation: Evaluation) -> list[str]:
    """What a careful reader should know about the figures."""
    count = max(len(result.tries) for result in evaluation.results)
    extent = evaluation.extent
    split = "" if extent.has_test_data else evaluation.settings.split
    note = ngettext(
        "The list of {count} person was tested.",
        "The lists of {count} people were tested.",
        extent.people,
    )
    notes = [_hidden_text(evaluation), note.format(count=extent.people)]
    if extent.strangers:
        note = ngettext(
            "{count} more person is left out, as the methods have seen nothing of theirs.",
            "{count} more people are left out, as the methods have seen nothing of theirs.",
            extent.strangers,
        )
        notes.append(note.format(count=extent.strangers))
    if extent.undated:
        note = ngettext(
            "{count} entry has no time, and is left out.",
            "{count} entries have no time, and are left out.",
            extent.undated,
        )
        notes.append(note.format(count=extent.undated))
    if evaluation.rules.limit_anything:
        notes += rule_notes(evaluation.rules)
        notes.append(_("A hidden favourite that the rules keep out of a list counts as a miss."))
    notes += evaluation.empty_notes()
    if count > 1:
        note = ngettext(
            "Figures are the mean of {count} try.", "Figures are the mean of {count} tries.", count
        )
        notes.append(note.format(count=count))
    if not any(result.series for result in evaluation.results):
        notes.append(_("Connect a Recommender to compare it with the most popular items."))
    if any(result.mean.unscored > 0 for result in evaluation.results):
        notes.append(_("A rating that cannot be predicted counts as the mean of all ratings."))
    by_person = split == "person"
    if extent.sampled or (by_person and len(evaluation.people) > MOST_TESTED):
        note = _("Each try tests a sample of {count} people.")
        notes.append(note.format(count=MOST_TESTED if by_person else MOST_LISTED))
    if extent.repeated:
        note = ngettext(
            "{count} entry of the test data is in the data too, and is left out.",
            "{count} entries of the test data are in the data too, and are left out.",
            extent.repeated,
        )
        notes.append(note.format(count=extent.repeated))
    return notes
