"""A survey's contents as an SQLite file.

Surveys that a release has stored must open in every later one. A change to TABLES therefore
raises VERSION, and the readers here take the rows of every version; an older file is migrated by
writing it anew in one transaction. Add a file of each new version to tests/classroom/stored/.

Version 1 had no name, class list, stars, results or blind tests. Its picks were a list, and its
names count as accepted. No release has stored a version 2. Version 3 had no secret numbers, and
kept no name as it was typed. Version 4 had no bookmark in the lesson, and no exit questions. In
version 5, a round said whether its likes counted as picks, the bookmark remembered what the
tablets did, and the exit questions had only totals. Version 6 had no feeds, and did not keep the
layout of the class's graph.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import astuple
from datetime import date
from functools import lru_cache
from typing import Any

from orangecontrib.tasteogram.classroom.contents import Answer, Card, Contents, Picks
from orangecontrib.tasteogram.classroom.lesson_state import (
    CHOICES,
    QUESTIONS,
    Bookmark,
    ExitQuestions,
    Offer,
    Round,
)
from orangecontrib.tasteogram.classroom.rules import MOST_CARDS, MOST_STARS, Rules
from orangecontrib.tasteogram.experiments.feed import Feed

FILE = "survey.sqlite"
PICTURES = "pictures"
VERSION = 7
TABLES = {
    "survey": "token TEXT, made TEXT, name TEXT, rescued INT, title_column TEXT, attributes TEXT",
    "rules": "least INT, most INT, shuffled INT, language TEXT, is_open INT, stars INT, "
    "trust_names INT",
    "cards": "number INTEGER PRIMARY KEY, title TEXT, picture TEXT, source TEXT",
    "pupils": "name TEXT",
    "lesson": "results INT, showings INT, lists_seen INT, shown_secrets TEXT, bookmark TEXT, "
    "exit_answers TEXT, rounds TEXT",
    # Picks come last, so that a row which is cut anywhere is known to be damaged.
    "answers": "id INTEGER PRIMARY KEY AUTOINCREMENT, accepted INT, replaces INT, receipt TEXT, "
    "tablet TEXT, offers TEXT, typed TEXT, secrets TEXT, replies TEXT, feeds TEXT, "
    "name TEXT NOT NULL, picks TEXT NOT NULL",
}

Row = dict[str, Any]
BAD_ROW = (ValueError, TypeError, LookupError, AttributeError)
"""What the readers raise for a damaged row."""


def version(file: sqlite3.Connection) -> int:
    return file.execute("PRAGMA user_version").fetchone()[0]


def rows(file: sqlite3.Connection, table: str, where: str = "") -> list[Row]:
    found = file.execute(f"SELECT * FROM {table} {where}")
    names = [column[0] for column in found.description]
    return [dict(zip(names, row)) for row in found]


def read(file: sqlite3.Connection) -> Contents:
    """Read a survey of any version. Raises one of BAD_ROW if its rows do not fit together."""
    is_version_1 = version(file) == 1
    pupils = [] if is_version_1 else rows(file, "pupils")
    lesson = {} if is_version_1 else read_lesson(rows(file, "lesson")[0])
    id_counters = rows(file, "sqlite_sequence")
    survey = Contents(
        cards=_read_all(file, "cards", read_card),
        rules=read_rules(rows(file, "rules")[0]),
        pupils=tuple(map(read_pupil, pupils)),
        answers=_read_all(file, "answers", read_answer),
        last_id=id_counters[0]["seq"] if id_counters else 0,
        **read_about(rows(file, "survey")[0]),
        **lesson,
    )
    count = len(survey.cards)
    survey.rules.check_cards(count)
    _require([card.number for card in survey.cards] == list(range(1, count + 1)))
    first_ids = {answer.id for answer in survey.first_answers}
    for answer in survey.answers:
        _require(max(answer.picks) <= count)
        _require(answer.replaces is None or answer.replaces in first_ids)
        _require(all(fits(offer, survey) for offer in answer.offers))
    return survey


def _read_all(
    file: sqlite3.Connection, table: str, reader: Callable[[Row], Any]
) -> tuple[Any, ...]:
    found = file.execute(f"SELECT * FROM {table}")
    names = tuple(column[0] for column in found.description)
    return tuple(_remembered(reader, names, *row) for row in found)


@lru_cache(maxsize=4096, typed=True)
def _remembered(reader: Callable[[Row], Any], names: tuple[str, ...], *row: Any) -> Any:
    """Read a row, with a cache: every change reads all the rows, and hardly any of them is new."""
    return reader(dict(zip(names, row)))


def forget_rows() -> None:
    """Empty that cache, so that a deleted survey leaves no names in memory."""
    _remembered.cache_clear()


def fits(offer: Offer, survey: Contents) -> bool:
    """Whether the survey has the offer's round, its card and its sources."""
    if offer.round >= len(survey.rounds):
        return False
    sources = survey.rounds[offer.round].sources
    return offer.card <= len(survey.cards) and max(offer.sources) < len(sources)


def read_lesson(row: Row) -> dict[str, Any]:
    """The fields of `Contents` that the table `lesson` has."""
    lesson = {
        "results": bool(row["results"]),
        "showings": int(row["showings"]),
        "lists_seen": bool(row["lists_seen"]),
        "rounds": tuple(map(Round.restored, json.loads(row["rounds"]))),
        "shown_secrets": _secrets(row.get("shown_secrets", "[]")),
    }
    if "bookmark" in row:
        lesson["bookmark"] = Bookmark.restored(json.loads(row["bookmark"]))
        lesson["exit_questions"] = ExitQuestions.restored(json.loads(row["exit_answers"]))
    return lesson


