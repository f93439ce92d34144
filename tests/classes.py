"""Seeded classes to try the rules of the lesson on.

A class is a dict from a name to a set of titles.
"""

import random

# Both lists are in name order, written out, so that the product's own sorting is not trusted.
NAMES = [
    "2",
    "10",
    "ana",
    "Ana2",
    "Ana10",
    "Bo",
    "Cene",
    "Cvetka",
    "Črt",
    "Dana",
    "Dunja",
    "Đorđe",
    "eli",
    "Ema",
    "Éva",
    "Filip",
    "Gal",
    "Ida",
    "Jan",
    "Lev",
    "Łukasz",
    "Maja",
    "Nik",
    "Oto",
    "Pia",
    "Rok",
    "Sara",
    "Suzana",
    "Špela",
    "Tim",
    "Una",
    "Vid",
    "Zala",
    "Zoja",
    "Žan",
]
TITLES = ["007", "9", "1917", *(f"Film {number}" for number in range(1, 31)), "up", "Zorro", "Žabe"]


def random_class(seed, most_people=35):
    rng = random.Random(seed)
    titles = rng.sample(TITLES, rng.choice([3, 6, 12, len(TITLES)]))
    most = rng.randint(1, min(8, len(titles)))
    least = rng.choice([0, most])
    names = rng.sample(NAMES, rng.randint(0, most_people))
    return {name: set(rng.sample(titles, rng.randint(least, most))) for name in names}
