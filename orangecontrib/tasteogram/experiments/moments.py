"""The moment at which a test by time cuts the data, as people write it.

Times that are dates are in seconds since 1970. Others count something else, such as rounds.
"""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from numbers import Real

import numpy as np

from orangecontrib.tasteogram.core.data.guessing import are_dates
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def moment_of(given: object, data: Preferences) -> float:
    """What the caller gave as `after`, in the data's own times. A day stands for its end."""
    if data.times is None or are_dates(data.times.data):
        return _date_in_seconds(given)
    if isinstance(given, Real | str):
        with suppress(ValueError):
            return float(given)
    raise Refusal(_("The times in this data are not dates. Give after as one of their numbers."))


def _date_in_seconds(given: object) -> float:
    """The given moment in seconds since 1970. A date alone stands for the end of that day."""
    # A date, a datetime, and those of pandas and numpy all write themselves in this one way.
    text = str(given).strip()
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), time.max, UTC).timestamp()
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    raise Refusal(_("Give after as a date with the year first, such as 2026-11-30."))


def moment_text(moment: float, times: np.ndarray) -> str:
    """A moment in words. The data's `times` tell whether it is a date or just a number."""
    if not are_dates(times):
        return f"{moment:g}"
    when = EPOCH + timedelta(seconds=int(moment))
    is_whole_day = f"{when:%H:%M:%S}" in ("00:00:00", "23:59:59")
    return f"{when:%Y-%m-%d}" if is_whole_day else f"{when:%Y-%m-%d %H:%M}"
