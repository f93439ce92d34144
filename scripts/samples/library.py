"""The made-up school library's readers and loans. Its books are written in library-books.csv.

Those are listed topic by topic. No column names the topic, so only the blurbs can tell it.
"""

import random
from datetime import date

import pandas as pd

from orangecontrib.tasteogram.datasets import SAMPLES

SEED = 1
READERS = 120
BOOKS_IN_A_TOPIC = 12
MONTHS = range(6, 12)
"""The loans run from June to November 2026."""
BORROWING = 0.6
"""The chance that a reader borrows a book in one month."""
ARRIVALS = {2: 11, 3: 9, 7: 12, 10: 10, 11: 12}
"""By a book's place in its topic, the month in which it arrives. Those of December are new."""


def library():
    """The tables of readers and of loans."""
    chance = random.Random(SEED)
    books = pd.read_csv(SAMPLES["library-books"].path, keep_default_na=False)
    books["topic"] = books.index // BOOKS_IN_A_TOPIC
    books["arrival"] = [ARRIVALS.get(place % BOOKS_IN_A_TOPIC, 0) for place in books.index]
    groups = list(dict.fromkeys(books["Age group"]))

    readers = []
    loans = []
    for number in range(1, READERS + 1):
        name = f"Reader {number}"
        group = chance.choice(groups)
        readers.append((name, group))
        topics = chance.sample(sorted(set(books["topic"])), 2)
        # The library lets a child take the books for younger ones too.
        suitable = books[books["Age group"].isin(groups[: groups.index(group) + 1])]
        borrowed = []
        for month in MONTHS:
            if chance.random() > BORROWING and (borrowed or month < MONTHS[-1]):
                continue
            shelf = suitable[(suitable["arrival"] <= month) & ~suitable.index.isin(borrowed)]
            wishes = [_wish(book, topics, group) for _place, book in shelf.iterrows()]
            (place,) = chance.choices(shelf.index, wishes)
            borrowed.append(place)
            loans.append((name, books["Book"][place], date(2026, month, chance.randint(1, 28))))
    return {
        "library-readers": pd.DataFrame(readers, columns=["Reader", "Age group"]),
        "library-loans": pd.DataFrame(
            sorted(loans, key=lambda loan: loan[2]), columns=["Reader", "Book", "Date"]
        ),
    }


def _wish(book, topics, group):
    """How much a reader wants a book: mostly one for their age, on their first or second topic."""
    first, second = topics
    for_topic = {first: 40, second: 6}.get(book["topic"], 1)
    return for_topic * (4 if book["Age group"] == group else 1)
