"""How a text becomes numbers: it is cut into words, and each word is weighed by TF-IDF.

    weight = (1 + ln(how often the text has the word)) * ln(all texts / the texts that have it)

The first part is the *term frequency* (TF), and the second the *inverse document frequency* (IDF).
A word that every text has weighs nothing, so no language needs a list of words to leave out.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.names import match_key

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
SHORTEST = 3
"""A word has at least so many letters. Among a few texts, "in" could be rare enough to count."""
_WITHOUT_SPACES = re.compile(
    "(["
    "\u0e00-\u0eff"  # Thai and Lao
    "\u1000-\u109f"  # Myanmar
    "\u1780-\u17ff"  # Khmer
    "\u3040-\u30ff"  # Japanese kana
    "\u3400-\u9fff"  # Chinese characters
    "]+)"
)


class _SignsAsSpaces(dict[int, str]):
    """For `str.translate`. A regular expression's \\w would cut Hindi words at their vowels."""

    def __missing__(self, code: int) -> str:
        is_in_words = unicodedata.category(chr(code))[0] in "LMN"  # letters, marks and numbers
        self[code] = chr(code) if is_in_words else " "
        return self[code]


_SIGNS_AS_SPACES = _SignsAsSpaces()


def words_in(text: str) -> list[str]:
    """The text's words, in lower case.

    In a script that has no spaces, such as Chinese, each two adjacent characters count as a word.
    """
    text = match_key(without_markup(text))
    pieces = _WITHOUT_SPACES.split(text.translate(_SIGNS_AS_SPACES))
    with_spaces = pieces[::2]
    without_spaces = pieces[1::2]
    words = [word for piece in with_spaces for word in piece.split() if _is_long_enough(word)]
    return words + [one + other for piece in without_spaces for one, other in pairwise(piece)]


def without_markup(text: str) -> str:
    """A publisher's blurb often comes as HTML, which an export may have escaped once more."""
    return html.unescape(_TAG.sub(" ", html.unescape(text)))


def _is_long_enough(word: str) -> bool:
    """A Korean syllable is one character, so it is taken apart into its letters first."""
    return len(word) >= SHORTEST or len(unicodedata.normalize("NFD", word)) >= SHORTEST


def tf_idf(texts: Sequence[str]) -> tuple[list[str], sp.csr_matrix]:
    """All the words, and texts x words with their weights. An empty text does not count as one."""
    # Only now: it takes half a second to import.
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

    if not any(map(words_in, texts)):
        return [], sp.csr_matrix((len(texts), 0))
    counter = CountVectorizer(analyzer=words_in)
    counts = counter.fit_transform(texts)
    weigher = TfidfTransformer(norm=None, smooth_idf=False, sublinear_tf=True)
    weigher.fit(counts[np.diff(counts.indptr) > 0])
    weigher.idf_ = weigher.idf_ - 1  # scikit-learn adds 1, by which "the" would still count
    weights = sp.csr_matrix(weigher.transform(counts))
    weights.eliminate_zeros()
    return counter.get_feature_names_out().tolist(), weights
