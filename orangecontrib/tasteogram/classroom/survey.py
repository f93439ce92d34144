"""One survey on disk: a folder with an SQLite file and the scaled pictures.

Surveys that a release has stored must open in every later one. A change to SCHEMA therefore
raises VERSION and comes with a migration; tests/classroom/stored/ keeps one of each version.
"""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence, Set
from contextlib import closing, contextmanager
from dataclasses import astuple, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import scipy.sparse as sp

from orangecontrib.tasteogram.classroom.rules import MOST_ANSWERS, Rules, same_name_key, tidy_name
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets.titles import titles_in
from orangecontrib.tasteogram.i18n import _

FILE = "survey.sqlite"
PICTURES = "pictures"
VERSION = 1
SCHEMA = f"""
PRAGMA user_version = {VERSION};
CREATE TABLE survey (token TEXT, made TEXT, title_column TEXT, attributes TEXT);
CREATE TABLE rules (least INT, most INT, shuffled INT, language TEXT, is_open INT);
CREATE TABLE cards (number INTEGER PRIMARY KEY, title TEXT, picture TEXT, source TEXT);
CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    picks TEXT NOT NULL,
    receipt TEXT UNIQUE
);
"""


class NameTaken(Refusal):
    pass


class Closed(Refusal):
    """No more answers are taken."""


class DiskTrouble(Refusal):
    pass


class Card(NamedTuple):
    number: int
    title: str
    picture: str
    """A file name in the survey's folder of pictures, or ""."""
    source: str
    """Where the picture came from."""


class Answer(NamedTuple):
    id: int
    name: str
    picks: list[int]
    """Cards' numbers."""


class Survey:
    """Any thread may use it. A method that changes it returns once the change is on disk."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.key = folder, folder.name
        self.changes = 0
        """Goes up with each change, for those who watch."""
        self._turn = threading.Lock()
        with self._store() as store:
            if store.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                message = _(
                    "The survey {key} was made by a newer Tasteogram and is left as it is. "
                    "Update the add-on to open it."
                )
                raise Refusal(message.format(key=self.key))
            row = store.execute("SELECT * FROM survey").fetchone()
            self.token, self.made, self._title_column = row[0], date.fromisoformat(row[1]), row[2]
            self._attributes = {name: tuple(column) for name, column in json.loads(row[3]).items()}
            self._cards = [Card(*row) for row in store.execute("SELECT * FROM cards ORDER BY 1")]

    @contextmanager
    def _store(self, changing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. Between them the file is closed, so that Windows can delete it."""
        link = f"file:{quote(str(self.folder / FILE))}?mode=rw"  # never makes a new, empty file
        try:
            with self._turn, closing(sqlite3.connect(link, timeout=10, uri=True)) as store:
                store.execute("PRAGMA synchronous = EXTRA")
                store.execute("PRAGMA secure_delete = ON")
                with store:
                    store.execute("BEGIN IMMEDIATE" if changing else "BEGIN")
                    yield store
                self.changes += store.total_changes
        except sqlite3.Error as error:
            message = _(
                "The survey {key} could not be read or saved ({reason}). Check that the disk has "
                "room, and that you may write in {folder}."
            )
            raise DiskTrouble(
                message.format(key=self.key, reason=error, folder=self.folder)
            ) from None

    def rules(self) -> Rules:
        with self._store() as store:
            return _rules(store)

    def set_rules(self, rules: Rules) -> None:
        rules.check_cards(len(self._cards))
        with self._store(changing=True) as store:
            store.execute("DELETE FROM rules")
            store.execute("INSERT INTO rules VALUES (?, ?, ?, ?, ?)", astuple(rules))

    def cards(self, language: str) -> list[Card]:
        _numbers, titles, pictures, _sources = zip(*self._cards)
        said = distinct(titles_in(language, titles, pictures))
        return [card._replace(title=title) for card, title in zip(self._cards, said)]

    def answers(self) -> list[Answer]:
        """In the order in which they came."""
        with self._store() as store:
            rows = store.execute("SELECT id, name, picks FROM answers ORDER BY id").fetchall()
        return [Answer(number, name, json.loads(picks)) for number, name, picks in rows]

    def add(self, name: str, picks: Set[int], ticket: str = "") -> None:
        """Store an answer. The same one again, from the form with this `ticket`, is no error."""
        name = tidy_name(name)
        numbers = json.dumps(sorted(picks & {card.number for card in self._cards}))
        sent = json.dumps([ticket, same_name_key(name), numbers]).encode()
        receipt = hashlib.sha256(sent).hexdigest() if ticket else None
        with self._store(changing=True) as store:
            if store.execute("SELECT 1 FROM answers WHERE receipt = ?", [receipt]).fetchone():
                return
            rules = _rules(store)
            if not rules.is_open:
                raise Closed(_("The survey is closed. Ask your teacher to open it."))
            if store.execute("SELECT count(*) FROM answers").fetchone()[0] >= MOST_ANSWERS:
                raise Closed(_("The survey is full. Tell your teacher."))
            rules.check_picks(len(json.loads(numbers)))
            _check_free(store, name)
            row = (name, same_name_key(name), numbers, receipt)
            store.execute("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?)", row)

    def rename(self, answer: int, name: str) -> None:
        name = tidy_name(name)
        with self._store(changing=True) as store:
            _check_free(store, name, answer)
            row = (name, same_name_key(name), answer)
            store.execute("UPDATE answers SET name = ?, name_key = ? WHERE id = ?", row)

    def remove(self, answer: int) -> None:
        with self._store(changing=True) as store:
            store.execute("DELETE FROM answers WHERE id = ?", [answer])

    def data(self, answers: Sequence[Answer]) -> Preferences:
        """The cards, with titles in the pupils' language, and these answers in name order."""
        cards = self.cards(self.rules().language)
        picks = sp.lil_matrix((len(answers), len(cards)))
        for row, answer in enumerate(answers):
            picks[row, [number - 1 for number in answer.picks]] = 1
        folder = self.folder.absolute() / PICTURES
        pictures = tuple(card.picture and str(folder / card.picture) for card in cards)
        data = Preferences.from_matrix(
            picks,
            Names(answer.name for answer in answers),
            [card.title for card in cards],
            pictures=pictures if any(pictures) else (),
            attributes=self._attributes,
            title_column=self._title_column,
        )
        return data.select(data.people.order)

    def data_to_keep(self, answers: Sequence[Answer]) -> Preferences:
        """As `data`, with the pictures' first addresses, which outlive the survey."""
        sources = tuple(card.source for card in self._cards)
        return replace(self.data(answers), pictures=sources if any(sources) else ())


def _rules(store: sqlite3.Connection) -> Rules:
    least, most, shuffled, language, is_open = store.execute("SELECT * FROM rules").fetchone()
    return Rules(least, most, bool(shuffled), language, bool(is_open))


def _check_free(store: sqlite3.Connection, name: str, own: int = -1) -> None:
    query = "SELECT 1 FROM answers WHERE name_key = ? AND id != ?"
    if store.execute(query, (same_name_key(name), own)).fetchone():
        raise NameTaken(_("That name is taken. Add an initial: the first letter of your surname."))
