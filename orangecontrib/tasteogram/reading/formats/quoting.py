"""Quotation marks in a text table, made such that pandas loses no cell or row to them."""

import re

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

_QUOTE = ord('"')
_NEW_LINE = ord("\n")


def well_quoted(text: bytes, separator: bytes) -> bytes:
    """The text with quotation marks only around whole cells, or doubled inside such cells."""
    if _is_well_quoted(text, separator):
        return text
    ends = re.escape(separator) + rb"\n"
    cell_with_a_mark = re.compile(
        rb"""(?<![^%(ends)b]) (?:
            [ ]* =? (?P<quoted> "(?:[^"]++|"")*+" ) [ ]*? (?![^%(ends)b])  # Excel's ="007" too
            | [ ]* "[^"%(ends)b]+" [ ] [^"%(ends)b]+ (?![^%(ends)b])  # "Weird Al" Yankovic
            | [ ]* (?P<open> " )
            | [^"%(ends)b]*+ " [^%(ends)b]*  # 12" single
        )"""
        % {b"ends": ends},
        re.VERBOSE,
    )

    def mended(cell: re.Match[bytes]) -> bytes:
        if cell["open"]:
            above = well_quoted(text[: cell.start()], separator)
            message = _("Row {row} has a quotation mark that is not closed properly. Mend it.")
            raise Refusal(message.format(row=len(row_widths(above, separator))))
        return cell["quoted"] or b'"' + cell[0].replace(b'"', b'""') + b'"'

    return cell_with_a_mark.sub(mended, text)


def row_widths(text: bytes, separator: bytes) -> np.ndarray:
    """How many cells each row of a well quoted text has, the one after the last line end too."""
    others = bytes(set(range(256)) - {_QUOTE, _NEW_LINE, separator[0]})
    signs = np.frombuffer(text.translate(None, others) + b"\n", np.uint8)
    if b'"' in text:
        is_mark = signs == _QUOTE
        is_in_a_cell = np.logical_xor.accumulate(is_mark) | is_mark
        signs = signs[~is_in_a_cell]
    return np.diff(np.flatnonzero(signs == _NEW_LINE), prepend=-1)


def _is_well_quoted(text: bytes, separator: bytes) -> bool:
    """Whether quotation marks only enclose whole cells, or are doubled inside them."""
    if b'"' not in text:
        return True
    letters = np.frombuffer(b"\n" + text + b"\n", np.uint8)
    marks = np.flatnonzero(letters == _QUOTE)
    if len(marks) % 2:
        return False
    before_opening = letters[marks[::2] - 1]
    after_closing = letters[marks[1::2] + 1]
    beside = np.concatenate([before_opening, after_closing])
    return bool(np.isin(beside, [separator[0], _NEW_LINE, _QUOTE]).all())
