"""Pictures for views, loaded in the background."""

from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from AnyQt.QtCore import QObject, QTimer
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QImage, QPixmap
from PIL.Image import Image

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.fetching.pictures import picture
from orangecontrib.tasteogram.fetching.thumbnails import Missing, missing_notes

SIZE = 400
KEPT = 400
"""So many pictures stay in memory: at most 250 MB."""


def as_qimage(image: Image) -> QImage:
    return QImage(image.convert("RGBA").tobytes(), *image.size, QImage.Format_RGBA8888).copy()


def _load(address: str) -> QImage | Missing:
    try:
        return as_qimage(picture(address, SIZE))
    except Refusal as refusal:
        return Missing(address, str(refusal))


class Pictures(QObject):
    """Ask for a `pixmap` while painting, and repaint on `changed`. Its widget closes it."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.missing: dict[str, Missing] = {}
        self._ready: OrderedDict[str, QPixmap] = OrderedDict()
        self._loading: dict[str, Future[QImage | Missing]] = {}
        self._titles: dict[str, str] = {}
        self._is_open = True
        self._pool = ThreadPoolExecutor(4)
        self._timer = QTimer(self, interval=40, timeout=self._collect)

    @property
    def busy(self) -> bool:
        return bool(self._loading)

    def pixmap(self, address: str) -> QPixmap | None:
        """The picture if it is here; otherwise None, and it is sent for."""
        if address in self._ready:
            self._ready.move_to_end(address)
            return self._ready[address]
        if address and self._is_open and not (address in self.missing or address in self._loading):
            self._loading[address] = self._pool.submit(_load, address)
            self._timer.start()
        return None

    def expect(self, cards: Preferences | None) -> None:
        """For new data: drop what was asked for, retry the missing, and load a class's worth."""
        self.missing.clear()
        self._titles = dict(zip(cards.pictures, cards.items)) if cards else {}
        self._loading = {key: job for key, job in self._loading.items() if not job.cancel()}
        for address in islice(self._titles, 100):
            self.pixmap(address)
        self.changed.emit()

    def warning(self) -> str:
        """About all the missing pictures, in the words that a printout uses; or ""."""
        return " ".join(missing_notes(zip(self._titles.values(), self._titles), self.missing))

    def close(self) -> None:
        self._is_open = False  # its view may still be painted once more
        self._timer.stop()
        self._loading.clear()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _collect(self) -> None:
        done = [address for address, job in self._loading.items() if job.done()]
        for address in done:
            image = self._loading.pop(address).result()
            if isinstance(image, Missing):
                self.missing[address] = image
            else:
                self._ready[address] = QPixmap.fromImage(image)
        while len(self._ready) > KEPT:
            self._ready.popitem(last=False)
        if not self._loading:
            self._timer.stop()
        if done:
            self.changed.emit()
