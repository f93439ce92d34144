"""What a survey asks of an answer."""

from dataclasses import dataclass, replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import ENGLISH, _, ngettext

MOST_ANSWERS = 1_000
MOST_CARDS = 300
MOST_STARS = 5


def usual_picks(cards: int) -> int:
    """So many that neighbors agree about as often as with 7 of 60 cards; but at most half.

    The line is fitted to the simulated classes of `python -m benchmark.picks`.
    """
    return max(min(round(5 + 0.03 * cards), cards // 2), 1)


@dataclass(frozen=True)
class Rules:
    least: int
    most: int
    shuffled: bool = False
    language: str = ENGLISH
    is_open: bool = True
    stars: bool = False
    """Pupils rate from `least` to `most` cards, instead of picking them."""
    trust_names: bool = False

    @classmethod
    def seen_in(cls, data: Preferences) -> "Rules":
        """Those that the answers keep to; with no answers, the usual ones."""
        counts = [count for count in data.values.getnnz(axis=1).tolist() if count]
        if not counts:
            return cls(1, 1, stars=data.rated).as_usual(len(data.items))
        return cls(min(counts), max(counts), stars=data.rated)

    def as_usual(self, cards: int) -> "Rules":
        """With the usual number of picks or, for stars, at least that many and up to all."""
        return replace(
            self, least=usual_picks(cards), most=cards if self.stars else usual_picks(cards)
        )

    def check_cards(self, count: int) -> None:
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
        """How many cards: 7, or 5–8."""
        return str(self.most) if self.least == self.most else f"{self.least}–{self.most}"

    def to_do(self, count: int) -> str:
        """What a pupil with so many picks must still do; or ""."""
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
