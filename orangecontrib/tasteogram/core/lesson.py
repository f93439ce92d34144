"""The lesson in plain Python: the sums that the class does on paper, with sets and loops.

`picks` is a dict that gives each person's set of items:

    >>> picks = {
    ...     "Ana": {"Cars", "Coco", "Up"},
    ...     "Bo": {"Coco", "Frozen", "Up"},
    ...     "Cene": {"Cars", "Frozen", "Shrek"},
    ...     "Dana": {"Moana", "Shrek", "Up"},
    ... }

Ana and Bo share two items, and have four between them:

    >>> print(similarity(picks, "Ana", "Bo"))
    1/2

Cene and Dana are equally similar to Ana. If there is room for only one, the tie goes to the name
that comes sooner after hers in the alphabet:

    >>> neighbors(picks, "Ana", k=2)
    ['Bo', 'Cene']
    >>> tied(picks, "Ana", k=2)
    ['Dana']

Her neighbors then vote for the items that she has not picked:

    >>> hers = neighbors(picks, "Ana", k=2)
    >>> for item in recommendations(picks, "Ana", hers):
    ...     print(item, voters_for(picks, item, hers))
    Frozen ['Bo', 'Cene']
    Shrek ['Cene']

Loops like these would be too slow for a whole town, so the widgets use `neighbors.py` and
`ranking.py`, which work on matrices. The tests check that they give the same answers as this page.
"""

from fractions import Fraction

from orangecontrib.tasteogram.core.names import name_key

Picks = dict[str, set[str]]
"""A short way to say: a dict that gives a set of titles for each name."""


def similarity(picks: Picks, one: str, other: str) -> Fraction:
    """The Jaccard index: how many items both picked, over how many either of them picked."""
    both = picks[one] & picks[other]  # & keeps what is in both sets
    either = picks[one] | picks[other]  # | joins them, with each item once
    if not either:
        return Fraction(0)
    return Fraction(len(both), len(either))


def in_name_order(names: set[str]) -> list[str]:
    """Alphabetical order, in which letter case does not count and 2 comes before 10."""
    return sorted(names, key=name_key)


def others_in_turn(picks: Picks, person: str) -> list[str]:
    """Everyone else, starting with the name after this person's. After Z comes A."""
    register = in_name_order(set(picks))
    place = register.index(person)
    return register[place + 1 :] + register[:place]


def everyone(picks: Picks, person: str) -> list[str]:
    """Everyone else, the most similar first."""

    def similarity_to(other: str) -> Fraction:
        return similarity(picks, person, other)

    # Sorting leaves equals in the order that they came in, so a tie goes to whoever is next.
    return sorted(others_in_turn(picks, person), key=similarity_to, reverse=True)


def candidates(picks: Picks, person: str, always: bool = False) -> list[str]:
    """Those who can be this person's neighbors, the most similar first.

    They must share a pick. But in a class we `always` give everyone neighbors, so there it is
    enough that both have picked something.
    """
    found = []
    for other in everyone(picks, person):
        shares_a_pick = similarity(picks, person, other) > 0
        both_have_picks = len(picks[person]) > 0 and len(picks[other]) > 0
        if shares_a_pick or (always and both_have_picks):
            found.append(other)
    return found


def neighbors(picks: Picks, person: str, k: int = 3, always: bool = False) -> list[str]:
    """The k most similar of the candidates."""
    return candidates(picks, person, always)[:k]


def tied(picks: Picks, person: str, k: int = 3, always: bool = False) -> list[str]:
    """Those who are as similar as the last neighbor, and were left out only for their name."""
    chosen = neighbors(picks, person, k, always)
    if not chosen:
        return []
    lowest = similarity(picks, person, chosen[-1])
    left_out = []
    for other in candidates(picks, person, always):
        if other not in chosen and similarity(picks, person, other) == lowest:
            left_out.append(other)
    return left_out


def voters_for(picks: Picks, item: str, people: list[str]) -> list[str]:
    """Those of the people who picked the item."""
    voters = []
    for person in people:
        if item in picks[person]:
            voters.append(person)
    return voters


def votes(picks: Picks, person: str, voters: list[str], weighted: bool = False) -> Fraction:
    """Each voter counts 1 or, if `weighted`, as much as they are similar to the person."""
    total = Fraction(0)
    for voter in voters:
        if weighted:
            total += similarity(picks, person, voter)
        else:
            total += 1
    return total


def recommendations(
    picks: Picks, person: str, their_neighbors: list[str], weighted: bool = False
) -> list[str]:
    """The items that a neighbor picked and the person did not, the best first.

    The most votes win. Among equals, the item that more of the whole class picked comes first,
    and after that the titles go in name order.
    """
    offered: set[str] = set()
    for neighbor in their_neighbors:
        offered = offered | picks[neighbor]
    new = offered - picks[person]

    def votes_then_popularity(item: str) -> tuple[Fraction, int]:
        voters = voters_for(picks, item, their_neighbors)
        fans = voters_for(picks, item, list(picks))
        return votes(picks, person, voters, weighted), len(fans)

    # Two pairs are compared by their first numbers, and by the second only if those are equal.
    return sorted(in_name_order(new), key=votes_then_popularity, reverse=True)
