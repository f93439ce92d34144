"""Animal names to show in place of pupils' names."""

import zlib
from dataclasses import replace

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


def pseudonyms(names: Names) -> Names:
    """A different animal for each name, position by position.

    The animal follows from the name, so most pupils keep theirs when another joins, and the
    order of the animals says nothing about the order of the register.
    """
    animals = _animals()
    room = len(animals) * (1 if len(names) <= len(animals) else 2 * len(names) // len(animals))
    taken: dict[int, int] = {}
    for position in names.order.tolist():
        seat = zlib.crc32(names[position].encode()) % room
        while seat in taken:
            seat = (seat + 1) % room
        taken[seat] = position
    result = [""] * len(names)
    for seat, position in taken.items():
        result[position] = _named(seat, animals)
    return Names(result)


def animals_of(data: Preferences) -> Names:
    """With places kept for the absent, so that a late answer takes nobody's animal."""
    names = Names(dict.fromkeys([*data.people, *data.absent])) if data.absent else data.people
    return Names(pseudonyms(names)[: len(data.people)])


def disguised(data: Preferences) -> Preferences:
    """With animals for names, position by position. Show them in the animals' own order."""
    return replace(data, people=animals_of(data), absent=())


def disguised_network(network: Neighbors) -> Neighbors:
    data = network.data and disguised(network.data)
    return replace(network, people=data.people if data else pseudonyms(network.people), data=data)


def animal(number: int) -> str:
    """A different one for each number from 0. Those that follow each other are far apart."""
    animals = _animals()
    row, place = divmod(number, len(animals))
    return _named(row * len(animals) + (place * 1009 + 39) % len(animals), animals)


def _named(seat: int, animals: list[str]) -> str:
    row, place = divmod(seat, len(animals))
    return f"{animals[place]} {row + 1}" if row else animals[place]


def _animals() -> list[str]:
    # Translators: animals that any child would be glad to be, each once, separated by commas.
    return _(
        "Badger, Bear, Beaver, Bee, Bison, Cat, Cheetah, Crane, Deer, Dolphin, Dove, Dragon, "
        "Eagle, Falcon, Finch, Flamingo, Fox, Gazelle, Gecko, Giraffe, Hare, Hawk, Hedgehog, "
        "Heron, Horse, Ibex, Jaguar, Kangaroo, Koala, Lark, Lemur, Leopard, Lion, Llama, Lynx, "
        "Marmot, Meerkat, Moose, Orca, Otter, Owl, Panda, Panther, Parrot, Pelican, Penguin, "
        "Puffin, Puma, Raccoon, Raven, Reindeer, Seal, Squirrel, Stork, Swallow, Swan, Tiger, "
        "Toucan, Wolf, Zebra"
    ).split(", ")
