"""Headings and paragraphs that run on from page to page."""

from collections.abc import Sequence
from typing import NamedTuple

from orangecontrib.tasteogram.printing.lettering import LEADING, line_count, one_line
from orangecontrib.tasteogram.printing.paper import ACCENT, GREY, INK, Box, Paper
from orangecontrib.tasteogram.printing.printout import MM

SIZE = 9.5
"""The size of ordinary letters, in points."""
GAP = 1.4
"""Between paragraphs, in millimetres."""
WORD_INDENT = 22
BULLET_INDENT = 6
UNDER_A_HEADING = 36
"""A heading with less room than this under it goes to the next page."""
BULLET = "•"


class Paragraph(NamedTuple):
    text: str
    label: str = ""
    """It stands in the margin, beside the first line."""
    size: float = SIZE
    bold: bool = False
    color: str = INK

    @property
    def indent(self) -> float:
        if not self.label:
            return 0
        is_word = len(self.label) > len("10.")  # and not a bullet or a number
        return WORD_INDENT if is_word else BULLET_INDENT

    @property
    def line_height(self) -> float:
        return self.size * LEADING / MM + 0.01  # a hair more, or rounding could cost a line

    def height(self, width: float) -> float:
        lines = line_count(one_line(self.text), (width - self.indent) * MM, self.size, self.bold)
        return lines * self.line_height


class Prose:
    """Writes down a page, and turns it when it is full."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.room = paper.room.inset(6, 3)

    def turn(self) -> None:
        self.paper.turn()
        self.room = self.paper.room.inset(6, 3)

    def heading(self, text: str, size: float = 13) -> None:
        if self.room.height < UNDER_A_HEADING + size:
            self.turn()
        self.room = self.room.below(3)
        self.paragraph(text, size=size, bold=True, color=ACCENT)

    def paragraph(
        self, text: str, label: str = "", size: float = SIZE, bold: bool = False, color: str = INK
    ) -> None:
        """Write a paragraph. No text gives none."""
        self.beside([Paragraph(text, label, size, bold, color)], width=0, height=0)

    def beside(self, paragraphs: Sequence[Paragraph], width: float, height: float) -> Box:
        """Keep a box of this size free, write the paragraphs beside it, and return the box.

        All of that stays on one page.
        """
        paragraphs = [each for each in paragraphs if each.text]
        heights = [each.height(self.room.width - width) for each in paragraphs]
        needed = max(sum(heights) + GAP * len(heights), height)
        if needed - GAP > self.room.height:
            self.turn()
        band, self.room = self.room.cut_top(needed)
        free, column = band.cut_left(width)
        for paragraph, own_height in zip(paragraphs, heights):
            box, column = column.cut_top(own_height)
            self._write(box, paragraph)
            column = column.below(GAP)
        return free.top_part(height)

    def _write(self, box: Box, paragraph: Paragraph) -> None:
        margin, box = box.cut_left(paragraph.indent)
        size = paragraph.size
        self.paper.text(box, paragraph.text, size, bold=paragraph.bold, color=paragraph.color)
        self.paper.text(margin.top_part(paragraph.line_height), paragraph.label, size, color=GREY)
