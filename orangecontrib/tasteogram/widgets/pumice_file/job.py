"""Pumice File's work in the background: a load, and the quiet refreshes after it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from AnyQt.QtCore import QObject, QTimer
from Orange.data import Table
from Orange.widgets.utils.concurrent import ConcurrentMixin

from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.fetching.pictures import stamp
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading, read_document
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.reading.sources import Document, open_source
from orangecontrib.tasteogram.signals.surveys import mark_survey
from orangecontrib.tasteogram.storage import private_links
from orangecontrib.tasteogram.widgets.framework.pacing import Cancelled, Pacer
from orangecontrib.tasteogram.widgets.framework.reading import Tables, item_list_of

SURVEY = "survey:"
"""Starts the source of a class that answered on this computer; its key follows."""


class Download:
    """One load of a source. A change of options reads its bytes again, but never fetches again."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.abandoned = False
        self._outcome: Document | Refusal | None = None

    def document(self, progress: Progress) -> Document:
        def watch(share: float) -> None:
            try:
                progress(share)
            except Cancelled:  # the job that follows this one will want the same bytes
                if self.abandoned:
                    raise

        if private_links.is_reference(self.source):
            raise Refusal(
                _(
                    "This workflow's link is not saved in it, because it opens a class's data. "
                    "Paste the link or type the key, and press Enter."
                )
            )
        if self._outcome is None:
            try:
                is_bare = private_links.shareable(self.source) == self.source
                link = private_links.recall(self.source) if is_bare else self.source
                self._outcome = open_source(link, watch)
                private_links.remember(self.source)
            except Refusal as refusal:
                self._outcome = refusal
        if isinstance(self._outcome, Refusal):
            raise self._outcome
        return self._outcome


@dataclass(frozen=True)
class Request:
    download: Download
    options: Options
    item_list: Table | None


@dataclass(frozen=True)
class Loaded:
    request: Request
    reading: Reading
    document: Document | None = None
    tables: Tables | None = None
    """Data and People; the very same objects as before if the data has not changed."""
    host: Host | None = None
    """Of one of this computer's surveys."""
    stamps: tuple[object, ...] = ()
    """Of the pictures' files. If one changes, the tables are sent anew, so that it is shown."""


def load(request: Request, before: Loaded | None, progress: Progress) -> Loaded:
    if request.download.source.startswith(SURVEY):
        return _survey(request, before, progress)
    try:
        document = request.download.document(part(progress, 0, 0.1))
    except Refusal as refusal:
        return Loaded(request, Reading(refusal=refusal))
    if before is not None and before.stamps != _stamps(before.reading):
        before = None
    if before is not None and before.document == document:
        asked = before.request
        if asked.options == request.options and asked.item_list is request.item_list:
            return replace(before, request=request)
    item_list, notes = item_list_of(request.item_list)
    reading = read_document(document, request.options, item_list, part(progress, 0.1, 0.9))
    reading = reading.noting(*notes)
    if reading.data is None:
        return Loaded(request, reading, document)
    if before is not None and before.tables is not None and before.reading.data == reading.data:
        tables = before.tables
    else:
        tables = Tables.of(reading.data, part(progress, 0.9, 1))
    return Loaded(request, reading, document, tables, stamps=_stamps(reading))


def _stamps(reading: Reading) -> tuple[object, ...]:
    return tuple(map(stamp, reading.data.pictures if reading.data else ()))


def _survey(request: Request, before: Loaded | None, progress: Progress) -> Loaded:
    """One of this computer's surveys, as it is now."""
    try:
        host = SurveyStore().open(request.download.source.removeprefix(SURVEY))
        survey = host.survey
        survey.refresh()
        survey.check_exists()
    except Refusal as refusal:
        return Loaded(request, Reading(refusal=refusal))
    contents = survey.contents
    data = replace(survey.data(contents), notes=tuple(contents.damage))
    if before is not None and before.tables is not None and before.reading.data == data:
        return replace(before, request=request, host=host)
    tables = Tables.of(data, progress)
    tables.data.name = contents.name or survey.key
    for table in tables:
        mark_survey(table, survey.key, contents.rules)
    return Loaded(request, Reading(data), None, tables, host)


class Refresher(QObject, ConcurrentMixin):
    """Loads again after a pause, without marking the widget busy, which the canvas would show."""

    PAUSE_MS = 3000

    def __init__(self, parent: QObject, done: Callable[[Loaded], None]) -> None:
        QObject.__init__(self, parent)
        ConcurrentMixin.__init__(self)
        self._done, self.pacer = done, Pacer(self)
        self._next: tuple[Request, Loaded | None] | None = None
        self._timer = QTimer(self, singleShot=True, timeout=self._refresh)

    def schedule(self, request: Request, before: Loaded | None) -> None:
        self._next = replace(request, download=Download(request.download.source)), before
        self._timer.start(self.PAUSE_MS)

    def stop(self) -> None:
        self._timer.stop()
        if self.task is not None and self._next is not None:
            self._next[0].download.abandoned = True
        self._next = None
        self.pacer.stop()
        self.cancel()

    def _refresh(self) -> None:
        if self._next is not None:
            self.start(self.pacer.paced(partial(load, *self._next)))
            self.task.watcher.done.connect(self.task.deleteLater)

    def on_done(self, result: Loaded) -> None:
        self.pacer.stop()
        self._done(result)
