"""The Print Kit widget."""

from typing import Any

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtGui import QShowEvent
from AnyQt.QtWidgets import QLabel, QMessageBox
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input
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
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.migrations import forget_default_language
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.shared import Sheets
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.print_kit.group_editor import GroupEditor
from orangecontrib.tasteogram.widgets.print_kit.job import (
    PAGES_IN_VIEW,
    WITH_WORKSHEETS,
    Kit,
    Preview,
    PrintRequest,
    WorksheetGroups,
    has_cards,
    make_preview,
    preview_pages,
)
from orangecontrib.tasteogram.widgets.print_kit.page_preview import Pages
from orangecontrib.tasteogram.widgets.views.choices import ask_where_to_save, local_paper
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice, add_number


class OWPrintKit(TasteWidget):
    name = _("Print Kit")
    description = _("Make the teacher's guide, cards, worksheets and take-home slips as a PDF.")
    icon = "icons/print-kit.svg"
    category = LESSON_SHELF
    priority = 70
    keywords = "print kit, pdf, guide, cards, worksheets, slips, answer key, paper"

    class Inputs:
        items = Input(_("Items"), Table)
        network = Input(_("Network"), Network)

    window_size = QSize(1200, 680)

    settings_version = 2
    kind = Setting("cards")
    paper = Setting(local_paper())
    language = Setting("")
    """The language to print in. Empty means the one that the class reads."""
    sets = Setting(0)
    """How many sets of cards to print. 0 means one for each group."""
    as_picks = Setting(False, schema_only=True)
    fractions = Setting(False)
    blank = Setting(False)
    with_key = Setting(True)
    each_child = Setting(False, schema_only=True)
    with_names = Setting(False, schema_only=True)
    length = Setting(5)
    saved_groups: dict[str, list[int]] = Setting({}, schema_only=True)
    """The same as `groups`, without the pupils' names."""

    items: Table | None = None
    network: Network | None = None
    set_items = input_setter(Inputs.items, "items")
    set_network = input_setter(Inputs.network, "network")

    shown: Preview | None

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        forget_default_language(settings, version)

    def __init__(self) -> None:
        super().__init__()
        self.groups: dict[str, int] = {}
        """The number of each pupil's group, by name, once the teacher has chosen any."""
        self.kit: Kit | None = None
        """The last job's. It has the groups and the teacher's notes even if it has no printout."""
        self.first_page = 0
        self.is_stale = False
        self.kinds = {
            "lesson": _("All that the lesson needs"),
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
        self.add_stage(self.pages)
        self.mainArea.layout().addWidget(self.notes)
        self.add_page_bar()
        self.follow(self.shared.titles_changed, self.compute)
        self.follow(self.shared.blind_test.changed, self.compute)
        self.follow(self.shared.plan.changed, self.compute)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Print"))
        add_choice(box, self, "kind", self.kinds, callback=self.on_kind)
        papers = {"a4": "A4", "letter": "Letter"}
        add_choice(box, self, "paper", papers, _("Paper:"), self.compute)
        languages = {"": _("The class's"), **i18n.languages()}
        add_choice(box, self, "language", languages, _("Language:"), self.compute)
        self.move_names_switch(box)

        self.cards_box = gui.vBox(self.controlArea, self.kinds["cards"])
        sets = add_number(self.cards_box, self, "sets", Range(0, 99), _("Sets:"), self.compute)
        sets.setSpecialValueText(_("One for each group"))

        self.worksheets_box = gui.vBox(self.controlArea, self.kinds["worksheets"])
        for setting, label in (
            ("as_picks", _("Count high ratings as picks")),
            ("each_child", _("One for each pupil")),
            ("fractions", _("Fractions, for older pupils")),
            ("blank", _("Leave the names blank")),
            ("with_key", _("End with the answer key")),
        ):
            gui.checkBox(self.worksheets_box, self, setting, label, callback=self.compute)
        self.editor = GroupEditor()
        self.editor.changed.connect(self.set_groups)
        self.worksheets_box.layout().addWidget(self.editor)

        self.slips_box = gui.vBox(self.controlArea, self.kinds["slips"])
        label = _("Recommendations on each:")
        add_number(self.slips_box, self, "length", SLIP_LENGTHS, label, self.compute)
        label = _("Name the classmates")
        gui.checkBox(self.slips_box, self, "with_names", label, callback=self.compute)

        self.controlArea.layout().addStretch(1)
        self.save_button = gui.button(self.buttonsArea, self, _("Save PDF…"), self.save_as)

    def add_page_bar(self) -> None:
        """Add the row under the preview: the teacher's notes, and the turning of pages."""
        bar = gui.hBox(self.mainArea)
        self.private_button = gui.button(bar, self, "", self.show_private_notes, autoDefault=False)
        gui.rubber(bar)
        self.previous_button = gui.button(
            bar, self, _("Previous"), lambda: self.turn(-PAGES_IN_VIEW), autoDefault=False
        )
        self.page_label = QLabel()
        bar.layout().addWidget(self.page_label)
        self.next_button = gui.button(
            bar, self, _("Next"), lambda: self.turn(PAGES_IN_VIEW), autoDefault=False
        )
        gui.rubber(bar)

    def on_names_switched(self) -> None:
        self.compute()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.is_stale:
            self.compute()

    def on_kind(self) -> None:
        self.first_page = 0
        self.compute()

    def set_groups(self, groups: dict[str, int]) -> None:
        self.keep_groups(groups)
        self.compute()

    def keep_groups(self, groups: dict[str, int]) -> None:
        self.groups = groups
        self.saved_groups = without_names(groups)

    def compute(self) -> None:
        self.cards_box.setVisible(has_cards(self.kind, self.shared.plan.value))
        self.worksheets_box.setVisible(self.kind in WITH_WORKSHEETS)
        self.slips_box.setVisible(self.kind == "slips")
        self.shown = None
        self.save_button.setEnabled(False)
        sheets = Sheets(self.groups, self.saved_groups, self.fractions)
        self.shared.sheets.offer(self, sheets)

        # During a lesson, each pupil's answer would make the whole PDF anew for nobody to see.
        self.is_stale = self.shared.is_presenting and not self.isVisible()
        if self.is_stale:
            self.cancel()
        elif self.items is None:
            self.idle(_("Nothing to print. Connect the cards or the class's data to Items."))
        else:
            request = self.request(sheets)
            self.work(make_preview, request, self.items, self.network, self.first_page)

    def request(self, sheets: Sheets) -> PrintRequest:
        return PrintRequest(
            kind=self.kind,
            paper=self.paper,
            language=self.language or language_of(self.items),
            sets=self.sets,
            blank=self.blank,
            with_key=self.with_key,
            n=self.length,
            each_child=self.each_child,
            with_names=self.with_names,
            hide_names=self.hide_names,
            title_column=self.shared.title_column,
            sheets=sheets,
            design=self.shared.blind_test.value,
            as_picks=self.as_picks,
            plan=self.shared.plan.value,
        )

    def turn(self, pages: int) -> None:
        """Move the preview on by so many pages, or back if that is negative."""
        if self.shown is not None:
            self.work(preview_pages, self.shown.kit, self.first_page + pages)

    def on_result(self, preview: Preview) -> None:
        """Show the pages or why there are none, and in either case what can be changed."""
        self.kit = kit = preview.kit
        if isinstance(kit.printout, Refusal):
            self.on_exception(kit.printout)
        else:
            self.shown = preview
            self.first_page = preview.first_page
            self.pages.show_pages(preview.images)
            self.stage.present(self.pages, unless=self.why_no_preview())
            self.notes.say(kit.printout.notes)
            self.warn_of(kit.printout.notes)
            self.show_page_count(kit.printout.pages)
        self.controls.as_picks.setVisible(kit.is_of_stars)
        self.controls.fractions.setVisible(self.as_picks or not kit.is_of_stars)
        self.show_groups(kit.groups)
        self.private_button.setText(_("For the Teacher ({count})…").format(count=len(kit.private)))
        self.private_button.setVisible(bool(kit.private))

    def why_no_preview(self) -> str:
        """Say why the pages must stay off a screen that the class may see, or give ""."""
        if self.kind == "animals":
            return _("No preview, as it would tell everyone's animal. Press Save PDF.")
        if self.kind == "blind" and self.hide_names:
            return _("No preview, as the slips have the pupils' names. Press Save PDF.")
        return ""

    def show_groups(self, groups: WorksheetGroups) -> None:
        """Show the worksheets' groups for the teacher to change, if they have any."""
        numbers = groups.numbers
        self.editor.show_groups(numbers, groups.labels)
        self.show_editor(bool(numbers))
        if not numbers:
            return
        # If the teacher has chosen this class's groups, keep where its newcomers were put too.
        was_chosen_now = any(name in self.groups for name in numbers)
        if was_chosen_now or recalled(Names(numbers), self.saved_groups):
            self.keep_groups(numbers)

    def show_editor(self, is_shown: bool) -> None:
        """Show the editor of groups, with all the height that is to spare, or hide it."""
        self.editor.setVisible(is_shown)
        self.controlArea.layout().setStretchFactor(self.worksheets_box, 100 if is_shown else 0)

    def show_page_count(self, pages: int) -> None:
        """Say which of so many pages is in view, and enable the buttons that can be used."""
        self.save_button.setEnabled(pages > 0)
        self.previous_button.setEnabled(pages > 0 and self.first_page > 0)
        self.next_button.setEnabled(self.first_page + PAGES_IN_VIEW < pages)
        text = _("Page {number} of {count}").format(number=self.first_page + 1, count=pages)
        self.page_label.setText(text if pages else "")

    def clear_views(self) -> None:
        self.show_editor(False)
        self.private_button.hide()
        self.show_page_count(0)

    def show_private_notes(self) -> None:
        """Show what only the teacher may see, and offer better groups if there are any."""
        if self.kit is None or not self.kit.private:
            return
        better_groups = self.kit.groups.better
        text = "\n\n".join(self.kit.private)
        box = QMessageBox(
            QMessageBox.NoIcon, _("For the teacher"), text, QMessageBox.NoButton, self
        )
        box.setTextFormat(Qt.PlainText)
        regroup_button = None
        if better_groups:
            regroup_button = box.addButton(_("Make Better Groups"), QMessageBox.AcceptRole)
        box.addButton(_("Close"), QMessageBox.RejectRole)
        box.exec()
        if better_groups and box.clickedButton() is regroup_button:
            self.set_groups(better_groups)

    def send_report(self) -> None:
        if self.shown is not None and self.pages.isVisibleTo(self):
            self.report_picture(self.pages)

    def save_as(self) -> None:
        # The printout is taken first, as answers may arrive while the dialog is open.
        printout = self.shown.kit.printout if self.shown else None
        path = ask_where_to_save(self, f"{self.kinds[self.kind].lower()}.pdf", "PDF")
        if path is None or not isinstance(printout, Printout):
            return
        notes = [_("Saved {name}.").format(name=path.name), *printout.notes]
        self.command(
            lambda _progress: save(path, printout.pdf), done=lambda _none: self.notes.say(notes)
        )


if __name__ == "__main__":
    WidgetPreview(OWPrintKit).run(set_items=sample_table())
