"""How large a sheet may be. doc/files.md states the same numbers."""

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

CELLS = 50_000_000
"""The most cells in a sheet: as many as fit in a text file of the largest size."""
COLUMNS = 50_000


def check_cells(count: int) -> None:
    if count > CELLS:
        message = _("This sheet has more than {count} million cells. Use a smaller one.")
        raise Refusal(message.format(count=CELLS // 1_000_000))


def check_shape(rows: int, columns: int) -> None:
    """Refuse a sheet that is too large.

    Empty cells count too, because each column is looked at from its top to its bottom.
    """
    check_columns(columns)
    if rows * columns > CELLS:
        message = _(
            "This sheet has {rows} rows and {columns} columns, which is more than {count} million "
            "cells. Use a smaller one, or a row for each pick."
        )
        raise Refusal(message.format(rows=rows, columns=columns, count=CELLS // 1_000_000))


def check_columns(count: int) -> None:
    if count > COLUMNS:
        message = _("This sheet has more than {count} columns. Use a row for each pick instead.")
        raise Refusal(message.format(count=COLUMNS))
