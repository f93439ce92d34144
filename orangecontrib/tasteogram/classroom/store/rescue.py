"""Saving what can be saved of a damaged survey file."""

import json
import re
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TypeVar

from orangecontrib.tasteogram.classroom.contents import Answer, Card, Contents
from orangecontrib.tasteogram.classroom.rules import MOST_ANSWERS, MOST_CARDS, Rules
from orangecontrib.tasteogram.classroom.store import survey_file
from orangecontrib.tasteogram.classroom.store.survey_file import BAD_ROW, PICTURES, Row
from orangecontrib.tasteogram.i18n import _

_LARGEST = 64 * 2**20
_Record = TypeVar("_Record")


def stated_version(damaged: bytes) -> int:
    return int.from_bytes(damaged[60:64]) if damaged.startswith(b"SQLite format 3") else 0


def rescued(damaged: bytes, folder: Path) -> Contents | None:
    """Every row that is whole; None if no card and no answer is."""
    with closing(sqlite3.connect(":memory:")) as file:
        # SQLite reads nothing of a file that is shorter than its header says.
        size = int.from_bytes(damaged[16:18]) * int.from_bytes(damaged[28:32])
        file.deserialize(damaged.ljust(max(min(size, _LARGEST), 1), b"\0"))
        about = _whole_rows(file, "survey", survey_file.read_about, 1)
        rules = _whole_rows(file, "rules", survey_file.read_rules, 1)
        cards = _whole_rows(file, "cards", survey_file.read_card, MOST_CARDS)
        pupils = _whole_rows(file, "pupils", survey_file.read_pupil, MOST_ANSWERS)
        lesson = _whole_rows(file, "lesson", survey_file.read_lesson, 1)
        answers = _whole_rows(file, "answers", survey_file.read_answer, 5 * MOST_ANSWERS)
    counted = {answer.id for answer in answers if answer.replaces is None}
    answers = [answer for answer in answers if answer.replaces in {None, *counted}]
    if not cards and not answers:
        return None
    known: Row = about[0] if about else {"token": secrets.token_urlsafe(24), "made": date.today()}
    described = [len(cells) for cells in json.loads(known.get("attributes", "{}")).values()]
    picked = [max(answer.picks) for answer in answers]
    deck = _completed(cards, max([2, *described, *picked, *(each.most for each in rules)]), folder)
    survey = Contents(
        cards=deck,
        rules=rules[0] if rules else _likely_rules(answers, len(deck)),
        pupils=tuple(pupils),
        answers=tuple(answers),
        last_id=max((answer.id for answer in answers), default=0),
        **known,
        **lesson[0] if lesson else {},
    )
    whole = (
        each._replace(offers=tuple(o for o in each.offers if survey_file.fits(o, survey)))
        for each in answers
    )
    return replace(survey, answers=tuple(whole), rescued=len(counted))


def _whole_rows(
    file: sqlite3.Connection, table: str, read: Callable[[Row], _Record], most: int
) -> list[_Record]:
    """Asked for one by one, as a walk ends at a lost page; and walked, as a blanked row misleads
    the search for another."""
    found: dict[int, _Record] = {}
    for number in range(1, most + 1):
        with suppress(sqlite3.Error, *BAD_ROW):
            found[number] = read(survey_file.rows(file, table, f"WHERE rowid = {number}")[0])
    with suppress(sqlite3.Error):
        walk = file.execute(f"SELECT rowid, * FROM {table}")
        names = [column[0] for column in walk.description[1:]]
        for number, *cells in walk:
            with suppress(*BAD_ROW):
                found[number] = read(dict(zip(names, cells)))
    return [found[number] for number in sorted(found)]


def _completed(cards: list[Card], at_least: int, folder: Path) -> tuple[Card, ...]:
    """A lost card keeps its number and its picture, by which the class can still tell it."""
    names = (path.name for path in (folder / PICTURES).glob("*.jpg"))
    pictures = {int(found[1]): name for name in names if (found := re.match(r"(\d+)\.", name))}
    saved = {card.number: card for card in cards}
    count = min(max([at_least, *saved, *pictures]), MOST_CARDS)
    return tuple(
        saved.get(number)
        or Card(number, _("Card {number}").format(number=number), pictures.get(number, ""), "")
        for number in range(1, count + 1)
    )


def _likely_rules(answers: list[Answer], cards: int) -> Rules:
    stars = any(max(answer.picks.values()) > 1 for answer in answers)
    usual, counts = Rules(1, 1, stars=stars).as_usual(cards), [len(a.picks) for a in answers]
    return replace(usual, least=min(counts), most=max(counts)) if counts and not stars else usual
