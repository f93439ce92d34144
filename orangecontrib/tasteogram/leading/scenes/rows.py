"""The rows of cards that explain a list: someone's picks, what they share, and their votes."""

from collections.abc import Sequence, Set

from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.worked_example import NeighborCards, WorkedExample
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.leading.pictures import Card, Row, Tone


def own_row(example: WorkedExample) -> Row:
    return Row(example.name, [Card(item) for item in example.own], is_own=True)


def plain_row(other: NeighborCards) -> Row:
    return Row(other.name, [Card(item) for item in [*other.shared, *other.others]])


def compared_row(other: NeighborCards) -> Row:
    count = len(other.shared)
    cards = [*(Card(item, "✓", Tone.SHARED) for item in other.shared), *map(Card, other.others)]
    note = ngettext("{count} shared", "{count} shared", count).format(count=count)
    return Row(other.name, cards, note)


def voting_row(other: NeighborCards, listed: Set[int]) -> Row:
    votes = [Card(item, "★", Tone.COUNTS if item in listed else Tone.LOST) for item in other.others]
    cards = [*(Card(item, is_faded=True) for item in other.shared), *votes]
    return Row(other.name, cards)


def filling_card(item: int) -> Card:
    return Card(item, _("favourite"), Tone.FILLS)


def list_row(name: str, listed: Sequence[Recommendation]) -> Row:
    cards = [
        filling_card(found.position) if found.filler else Card(found.position, found.score_text)
        for found in listed
    ]
    return Row(name, cards, _("Recommended"), is_own=True)
