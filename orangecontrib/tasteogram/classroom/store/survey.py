"""One survey on disk: a folder with an SQLite file and the scaled pictures."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TypeVarTuple
from urllib.parse import quote

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.classroom.remote import Remote
from orangecontrib.tasteogram.classroom.store import rescue, survey_file
from orangecontrib.tasteogram.classroom.store.survey_file import BAD_ROW, FILE, PICTURES, VERSION
from orangecontrib.tasteogram.core.errors import Gone, Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.storage.saving import save

Details = TypeVarTuple("Details")
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
AWAY_SECONDS = 60
"""A file may be away for so long, as while a backup is put back. Then it counts as deleted."""
FOLDER_AWAY_SECONDS = 5
"""The same for the whole folder, which is what deleting a survey removes."""
NO_PROJECTOR = Projector()

log = logging.getLogger(__name__)


class DiskTrouble(Refusal):
    """The file could not be read or saved. The trouble may pass."""


class _Damaged(Exception):
    """The file is there, but is not a sound survey."""

    pass


def connect(folder: Path, patience: float = 10) -> sqlite3.Connection:
    """Open a survey's file.

    `patience` is the seconds to wait while another program has it locked.
    """
    link = f"file:{quote(str(folder / FILE))}?mode=rw"  # never makes a new, empty file
    return sqlite3.connect(link, timeout=patience, uri=True)


def _has_lost_someone(old: Contents, new: Contents) -> bool:
    """Whether an answer, or a name as it was typed or listed, is there no more."""

    def held(survey: Contents) -> set[object]:
        return {*survey.pupils, *((answer.id, answer.name) for answer in survey.answers)}

    return not held(old) <= held(new)


class Survey:
    """A survey's file, which any thread may use.

    `contents` is what was last seen on the disk, so reading it never waits. A damaged file is
    mended as soon as that is noticed.
    """

    contents: Contents

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.key = folder.name
        self.trouble = ""
        """Why the last change was not saved, or else why the last reading failed; or ""."""
        self.notes: list[str] = []
        self.is_deleted = False
        self.on_change: Callable[[], None] | None = None
        """Called, in the thread that found it out, when any of the above changes."""
        self.remote: Remote | None = None
        """The remote control of the lesson that is being led with this survey."""
        self._projectors: dict[object, Projector] = {}
        self._unsaved = ""
        self._away_since: float | None = None
        self._lock = threading.Lock()
        self._transact(None, thorough=True)
        with suppress(DiskTrouble):  # then it is migrated with the first change that is saved
            if self._version < VERSION:
                self.change(lambda survey: survey)

    def change(self, how: Callable[[Contents, *Details], Contents], *details: *Details) -> Contents:
        """Apply `how(contents, *details)` to what is on the disk, and return once that is saved."""
        with self._announcing():
            try:
                contents = self._transact(lambda survey: how(survey, *details))
            except DiskTrouble as trouble:
                self.trouble = self._unsaved = str(trouble)
                raise
            self.trouble = self._unsaved = ""
        return contents

    def refresh(self) -> None:
        """Notice what another program has changed. If that fails, all stays as it was."""
        with self._announcing():
            try:
                self._transact(None)
            except Refusal as trouble:
                self.trouble = str(trouble)
            else:
                self.trouble = self._unsaved

    def check_exists(self) -> None:
        """Refuse if the survey is deleted, or if its folder is away and so it may be."""
        if self.is_deleted or not self.folder.exists():
            message = _("The survey {key} has been deleted. Start a new one in Class Survey.")
            raise Gone(message.format(key=self.key))

    def forget(self) -> None:
        """Drop all that is known of the pupils from memory, as the survey has been deleted."""
        with self._announcing():
            self.contents = replace(self.contents, pupils=(), answers=(), rounds=())
            self.is_deleted = True
            self._projectors = {}
            self.remote = None
            survey_file.forget_rows()

    @contextmanager
    def _announcing(self) -> Iterator[None]:
        """Call `on_change` after the block, if the block has changed what a view shows."""
        before = (self.contents, self.trouble, self.notes, self.is_deleted)
        try:
            yield
        finally:
            is_changed = before != (self.contents, self.trouble, self.notes, self.is_deleted)
            if is_changed and (on_change := self.on_change) is not None:
                on_change()

    @property
    def is_led(self) -> bool:
        """Whether a lesson is on, and so decides what the tablets show."""
        remote = self.remote
        return remote is not None and remote.is_leading

    @property
    def projector(self) -> Projector:
        """What the tablets follow: the first viewer that shows lists, or else any.

        It is not stored.
        """
        projectors = list(self._projectors.copy().values())  # another thread may be changing them
        with_lists = [each for each in projectors if each.shown]
        return (with_lists or projectors or [NO_PROJECTOR])[0]

    def show_on_projector(self, viewer: object, projector: Projector) -> None:
        """Note what one viewer shows.

        Each has its own entry, so that its going leaves the others alone.
        """
        self._projectors[viewer] = projector

    def leave_projector(self, viewer: object) -> None:
        self._projectors.pop(viewer, None)

    def data(self, contents: Contents | None = None) -> Preferences:
        return (contents or self.contents).data(self.folder.absolute() / PICTURES)

    def _transact(
        self, how: Callable[[Contents], Contents] | None, thorough: bool = False
    ) -> Contents:
        """Read the file, and change it by `how` if that is given.

        A damaged file is mended and tried again. A `thorough` reading also has SQLite check the
        whole file.
        """
        with self._lock:
            self._notice_absence()
            try:
                try:
                    contents = self._in_file(how, thorough)
                except _Damaged:
                    self._mend()
                    contents = self._in_file(how, thorough)
            except (sqlite3.Error, OSError, _Damaged) as error:
                log.info("A survey's file failed: %s", type(error).__name__)
                raise self._disk_trouble(getattr(error, "strerror", error)) from None
            if contents != getattr(self, "contents", None):
                self.contents = contents
            return self.contents

    def _notice_absence(self) -> None:
        """Refuse a deleted survey. One whose file has been away too long counts as deleted."""
        if os.path.exists(self.folder / FILE):  # noqa: PTH110 (never raises)
            self._away_since = None
        elif hasattr(self, "contents"):
            self._away_since = self._away_since or time.monotonic()
            patience = AWAY_SECONDS if self.folder.exists() else FOLDER_AWAY_SECONDS
            if time.monotonic() - self._away_since >= patience:
                self.forget()
        self.check_exists()

    def _in_file(self, how: Callable[[Contents], Contents] | None, thorough: bool) -> Contents:
        """Do one transaction. Between them the file is closed, so that Windows can delete it."""
        try:
            with closing(connect(self.folder)) as file:
                file.text_factory = bytes.decode  # so that damaged text is a bad row
                file.execute("PRAGMA synchronous = EXTRA")
                file.execute("PRAGMA secure_delete = ON")
                with file:
                    file.execute("BEGIN IMMEDIATE" if how else "BEGIN")
                    old = self._checked(file, thorough)
                    if how is None:
                        return old
                    new = how(old)
                    is_current = self._version == VERSION  # an older file is written anew
                    survey_file.write(file, new, old if is_current else None)
                if _has_lost_someone(old, new):
                    self._delete_damaged_copies()
                return new
        except UnicodeError as error:
            raise _Damaged(error) from None
        except sqlite3.Error as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) % 256
            if primary_code in _SIGNS_OF_DAMAGE:
                raise _Damaged(error) from None
            raise

    def _checked(self, file: sqlite3.Connection, thorough: bool) -> Contents:
        """Read the contents, or raise `_Damaged`."""
        self._version = survey_file.version(file)
        self._check_version(self._version)
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if (self.folder / FILE).stat().st_size < file.execute(query).fetchone()[0]:
            raise _Damaged("cut short")
        if thorough and file.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise _Damaged("failed its check")
        try:
            return survey_file.read(file)
        except BAD_ROW as error:
            raise _Damaged(error) from None

    def _check_version(self, version: int) -> None:
        if version > VERSION:
            message = _(
                "The survey {key} was made by a newer Tasteogram and is left as it is. "
                "Update the add-on to open it."
            )
            raise Refusal(message.format(key=self.key))

    def _mend(self) -> None:
        """Write the file anew, from memory or from what is left of it. The damaged one is kept."""
        path = self.folder / FILE
        damaged = path.read_bytes()
        remembered = getattr(self, "contents", None)
        self._check_version(rescue.stated_version(damaged))
        contents = remembered or rescue.rescued(damaged, self.folder)
        if contents is None:
            message = _(
                "The file of the survey {key} is damaged, and nothing in it can be saved. "
                "Put back a copy of the folder {folder}, or delete the survey."
            )
            raise Refusal(message.format(key=self.key, folder=self.folder))
        log.info("A survey's file was damaged; %d answers are kept", len(contents.answers))
        try:
            if remembered is None:
                save(self.folder / f"damaged-{datetime.now():%Y%m%d-%H%M%S}.sqlite", damaged)
            save(path, survey_file.as_bytes(contents))
        except Refusal as refusal:
            raise DiskTrouble(str(refusal)) from None
        if remembered is not None:
            self.notes = [_("The survey's file was damaged, and is saved anew. Nothing is lost.")]

    def _delete_damaged_copies(self) -> None:
        """Delete the kept copies, which still hold whoever was removed.

        One that is in use goes next time.
        """
        for copy in self.folder.glob("damaged-*.sqlite"):
            with suppress(OSError):
                copy.unlink()

    def _disk_trouble(self, reason: object) -> DiskTrouble:
        message = _(
            "The survey {key} could not be read or saved ({reason}). Check that the disk has "
            "room, and that you may write in {folder}."
        )
        return DiskTrouble(message.format(key=self.key, reason=reason, folder=self.folder))
