"""What a blind test showed, in one sentence for a child."""

from collections.abc import Sequence

from orangecontrib.tasteogram.experiments.blind_test import FEWEST_PUPILS, Bar, Outcome
from orangecontrib.tasteogram.i18n import _, isolated, listing


def verdict(found: Outcome, sources: Sequence[str]) -> str:
    """Say which source won. It is a winner only over those whose gap is more than luck."""
    if found.pupils < FEWEST_PUPILS:
        return _("Too few pupils have answered to tell anything.")
    if len(found.bars) < 2:
        return _("Our picks left too little to recommend, so there is nothing to compare.")
    best, *others = sorted(found.bars, key=lambda bar: -bar.share)
    beaten = [bar for bar in others if (best.source, bar.source) in found.clear]
    close = [bar for bar in others if bar not in beaten]
    if not close:
        sentence = _("We liked “{best}” the most, by more than luck would give.")
    elif beaten:
        sentence = _("“{best}” did better than {beaten}, but the gap to {close} could be luck.")
    else:
        sentence = _("There is no clear winner: gaps like these could be luck.")

    def named(bars: list[Bar]) -> str:
        return listing([_("“{name}”").format(name=sources[bar.source]) for bar in bars])

    best_name = isolated(sources[best.source])
    return sentence.format(best=best_name, beaten=named(beaten), close=named(close))
