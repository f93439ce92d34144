"""A made-up library: ratings by ids, and a table of films, of which the last four are new."""

import numpy as np
import pandas as pd

FILMS = pd.DataFrame(
    {
        "movieId": range(300, 324),
        "title": [
            "Up",
            "Monsters, Inc.",
            "300",
            *(f"Film {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTU"),
        ],
        "genre": ["Comedy", "Drama"] * 12,
        "year": range(1998, 2022),
    }
)


def _ratings():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        [
            (
                person,
                film,
                int(random.integers(4, 6) if (person + film) % 2 else random.integers(1, 4)),
            )
            for person in range(990, 1020)
            for film in range(300, 320)
            if random.random() < 0.45
        ],
        columns=["userId", "movieId", "rating"],
    )


RATINGS = _ratings()
