"""The user's surveys: making, finding and deleting them."""

import json
import secrets
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from orangecontrib.tasteogram.classroom.changes.teacher_changes import set_name
from orangecontrib.tasteogram.classroom.contents import Card, Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.keys import is_key, new_key
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store import survey_file
from orangecontrib.tasteogram.classroom.store.class_lists import ClassLists, check_namesakes
from orangecontrib.tasteogram.classroom.store.survey import Survey, connect
from orangecontrib.tasteogram.classroom.store.survey_file import BAD_ROW, FILE, PICTURES
from orangecontrib.tasteogram.core.errors import Gone, Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.datasets.titles import copy_name
from orangecontrib.tasteogram.fetching.hosts import forget_silence
from orangecontrib.tasteogram.fetching.thumbnails import missing_notes, thumbnails
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import read_items
from orangecontrib.tasteogram.reading.sources import pumice_key
from orangecontrib.tasteogram.storage.folders import data_folder
from orangecontrib.tasteogram.storage.saving import patiently, save

PIXELS = 400
"""The longer side of the survey's own copy of a picture."""
PLAN = "plan"
"""A file in a survey's folder, with the id that its workflow had for it before Start."""

_hosts = WeakValueDictionary[Path, Host]()
_opening = threading.Lock()


class SurveyStore:
    """The folder of surveys: in the user's own data folder, or `elsewhere`."""

    def __init__(self, elsewhere: Path | None = None) -> None:
        self.folder = (elsewhere or data_folder()).absolute() / "surveys"
        self.class_lists = ClassLists(self.folder.parent)

    def stored(self) -> list[str]:
        """The surveys' keys, the last used first.

        Damaged ones are listed too, so that they can be deleted.
        """
        used = {}
        for folder in self.folder.glob("*/"):
            with suppress(OSError):  # deleted meanwhile
                used[folder.name] = folder.stat().st_mtime
        return sorted(filter(is_key, used), key=lambda key: -used[key])

    def names(self) -> dict[str, str]:
        """By key, the name that the teacher gave each survey, or "". No file is changed."""
        names = dict.fromkeys(self.stored(), "")
        for key in names:
            with suppress(sqlite3.Error), closing(connect(self.folder / key, patience=0.2)) as file:
                names[key] = "".join(str(row[0]) for row in file.execute("SELECT name FROM survey"))
        return names

    def unfinished(self) -> str:
        """The key of the last used survey whose lesson stopped half way; or ""."""
        for key in self.stored():
            with (
                suppress(sqlite3.Error, *BAD_ROW),
                closing(connect(self.folder / key, patience=0.2)) as file,
            ):
                row = survey_file.rows(file, "lesson")[0]
                has_answers = bool(survey_file.rows(file, "answers", "LIMIT 1"))
                if survey_file.read_lesson(row)["bookmark"].is_unfinished and has_answers:
                    return key
        return ""

    def made_for(self, plan: str) -> str:
        """The key of the survey that was made for this `Desk.plan`; or ""."""
        for key in self.stored():
            with suppress(OSError):
                if plan and (self.folder / key / PLAN).read_bytes() == plan.encode():
                    return key
        return ""

    def open(self, key: str) -> Host:
        """Open a survey. All who have it open get the same host."""
        place = self._place(key).resolve()
        with _opening:
            if (host := _hosts.get(place)) is None or host.survey.is_deleted:
                host = _hosts[place] = Host(Survey(place))
        return host

    def cards(self, source: str, progress: Progress = unwatched, **how: Any) -> Preferences:
        """Read cards from a file, a link or a sample; or, by its key, from one of these surveys."""
        if key := pumice_key(source):  # never sent to the Pumice site, where it means another class
            return self.open(key).survey.data().select(people=[]).as_picks()
        return read_items(source, progress=progress, **how).select(people=[]).as_picks()

    def create(
        self,
        items: Preferences,
        rules: Rules,
        name: str = "",
        pupils: Sequence[str] = (),
        progress: Progress = unwatched,
        plan: str = "",
    ) -> tuple[Host, list[str]]:
        """Make a survey with its own copies of the pictures.

        Returns its host, and notes on missing pictures.
        """
        rules.check_cards(len(items.items))
        check_namesakes(pupils)
        sources = [items.picture(item) for item in range(len(items.items))]
        jpegs, missing = thumbnails(sources, PIXELS, progress)
        cards = [
            _pictured(Card(number, title, "", source), jpegs)
            for number, (title, source) in enumerate(zip(items.items, sources), 1)
        ]
        contents = Contents(
            token=secrets.token_urlsafe(24),
            made=date.today(),
            cards=tuple(cards),
            rules=rules,
            title_column=items.title_column,
            attributes=json.dumps(dict(items.attributes)),
            pupils=tuple(pupils),
        )
        key = new_key()
        while (self.folder / key).exists():
            key = new_key()
        # It is written aside and then moved, so that no half-made survey is ever found.
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder, ignore_cleanup_errors=True) as drafts:
                _write(Path(drafts, key), set_name(contents, name), jpegs)
                if plan:
                    Path(drafts, key, PLAN).write_bytes(plan.encode())
                patiently(lambda: Path(drafts, key).rename(self.folder / key))
        except OSError as error:
            message = _(
                "The survey could not be saved ({reason}). Check that the disk has room, "
                "and that you may write in {folder}."
            )
            raise Refusal(message.format(reason=error.strerror, folder=self.folder)) from None
        return self.open(key), missing_notes(zip(items.items, sources), missing)

    def delete(self, key: str) -> None:
        """Delete a survey for good, and stop its server if it has one."""
        place = self._place(key)
        host = _hosts.get(place.resolve())
        try:
            # The file first: a picture that is open stops the rest.
            patiently(lambda: (place / FILE).unlink(missing_ok=True))
            if host is not None:
                host.close_for_good()
            patiently(lambda: shutil.rmtree(place))
        except OSError as error:
            message = _(
                "The survey could not be deleted ({reason}). Close any program that has its files "
                "open and try again, or delete the folder {folder}."
            )
            raise Refusal(message.format(reason=error.strerror, folder=self.folder / key)) from None

    def _place(self, key: str) -> Path:
        """The folder of the survey with this key. Refuses a key that no survey has."""
        if (plain := key.strip().lower()) not in self.stored():
            message = _("There is no survey {key} in {folder}. Check the key, or start a new one.")
            raise Gone(message.format(key=key, folder=self.folder))
        return self.folder / plain


