"""The rounds of a blind test, as a survey keeps them."""

from typing import NamedTuple

from orangecontrib.tasteogram.experiments.blind_test import Tally


class Offer(NamedTuple):
    """A card that one pupil is asked about."""

    round: int
    """From 0."""
    card: int
    sources: tuple[int, ...]
    liked: bool | None = None


class Round(NamedTuple):
    sources: tuple[str, ...]
    each: int
    """How many cards a source offers a pupil."""
    blind: bool = True
    """Whether it began before anyone saw their list."""
    guess: int | None = None
    """The source that the class expects to win."""
    revealed: bool = False
    """It then takes no more answers: two charts, one answer apart, would tell that answer."""
    is_paused: bool = False
    """It is off the tablets while the lesson is at another slide. Its answers stay."""
    tallies: tuple[Tally, ...] = ()
    """Those that were typed in from paper. They have no names."""

    @classmethod
    def restored(cls, stored: list) -> "Round":
        sources, each, blind, guess, revealed, is_paused, tallies = stored
        # Up to version 5, that place said whether a revealed round's likes had joined the picks.
        is_paused = is_paused and not revealed
        typed = tuple(tuple((int(liked), int(shown)) for liked, shown in row) for row in tallies)
        return cls(tuple(map(str, sources)), each, blind, guess, revealed, is_paused, typed)


def tally_of(offers: list[Offer], sources: int) -> Tally:
    likes = [[each.liked for each in offers if source in each.sources] for source in range(sources)]
    return tuple((own.count(True), len(own)) for own in likes)
