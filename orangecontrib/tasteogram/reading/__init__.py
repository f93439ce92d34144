"""Address -> bytes -> cells -> Preferences. doc/files.md says what can be read.

`sources` and `fetching` get the bytes, `formats` turns them into a `Sheet` of text, `framing`
finds the table on it, `shapes` says what that means, and `interpreting` ties these together.
"""

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.reading.interpreting import Options, interpret
from orangecontrib.tasteogram.reading.shapes.base import Side
from orangecontrib.tasteogram.reading.sources import Source, open_source

__all__ = ["read"]


def read(
    source: Source = None,
    *,
    rows: Side | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    threshold: float | None = None,
    item_list: Preferences | Source = None,
    progress: Progress = unwatched,
) -> Preferences:
    """Read a path, a link, a Pumice key or "sample:<key>"; with no source, the sample class.

    `rows`, "people" or "items", says which of the two are in the rows. `sheet` is a name, or a
    number from 1. A rating above `threshold` counts as a pick. `item_list` adds pictures and
    attributes, by title. Raises `Refusal` if the source cannot be read.
    """
    if rows not in (None, "people", "items"):
        raise ValueError(f'rows must be "people" or "items", not {rows!r}')
    if item_list is not None and not isinstance(item_list, Preferences):
        item_list = read(item_list)
    document = open_source(source, part(progress, 0, 0.1))
    options = Options(rows, sheet, encoding, threshold, item_list)
    return interpret(document, options, part(progress, 0.1, 1)).data
