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
"""A damaged header may claim any size. No more bytes than this are believed."""
_Record = TypeVar("_Record")


def stated_version(damaged: bytes) -> int:
    """The store's version, read straight from SQLite's header; 0 if there is no such header."""
    return int.from_bytes(damaged[60:64]) if damaged.startswith(b"SQLite format 3") else 0


def rescued(damaged: bytes, folder: Path) -> Contents | None:
    """Make a survey of every row that is still whole; None if no card and no answer is."""
    with closing(sqlite3.connect(":memory:")) as file:
        file.deserialize(_padded(damaged))
        about = _whole_rows(file, "survey", survey_file.read_about, most=1)
        rules = _whole_rows(file, "rules", survey_file.read_rules, most=1)
        cards = _whole_rows(file, "cards", survey_file.read_card, most=MOST_CARDS)
        pupils = _whole_rows(file, "pupils", survey_file.read_pupil, most=MOST_ANSWERS)
        lesson = _whole_rows(file, "lesson", survey_file.read_lesson, most=1)
        answers = _whole_rows(file, "answers", survey_file.read_answer, most=5 * MOST_ANSWERS)
    first_ids = {answer.id for answer in answers if answer.replaces is None}
    answers = [answer for answer in answers if answer.replaces in {None, *first_ids}]
    if not cards and not answers:
        return None

    fields: Row = about[0] if about else {"token": secrets.token_urlsafe(24), "made": date.today()}
    if lesson:
        fields |= lesson[0]
    # There were at least as many cards as anything that is left speaks of.
    described = [len(cells) for cells in json.loads(fields.get("attributes", "{}")).values()]
    picked = [max(answer.picks) for answer in answers]
    allowed = [each.most for each in rules]
    deck = _completed(cards, max([2, *described, *picked, *allowed]), folder)
    survey = Contents(
        cards=deck,
        rules=rules[0] if rules else _likely_rules(answers, len(deck)),
        pupils=tuple(pupils),
        answers=tuple(answers),
        last_id=max((answer.id for answer in answers), default=0),
        **fields,
    )
    whole = tuple(_without_stray_offers(answer, survey) for answer in answers)
    return replace(survey, answers=whole, rescued=len(first_ids))


def _padded(damaged: bytes) -> bytes:
    """Pad a file to the size that its header gives, as SQLite reads nothing of a shorter one."""
    page_size = int.from_bytes(damaged[16:18])
    pages = int.from_bytes(damaged[28:32])
    return damaged.ljust(max(min(page_size * pages, _LARGEST), 1), b"\0")


def _without_stray_offers(answer: Answer, survey: Contents) -> Answer:
    """Drop the pupil's test cards whose round was lost."""
    offers = tuple(offer for offer in answer.offers if survey_file.fits(offer, survey))
    return answer._replace(offers=offers)


def _whole_rows(
    file: sqlite3.Connection, table: str, read: Callable[[Row], _Record], most: int
) -> list[_Record]:
    """Read those of a table's rows that can still be read.

    They are sought in two ways, as each misses some. Asking for the first `most` one by one gets
    past a lost page, at which a walk through the table ends. The walk finds those that a blanked
    row hides from such a search.
    """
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
    """Fill the gaps among the cards.

    A lost one keeps its number and picture, by which pupils know it.
    """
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
    """Guess the lost rules from the answers."""
    stars = any(max(answer.picks.values()) > 1 for answer in answers)
    usual = Rules(least=1, most=1, stars=stars).as_usual(cards)
    if stars or not answers:
        return usual
    counts = [len(answer.picks) for answer in answers]
    return replace(usual, least=min(counts), most=max(counts))
