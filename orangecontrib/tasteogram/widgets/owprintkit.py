"""The Print Kit widget."""

from typing import Any

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtGui import QShowEvent
from AnyQt.QtWidgets import QLabel, QMessageBox
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg
from orangecontrib.network import Network

from orangecontrib.tasteogram import i18n
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.printout import Printout
from orangecontrib.tasteogram.printing.slips import SLIP_LENGTHS
from orangecontrib.tasteogram.signals.surveys import language_of
from orangecontrib.tasteogram.storage.saving import save
from orangecontrib.tasteogram.storage.without_names import recalled, without_names
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.migrations import forget_default_language
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.shared import Sheets
from orangecontrib.tasteogram.widgets.print_kit.group_editor import GroupEditor
from orangecontrib.tasteogram.widgets.print_kit.job import (
    WITH_CARDS,
    Kit,
    Preview,
    PrintRequest,
    previewed,
    turned,
)
from orangecontrib.tasteogram.widgets.print_kit.page_preview import Pages
from orangecontrib.tasteogram.widgets.views.choices import ask_where_to_save, local_paper
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice, add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage


class OWPrintKit(TasteWidget):
    name = _("Print Kit")
    description = _("Make the teacher's guide, cards, worksheets and take-home slips as a PDF.")
    icon = "icons/print-kit.svg"
    priority = 70
    keywords = "print kit, pdf, guide, cards, worksheets, slips, answer key, paper"

    class Inputs:
        items = Input(_("Items"), Table)
        network = Input(_("Network"), Network)

    class Warning(TasteWidget.Warning):
        notes = Msg("{}")

    settings_version = 2
    kind = Setting("cards")
    paper = Setting(local_paper())
    language = Setting("")
    """Empty for Orange's own, whichever that is at the time."""
    sets = Setting(0)
    """0 is one for each group."""
    as_picks = Setting(False, schema_only=True)
    fractions = Setting(False)
    blank = Setting(False)
    with_key = Setting(True)
    each_child = Setting(False, schema_only=True)
    with_names = Setting(False, schema_only=True)
    length = Setting(5)
    saved_groups: dict[str, list[int]] = Setting({}, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.items: Table | None = None
        self.network: Network | None = None
        self.groups: dict[str, int] = {}
        self.shown: Preview | None = None
        self.kit: Kit | None = None
        self.first, self.is_stale = 0, False
        self.kinds = {
            "lesson": _("Guide, cards and worksheets"),
            "guide": _("Teacher's guide"),
            "before": _("Cards and worksheets"),
            "cards": _("Cards"),
            "worksheets": _("Worksheets"),
            "slips": _("Slips"),
            "blind": _("Blind test"),
            "animals": _("Secret animals"),
        }
        self.add_controls()
        self.pages = Pages()
        self.stage = Stage(self.pages)
        self.mainArea.layout().addWidget(self.stage, 1)
        self.notes = Note()
        self.mainArea.layout().addWidget(self.notes)
        bar, self.where = gui.hBox(self.mainArea), QLabel()
        self.private = gui.button(bar, self, "", self.show_private, autoDefault=False)
        gui.rubber(bar)
        self.back = gui.button(bar, self, _("Previous"), lambda: self.turn(-2), autoDefault=False)
        bar.layout().addWidget(self.where)
        self.on = gui.button(bar, self, _("Next"), lambda: self.turn(2), autoDefault=False)
        gui.rubber(bar)
        self.follow(self.shared.titles_changed, self.compute)
        self.follow(self.shared.blind_test.changed, self.compute)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Print"))
        add_choice(box, self, "kind", self.kinds, "", self.on_kind)
        papers = {"a4": "A4", "letter": "Letter"}
        add_choice(box, self, "paper", papers, _("Paper:"), self.compute)
        languages = {"": _("The class's"), **i18n.languages()}
        add_choice(box, self, "language", languages, _("Language:"), self.compute)
        self.move_names_switch(box)
        parts = ("cards", "worksheets", "slips")
        self.boxes = {kind: gui.vBox(self.controlArea, self.kinds[kind]) for kind in parts}
        box = self.boxes["cards"]
        sets = add_number(box, self, "sets", Range(0, 99), _("Sets:"), self.compute)
        sets.setSpecialValueText(_("One for each group"))
        box = self.boxes["slips"]
        add_number(box, self, "length", SLIP_LENGTHS, _("Recommendations on each:"), self.compute)
        gui.checkBox(box, self, "with_names", _("Name the classmates"), callback=self.compute)
        box = self.boxes["worksheets"]
        for setting, label in (
            ("as_picks", _("Count high ratings as picks")),
            ("each_child", _("One for each pupil")),
            ("fractions", _("Fractions, for older pupils")),
            ("blank", _("Leave the names blank")),
            ("with_key", _("End with the answer key")),
        ):
            gui.checkBox(box, self, setting, label, callback=self.compute)
        self.editor = GroupEditor()
        self.editor.changed.connect(self.set_groups)
        box.layout().addWidget(self.editor)
        self.controlArea.layout().addStretch(1)
        self.save_button = gui.button(self.buttonsArea, self, _("Save PDF…"), self.save_as)

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        forget_default_language(settings, version)

    def sizeHint(self) -> QSize:
        return QSize(1200, 680)

    @Inputs.items
    def set_items(self, items: Table | None) -> None:
        self.items = items

    @Inputs.network
    def set_network(self, network: Network | None) -> None:
        self.network = network

    def handleNewSignals(self) -> None:
        self.compute()

    on_names_switched = handleNewSignals

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.is_stale:
            self.compute()

    def on_kind(self) -> None:
        self.first = 0
        self.compute()

    def set_groups(self, groups: dict[str, int]) -> None:
        self.groups, self.saved_groups = groups, without_names(groups)
        self.compute()

    def compute(self) -> None:
        for kind, box in self.boxes.items():
            box.setVisible(kind == self.kind or (self.kind in WITH_CARDS and kind != "slips"))
        self.shown = None
        self.save_button.setEnabled(False)
        sheets = Sheets(self.groups, self.saved_groups, self.fractions)
        self.shared.sheets.offer(self, sheets)
        self.is_stale = self.shared.is_presenting and not self.isVisible()
        if self.is_stale:  # or each answer would make the whole PDF anew
            self.cancel()
            return
        if self.items is None:
            self.idle(_("Nothing to print. Connect the cards or the class's data to Items."))
            return
        order = PrintRequest(
            self.kind,
            self.paper,
            self.language or language_of(self.items),
            self.sets,
            self.blank,
            self.with_key,
            self.length,
            self.each_child,
            self.with_names,
            self.hide_names,
            self.shared.title_column,
            sheets,
            self.shared.blind_test.value,
            self.as_picks,
        )
        self.work(previewed, order, self.items, self.network, self.first, done=self.on_result)

    def turn(self, pages: int) -> None:
        if self.shown is not None:
            self.work(turned, self.shown.kit, self.first + pages, done=self.on_result)

    def on_result(self, result: Preview) -> None:
        (groups, labels, _zeros, _better), printout, _private, has_stars = self.kit = result.kit
        if isinstance(printout, Refusal):
            self.on_exception(printout)
        else:
            self.shown, self.first = result, result.first
            self.pages.show_pages(result.images)
            secret = _("No preview, as it would tell everyone's animal. Press Save PDF.")
            named = _("No preview, as the slips have the pupils' names. Press Save PDF.")
            unless = {"animals": secret, "blind": named * self.hide_names}.get(self.kind, "")
            self.stage.present(self.pages, unless)
            self.show_state(printout.pages, printout.notes)
        self.controls.as_picks.setVisible(has_stars)
        for control in (self.controls.each_child, self.controls.fractions, self.controls.blank):
            control.setVisible(self.as_picks or not has_stars)
        self.editor.show_groups(groups, labels)
        self.show_editor(bool(groups))
        self.private.setText(_("For the Teacher ({count})…").format(count=len(result.kit.private)))
        self.private.setVisible(bool(result.kit.private))
        if groups and (groups.keys() & self.groups or recalled(Names(groups), self.saved_groups)):
            self.groups, self.saved_groups = groups, without_names(groups)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.stage.say(message)
        self.show_editor(False)
        self.private.hide()
        self.show_state(0, [])

    def show_editor(self, is_shown: bool) -> None:
        self.editor.setVisible(is_shown)
        self.controlArea.layout().setStretchFactor(self.boxes["worksheets"], 100 * is_shown)

    def show_private(self) -> None:
        if self.kit is None or not self.kit.private:
            return
        words, better = "\n\n".join(self.kit.private), self.kit.groups.better
        box = QMessageBox(
            QMessageBox.NoIcon, _("For the teacher"), words, QMessageBox.NoButton, self
        )
        box.setTextFormat(Qt.PlainText)
        mend = better and box.addButton(_("Make Better Groups"), QMessageBox.AcceptRole)
        box.addButton(_("Close"), QMessageBox.RejectRole)
        box.exec()
        if better and box.clickedButton() is mend:
            self.set_groups(better)

    def show_state(self, pages: int, notes: list[str]) -> None:
        self.notes.say(notes)
        self.Warning.notes(" ".join(notes), shown=bool(notes))
        self.save_button.setEnabled(pages > 0)
        self.back.setEnabled(pages > 0 and self.first > 0)
        self.on.setEnabled(self.first + 2 < pages)
        where = _("Page {number} of {count}").format(number=self.first + 1, count=pages)
        self.where.setText(where if pages else "")

    def onDeleteWidget(self) -> None:
        self.shared.sheets.withdraw(self)
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is not None and self.pages.isVisibleTo(self):
            self.report_picture(self.pages)

    def save_as(self) -> None:
        # Taken first: answers may arrive while the dialog is open.
        printout = self.shown and self.shown.kit.printout
        path = ask_where_to_save(self, f"{self.kinds[self.kind].lower()}.pdf", "PDF")
        if path is None or not isinstance(printout, Printout):
            return
        said = [_("Saved {name}.").format(name=path.name), *printout.notes]
        self.command(
            lambda _progress: save(path, printout.pdf), done=lambda _none: self.notes.say(said)
        )


if __name__ == "__main__":
    WidgetPreview(OWPrintKit).run(set_items=sample_table())
