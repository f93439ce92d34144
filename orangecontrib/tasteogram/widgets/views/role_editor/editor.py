"""What was read, in words and in cells, with all that can correct it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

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


def headline(reading: Reading) -> str:
    if reading.data is not None:
        return summary(reading.data) if reading.data.people else items_text(len(reading.data.items))
    if isinstance(reading.refusal, Doubt):
        return _("What does this table mean?")
    return _("This table could not be read") if reading.preview.rows else ""


def account(reading: Reading) -> list[str]:
    if reading.data is None:
        return [trouble(reading)] if reading.preview.rows else []
    awaited = waiting(len(reading.data.people)) if reading.data.is_class else ""
    if not reading.preview.rows:  # a folder or a survey: there were no cells to read
        return [awaited]
    read_as = _("Read as: {layout}").format(layout=sentence(reading.roles, reading.data))
    return [read_as, awaited]


def trouble(reading: Reading) -> str:
    """Why there is no data, for someone who has the editor to answer in."""
    refusal = reading.refusal
    if not isinstance(refusal, Doubt):
        return str(refusal or "")
    if refusal.words:
        return _("{question} Click the right answer, or put the words in order.").format(
            question=refusal.question
        )
    return _("{question} Click the right answer.").format(question=refusal.question)


class RoleEditor(QWidget):
    changed = Signal(Options)

    def __init__(self) -> None:
        super().__init__()
        self.options = Options()
        self.headline, self.account, self.notes, self.footer = Note(), Note(), Note(), Note()
        self.headline.setFont(scaled(self.font(), 1.6, bold=True))
        self.answers = ChoiceButtons()
        self.words = WordOrder()
        self.controls, self.preview = ReadingControls(), SheetPreview()
        self.stage = Stage(self.preview)
        self.controls.changed.connect(self.changed)
        self.answers.chosen.connect(self.changed)
        self.preview.corrected.connect(self._add)
        self.words.answered.connect(self._on_words)
        self.answers.none_fits.clicked.connect(self._on_none_fits)
        self._account: list[str] = []
        layout, bottom = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        asking = QHBoxLayout()
        asking.addWidget(self.answers, 1)
        asking.addWidget(self.words)
        asking.addStretch()
        layout.addWidget(self.headline)
        layout.addWidget(self.account)
        layout.addLayout(asking)
        layout.addWidget(self.controls)
        layout.addWidget(self.notes)
        layout.addWidget(self.stage, 1)
        bottom.addWidget(self.footer, 1)
        bottom.addWidget(self.controls.undo)
        layout.addLayout(bottom)

    def show_reading(self, reading: Reading, options: Options, about: Sequence[str] = ()) -> None:
        """`about` says where the table is from."""
        self.options, data = options, reading.data
        doubt = reading.refusal if isinstance(reading.refusal, Doubt) else None
        self.headline.say([headline(reading)])
        self._account = [*about, *account(reading)]
        self.answers.offer(doubt.readings if doubt else {})
        self._on_none_fits()
        self._offer_words(doubt)
        self.controls.show_for(reading, options)
        self.controls.setEnabled(data is None or bool(reading.preview.rows))
        notes = () if data is None else data.notes
        more = [_("The report has the other notes.")] if len(notes) > _MOST_NOTES else []
        self.notes.say((f"• {note}" for note in [*notes[:_MOST_NOTES], *more]), between="\n")
        hint = _("Click the head of a column or a row to change how it is read. Drag for several.")
        cut = _("Only the start and the end of the table are shown.") * reading.preview.is_cut
        self.footer.say([hint, cut] if reading.preview.rows else [], between=" ")
        threshold = data.threshold if data is not None and data.rated else 0
        self.preview.show_sheet(
            reading.preview, reading.roles, float("inf") if data is None else threshold
        )
        titles = listing(data.items, 20, " · ") if data is not None else ""
        self.stage.present(
            self.preview, unless="" if reading.preview.rows else trouble(reading) or titles or " "
        )

    def _add(self, said: dict[str, Any]) -> None:
        options = self.options
        if "header" in said:  # the columns that were corrected are known by their headers
            options = replace(options, columns=(), question=None)
        self.changed.emit(options.adding(**said))

    def _on_none_fits(self) -> None:
        """While the choices are put away, it says what to do without them."""
        instead = _(
            "Click the head of a column below, and choose what it holds. Start with the picks: "
            "drag across the heads of all their columns."
        )
        is_put_away = self.answers.none_fits.isChecked()
        self.account.say([instead] if is_put_away else self._account, between="\n")

    def _offer_words(self, doubt: Doubt | None) -> None:
        """Those that wait for their order; or else those that have one, to change it."""
        numbers = dict(self.options.words)
        words = (
            list(doubt.words) if doubt and doubt.words else sorted(numbers, key=numbers.__getitem__)
        )
        are_ticks = self.options.kind == "picks" and not doubt
        if are_ticks or not any(map(_is_a_word, words)):
            words = []
        missing = [text for text in self.options.missing if words and text and _is_a_word(text)]
        self.words.offer([word for word in words if word not in missing], numbers, missing)

    def _on_words(self, in_order: list[str], missing: list[str]) -> None:
        others = tuple(text for text in self.options.missing if text not in in_order)
        options = replace(self.options, words=(), missing=others, threshold=None)
        self.changed.emit(options.adding(words=in_order, missing=missing, kind="ratings"))


def _is_a_word(text: str) -> bool:
    return kind_of(text) is not Kind.NUMBER
