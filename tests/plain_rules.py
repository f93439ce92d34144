"""The rules of the lesson, written plainly with exact fractions, and seeded classes to try them on.

A class is a dict from a name to a set of titles.
"""

import random
from collections import Counter
from fractions import Fraction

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


def similarity(picks, one, other):
    either = picks[one] | picks[other]
    return Fraction(len(picks[one] & picks[other]), len(either)) if either else Fraction(0)


def neighbors_and_tied(picks, person, k):
    register = [name for name in NAMES if name in picks]
    at = register.index(person)
    in_turn = register[at + 1 :] + register[:at]
    ranked = sorted(in_turn, key=lambda other: -similarity(picks, person, other))
    if k == "everyone":
        return ranked, []
    ranked = [other for other in ranked if picks[person] & picks[other]]
    chosen = ranked[:k]
    last = similarity(picks, person, chosen[-1]) if chosen else None
    return chosen, [other for other in ranked[k:] if similarity(picks, person, other) == last]


def recommendations(picks, person, voters, weighted=False):
    """All of them, best first, as (title, score, voters)."""
    popularity = Counter(title for titles in picks.values() for title in titles)
    found = []
    for title in TITLES:
        because = [voter for voter in voters if title in picks[voter]]
        if because and title not in picks[person]:
            score = sum(similarity(picks, person, voter) if weighted else 1 for voter in because)
            found.append((title, score, because))
    return sorted(found, key=lambda entry: (-entry[1], -popularity[entry[0]]))
