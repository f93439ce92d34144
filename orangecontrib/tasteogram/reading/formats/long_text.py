"""A long, regular text table, parsed by pandas: row by row, Python is slower."""

import io
from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.reading import limits
from orangecontrib.tasteogram.reading.sheet import Codes, Sheet

FROM_BYTES = 500_000
MOST_COLUMNS = 64
_STRETCH = 2_000_000
"""Bytes at a time, so that the window stays alive."""


def long_sheet(utf8: bytes, separator: str, width: int, progress: Progress) -> Sheet | None:
    """None if a row is wider than `width`, or pandas might take it otherwise than `csv` does."""
    import pandas as pd

    if b"\r" in utf8:
        utf8 = utf8.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in utf8 or not _is_well_quoted(utf8, separator):
        return None
    known, parts, done = Codes(), [], 0
    ruler = f"{separator.join('_' * width)}\n".encode()  # pandas holds all rows to the first
    for stretch in _stretches(utf8):
        try:
            cells = pd.read_csv(
                io.BytesIO(ruler + stretch),
                sep=separator,
                header=None,
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                low_memory=False,
            ).to_numpy()[1:]
        except pd.errors.ParserError:
            return None
        parts.append(np.column_stack([_coded(pd.factorize(column), known) for column in cells.T]))
        limits.check_cells(width * sum(map(len, parts)))
        progress((done := done + len(stretch)) / len(utf8))
    codes = np.concatenate(parts).ravel()
    rows = len(codes) // width
    places = np.tile(np.arange(width, dtype=np.int32), rows)
    matrix = sp.csr_matrix((codes, places, np.arange(rows + 1) * width), shape=(rows, width))
    return Sheet.from_codes(known.texts, matrix, np.arange(rows, dtype=np.int32))


def _coded(column: tuple[np.ndarray, np.ndarray], known: Codes) -> np.ndarray:
    """Numbers that hardly ever repeat, such as times, need neither cleaning nor remembering."""
    which, texts = column
    if len(texts) > 0.95 * len(which) and "".join(texts).isdecimal():
        return np.array(known.verbatim(texts.tolist()), np.int32)[which]
    return np.fromiter(map(known.__getitem__, texts), np.int32, len(texts))[which]


def _is_well_quoted(utf8: bytes, separator: str) -> bool:
    """Whether quotation marks only open and close whole cells, or are doubled inside them."""
    if b'"' not in utf8:
        return True
    letters = np.frombuffer(b"\n" + utf8 + b"\n", np.uint8)
    marks = np.flatnonzero(letters == ord('"'))
    beside = np.concatenate([letters[marks[::2] - 1], letters[marks[1::2] + 1]])
    return len(marks) % 2 == 0 and bool(np.isin(beside, list(f'{separator}\n"'.encode())).all())


def _stretches(utf8: bytes) -> Iterator[bytes]:
    """Of whole rows. A line break in a quoted cell does not end one."""
    start = 0
    while start < len(utf8):
        end = utf8.find(b"\n", start + _STRETCH) + 1 or len(utf8)
        marks = utf8.count(b'"', start, end)
        while marks % 2:
            end, last = utf8.find(b"\n", end) + 1 or len(utf8), end
            marks += utf8.count(b'"', last, end)
        yield utf8[start:end]
        start = end
