"""The texts in the bundled data that are shown in the reader's language."""

import csv

from orangecontrib.tasteogram.datasets import SAMPLES

WORDS = (
    "Title",
    "Genre",
    "Studio",
    "Country",
    "Continent",
    "Category",
    "Craft",
    "Yarn weight",
    "Keywords",
)
NUMBERS = ("Year", "Difficulty", "Is an animal")


def sample_texts():
    """Each column name, title and attribute value once. People's names are not among them."""
    texts = dict.fromkeys(WORDS + NUMBERS)
    for sample in SAMPLES.values():
        with sample.path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                texts.update(dict.fromkeys(row[name] for name in WORDS if name in row))
    yield from texts
