"""The form of cards: drawing it, and reading what was ticked on it."""

import random
import re
from typing import Any

from flask import request

from orangecontrib.tasteogram.classroom.changes.answering import WhoIsIt
from orangecontrib.tasteogram.classroom.contents import Card, Contents, Picks
from orangecontrib.tasteogram.classroom.pages.speech import own_title
from orangecontrib.tasteogram.classroom.pupil_names import LONGEST_NAME, BadName
from orangecontrib.tasteogram.classroom.rules import MOST_STARS
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, ngettext

_CSS_CLASSES = ((9, ""), (11, "tight"), (18, "wide"))
"""Each with the width of the longest word that such a card holds, in ordinary letters."""
_LETTER_WIDTHS = (
    dict.fromkeys("ijlIJ.,:!'", 0.5) | dict.fromkeys("frt", 0.7) | dict.fromkeys("mwMW", 1.5)
)


def ticked(survey: Contents) -> Picks:
    """Read the picks or the stars from the request.

    What is not on this survey's form is left out.
    """
    numbers = [card.number for card in survey.cards]
    if not survey.rules.stars:
        sent = set(request.form.getlist("pick", int))
        return {number: 1 for number in numbers if number in sent}
    stars = {number: request.form.get(f"stars-{number}", 0, int) for number in numbers}
    return {number: count for number, count in stars.items() if 1 <= count <= MOST_STARS}


def room_for(card: Card) -> str:
    """The CSS class that gives a card room for the longest word of its titles, unbroken."""
    words = re.split(r"[\s-]", f"{own_title(card)} {card.title}")
    longest = max(map(_width, words))
    return next((name for letters, name in _CSS_CLASSES if longest <= letters), "widest")


def _width(word: str) -> float:
    """Estimate a word's width, in ordinary letters."""
    return sum(_LETTER_WIDTHS.get(letter, 1.15 if letter.isupper() else 1) for letter in word)


def form_details(survey: Contents, problem: Refusal | str, turn_id: str = "") -> dict[str, Any]:
    """All that the template needs for an empty form, with a `problem` to show at its top."""
    rules = survey.rules
    deck = list(survey.shown_cards)
    if rules.shuffled and turn_id:  # by the turn, so that a form that comes back keeps its order
        random.Random(turn_id).shuffle(deck)
    stars = range(1, MOST_STARS + 1)
    return {
        "title": survey.name,
        "rules": rules,
        "deck": deck,
        "room_for": room_for,
        "to_do": [rules.to_do(count) or _("Ready to send") for count in range(len(deck) + 1)],
        "stars": {n: ngettext("{count} star", "{count} stars", n).format(count=n) for n in stars},
        "longest_name": LONGEST_NAME,
        "name": "",
        "picks": {},
        "problem": problem,
        "about_name": isinstance(problem, BadName),
        "replies": problem.replies if isinstance(problem, WhoIsIt) else {},
    }
