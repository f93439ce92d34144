"""The Pumice File widget."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from AnyQt.QtCore import QTime
from AnyQt.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from AnyQt.QtWidgets import QFileDialog, QLineEdit, QMenu, QPushButton
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Msg

from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Gone
from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading
from orangecontrib.tasteogram.reading.options import Doubt, Options
from orangecontrib.tasteogram.reading.sources import is_remote, locate, sample_key
from orangecontrib.tasteogram.storage import private_links
from orangecontrib.tasteogram.widgets.framework.reading import ReadingWidget
from orangecontrib.tasteogram.widgets.framework.surveys import Follower
from orangecontrib.tasteogram.widgets.pumice_file.job import (
    SURVEY,
    Download,
    Loaded,
    Refresher,
    Request,
    load,
)


class OWPumiceFile(ReadingWidget):
    name = _("Pumice File")
    description = _("Read a class's picks from a link, a key, a file or a sample.")
    icon = "icons/pumice-file.svg"
    priority = 10
    keywords = "pumice file, load, open, read, link, key, class, forms, sheet, excel, sample"

    class Warning(ReadingWidget.Warning):
        stale = Msg("{}")

    # A new widget starts with the sample class, not with the last teacher's.
    source: str = Setting("", schema_only=True)
    """A file or a sample; for a link, a reference to it, unless `save_link` is ticked."""
    save_link: bool = Setting(False, schema_only=True)
    beside_workflow: str = Setting("", schema_only=True)
    """The way from the workflow's folder to the file, which survives a move of both."""
    keep_refreshing: bool = Setting(False, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.shown: Loaded | None = None
        self.shown_at = QTime.currentTime()
        self.refresher = Refresher(self, self.on_result)
        self.follower = Follower[Host](self.on_survey_change)
        self._build()
        self.download, self.place = Download(""), ""
        """`place` is the source as it may be shown: without a token."""
        moved = self._file_beside_workflow(self.beside_workflow)
        self._use(moved or private_links.resolved(self.source))
        self.load()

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
        self.classes, classes = QMenu(self), QPushButton(_("My Classes"), autoDefault=False)
        self.classes.aboutToShow.connect(self._list_classes)
        classes.setMenu(self.classes)
        self.reload_button = QPushButton(_("Reload"), autoDefault=False, clicked=self.reload)
        box = gui.hBox(self.controlArea, _("Link, key or file"))
        box.layout().addWidget(self.field, 1)
        for button in (browse, classes, samples, self.reload_button):
            box.layout().addWidget(button)
        gui.checkBox(
            box,
            self,
            "keep_refreshing",
            _("Keep refreshing"),
            callback=self._plan_refresh,
            tooltip=_("Look for new answers every few seconds, while pupils submit."),
        )

        gui.checkBox(
            box,
            self,
            "save_link",
            _("Save link in workflow"),
            callback=self._note_source,
            tooltip=_("Then anyone who gets the workflow can open this class's data."),
        )

        self.controlArea.layout().setSpacing(8)
        self.controlArea.layout().addWidget(self.editor, 1)

    def _list_classes(self) -> None:
        self.classes.clear()
        for key, name in SurveyStore().names().items():
            action = self.classes.addAction((f"{name} ({key})" if name else key).replace("&", "&&"))
            action.triggered.connect(lambda _on=False, key=key: self.open_source(SURVEY + key))
        if self.classes.isEmpty():
            self.classes.addAction(_("None yet. Run one with Class Survey.")).setEnabled(False)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.field.setFocus()  # so that the link can be pasted straight away
        self.field.selectAll()

    def open_source(self, source: str) -> None:
        """Load another source, forgetting what was chosen for the last one."""
        before = self.place
        self._use(source)
        # A link that was only missing gets the corrections that were saved for it.
        if self.place != before and not (private_links.is_reference(before) and is_remote(source)):
            self.controls.save_link.setChecked(False)
            self.options, self.shown = Options(), None
        self.load()

    def reload(self) -> None:
        if self.field.isModified():
            self.open_source(self.field.text())
        else:
            self._fetch_anew(self.download.source)
            self.load()

    def browse(self) -> None:
        folder = Path(self.source).parent if Path(self.source).is_absolute() else self._folder()
        kinds = _("Tables ({patterns});;All files (*)").format(
            patterns="*.xlsx *.xls *.ods *.csv *.tsv *.tab *.txt *.dat *.data *.basket *.inter "
            "*.json *.jsonl *.ndjson *.parquet *.zip *.gz *.bz2 *.xz"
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
        self.place = private_links.shareable(source)
        self._note_source()
        self._note_way_from_workflow()
        # The field may be on a projector, so it too goes without the token.
        is_nameless = sample_key(self.place) in SAMPLES or private_links.is_reference(self.place)
        self.field.setText("" if is_nameless else self.place)

    def _note_source(self) -> None:
        is_link = is_remote(self.place)
        self.controls.save_link.setVisible(is_link)
        is_private = is_link and not self.save_link
        self.source = private_links.reference_to(self.place) if is_private else self.place

    def _fetch_anew(self, source: str) -> None:
        self.download.abandoned = True
        self.download = Download(source)

    def _folder(self) -> str | None:
        return self.workflowEnv().get("basedir")

    def _file_beside_workflow(self, name: str) -> str:
        folder = self._folder()
        path = os.path.normpath(Path(folder, name)) if folder and name else ""
        return path if os.path.exists(path) else ""  # noqa: PTH110 (never raises)

    def _note_way_from_workflow(self) -> None:
        self.beside_workflow = ""
        with suppress(ValueError):  # there is no way to another drive
            place, folder = locate(self.place), self._folder()
            is_file = sample_key(self.place) is None and not private_links.is_reference(self.place)
            if folder and isinstance(place, Path) and is_file and not self.place.startswith(SURVEY):
                self.beside_workflow = Path(os.path.relpath(place, folder)).as_posix()

    def workflowEnvChanged(self, key: str, value: Any, oldvalue: Any) -> None:
        super().workflowEnvChanged(key, value, oldvalue)
        if key == "basedir":
            self._note_way_from_workflow()

    def _request(self) -> Request:
        return Request(self.download, self.options, self.item_list)

    def load(self) -> None:
        self.refresher.stop()
        if self.shown is None:
            self.present(Reading())
            self.editor.stage.say(_("Loading…"))
        self.work(load, self._request(), self.shown, done=self.on_result)

    def _plan_refresh(self) -> None:
        if self.keep_refreshing and self.task is None:
            self.refresher.schedule(self._request(), self.shown)
        else:
            self.refresher.stop()

    def on_result(self, loaded: Loaded) -> None:
        before, refusal = self.shown, loaded.reading.refusal
        is_refresh = before is not None and before.request.options == loaded.request.options
        is_refresh &= not isinstance(refusal, Doubt | Gone)  # trying again mends neither
        if refusal and is_refresh and before is not None and before.tables is not None:
            message = _("Refreshing failed, so this is still the data from {time}. {reason}")
            reason = self.on_screen(loaded.reading).refusal
            self.Warning.stale(message.format(time=self.shown_at.toString("H:mm"), reason=reason))
            self.download = before.request.download
        else:
            self.shown, self.shown_at = loaded, QTime.currentTime()
            self.download = loaded.request.download
            self.follower.follow(loaded.host)
            self.present(loaded.reading)
            self.send(loaded.tables)
        self._plan_refresh()

    def on_survey_change(self) -> None:
        if self.follower.followed is not None and self.follower.followed.survey.is_deleted:
            self.load()

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.follower.follow(None)
        super().show_nothing(message)

    def present(self, reading: Reading) -> None:
        self.Warning.stale.clear()
        super().present(reading)

    def about(self) -> list[str]:
        if self.shown and self.shown.tables and self.source.startswith(SURVEY):
            return [self.shown.tables.data.name]
        key = sample_key(self.source)
        return [f"{SAMPLES[key].label}. {SAMPLES[key].about}"] if key in SAMPLES else []

    def send_report(self) -> None:
        if sample_key(self.source) is None:
            with suppress(ValueError):  # a report is handed around, and a key opens the data
                place = locate(self.place)
                name = place.name if isinstance(place, Path) else urlsplit(place).hostname
                self.report_facts([(_("Source"), name)])
        super().send_report()

    def onDeleteWidget(self) -> None:
        self.download.abandoned = True
        self.refresher.stop()
        self.refresher.shutdown()
        self.follower.follow(None)
        super().onDeleteWidget()


if __name__ == "__main__":
    WidgetPreview(OWPumiceFile).run()
