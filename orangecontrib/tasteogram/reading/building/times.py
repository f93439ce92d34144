"""When each row of a long list was made, in seconds; or in whatever its numbers count."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, value_of
from orangecontrib.tasteogram.reading.frame import Column

_YEAR_LAST = re.compile(
    r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?:,? (\d\d?):(\d\d)(?::(\d\d))?)? ?([AP]M)?"
)


def times_of(column: Column, progress: Progress) -> np.ndarray:
    """NaN where it is not known. 3/2/2026 is known only if another date shows which is the day."""
    codes, which = np.unique(column.spread(), return_inverse=True)
    texts = [column.sheet.texts[code] for code in codes.tolist()]
    try:
        return np.array([text or "nan" for text in texts], dtype=float)[which]
    except ValueError:
        times = np.empty((len(texts), 2))
    for block in blocks(len(texts), 20_000, progress):
        times[block] = [_readings(text) for text in texts[block]]
    day_first, month_first = np.isnan(times).sum(axis=0)
    if day_first == month_first:
        return np.where(times[:, 0] == times[:, 1], times[:, 0], np.nan)[which]
    return times[which, int(month_first < day_first)]


def _readings(text: str) -> tuple[float, float]:
    """With the day first, and with the month first."""
    if kind_of(text) is Kind.NUMBER:
        return value_of(text), value_of(text)
    if not (found := _YEAR_LAST.fullmatch(text)):
        return (_seconds(text.replace("/", "-")),) * 2
    one, other, year, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    hour = hour % 12 + 12 * (found[7] == "PM") if found[7] else hour
    clock = f"{hour:02}:{minute:02}:{second:02}"
    return _seconds(f"{year}-{other:02}-{one:02} {clock}"), _seconds(
        f"{year}-{one:02}-{other:02} {clock}"
    )


def _seconds(text: str) -> float:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return np.nan
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def with_times(
    data: Preferences, people: Sequence[str], items: Sequence[str], times: sp.csr_matrix
) -> Preferences:
    """With the times of an earlier table, whose rows may have been filtered since."""
    known = times.tocoo()
    rows, columns = data.people.find(people)[known.row], data.items.find(items)[known.col]
    kept = (rows >= 0) & (columns >= 0)
    where = rows[kept], columns[kept]
    return replace(data, times=sp.csr_matrix((known.data[kept], where), data.values.shape))
