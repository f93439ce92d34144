"""A filter bubble, or none, as a class is shown it: two pupils' feeds and a sentence."""

from dataclasses import dataclass, replace

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments import bubble_feeds
from orangecontrib.tasteogram.experiments.bubble_feeds import Counts, Feeds
from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.i18n import _


@dataclass(frozen=True, eq=False)
class Bubble:
    data: Preferences
    """The class that is drawn."""
    made_up: bool
    """Whether that is the sample class, because the real one has too few cards."""
    rounds: int
    usual: Counts
    feeds: Feeds

    @property
    def names(self) -> list[str]:
        """What to call the two pupils whose feeds are drawn."""
        return self.data.people.at(self.feeds.people)

    @property
    def sentence(self) -> str:
        """The verdict. It has no averages, as the screen shows two pupils' own cards to count."""
        too_few = _("Our cards are too few for a bubble, so here is a made-up class with more.")
        return f"{too_few} {self._verdict}" if self.made_up else self._verdict

    @property
    def _verdict(self) -> str:
        """Say whether there is a bubble, and whether the pupils share it."""
        if self.usual.width == bubble_feeds.NONE:
            return _(
                "No bubble: a pupil sees about as many different cards as with no recommender."
            )
        if self.usual.width == bubble_feeds.WEAK:
            return _("A weak bubble: the recommender shows a pupil somewhat fewer different cards.")
        overlaps = {
            bubble_feeds.APART: _("Two pupils get mostly different ones."),
            bubble_feeds.HALF: _("Two pupils share about half of them."),
            bubble_feeds.TOGETHER: _("Two pupils get mostly the same ones."),
        }
        bubble = _("A bubble: the recommender keeps showing a pupil the same few cards.")
        return f"{bubble} {overlaps[int(self.usual.overlap)]}"


@disguised.register
def _bubble(bubble: Bubble) -> Bubble:
    return replace(bubble, data=disguised(bubble.data))
