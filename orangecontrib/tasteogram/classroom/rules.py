"""What a survey asks of an answer."""

from dataclasses import dataclass, replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import ENGLISH, _, ngettext

MOST_ANSWERS = 1_000
MOST_CARDS = 300
MOST_STARS = 5


def usual_picks(cards: int) -> int:
    """How many of so many cards to pick, for neighbors to agree about as often as with 7 of 60.

    The line is fitted to the simulated classes of `python -m benchmark.picks`. It stops at half of
    the cards.
    """
    return max(min(round(5 + 0.03 * cards), cards // 2), 1)


@dataclass(frozen=True)
class Rules:
    """A survey's settings. Each pupil picks from `least` to `most` cards."""

    least: int
    most: int
    shuffled: bool = False
    language: str = ENGLISH
    is_open: bool = True
    stars: bool = False
    """Whether pupils rate that many cards, instead of picking them."""
    trust_names: bool = False
    """Whether a typed name is shown at once, with no check by the teacher."""

    @classmethod
    def seen_in(cls, data: Preferences) -> "Rules":
        """The rules that these answers keep to; with no answers, the usual ones."""
        counts = [count for count in data.values.getnnz(axis=1).tolist() if count]
        if not counts:
            return cls(least=1, most=1, stars=data.rated).as_usual(len(data.items))
        return cls(min(counts), max(counts), stars=data.rated)

    def as_usual(self, cards: int) -> "Rules":
        """These rules with the usual number of picks or, for stars, with at least that many."""
        usual = usual_picks(cards)
        return replace(self, least=usual, most=cards if self.stars else usual)

    def check_cards(self, count: int) -> None:
        """Refuse a number of cards that a survey with these rules cannot have."""
        if not 2 <= count <= MOST_CARDS:
            message = _("A survey takes from 2 to {limit} cards, and this list has {count}.")
            raise Refusal(message.format(limit=MOST_CARDS, count=count))
        if not 1 <= self.least <= self.most <= count:
            message = _(
                "Pupils cannot pick from {least} to {most} of {count} cards. "
                "Change the number of picks."
            )
            raise Refusal(message.format(least=self.least, most=self.most, count=count))

    @property
    def task(self) -> str:
        """The sentence that tells pupils what to do."""
        if self.stars:
            return _("Give stars to those that you know. Five stars is the best.")
        if self.least == self.most:
            task = ngettext("Pick your favourite.", "Pick your {most} favourites.", self.most)
        else:
            task = ngettext(
                "Pick {least} to {most} favourite.", "Pick {least} to {most} favourites.", self.most
            )
        return task.format(least=self.least, most=self.most)

    @property
    def wanted(self) -> str:
        """How many cards are wanted, as text: "7", or "5–8"."""
        return str(self.most) if self.least == self.most else f"{self.least}–{self.most}"

    def to_do(self, count: int) -> str:
        """Say what a pupil with so many picks must still do; "" if the number is right."""
        if count > self.most:
            over = count - self.most
            return ngettext("Take {count} away", "Take {count} away", over).format(count=over)
        if (short := self.least - count) <= 0:
            return ""
        if self.stars:
            return ngettext("Rate {count} more", "Rate {count} more", short).format(count=short)
        return ngettext("Pick {count} more", "Pick {count} more", short).format(count=short)

    def check_picks(self, count: int) -> None:
        if to_do := self.to_do(count):
            # Translators: for example "Pick 2 more, then press Send."
            raise Refusal(_("{to_do}, then press Send.").format(to_do=to_do))
