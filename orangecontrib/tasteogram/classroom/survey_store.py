"""The user's surveys: making, finding and deleting them."""

import json
import re
import secrets
import shutil
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import astuple
from datetime import date
from pathlib import Path
from typing import Any

from orangecontrib.tasteogram.classroom.keys import is_key, new_key
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.survey import FILE, PICTURES, SCHEMA, Card, Survey
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.datasets.titles import cover_name
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import read_items
from orangecontrib.tasteogram.reading.thumbnails import missing_notes, thumbnails
from orangecontrib.tasteogram.storage.folders import data_folder

PIXELS = 400


class SurveyStore:
    def __init__(self, elsewhere: Path | None = None) -> None:
        self.folder = (elsewhere or data_folder()).absolute() / "surveys"

    def stored(self) -> list[str]:
        """The keys, the last used first."""
        files = sorted(self.folder.glob(f"*/{FILE}"), key=lambda file: -file.stat().st_mtime)
        return [file.parent.name for file in files if is_key(file.parent.name)]

    def open(self, key: str) -> Survey:
        return Survey(self._place(key))

    def cards(self, source: str, progress: Progress = unwatched, **how: Any) -> Preferences:
        """The items of one of these surveys, by its key, or of anything that `read` takes."""
        if source.strip().lower() in self.stored():
            return self.open(source).data([])
        return read_items(source, progress=progress, **how).select(people=[]).as_picks()

    def create(
        self, items: Preferences, rules: Rules, progress: Progress = unwatched
    ) -> tuple[Survey, list[str]]:
        """A survey with its own copies of the pictures, and notes on those that failed."""
        rules.check_cards(len(items.items))
        sources = [items.picture(item) for item in range(len(items.items))]
        wanted = sorted(set(sources) - {""})
        jpegs = dict(zip(wanted, thumbnails(wanted, PIXELS, progress)))
        cards = [
            Card(number, title, _file_name(number, source) if jpegs.get(source) else "", source)
            for number, (title, source) in enumerate(zip(items.items, sources), 1)
        ]
        key = next(key for key in iter(new_key, None) if not (self.folder / key).exists())
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder, ignore_cleanup_errors=True) as drafts:
                _write(Path(drafts, key), items, rules, cards, jpegs)
                Path(drafts, key).rename(self.folder / key)
        except (OSError, sqlite3.Error) as error:
            message = _(
                "The survey could not be saved ({reason}). Check that the disk has room, "
                "and that you may write in {folder}."
            )
            reason = getattr(error, "strerror", error)
            raise Refusal(message.format(reason=reason, folder=self.folder)) from None
        failed = [card.title for card in cards if card.source and not card.picture]
        return self.open(key), missing_notes(failed)

    def delete(self, key: str) -> None:
        try:
            shutil.rmtree(self._place(key))
        except OSError as error:
            message = _("The survey could not be deleted ({reason}). Delete the folder {folder}.")
            raise Refusal(message.format(reason=error.strerror, folder=self.folder / key)) from None

    def _place(self, key: str) -> Path:
        if (plain := key.strip().lower()) not in self.stored():
            message = _("There is no survey {key} in {folder}. Check the key, or start a new one.")
            raise Refusal(message.format(key=key, folder=self.folder))
        return self.folder / plain


def _file_name(number: int, source: str) -> str:
    """It keeps the cover's name, by which a bundled card's title is translated."""
    return f"{number}.{re.sub('[^a-z0-9-]', '', cover_name(source))[:60] or 'card'}.jpg"


def _write(
    folder: Path, items: Preferences, rules: Rules, cards: list[Card], jpegs: dict[str, bytes]
) -> None:
    folder.mkdir(mode=0o700)
    (folder / PICTURES).mkdir()
    for card in cards:
        if card.picture:
            (folder / PICTURES / card.picture).write_bytes(jpegs[card.source])
    attributes = json.dumps(dict(items.attributes))
    about = (secrets.token_urlsafe(24), date.today().isoformat(), items.title_column, attributes)
    with closing(sqlite3.connect(folder / FILE)) as store, store:
        store.executescript(SCHEMA)
        store.execute("INSERT INTO survey VALUES (?, ?, ?, ?)", about)
        store.execute("INSERT INTO rules VALUES (?, ?, ?, ?, ?)", astuple(rules))
        store.executemany("INSERT INTO cards VALUES (?, ?, ?, ?)", cards)
