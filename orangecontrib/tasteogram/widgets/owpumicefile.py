"""The Pumice File widget."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from AnyQt.QtCore import QTime
from AnyQt.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from AnyQt.QtWidgets import QAction, QFileDialog, QLineEdit, QMenu, QPushButton
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview

from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.reading.sources import is_remote, locate, sample_key
from orangecontrib.tasteogram.storage import private_links
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.framework.reading import ReadingWidget
from orangecontrib.tasteogram.widgets.framework.surveys import Follower
from orangecontrib.tasteogram.widgets.pumice_file.job import (
    SURVEY,
    Download,
    LoadedSource,
    LoadRequest,
    Refresher,
    is_failed_refresh,
    load,
)

FILE_PATTERNS = (
    "*.xlsx *.xls *.ods *.csv *.tsv *.tab *.txt *.dat *.data *.basket *.inter "
    "*.json *.jsonl *.ndjson *.parquet *.zip *.gz *.bz2 *.xz"
)


class OWPumiceFile(ReadingWidget):
    name = _("Pumice File")
    description = _("Read a class's picks from a link, a key, a file or a sample.")
    icon = "icons/pumice-file.svg"
    category = LESSON_SHELF
    priority = 10
    keywords = "pumice file, load, open, read, link, key, class, forms, sheet, excel, sample"

    # A new widget starts with the sample class, not with the last teacher's.
    source: str = Setting("", schema_only=True)
    """A file or a sample. For a link, it is only a reference, unless `save_link` is ticked."""
    save_link: bool = Setting(False, schema_only=True)
    beside_workflow: str = Setting("", schema_only=True)
    """The way from the workflow's folder to the file, which survives a move of both."""
    keep_refreshing: bool = Setting(False, schema_only=True)

    shown: LoadedSource | None

    def __init__(self) -> None:
        super().__init__()
        self.shown_at = QTime.currentTime()
        self.download = Download("")
        self.place = ""
        """The source as it may be shown, which for a link is without its token."""
        self.refresher = Refresher(self, self.on_result)
        self.follower = Follower[Host](self.on_survey_change)
        self._add_source_bar()
        self.controlArea.layout().setSpacing(8)
        self.controlArea.layout().addWidget(self.editor, stretch=1)
        self.setAcceptDrops(True)
        moved_file = self._file_beside_workflow(self.beside_workflow)
        self._use_source(moved_file or private_links.resolved(self.source))
        self.compute()

    # Choosing a source.

    def _add_source_bar(self) -> None:
        """Add the field for a link, with the buttons and switches beside it."""
        box = gui.hBox(self.controlArea, _("Link, key or file"))
        hint = _("Paste your class's link, or type its key, such as prince-apple")
        self.field = QLineEdit(placeholderText=hint)
        self.field.editingFinished.connect(self._on_field_left)
        self.field.returnPressed.connect(self.reload)
        self.field.setAcceptDrops(False)  # a drop goes to the window, which opens it
        box.layout().addWidget(self.field, stretch=1)

        self.classes = QMenu(self)
        self.classes.aboutToShow.connect(self._list_classes)
        self.samples = QMenu(self)
        self._list_samples()
        browse_button = QPushButton(_("Browse…"), autoDefault=False, clicked=self.browse)
        classes_button = QPushButton(_("My Classes"), autoDefault=False)
        classes_button.setMenu(self.classes)
        samples_button = QPushButton(_("Samples"), autoDefault=False)
        samples_button.setMenu(self.samples)
        self.reload_button = QPushButton(_("Reload"), autoDefault=False, clicked=self.reload)
        for button in (browse_button, classes_button, samples_button, self.reload_button):
            box.layout().addWidget(button)

        label = _("Keep refreshing")
        tip = _("Look for new answers every few seconds, while pupils submit.")
        gui.checkBox(box, self, "keep_refreshing", label, tooltip=tip, callback=self._plan_refresh)
        label = _("Save link in workflow")
        tip = _("Then anyone who gets the workflow can open this class's data.")
        gui.checkBox(box, self, "save_link", label, tooltip=tip, callback=self._save_source)

    def _list_samples(self) -> None:
        self.samples.setToolTipsVisible(True)
        for kind, heading in (("class", _("Classes")), ("items", _("Cards, with no picks yet"))):
            self.samples.addSection(heading)
            for sample in SAMPLES.values():
                if sample.kind == kind:
                    action = self._add_source_to(self.samples, sample.label, sample.source)
                    action.setToolTip(sample.about)

    def _list_classes(self) -> None:
        """Fill My Classes with the surveys that are on this computer now."""
        self.classes.clear()
        for key, name in SurveyStore().names().items():
            label = f"{name} ({key})" if name else key
            self._add_source_to(self.classes, label, SURVEY + key)
        if self.classes.isEmpty():
            self.classes.addAction(_("None yet. Run one with Class Survey.")).setEnabled(False)

    def _add_source_to(self, menu: QMenu, label: str, source: str) -> QAction:
        action = menu.addAction(label.replace("&", "&&"))  # a single & would mark a shortcut
        action.triggered.connect(lambda: self.open_source(source))
        return action

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.field.setFocus()  # so that the link can be pasted straight away
        self.field.selectAll()

    def open_source(self, source: str) -> None:
        """Load another source, forgetting what was chosen for the last one."""
        last_place = self.place
        self._use_source(source)
        # A shared workflow lacks its link. Once that is pasted, the saved corrections are for it.
        is_missing_link = private_links.is_reference(last_place) and is_remote(source)
        if self.place != last_place and not is_missing_link:
            self.controls.save_link.setChecked(False)
            self.options = Options()
            self.shown = None
        self.compute()

    def reload(self) -> None:
        """Open what was typed in the field, or else fetch the same source again."""
        if self.field.isModified():
            self.open_source(self.field.text())
        else:
            self._start_download(self.download.source)
            self.compute()

    def browse(self) -> None:
        last_file = Path(self.source)
        folder = last_file.parent if last_file.is_absolute() else self._workflow_folder()
        kinds = _("Tables ({patterns});;All files (*)").format(patterns=FILE_PATTERNS)
        start = str(folder or Path.home())
        path, _kind = QFileDialog.getOpenFileName(self, _("Open a class"), start, kinds)
        if path:
            self.open_source(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(len(event.mimeData().urls()) == 1)

    def dropEvent(self, event: QDropEvent) -> None:
        url = event.mimeData().urls()[0]
        self.open_source(url.toLocalFile() or url.toString())

    def _on_field_left(self) -> None:
        """Open what was typed, unless a click on Reload is about to do that."""
        if self.field.isModified() and not self.reload_button.hasFocus():
            self.reload()

    def _use_source(self, typed: str) -> None:
        """Make this the source to load, to save in the workflow and to show in the field."""
        typed = typed.strip()
        source = self._file_beside_workflow(typed) or typed
        self._start_download(source)
        self.place = private_links.shareable(source)
        self._save_source()
        self.beside_workflow = self._way_from_workflow()
        # The field may be on a projector, so it too goes without the token.
        has_no_address = sample_key(self.place) in SAMPLES or private_links.is_reference(self.place)
        self.field.setText("" if has_no_address else self.place)

    def _start_download(self, source: str) -> None:
        self.download.abandoned = True
        self.download = Download(source)

    # What the workflow saves of the source.

    def _save_source(self) -> None:
        """Put the source in its setting. A link opens a class's data, so it is not put unasked."""
        is_link = is_remote(self.place)
        self.controls.save_link.setVisible(is_link)
        if is_link and not self.save_link:
            self.source = private_links.reference_to(self.place)
        else:
            self.source = self.place

    def _workflow_folder(self) -> str | None:
        return self.workflowEnv().get("basedir")

    def _file_beside_workflow(self, way: str) -> str:
        """Follow a relative path from the workflow's folder. Give "" if there is no such file."""
        folder = self._workflow_folder()
        if not folder or not way:
            return ""
        path = os.path.normpath(Path(folder, way))
        # Unlike `Path.exists`, this does not raise for a text that cannot be a path.
        return path if os.path.exists(path) else ""  # noqa: PTH110

    def _way_from_workflow(self) -> str:
        """Give the relative path from the workflow's folder to the source, if that is a file."""
        folder = self._workflow_folder()
        is_sample = sample_key(self.place) is not None
        is_survey = self.place.startswith(SURVEY)
        if not folder or is_sample or is_survey or private_links.is_reference(self.place):
            return ""
        with suppress(ValueError):  # there is no way to another drive
            location = locate(self.place)
            if isinstance(location, Path):
                return Path(os.path.relpath(location, folder)).as_posix()
        return ""

    def workflowEnvChanged(self, key: str, value: Any, oldvalue: Any) -> None:
        super().workflowEnvChanged(key, value, oldvalue)
        if key == "basedir":  # the workflow has been saved in another folder
            self.beside_workflow = self._way_from_workflow()

    # Loading.

    def _request(self) -> LoadRequest:
        return LoadRequest(self.download, self.options, self.item_list)

    def compute(self) -> None:
        self.refresher.stop()
        if self.shown is None:
            self.show_reading(Reading())
            self.stage.say(_("Loading…"))
        self.work(load, self._request(), self.shown)

    def _plan_refresh(self) -> None:
        if self.keep_refreshing and self.task is None:
            self.refresher.schedule(self._request(), self.shown)
        else:
            self.refresher.stop()

    def on_result(self, loaded: LoadedSource) -> None:
        """Take a load or a refresh. If a refresh fails, the lesson goes on with the last data."""
        if self.shown is not None and is_failed_refresh(loaded, self.shown):
            message = _("Refreshing failed, so this is still the data from {time}. {reason}")
            reason = self.on_screen(loaded.reading).refusal
            self.warn_of([message.format(time=self.shown_at.toString("H:mm"), reason=reason)])
            self.download = self.shown.request.download  # corrections will read its bytes
        else:
            self.shown_at = QTime.currentTime()
            self.download = loaded.request.download
            self.follower.follow(loaded.host)
            super().on_result(loaded)
        self._plan_refresh()

    def show_result(self, loaded: LoadedSource) -> None:
        self.show_reading(loaded.reading)

    def show_reading(self, reading: Reading) -> None:
        self.warn_of([])
        super().show_reading(reading)

    def send_outputs(self, loaded: LoadedSource) -> None:
        self.send_tables(loaded.tables)

    def clear_views(self) -> None:
        self.follower.follow(None)
        super().clear_views()

    def on_survey_change(self) -> None:
        """Let go of a survey's answers as soon as it is deleted. New ones wait for a reload."""
        host = self.follower.followed
        if host is not None and host.survey.is_deleted:
            self.compute()

    def about_source(self) -> list[str]:
        if self.shown and self.shown.tables and self.source.startswith(SURVEY):
            return [self.shown.tables.data.name]
        key = sample_key(self.source)
        if key not in SAMPLES:
            return []
        return [f"{SAMPLES[key].label}. {SAMPLES[key].about}"]

    def send_report(self) -> None:
        if sample_key(self.source) is None:
            with suppress(ValueError):
                location = locate(self.place)
                # A report is handed around and a link opens the data, so only its host is told.
                name = location.name if isinstance(location, Path) else urlsplit(location).hostname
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
