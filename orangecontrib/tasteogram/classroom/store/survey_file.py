"""A survey's contents as an SQLite file.

Surveys that a release has stored must open in every later one. A change to TABLES therefore
raises VERSION, and the readers here take the rows of every version; an older file is migrated by
writing it anew in one transaction. tests/classroom/stored/ keeps one file of each version.

Version 1 had no name, class list, stars, results or blind tests. Its picks were a list, and its
names count as accepted. No release has stored a version 2. Version 3 had no secret numbers, and
kept no name as it was typed. Version 4 had no bookmark in the lesson, and no exit questions. In
version 5, a round said whether its likes counted as picks, the bookmark remembered what the
tablets did, and the exit questions had only totals.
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

FILE = "survey.sqlite"
PICTURES = "pictures"
VERSION = 6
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
    "tablet TEXT, offers TEXT, typed TEXT, secrets TEXT, replies TEXT, name TEXT NOT NULL, "
    "picks TEXT NOT NULL",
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
    is_first = version(file) == 1
    pupils = [] if is_first else rows(file, "pupils")
    last = rows(file, "sqlite_sequence")
    survey = Contents(
        cards=_each(file, "cards", read_card),
        rules=read_rules(rows(file, "rules")[0]),
        pupils=tuple(map(read_pupil, pupils)),
        answers=_each(file, "answers", read_answer),
        last_id=last[0]["seq"] if last else 0,
        **read_about(rows(file, "survey")[0]),
        **{} if is_first else read_lesson(rows(file, "lesson")[0]),
    )
    count, firsts = len(survey.cards), {None, *(answer.id for answer in survey.first_answers)}
    survey.rules.check_cards(count)
    _require([card.number for card in survey.cards] == list(range(1, count + 1)))
    _require(all(max(each.picks) <= count and each.replaces in firsts for each in survey.answers))
    _require(all(fits(offer, survey) for answer in survey.answers for offer in answer.offers))
    return survey


def _each(file: sqlite3.Connection, table: str, reader: Callable[[Row], Any]) -> tuple[Any, ...]:
    found = file.execute(f"SELECT * FROM {table}")
    names = tuple(column[0] for column in found.description)
    return tuple(_remembered(reader, names, *row) for row in found)


@lru_cache(maxsize=4096, typed=True)
def _remembered(reader: Callable[[Row], Any], names: tuple[str, ...], *row: Any) -> Any:
    """Every change reads all the rows, and hardly any is new."""
    return reader(dict(zip(names, row)))


def forget_rows() -> None:
    _remembered.cache_clear()


def fits(offer: Offer, survey: Contents) -> bool:
    sources = len(survey.rounds[offer.round].sources) if offer.round < len(survey.rounds) else 0
    return offer.card <= len(survey.cards) and max(offer.sources) < sources


def read_lesson(row: Row) -> dict[str, Any]:
    flags = {name: bool(row[name]) for name in ("results", "lists_seen")}
    rounds = tuple(map(Round.restored, json.loads(row["rounds"])))
    shown = _secrets(row.get("shown_secrets", "[]"))
    lesson = flags | {"showings": int(row["showings"]), "rounds": rounds, "shown_secrets": shown}
    if "bookmark" in row:
        lesson["bookmark"] = Bookmark.restored(json.loads(row["bookmark"]))
        lesson["exit_questions"] = ExitQuestions.restored(json.loads(row["exit_answers"]))
    return lesson


def read_about(row: Row) -> dict[str, Any]:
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
    stored = json.loads(text)
    stored = dict.fromkeys(stored, 1) if isinstance(stored, list) else stored
    picks = {int(number): stars for number, stars in stored.items()}
    _require(1 <= min(picks) <= max(picks) <= MOST_CARDS)
    _require(1 <= min(picks.values()) <= max(picks.values()) <= MOST_STARS)
    return picks


def _offers(text: str) -> tuple[Offer, ...]:
    offers = tuple(Offer(n, card, tuple(by), liked) for n, card, by, liked in json.loads(text))
    _require(all(each.round >= 0 < each.card and min(each.sources) >= 0 for each in offers))
    return offers


def _secrets(text: str) -> tuple[str, ...]:
    return tuple(map(_text, json.loads(text)))


def _replies(text: str) -> tuple[int, ...]:
    replies = tuple(json.loads(text))
    _require(len(replies) in (0, QUESTIONS) and all(each in range(CHOICES) for each in replies))
    return replies


def read_answer(row: Row) -> Answer:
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
    )


def _text(value: Any) -> str:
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
                file.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    stored = {answer.id: answer for answer in (old.answers if old else ())}
    for each in new.answers:
        if stored.pop(each.id, None) != each:
            about = (each.id, each.accepted, each.replaces, each.receipt, each.tablet)
            later = (_json(each.offers), each.typed, _json(each.secrets), _json(each.replies))
            row = (*about, *later, each.name, _json(each.picks))
            file.execute(f"REPLACE INTO answers VALUES ({', '.join('?' * len(row))})", row)
    file.executemany("DELETE FROM answers WHERE id = ?", [[gone] for gone in stored])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _small_tables(survey: Contents) -> dict[str, list[tuple[Any, ...]]]:
    about = (survey.token, survey.made.isoformat(), survey.name, survey.rescued)
    lesson = (survey.shown_secrets, survey.bookmark.stored(), survey.exit_questions, survey.rounds)
    return {
        "survey": [(*about, survey.title_column, survey.attributes)],
        "rules": [astuple(survey.rules)],
        "cards": list(survey.cards),
        "pupils": [(name,) for name in survey.pupils],
        "lesson": [(survey.results, survey.showings, survey.lists_seen, *map(_json, lesson))],
    }


def as_bytes(survey: Contents) -> bytes:
    with closing(sqlite3.connect(":memory:")) as file:
        with file:
            write(file, survey)
        return file.serialize()