def fetch_missing_pictures(survey: Survey, progress: Progress = unwatched) -> list[str]:
    """Try again for the cards that have none. Returns notes on those that still fail."""
    forget_silence()
    gaps = survey.contents.lacking_pictures
    jpegs, missing = thumbnails([card.source for card in gaps], PIXELS, progress)
    found = {card: _pictured(card, jpegs) for card in gaps if card.source in jpegs}
    for card in found.values():
        save(survey.folder / PICTURES / card.picture, jpegs[card.source])
    if found:
        survey.change(_with_cards_replaced, found)
    return missing_notes([(card.title, card.source) for card in gaps], missing)


def _with_cards_replaced(survey: Contents, new_cards: dict[Card, Card]) -> Contents:
    return replace(survey, cards=tuple(new_cards.get(card, card) for card in survey.cards))


def _pictured(card: Card, jpegs: dict[str, bytes]) -> Card:
    """The card with the file name of its picture, if that is among the fetched `jpegs`."""
    name = f"{card.number}.{copy_name(card.source)}.jpg"
    return card._replace(picture=name) if card.source in jpegs else card


def _write(folder: Path, contents: Contents, jpegs: dict[str, bytes]) -> None:
    folder.mkdir(mode=0o700)
    (folder / PICTURES).mkdir()
    for card in contents.cards:
        if card.picture:
            (folder / PICTURES / card.picture).write_bytes(jpegs[card.source])
    save(folder / FILE, survey_file.as_bytes(contents))
