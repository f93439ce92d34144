"""The Pumice File widget."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from AnyQt.QtCore import QSize, Qt, QTime
from AnyQt.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from AnyQt.QtWidgets import QFileDialog, QLineEdit, QMenu, QPushButton
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram.core.summary import items_text, summary, waiting
from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import tokens
from orangecontrib.tasteogram.reading.interpreting import Options, Reading
from orangecontrib.tasteogram.reading.preview import sentence
from orangecontrib.tasteogram.reading.shapes.base import Side, other_side
from orangecontrib.tasteogram.reading.sources import locate, sample_key
from orangecontrib.tasteogram.widgets.base import TasteWidget
from orangecontrib.tasteogram.widgets.loading import (
    Download,
    Loaded,
    Refresher,
    Request,
    load,
)
from orangecontrib.tasteogram.widgets.views.reading_controls import ReadingControls
from orangecontrib.tasteogram.widgets.views.sheet_preview import SheetPreview
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled

_MOST_NOTES = 6


class OWPumiceFile(TasteWidget):
    name = _("Pumice File")
    description = _("Read a class's picks from a link, a key, a file or a sample.")
    icon = "icons/pumice-file.svg"
    priority = 10
    keywords = "pumice file, load, open, read, link, key, class, forms, sheet, excel, sample"
    want_main_area = False

    class Inputs:
        item_list = Input(_("Item List"), Table)

    class Outputs:
        data = Output(_("Data"), Table, default=True)
        people = Output(_("People"), Table)

    class Error(TasteWidget.Error):
        unread = Msg("{}")

    class Warning(TasteWidget.Warning):
        stale = Msg("{}")

    # A new widget starts with the sample class, not with the last teacher's.
    source: str = Setting("", schema_only=True)
    beside_workflow: str = Setting("", schema_only=True)
    """The way from the workflow's folder to the file, which survives a move of both."""
    rows: Side | None = Setting(None, schema_only=True)
    sheet: str | None = Setting(None, schema_only=True)
    encoding: str | None = Setting(None, schema_only=True)
    threshold: float | None = Setting(None, schema_only=True)
    keep_refreshing: bool = Setting(False, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.item_list: Table | None = None
        self.shown: Loaded | None = None
        self.shown_at = QTime.currentTime()
        self.sent_tables: tuple[Table, Table] | None = None
        self.refresher = Refresher(self, self.on_done)
        self._build()
        self.download = Download("")
        moved = self._file_beside_workflow(self.beside_workflow)
        self._use(moved or self.source)
        self._load()

    def _build(self) -> None:
        hint = _("Paste your class's link, or type its key, such as prince-apple")
        self.field = QLineEdit(placeholderText=hint)
        self.field.editingFinished.connect(self._on_edited)
        self.field.returnPressed.connect(self.reload)
        self.field.setAcceptDrops(False)
        self.setAcceptDrops(True)
        self.samples = QMenu(self)
        self.samples.setToolTipsVisible(True)
        for kind, heading in (("class", _("Classes")), ("items", _("Cards, with no picks yet"))):
            self.samples.addSection(heading)
            for sample in (sample for sample in SAMPLES.values() if sample.kind == kind):
                action = self.samples.addAction(sample.label.replace("&", "&&"))
                action.setToolTip(sample.about)
                action.triggered.connect(lambda _on=False, s=sample.source: self.open_source(s))
        browse = QPushButton(_("Browse…"), autoDefault=False, clicked=self.browse)
        samples = QPushButton(_("Samples"), autoDefault=False)
        samples.setMenu(self.samples)
        self.reload_button = QPushButton(_("Reload"), autoDefault=False, clicked=self.reload)
        box = gui.hBox(self.controlArea, _("Link, key or file"))
        box.layout().addWidget(self.field, 1)
        for button in (browse, samples, self.reload_button):
            box.layout().addWidget(button)
        gui.checkBox(
            box,
            self,
            "keep_refreshing",
            _("Keep refreshing"),
            callback=self._plan_refresh,
            tooltip=_("Look for new answers every few seconds, while pupils submit."),
        )

        self.headline, self.account, self.notes = Note(), Note(), Note()
        self.headline.setFont(scaled(self.font(), 1.6, bold=True))
        self.reading_controls = ReadingControls()
        self.reading_controls.chosen.connect(self.choose)
        self.preview = SheetPreview()
        self.stage = Stage(self.preview)
        self.footer = Note()
        self.footer.setAlignment(Qt.AlignRight)
        layout = self.controlArea.layout()
        layout.setSpacing(8)
        for widget in (self.headline, self.account, self.reading_controls, self.notes):
            layout.addWidget(widget)
        layout.addWidget(self.stage, 1)
        layout.addWidget(self.footer)

    def sizeHint(self) -> QSize:
        return QSize(1000, 620)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.field.setFocus()  # so that the link can be pasted straight away
        self.field.selectAll()

    @Inputs.item_list
    def set_item_list(self, table: Table | None) -> None:
        self.item_list = table
        self._load()

    def open_source(self, source: str) -> None:
        """Load another source, forgetting what was chosen for the last one."""
        before = self.source
        self._use(source)
        if self.source != before:
            self.rows = self.sheet = self.encoding = self.threshold = self.shown = None
        self._load()

    def reload(self) -> None:
        if self.field.isModified():
            self.open_source(self.field.text())
        else:
            self._fetch_anew(self.download.source)
            self._load()

    def choose(self, option: str, value: Any) -> None:
        if option == "sheet":
            self.rows = self.threshold = None
        setattr(self, option, value)
        self._load()

    def browse(self) -> None:
        folder = Path(self.source).parent if Path(self.source).is_absolute() else self._folder()
        kinds = _("Tables ({patterns});;All files (*)").format(
            patterns="*.xlsx *.xls *.ods *.csv *.tsv *.tab *.txt *.dat *.data *.zip"
        )
        start = str(folder or Path.home())
        if path := QFileDialog.getOpenFileName(self, _("Open a class"), start, kinds)[0]:
            self.open_source(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(len(event.mimeData().urls()) == 1)

    def dropEvent(self, event: QDropEvent) -> None:
        url = event.mimeData().urls()[0]
        self.open_source(url.toLocalFile() or url.toString())

    def _on_edited(self) -> None:
        if self.field.isModified() and not self.reload_button.hasFocus():
            self.reload()

    def _use(self, typed: str) -> None:
        source = self._file_beside_workflow(typed.strip()) or typed.strip()
        self._fetch_anew(source)
        self.source = tokens.shareable(source)
        self._note_way_from_workflow()
        # The field may be on a projector, so it too goes without the token.
        key = sample_key(self.source)
        self.field.setText("" if key in SAMPLES else self.source)

    def _fetch_anew(self, source: str) -> None:
        self.download.abandoned = True
        self.download = Download(source)

    def _folder(self) -> str | None:
        return self.workflowEnv().get("basedir")

    def _file_beside_workflow(self, name: str) -> str:
        folder = self._folder()
        path = os.path.normpath(Path(folder, name)) if folder and name else ""
        return path if os.path.isfile(path) else ""  # noqa: PTH113 (never raises)

    def _note_way_from_workflow(self) -> None:
        self.beside_workflow = ""
        with suppress(ValueError):  # there is no way to another drive
            place, folder = locate(self.source), self._folder()
            if folder and isinstance(place, Path) and sample_key(self.source) is None:
                self.beside_workflow = Path(os.path.relpath(place, folder)).as_posix()

    def workflowEnvChanged(self, key: str, value: Any, oldvalue: Any) -> None:
        if key == "basedir":
            self._note_way_from_workflow()

    def _request(self) -> Request:
        options = Options(self.rows, self.sheet, self.encoding, self.threshold)
        return Request(self.download, options, self.item_list)

    def _load(self) -> None:
        self.refresher.stop()
        if self.shown is None:
            self._show(Reading())
            self.stage.say(_("Loading…"))
        self.work(load, self._request(), self.shown)

    def _plan_refresh(self) -> None:
        if self.keep_refreshing and self.task is None:
            self.refresher.schedule(self._request(), self.shown)
        else:
            self.refresher.stop()

    def on_done(self, loaded: Loaded) -> None:
        before, refusal = self.shown, loaded.reading.refusal
        is_refresh = before is not None and before.request.options == loaded.request.options
        if refusal and is_refresh and before is not None and before.tables is not None:
            message = _("Refreshing failed, so this is still the data from {time}. {reason}")
            self.Warning.stale(message.format(time=self.shown_at.toString("H:mm"), reason=refusal))
            self.download = before.request.download
        else:
            self.shown, self.shown_at = loaded, QTime.currentTime()
            self.download = loaded.request.download
            self._show(loaded.reading)
            self._send(loaded.tables)
        self._plan_refresh()

    def on_refused(self, message: str) -> None:
        self.shown = None
        self._show(Reading())
        self.stage.say(message)
        self._send(None)

    def _send(self, tables: tuple[Table, Table] | None) -> None:
        if tables is not self.sent_tables:
            self.sent_tables = tables
            self.Outputs.data.send(tables and tables[0])
            self.Outputs.people.send(tables and tables[1])

    def _show(self, reading: Reading) -> None:
        found, refusal = reading.found, str(reading.refusal or "")
        self.Warning.stale.clear()
        self.Error.unread(refusal, shown=bool(refusal))
        self.reading_controls.show_for(reading, self.rows, self.encoding)
        self.headline.say([self._headline(reading)])
        self.account.say(self._account(reading), between="\n")
        notes = found.data.notes if found else [refusal] if reading.preview.rows else []
        more = [_("The report has the other notes.")] if len(notes) > _MOST_NOTES else []
        self.notes.say((f"• {note}" for note in [*notes[:_MOST_NOTES], *more]), between="\n")
        self.footer.say([_("Only the start of the table is shown.")] * reading.preview.is_cut)
        across = other_side(found.rows) if found and found.rows and found.layout == "grid" else None
        self.preview.show_sheet(reading.preview, across, found.data.threshold if found else 0)
        if reading.preview.rows:
            self.stage.present(self.preview)
        else:
            self.stage.say(refusal)

    @staticmethod
    def _headline(reading: Reading) -> str:
        if reading.found is None:
            return _("This table could not be read") if reading.preview.rows else ""
        data = reading.data
        return summary(data) if data.people else items_text(len(data.items))

    def _account(self, reading: Reading) -> list[str]:
        if reading.found is None:
            return []
        lines = [_("Read as: {layout}").format(layout=sentence(reading.found))]
        if (key := sample_key(self.source)) is not None:
            lines.insert(0, f"{SAMPLES[key].label}. {SAMPLES[key].about}")
        return [*lines, waiting(len(reading.data.people))]

    def send_report(self) -> None:
        if sample_key(self.source) is None:
            with suppress(ValueError):  # a report is handed around, and a key opens the data
                place = locate(self.source)
                name = place.name if isinstance(place, Path) else urlsplit(place).hostname
                self.report_facts([(_("Source"), name)])
        if self.shown is not None:
            reading = self.shown.reading
            notes = reading.data.notes if reading.found else [str(reading.refusal)]
            self.report_notes([self._headline(reading), *self._account(reading), *notes])

    def onDeleteWidget(self) -> None:
        self.download.abandoned = True
        self.refresher.stop()
        self.refresher.shutdown()
        super().onDeleteWidget()
