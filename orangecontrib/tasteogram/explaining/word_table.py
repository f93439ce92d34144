"""How one item's text becomes numbers, worked out word by word as `core.data.words` defines it."""

from collections import Counter
from math import log, sqrt
from typing import NamedTuple

from orangecontrib.tasteogram.core.data.words import words_in
from orangecontrib.tasteogram.core.preferences import Column
from orangecontrib.tasteogram.i18n import _


class WordWeight(NamedTuple):
    word: str
    times: int
    """How often the item's text has it."""
    texts: int
    """How many of all the texts have it."""
    tf: float
    idf: float
    scaled: float
    """TF × IDF, once all the text's words together have a length of √½."""


class WordTable(NamedTuple):
    text: str
    header: list[str]
    rows: list[list[str]]


class TextColumn:
    """One attribute of free text, with how many of its texts have each word."""

    def __init__(self, cells: Column) -> None:
        self.cells = [str(cell) for cell in cells]
        word_sets = [set(words_in(cell)) for cell in self.cells]
        self.text_count = sum(map(bool, word_sets))
        self.texts_with = Counter(word for words in word_sets for word in words)

    def weights(self, item: int) -> list[WordWeight]:
        """Each word of the item's text, the weightiest first."""
        counts = Counter(words_in(self.cells[item]))
        tf = {word: 1 + log(times) for word, times in counts.items()}
        idf = {word: log(self.text_count / self.texts_with[word]) for word in counts}
        product = {word: tf[word] * idf[word] for word in counts}
        length = sqrt(2 * sum(each**2 for each in product.values())) or 1
        found = [
            WordWeight(
                word, times, self.texts_with[word], tf[word], idf[word], product[word] / length
            )
            for word, times in counts.items()
        ]
        return sorted(found, key=lambda each: -each.scaled)

    def table(self, item: int) -> WordTable:
        header = [
            _("Word"),
            _("Times here"),
            _("Texts with it"),
            "TF",
            "IDF",
            "TF × IDF",
            _("Scaled"),
        ]
        rows = [
            [
                each.word,
                str(each.times),
                str(each.texts),
                f"1 + ln {each.times} = {each.tf:.2f}",
                f"ln({self.text_count} / {each.texts}) = {each.idf:.2f}",
                f"{each.tf * each.idf:.2f}",
                f"{each.scaled:.3f}",
            ]
            for each in self.weights(item)
        ]
        return WordTable(self.cells[item], header, rows)
