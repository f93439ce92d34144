"""Pumice File's work in the background: a load, and the quiet refreshes after it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from AnyQt.QtCore import QObject, QTimer
from Orange.data import Table
from Orange.widgets.utils.concurrent import ConcurrentMixin

from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Gone, Refusal
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.fetching.pictures import stamp
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading, read_document
from orangecontrib.tasteogram.reading.options import Doubt, Options
from orangecontrib.tasteogram.reading.sources import Document, open_source
from orangecontrib.tasteogram.signals.surveys import mark_survey
from orangecontrib.tasteogram.storage import private_links
from orangecontrib.tasteogram.widgets.framework.pacing import Cancelled, Pacer
from orangecontrib.tasteogram.widgets.framework.reading import OutputTables, item_list_of

SURVEY = "survey:"
"""How the source of a class that answered on this computer begins. The survey's key follows."""


class Download:
    """One fetch of a source. A change of options reads its bytes again, but never fetches again."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.abandoned = False
        """Whether the widget has gone on to another download. Only then is this one cancelled."""
        self._outcome: Document | Refusal | None = None

    def document(self, progress: Progress) -> Document:
        """Fetch the source the first time. After that, give or raise the same as then."""
        if private_links.is_reference(self.source):
            raise Refusal(
                _(
                    "This workflow's link is not saved in it, because it opens a class's data. "
                    "Paste the link or type the key, and press Enter."
                )
            )
        if self._outcome is None:
            try:
                self._outcome = self._fetch(progress)
            except Refusal as refusal:
                self._outcome = refusal
        if isinstance(self._outcome, Refusal):
            raise self._outcome
        return self._outcome

    def _fetch(self, progress: Progress) -> Document:
        """Fetch the bytes. If that works, remember the link's token on this computer."""

        def cancel_only_if_abandoned(share: float) -> None:
            try:
                progress(share)
            except Cancelled:  # the job that follows this one may want the same bytes
                if self.abandoned:
                    raise

        # A link that came without its token gets the one that this computer remembers for it.
        lacks_token = private_links.shareable(self.source) == self.source
        link = private_links.recall(self.source) if lacks_token else self.source
        document = open_source(link, cancel_only_if_abandoned)
        private_links.remember(self.source)
        return document


@dataclass(frozen=True)
class LoadRequest:
    download: Download
    options: Options
    item_list: Table | None


@dataclass(frozen=True)
class LoadedSource:
    request: LoadRequest
    reading: Reading
    document: Document | None = None
    tables: OutputTables | None = None
    """The tables to send. They are the very same objects as before if the data has not changed."""
    host: Host | None = None
    """The survey's host, if the source is one of this computer's surveys."""
    picture_stamps: tuple[object, ...] = ()
    """If a picture's file changes, so does its stamp. The tables are then sent anew, to show it."""


def load(request: LoadRequest, last: LoadedSource | None, progress: Progress) -> LoadedSource:
    """Fetch and read the source, keeping whatever still holds of the `last` load.

    A refusal is not raised, but given in the result's reading.
    """
    if request.download.source.startswith(SURVEY):
        return _load_survey(request, last, progress)
    try:
        document = request.download.document(part(progress, 0, 0.1))
    except Refusal as refusal:
        return LoadedSource(request, Reading(refusal=refusal))

    # If a picture's file has changed, nothing is reused: only new tables make the widgets redraw.
    cached = last if last is not None and _has_same_pictures(last) else None
    # The same bytes, read in the same way, need no reading.
    if cached is not None and cached.document == document and _reads_alike(cached.request, request):
        return replace(cached, request=request)

    item_list, notes = item_list_of(request.item_list)
    reading = read_document(document, request.options, item_list, part(progress, 0.1, 0.9))
    reading = reading.noting(*notes)
    if reading.data is None:
        return LoadedSource(request, reading, document)  # a refusal or a question, so no tables
    # Other bytes or options may still give the same data. Its tables then need no sending anew.
    if cached is not None and cached.tables is not None and cached.reading.data == reading.data:
        tables = cached.tables
    else:
        tables = OutputTables.of(reading.data, part(progress, 0.9, 1))
    return LoadedSource(request, reading, document, tables, picture_stamps=_picture_stamps(reading))


def _has_same_pictures(loaded: LoadedSource) -> bool:
    """Whether the pictures' files are still as they were at that load."""
    return loaded.picture_stamps == _picture_stamps(loaded.reading)


def _reads_alike(one: LoadRequest, other: LoadRequest) -> bool:
    """Whether the two requests would make the same of one document."""
    return one.options == other.options and one.item_list is other.item_list


def _picture_stamps(reading: Reading) -> tuple[object, ...]:
    if reading.data is None:
        return ()
    return tuple(stamp(picture) for picture in reading.data.pictures)


def _load_survey(
    request: LoadRequest, last: LoadedSource | None, progress: Progress
) -> LoadedSource:
    """Load one of this computer's surveys, as it is now."""
    key = request.download.source.removeprefix(SURVEY)
    try:
        host = SurveyStore().open(key)
        survey = host.survey
        survey.refresh()
        survey.check_exists()
    except Refusal as refusal:
        return LoadedSource(request, Reading(refusal=refusal))
    contents = survey.contents
    data = replace(survey.data(contents), notes=tuple(contents.damage))
    if last is not None and last.tables is not None and last.reading.data == data:
        return replace(last, request=request, host=host)  # the same data keeps its tables
    tables = OutputTables.of(data, progress).all_made()
    tables.data.name = contents.name or survey.key
    for table in tables:
        mark_survey(table, survey.key, contents.rules)
    return LoadedSource(request, Reading(data), tables=tables, host=host)


def is_failed_refresh(loaded: LoadedSource, last: LoadedSource) -> bool:
    """Say whether the same load as the `last`, which had worked, met trouble that may pass."""
    refusal = loaded.reading.refusal
    if refusal is None or isinstance(refusal, Doubt | Gone):  # trying again mends neither
        return False
    return last.tables is not None and last.request.options == loaded.request.options


class Refresher(QObject, ConcurrentMixin):
    """Loads again after a pause, without marking the widget busy, which the canvas would show."""

    PAUSE_MS = 3000

    def __init__(self, parent: QObject, done: Callable[[LoadedSource], None]) -> None:
        QObject.__init__(self, parent)
        ConcurrentMixin.__init__(self)
        self._done = done
        self._pacer = Pacer(self)
        self._request: LoadRequest | None = None
        self._last: LoadedSource | None = None
        self._timer = QTimer(self, singleShot=True, timeout=self._refresh)

    def schedule(self, request: LoadRequest, last: LoadedSource | None) -> None:
        """Load once more after the pause, with a new download of the same source."""
        self._request = replace(request, download=Download(request.download.source))
        self._last = last
        self._timer.start(self.PAUSE_MS)

    def stop(self) -> None:
        """Give up the refresh, whether it is waiting or under way."""
        self._timer.stop()
        if self.task is not None and self._request is not None:
            self._request.download.abandoned = True
        self._request = None
        self._last = None
        self._pacer.stop()
        self.cancel()

    def _refresh(self) -> None:
        if self._request is not None:
            self.start(self._pacer.paced(partial(load, self._request, self._last)))
            # Orange would keep every finished job, each with its result.
            self.task.watcher.done.connect(self.task.deleteLater)

    def on_done(self, result: LoadedSource) -> None:
        self._pacer.stop()
        self._done(result)
