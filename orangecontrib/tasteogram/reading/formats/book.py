"""What every format gives: sheets of cells, by name."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building.times import CarriedTimes
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.sheet import Rows, Sheet


class Book(ABC):
    names: list[str]
    """The sheets in order. A text file has one, named ""."""
    hidden: frozenset[str] = frozenset()
    encoding: str | None = None
    """The encoding of the text that was last read, unless that was Unicode."""
    outline: Outline | None = None
    """The outline of the sheet that was last read, if it says itself where its header is."""
    details: tuple[Preferences, ...] = ()
    """The pictures and attributes of items, where a table has them beside its cells."""
    beside: Mapping[str, Any] = {}
    """Other fields of `Preferences` that the table carries."""
    times: tuple[CarriedTimes, ...] = ()
    """People, items and when each entry was made, where a table has that beside its cells."""

    @abstractmethod
    def sheet(self, name: str, progress: Progress) -> Sheet: ...


class FileBook(Book):
    """A file, whose sheets are streams of rows."""

    def sheet(self, name: str, progress: Progress) -> Sheet:
        return Sheet.from_rows(self.rows(name), progress)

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
