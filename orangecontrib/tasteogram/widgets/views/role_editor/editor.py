"""What was read, in words and in cells, with all that can correct it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from orangecontrib.tasteogram.core.data.guessing import looks_like_a_class
from orangecontrib.tasteogram.explaining.sentences import items_text, summary, waiting
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.books import Reading
from orangecontrib.tasteogram.reading.cells import Kind, kind_of
from orangecontrib.tasteogram.reading.options import Doubt, Options
from orangecontrib.tasteogram.reading.preview import sentence
from orangecontrib.tasteogram.widgets.views.role_editor.asking import ChoiceButtons
from orangecontrib.tasteogram.widgets.views.role_editor.controls import ReadingControls
from orangecontrib.tasteogram.widgets.views.role_editor.sheet_preview import SheetPreview
from orangecontrib.tasteogram.widgets.views.role_editor.word_order import WordOrder
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled

_MOST_NOTES = 4
_MOST_TITLES = 20


def headline(reading: Reading) -> str:
    """Say in one line what was read, or that it could not be."""
    if reading.data is not None:
        return summary(reading.data) if reading.data.people else items_text(len(reading.data.items))
    if isinstance(reading.refusal, Doubt):
        return _("What does this table mean?")
    return _("This table could not be read") if reading.preview.rows else ""


def account(reading: Reading) -> list[str]:
    """Say how the table was understood, or why it was not."""
    if reading.data is None:
        return [trouble(reading)] if reading.preview.rows else []
    is_a_class = looks_like_a_class(reading.data) and reading.roles.kind != "items"
    awaited = waiting(len(reading.data.people)) if is_a_class else ""
    if not reading.preview.rows:  # a folder or a survey: there were no cells to read
        return [awaited]
    read_as = _("Read as: {layout}").format(layout=sentence(reading.roles, reading.data))
    return [read_as, awaited]


def trouble(reading: Reading) -> str:
    """Say why there is no data, for someone who has the editor to answer in."""
    refusal = reading.refusal
    if not isinstance(refusal, Doubt):
        return str(refusal or "")
    if refusal.words:
        text = _("{question} Click the right answer, or put the words in order.")
    else:
        text = _("{question} Click the right answer.")
    return text.format(question=refusal.question)


class RoleEditor(QWidget):
    """From the top: what was read, any question about it, the controls, the notes and the cells.

    It reads nothing itself. Its widget gets the `changed` options, reads the table with them,
    and calls `show_reading` again.
    """

    changed = Signal(Options)

    def __init__(self) -> None:
        super().__init__()
        self.options = Options()
        self._account_lines: list[str] = []
        self.headline = Note()
        self.headline.setFont(scaled(self.font(), 1.6, bold=True))
        self.account = Note()
        self.answers = ChoiceButtons()
        self.answers.chosen.connect(self.changed)
        self.answers.none_fits.clicked.connect(self._show_account)
        self.words = WordOrder()
        self.words.answered.connect(self._on_words)
        self.controls = ReadingControls()
        self.controls.changed.connect(self.changed)
        self.notes = Note()
        self.preview = SheetPreview()
        self.preview.corrected.connect(self._add_correction)
        self.stage = Stage(self.preview)
        self.footer = Note()
        self._lay_out()

    def _lay_out(self) -> None:
        question_row = QHBoxLayout()
        question_row.addWidget(self.answers, stretch=1)
        question_row.addWidget(self.words)
        question_row.addStretch()
        bottom_row = QHBoxLayout()
        bottom_row.addWidget(self.footer, stretch=1)
        bottom_row.addWidget(self.controls.undo)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        layout.addWidget(self.headline)
        layout.addWidget(self.account)
        layout.addLayout(question_row)
        layout.addWidget(self.controls)
        layout.addWidget(self.notes)
        layout.addWidget(self.stage, stretch=1)
        layout.addLayout(bottom_row)

    def show_reading(self, reading: Reading, options: Options, about: Sequence[str] = ()) -> None:
        """Show how a table was read with these options. `about` says where it is from."""
        self.options = options
        doubt = reading.refusal if isinstance(reading.refusal, Doubt) else None
        self.headline.say([headline(reading)])
        self.answers.offer(doubt.readings if doubt else {})
        self._account_lines = [*about, *account(reading)]
        self._show_account()
        self._offer_words(doubt)
        self.controls.show_for(reading, options)
        was_read_without_cells = reading.data is not None and not reading.preview.rows
        self.controls.setEnabled(not was_read_without_cells)
        self._show_notes(() if reading.data is None else reading.data.notes)
        self._show_cells(reading)

    def _show_account(self) -> None:
        """Say how the table was read or, while the answers are put away, what to do instead."""
        if self.answers.none_fits.isChecked():
            instead = _(
                "Click the head of a column below, and choose what it holds. Start with the picks: "
                "drag across the heads of all their columns."
            )
            self.account.say([instead])
        else:
            self.account.say(self._account_lines, between="\n")

    def _show_notes(self, notes: Sequence[str]) -> None:
        shown = list(notes[:_MOST_NOTES])
        if len(notes) > _MOST_NOTES:
            shown.append(_("The report has the other notes."))
        self.notes.say((f"• {note}" for note in shown), between="\n")

    def _show_cells(self, reading: Reading) -> None:
        """Show the table. A source with no cells gets its trouble, or its titles, in that place."""
        data = reading.data
        if data is None:
            threshold = math.inf  # no cell is coloured as a pick
        elif data.rated:
            threshold = data.threshold
        else:
            threshold = 0
        self.preview.show_sheet(reading.preview, reading.roles, threshold)

        if not reading.preview.rows:
            titles = "" if data is None else listing(data.items, _MOST_TITLES, " · ")
            self.stage.say(trouble(reading) or titles or " ")
            self.footer.say([])
            return
        self.stage.present(self.preview)
        hints = [
            _("Click the head of a column or a row to change how it is read. Drag for several.")
        ]
        if reading.preview.is_cut:
            hints.append(_("Only the start and the end of the table are shown."))
        self.footer.say(hints, between=" ")

    def _offer_words(self, doubt: Doubt | None) -> None:
        """Offer a worded scale: one that is asked about, or else one to put in another order."""
        numbers = dict(self.options.words)
        if doubt is not None and doubt.words:
            words = list(doubt.words)
        else:
            words = sorted(numbers, key=lambda word: numbers[word])
        are_ticks = self.options.kind == "picks" and doubt is None
        if are_ticks or not any(_is_a_word(word) for word in words):
            self.words.offer([], numbers, missing=[])
            return
        missing = [text for text in self.options.missing if text and _is_a_word(text)]
        self.words.offer([word for word in words if word not in missing], numbers, missing)

    def _add_correction(self, correction: dict[str, Any]) -> None:
        options = self.options
        if "header" in correction:  # corrected columns are known by their headers, which change
            options = replace(options, columns=(), question=None)
        self.changed.emit(options.adding(**correction))

    def _on_words(self, in_order: list[str], missing: list[str]) -> None:
        """Replace the worded scale with this one, which is given from the worst to the best."""
        still_missing = tuple(text for text in self.options.missing if text not in in_order)
        options = replace(self.options, words=(), missing=still_missing, threshold=None)
        self.changed.emit(options.adding(words=in_order, missing=missing, kind="ratings"))


def _is_a_word(text: str) -> bool:
    return kind_of(text) is not Kind.NUMBER
