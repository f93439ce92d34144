"""One survey on disk: a folder with an SQLite file and the scaled pictures."""

import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVarTuple
from urllib.parse import quote

from orangecontrib.tasteogram.classroom import rescue, survey_file
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.classroom.survey_file import BAD_ROW, FILE, PICTURES, VERSION
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.storage.saving import save

Details = TypeVarTuple("Details")
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

log = logging.getLogger(__name__)


class DiskTrouble(Refusal):
    """It may pass."""


class _Damaged(Exception):
    pass


def connect(folder: Path, patience: float = 10) -> sqlite3.Connection:
    link = f"file:{quote(str(folder / FILE))}?mode=rw"  # never makes a new, empty file
    return sqlite3.connect(link, timeout=patience, uri=True)


class Survey:
    """Any thread may use it. `contents` is the last that was on disk, and never waits for it."""

    contents: Contents

    def __init__(self, folder: Path) -> None:
        self.folder, self.key = folder, folder.name
        self.trouble = ""
        """Why the last change was not saved, or else why the last reading failed; or ""."""
        self.notes: list[str] = []
        self.projector = Projector()
        """Set by whoever shows the survey. It is not stored."""
        self._unsaved = ""
        self._turn = threading.Lock()
        self._transact(None, thorough=True)
        with suppress(DiskTrouble):  # then it is migrated with the first change that is saved
            if self._version < VERSION:
                self.change(lambda survey: survey)

    def change(self, how: Callable[[Contents, *Details], Contents], *details: *Details) -> Contents:
        """Apply `how` to what is on disk now. Returns once the result is there."""
        try:
            contents = self._transact(lambda survey: how(survey, *details))
        except DiskTrouble as trouble:
            self.trouble = self._unsaved = str(trouble)
            raise
        self.trouble = self._unsaved = ""
        return contents

    def refresh(self) -> None:
        """Notice what another program has changed. If that fails, all stays as it was."""
        try:
            self._transact(None)
        except Refusal as trouble:
            self.trouble = str(trouble)
        else:
            self.trouble = self._unsaved

    def data(self, contents: Contents | None = None) -> Preferences:
        return (contents or self.contents).data(self.folder.absolute() / PICTURES)

    def _transact(
        self, how: Callable[[Contents], Contents] | None, thorough: bool = False
    ) -> Contents:
        with self._turn:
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

    def _in_file(self, how: Callable[[Contents], Contents] | None, thorough: bool) -> Contents:
        """One transaction. Between them the file is closed, so that Windows can delete it."""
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
                    survey_file.write(file, new, old if self._version == VERSION else None)
                return new
        except UnicodeError as error:
            raise _Damaged(error) from None
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) % 256 in _SIGNS_OF_DAMAGE:
                raise _Damaged(error) from None
            raise

    def _checked(self, file: sqlite3.Connection, thorough: bool) -> Contents:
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
        damaged, remembered = path.read_bytes(), getattr(self, "contents", None)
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

    def _disk_trouble(self, reason: object) -> DiskTrouble:
        message = _(
            "The survey {key} could not be read or saved ({reason}). Check that the disk has "
            "room, and that you may write in {folder}."
        )
        return DiskTrouble(message.format(key=self.key, reason=reason, folder=self.folder))
