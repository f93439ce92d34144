"""When each row of a long list was made, in seconds; or in whatever its numbers count."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.preferences import Preferences, are_dates
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.reading.frame import Column
from orangecontrib.tasteogram.reading.sheet import used_codes

DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d")
"""The start of a date that has its year last."""
MILLISECONDS_FROM = 1e12
"""In 2001. A smaller number could be a date without its dashes, such as 202603021030."""
_ZONE_NAME = re.compile(r"(GMT|UTC)(?=[-+])")
"""dateutil would take GMT+1 for an hour behind Greenwich."""


def times_of(column: Column, dayfirst: bool, progress: Progress) -> np.ndarray:
    """NaN where it is not known."""
    codes, which = used_codes(column.spread())
    texts = [column.sheet.texts[code] for code in codes.tolist()]
    try:
        times = np.array([text or "nan" for text in texts], dtype=float)
    except ValueError:
        times = np.full(len(texts), np.nan)
    else:
        are_milliseconds = are_dates(times / 1000) and np.nanmin(times) > MILLISECONDS_FROM
        return (times / 1000 if are_milliseconds else times)[which]
    written = np.array([_ZONE_NAME.sub("", text) for text in texts], dtype=object)
    year_last = np.array([bool(DAY_AND_MONTH.match(text)) for text in texts])
    for block in blocks(len(texts), 5_000, progress):
        # One format for all is fast. "mixed" then takes those that are written in another way.
        for layout, is_year_last in product((None, "mixed"), (True, False)):
            left = np.isnan(times[block]) & (year_last[block] == is_year_last)
            times[block][left] = _seconds(written[block][left], layout, dayfirst and is_year_last)
    return times[which]


def _seconds(texts: np.ndarray, layout: str | None, dayfirst: bool) -> np.ndarray:
    import pandas as pd

    with warnings.catch_warnings(action="ignore"):  # on zones and formats that it does not know
        times = pd.to_datetime(texts, format=layout, dayfirst=dayfirst, utc=True, errors="coerce")
    return ((times - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(seconds=1)).to_numpy()


def with_times(
    data: Preferences, people: Sequence[str], items: Sequence[str], times: sp.csr_matrix
) -> Preferences:
    """With the times of an earlier table, whose rows may have been filtered since."""
    known = times.tocoo()
    rows, columns = data.people.find(people)[known.row], data.items.find(items)[known.col]
    kept = (rows >= 0) & (columns >= 0)
    where = rows[kept], columns[kept]
    return replace(data, times=sp.csr_matrix((known.data[kept], where), data.values.shape))