def read_about(row: Row) -> dict[str, Any]:
    """The fields of `Contents` that the table `survey` has."""
    _require(bool(_text(row["token"])) and isinstance(json.loads(row["attributes"]), dict))
    return row | {"made": date.fromisoformat(row["made"])}


def read_rules(row: Row) -> Rules:
    _require(1 <= row["least"] <= row["most"] and bool(_text(row["language"])))
    flags: Row = {
        name: bool(row.get(name)) for name in ("shuffled", "is_open", "stars", "trust_names")
    }
    return Rules(**row | flags)


def read_card(row: Row) -> Card:
    _require(1 <= row["number"] <= MOST_CARDS)
    return Card(row["number"], _text(row["title"]), _text(row["picture"]), _text(row["source"]))


def read_pupil(row: Row) -> str:
    return _text(row["name"])


def _picks(text: str) -> Picks:
    """Read a pupil's stored stars by card number, and check that they are possible."""
    stored = json.loads(text)
    if isinstance(stored, list):  # version 1
        stored = dict.fromkeys(stored, 1)
    picks = {int(number): stars for number, stars in stored.items()}
    _require(1 <= min(picks) <= max(picks) <= MOST_CARDS)
    _require(1 <= min(picks.values()) <= max(picks.values()) <= MOST_STARS)
    return picks


def _offers(text: str) -> tuple[Offer, ...]:
    offers = []
    for round_position, card, sources, liked in json.loads(text):
        _require(round_position >= 0 and card >= 1 and min(sources) >= 0)
        offers.append(Offer(round_position, card, tuple(sources), liked))
    return tuple(offers)


def _secrets(text: str) -> tuple[str, ...]:
    return tuple(map(_text, json.loads(text)))


def _replies(text: str) -> tuple[int, ...]:
    replies = tuple(json.loads(text))
    _require(len(replies) in (0, QUESTIONS) and all(each in range(CHOICES) for each in replies))
    return replies


def read_answer(row: Row) -> Answer:
    """Read an answer of any version. A column that an older one lacks gets its default."""
    _require(row["id"] > 0 and bool(_text(row["name"]) or row.get("replaces")))
    return Answer(
        row["id"],
        row["name"],
        _picks(row["picks"]),
        accepted=bool(row.get("accepted", True)),
        replaces=row.get("replaces"),
        receipt=row["receipt"] or "",
        tablet=_text(row.get("tablet", "")),
        offers=_offers(row.get("offers", "[]")),
        typed=_text(row.get("typed", "")),
        secrets=_secrets(row.get("secrets", "[]")),
        replies=_replies(row.get("replies", "[]")),
        feeds=tuple(map(Feed.restored, json.loads(row.get("feeds", "[]")))),
    )


def _text(value: Any) -> str:
    """Check that a cell is text. One that ends in a zero byte was cut short."""
    _require(isinstance(value, str) and not value.endswith("\0"))
    return value


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("a damaged row")


def write(file: sqlite3.Connection, new: Contents, old: Contents | None = None) -> None:
    """Write what differs from `old`; without it, make all the tables anew."""
    if old is None:
        for table, columns in TABLES.items():
            file.execute(f"DROP TABLE IF EXISTS {table}")
            file.execute(f"CREATE TABLE {table} ({columns})")
        file.execute(f"PRAGMA user_version = {VERSION}")
        file.execute("INSERT INTO sqlite_sequence VALUES ('answers', ?)", [new.last_id])
    before = _small_tables(old) if old else {}
    for table, values in _small_tables(new).items():
        if values != before.get(table):
            file.execute(f"DELETE FROM {table}")
            for row in values:
                _insert(file, table, row)
    stored = {answer.id: answer for answer in (old.answers if old else ())}
    for answer in new.answers:
        if stored.pop(answer.id, None) != answer:
            _insert(file, "answers", _answer_row(answer))
    file.executemany("DELETE FROM answers WHERE id = ?", [[gone] for gone in stored])


def _insert(file: sqlite3.Connection, table: str, row: tuple[Any, ...]) -> None:
    """Add a row, in place of any that has its key."""
    file.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _answer_row(answer: Answer) -> tuple[Any, ...]:
    """The cells of an answer, in the order of TABLES."""
    return (
        answer.id,
        answer.accepted,
        answer.replaces,
        answer.receipt,
        answer.tablet,
        _json(answer.offers),
        answer.typed,
        _json(answer.secrets),
        _json(answer.replies),
        _json(answer.feeds),
        answer.name,
        _json(answer.picks),
    )


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _small_tables(survey: Contents) -> dict[str, list[tuple[Any, ...]]]:
    """The rows of all tables but the answers. Each is written whole whenever any of it changes."""
    about = (
        survey.token,
        survey.made.isoformat(),
        survey.name,
        survey.rescued,
        survey.title_column,
        survey.attributes,
    )
    lesson = (
        survey.results,
        survey.showings,
        survey.lists_seen,
        _json(survey.shown_secrets),
        _json(survey.bookmark.stored()),
        _json(survey.exit_questions),
        _json(survey.rounds),
    )
    return {
        "survey": [about],
        "rules": [astuple(survey.rules)],
        "cards": list(survey.cards),
        "pupils": [(name,) for name in survey.pupils],
        "lesson": [lesson],
    }


def as_bytes(survey: Contents) -> bytes:
    """Make a whole new file of the survey, in memory."""
    with closing(sqlite3.connect(":memory:")) as file:
        with file:
            write(file, survey)
        return file.serialize()
