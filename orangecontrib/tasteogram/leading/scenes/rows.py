"""The rows of cards that explain a list: someone's picks, what they share, and their votes."""

from collections.abc import Sequence, Set

from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.worked_example import NeighborCards, WorkedExample
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.leading.pictures import SlideCard, SlideRow, Tone


def own_row(example: WorkedExample) -> SlideRow:
    return SlideRow(example.name, [SlideCard(item) for item in example.own], is_own=True)


def plain_row(other: NeighborCards) -> SlideRow:
    return SlideRow(other.name, [SlideCard(item) for item in [*other.shared, *other.others]])


def compared_row(other: NeighborCards) -> SlideRow:
    """Someone's cards, with a tick on those that they share with the pupil."""
    count = len(other.shared)
    cards = [
        *(SlideCard(item, "✓", Tone.SHARED) for item in other.shared),
        *map(SlideCard, other.others),
    ]
    note = ngettext("{count} shared", "{count} shared", count).format(count=count)
    return SlideRow(other.name, cards, note)


def voting_row(other: NeighborCards, listed: Set[int]) -> SlideRow:
    """A neighbor's cards, with a star on each vote.

    It is grey if the card is not among the `listed`.
    """
    votes = [
        SlideCard(item, "★", Tone.COUNTS if item in listed else Tone.LOST) for item in other.others
    ]
    cards = [*(SlideCard(item, is_faded=True) for item in other.shared), *votes]
    return SlideRow(other.name, cards)


def filling_card(item: int) -> SlideCard:
    return SlideCard(item, _("favourite"), Tone.FILLS)


def list_row(name: str, listed: Sequence[Recommendation]) -> SlideRow:
    """The pupil's recommendations, each with its votes."""
    cards = [
        filling_card(found.position)
        if found.filler
        else SlideCard(found.position, found.score_text)
        for found in listed
    ]
    return SlideRow(name, cards, _("Recommended"), is_own=True)
