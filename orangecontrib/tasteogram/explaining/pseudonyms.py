"""Animal names to show in place of pupils' names."""

import hashlib

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, speaking, split_language

FIRST_FEW = 3
"""A class is known by so many of its first pupils, so that those who follow change nothing."""


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def class_key_of(data: Preferences) -> str:
    """From the first pupils' names and answers, which nobody else has, and which stay secret."""
    first = data.values[:FIRST_FEW]
    return digest(data.people[:FIRST_FEW], first.indices.tolist(), first.data.tolist())


def pseudonyms(names: Names, class_key: str = "") -> Names:
    """A different animal for each name, position by position.

    The animal follows from the name and the key, so most pupils keep theirs when another joins,
    and the order of the animals says nothing about the order of the register. With no key, all
    the names together stand in for one.
    """
    class_key, language = split_language(class_key)
    class_key = class_key or digest(sorted(names))
    animals = _animals(language)
    room = len(animals) * (1 if len(names) <= len(animals) else 2 * len(names) // len(animals))
    taken: dict[int, int] = {}
    for position in names.order.tolist():
        seat = int(digest(class_key, names[position]), 16) % room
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
    return Names(pseudonyms(names, data.class_key)[: len(data.people)])


def animal(number: int, language: str) -> str:
    """A different one for each number from 0. Those that follow each other are far apart."""
    animals = _animals(language)
    row, place = divmod(number, len(animals))
    return _named(row * len(animals) + (place * 1009 + 39) % len(animals), animals)


def translated_animal(name: str, language: str, into: str) -> str:
    """For example Fox, for "Fuchs 2"; or "" if the name is no animal's."""
    words = dict(zip(_animals(language), _animals(into)))
    return words.get(name.rstrip(" ()0123456789"), "")


def _named(seat: int, animals: list[str]) -> str:
    row, place = divmod(seat, len(animals))
    return f"{animals[place]} {row + 1}" if row else animals[place]


def _animals(language: str) -> list[str]:
    """The animals that stand in for names. They have the same order in every language."""
    with speaking(language):
        # Translators: animals that any child would be glad to be, each once, in this order,
        # and separated by a comma and a space.
        return _(
            "Badger, Bear, Beaver, Bee, Bison, Cat, Cheetah, Crane, Deer, Dolphin, Dove, Dragon, "
            "Eagle, Falcon, Finch, Flamingo, Fox, Gazelle, Gecko, Giraffe, Hare, Hawk, Hedgehog, "
            "Heron, Horse, Ibex, Jaguar, Kangaroo, Koala, Lark, Lemur, Leopard, Lion, Llama, "
            "Lynx, Marmot, Meerkat, Moose, Orca, Otter, Owl, Panda, Panther, Parrot, Pelican, "
            "Penguin, Puffin, Puma, Raccoon, Raven, Reindeer, Seal, Squirrel, Stork, Swallow, "
            "Swan, Tiger, Toucan, Wolf, Zebra"
        ).split(", ")
