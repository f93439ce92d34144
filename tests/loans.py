"""A made-up library, whose readers go through series of books in order."""

import numpy as np
import pandas as pd

BOOKS, SERIES_LENGTH = 60, 10
CATALOGUE = pd.DataFrame(
    {
        "title": [f"Book {book}" for book in range(BOOKS)],
        "series": [f"Series {book // SERIES_LENGTH}" for book in range(BOOKS)],
    }
)


def loans(readers=150):
    """Each borrows a book a month, from January to June, at noon on a day of their own."""
    random, rows = np.random.default_rng(0), []
    for reader in range(readers):
        first, day = random.integers(BOOKS), random.integers(1, 29)
        for month in range(6):
            book = (first + month) % BOOKS
            rows.append((f"Reader {reader}", f"Book {book}", f"2026-{month + 1:02}-{day:02} 12:00"))
    return pd.DataFrame(rows, columns=["user", "item", "date"])
