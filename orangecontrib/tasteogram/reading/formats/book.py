"""What every format gives: sheets by name, each a stream of rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.sheet import Rows


class Book(ABC):
    names: list[str]
    """The sheets in order. A text file has one, named ""."""
    hidden: frozenset[str] = frozenset()
    encoding: str | None = None
    """Of the text last read, unless that was Unicode."""

    @abstractmethod
    def rows(self, name: str) -> Rows: ...


def not_a_table() -> Refusal:
    return Refusal(_("This file is not a table. Save the data as xlsx, ods or csv."))


@contextmanager
def damage_refused() -> Iterator[None]:
    """Workbook libraries fail in a great many ways on a damaged file."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        message = _("This workbook is cut off or damaged. Download or save it again.")
        raise Refusal(message) from error
