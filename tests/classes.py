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


UNTIDY_NAMES = """Aisha, Alfie, Amelia, Ben, Charlotte, Chloe, Daniel, Ella, Emma B, Emma K, Finn,
    Freya, George, Hana, Isla, Jack, Jakub, Leo, Lily, Maya, Muhammad Abdullah, Noah, Oliver, Priya,
    Muhammad Abdulrahman, Ruby, Tobias, Zoe, Anna-Maria Featherstonehaugh-Wells, Žiga"""


def untidy_class(seed, titles, size=28, each=7):
    """The picks of a made-up class as real ones are, and the one child who shares no pick.

    A few titles are hits, two sets of friends copy each other, and some names are nearly equal.
    """
    rng = random.Random(seed)
    names = [name.strip() for name in UNTIDY_NAMES.split(",")]
    names += [f"{name} {surname}" for surname in ("Novak", "Ng", "Ortiz") for name in names[:8]]
    names += [f"Pupil {number}" for number in range(len(names), size)]
    odd_one, *others = rng.sample(names[: max(size, 30)], size)
    titles = rng.sample(list(titles), len(titles))
    rare, common = titles[:each], titles[each:]
    fame = {title: 8 if place < 4 else rng.uniform(0.3, 2) for place, title in enumerate(common)}

    picks = {odd_one: set(rare)}
    for name in others:
        by_lot = sorted(common, key=lambda title: rng.random() ** (1 / fame[title]), reverse=True)
        picks[name] = set(by_lot[:each])
    if size >= 12:
        for first, *copying in (others[:4], others[4:7]):
            picks |= dict.fromkeys(copying, picks[first])
    return dict(sorted(picks.items())), odd_one
