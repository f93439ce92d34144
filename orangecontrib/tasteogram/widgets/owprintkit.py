"""The Print Kit widget."""

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QLabel
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg
from orangecontrib.network import Network

from orangecontrib.tasteogram import i18n
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.paper import Printout
from orangecontrib.tasteogram.printing.slips import SLIP_LENGTHS
from orangecontrib.tasteogram.storage.saving import save
from orangecontrib.tasteogram.storage.without_names import without_names
from orangecontrib.tasteogram.widgets.base import TasteWidget
from orangecontrib.tasteogram.widgets.common.samples import sample_table
from orangecontrib.tasteogram.widgets.print_kit.group_editor import GroupEditor
from orangecontrib.tasteogram.widgets.print_kit.job import Preview, PrintRequest, previewed, turned
from orangecontrib.tasteogram.widgets.print_kit.page_preview import Pages
from orangecontrib.tasteogram.widgets.views.choices import (
    ask_where_to_save,
    choice,
    local_paper,
    number,
)
from orangecontrib.tasteogram.widgets.views.text import Note, Stage


class OWPrintKit(TasteWidget):
    name = _("Print Kit")
    description = _("Make cards, worksheets and take-home slips as a PDF.")
    icon = "icons/print-kit.svg"
    priority = 70
    keywords = "print kit, pdf, cards, worksheets, slips, answer key, paper"

    class Inputs:
        items = Input(_("Items"), Table)
        network = Input(_("Network"), Network)

    class Error(TasteWidget.Error):
        unsaved = Msg("{}")

    class Warning(TasteWidget.Warning):
        notes = Msg("{}")

    kind = Setting("cards")
    paper = Setting(local_paper())
    language = Setting(i18n.language())
    sets = Setting(1)
    fractions = Setting(False)
    blank = Setting(False)
    with_key = Setting(True)
    length = Setting(5)
    saved_groups: dict[str, list[int]] = Setting({}, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.items: Table | None = None
        self.network: Network | None = None
        self.groups: dict[str, int] = {}
        self.shown: Preview | None = None
        self.first = 0
        self.kinds = {"cards": _("Cards"), "worksheets": _("Worksheets"), "slips": _("Slips")}
        self.add_controls()
        self.pages = Pages()
        self.stage = Stage(self.pages)
        self.mainArea.layout().addWidget(self.stage, 1)
        bar, self.where = gui.hBox(self.mainArea), QLabel()
        gui.rubber(bar)
        self.back = gui.button(bar, self, _("Previous"), lambda: self.turn(-2), autoDefault=False)
        bar.layout().addWidget(self.where)
        self.on = gui.button(bar, self, _("Next"), lambda: self.turn(2), autoDefault=False)
        gui.rubber(bar)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Print"))
        choice(box, self, "kind", self.kinds, _("What:"), self.on_kind)
        papers = {"a4": "A4", "letter": "Letter"}
        choice(box, self, "paper", papers, _("Paper:"), self.compute)
        choice(box, self, "language", i18n.languages(), _("Language:"), self.compute)
        self.boxes = {kind: gui.vBox(self.controlArea, text) for kind, text in self.kinds.items()}
        box = self.boxes["cards"]
        gui.spin(box, self, "sets", 1, 99, label=_("Number of sets:"), callback=self.compute)
        box = self.boxes["slips"]
        label = _("Recommendations on each:")
        number(box, self, "length", SLIP_LENGTHS, label, self.compute)
        box = self.boxes["worksheets"]
        label = _("Fractions, for older pupils")
        gui.checkBox(box, self, "fractions", label, callback=self.compute)
        gui.checkBox(box, self, "blank", _("Leave the names blank"), callback=self.compute)
        gui.checkBox(box, self, "with_key", _("End with the answer key"), callback=self.compute)
        self.editor, self.notes = GroupEditor(), Note()
        self.editor.changed.connect(self.set_groups)
        box.layout().addWidget(self.editor)
        self.notes.setFixedWidth(260)
        self.controlArea.setMinimumWidth(270)
        self.controlArea.layout().addWidget(self.notes)
        self.controlArea.layout().setStretchFactor(box, 100)
        self.controlArea.layout().addStretch(1)
        self.save_button = gui.button(self.buttonsArea, self, _("Save PDF…"), self.save_as)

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

    def on_kind(self) -> None:
        self.first = 0
        self.compute()

    def set_groups(self, groups: dict[str, int]) -> None:
        self.groups, self.saved_groups = groups, without_names(groups)
        self.compute()

    def compute(self) -> None:
        for kind, box in self.boxes.items():
            box.setVisible(kind == self.kind)
        self.shown = None
        self.save_button.setEnabled(False)
        self.Error.unsaved.clear()
        if self.items is None:
            self.idle(_("Nothing to print. Connect the cards or the class's data to Items."))
            return
        order = PrintRequest(
            self.kind,
            self.paper,
            self.language,
            self.sets,
            self.fractions,
            self.blank,
            self.with_key,
            self.length,
            self.groups,
            self.saved_groups,
        )
        self.work(previewed, order, self.items, self.network, self.first, done=self.on_result)

    def turn(self, pages: int) -> None:
        if self.shown is not None:
            self.work(turned, self.shown.kit, self.first + pages, done=self.on_result)

    def on_result(self, result: Preview) -> None:
        groups, printout = result.kit
        if isinstance(printout, Refusal):
            self.on_exception(printout)
        else:
            self.shown, self.first = result, result.first
            self.pages.show_pages(result.images)
            self.stage.present(self.pages)
            self.show_state(printout.pages, printout.notes)
        self.editor.show_groups(groups)
        self.editor.setVisible(bool(groups))
        if groups and (groups.keys() & self.groups or without_names(groups) == self.saved_groups):
            self.groups, self.saved_groups = groups, without_names(groups)

    def on_refused(self, message: str) -> None:
        self.shown = None
        self.stage.say(message)
        self.editor.hide()
        self.show_state(0, [])

    def show_state(self, pages: int, notes: list[str]) -> None:
        self.notes.say(notes)
        self.Warning.notes(" ".join(notes), shown=bool(notes))
        self.save_button.setEnabled(pages > 0)
        self.back.setEnabled(pages > 0 and self.first > 0)
        self.on.setEnabled(self.first + 2 < pages)
        where = _("Page {number} of {count}").format(number=self.first + 1, count=pages)
        self.where.setText(where if pages else "")

    def save_as(self) -> None:
        # Taken first: answers may arrive while the dialog is open.
        printout = self.shown and self.shown.kit.printout
        path = ask_where_to_save(self, f"{self.kinds[self.kind].lower()}.pdf", "PDF")
        if path is None or not isinstance(printout, Printout):
            return
        self.Error.unsaved.clear()
        try:
            save(path, printout.pdf)
        except Refusal as refusal:
            self.Error.unsaved(str(refusal))
        else:
            self.notes.say([_("Saved {name}.").format(name=path.name), *printout.notes])


if __name__ == "__main__":
    WidgetPreview(OWPrintKit).run(set_items=sample_table())
