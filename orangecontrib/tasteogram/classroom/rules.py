"""What a survey asks of an answer."""

import unicodedata
from dataclasses import dataclass

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import ENGLISH, _, ngettext
from orangecontrib.tasteogram.reading.cells import clean

LONGEST_NAME = 40
MOST_ANSWERS = 1_000
MOST_CARDS = 300


def usual_picks(cards: int) -> int:
    """A tenth of the cards: enough for classmates to share some, and few enough to count."""
    return max((cards + 5) // 10, 1)


@dataclass(frozen=True)
class Rules:
    least: int
    most: int
    shuffled: bool = False
    language: str = ENGLISH
    is_open: bool = True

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
        if self.least == self.most:
            task = ngettext("Pick your favourite.", "Pick your {most} favourites.", self.most)
        else:
            task = ngettext(
                "Pick {least} to {most} favourite.", "Pick {least} to {most} favourites.", self.most
            )
        return task.format(least=self.least, most=self.most)

    def check_picks(self, count: int) -> None:
        if not self.least <= count <= self.most:
            so_far = ngettext("You have picked {count}.", "You have picked {count}.", count)
            raise Refusal(f"{so_far.format(count=count)} {self.task}")


def tidy_name(typed: str) -> str:
    name = " ".join(clean(typed).split())
    if not any(letter.isalnum() for letter in name):
        raise Refusal(_("Type your name."))
    if len(name) > LONGEST_NAME:
        message = _("That name is too long. Use at most {limit} letters.")
        raise Refusal(message.format(limit=LONGEST_NAME))
    return name


def same_name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spaces or unseen characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "CZ")
