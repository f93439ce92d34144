"""The form of cards: drawing it, and reading what was ticked on it."""

import random
import re
from typing import Any

from flask import render_template, request

from orangecontrib.tasteogram.classroom.changes.answering import WhoIsIt
from orangecontrib.tasteogram.classroom.contents import Contents, Picks
from orangecontrib.tasteogram.classroom.pupil_names import LONGEST_NAME, BadName
from orangecontrib.tasteogram.classroom.rules import MOST_STARS
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, ngettext

_ROOM = ((9, ""), (11, "tight"), (18, "wide"))
"""A card's class, by the width of its title's longest word, in letters. Past these, a whole row."""
_WIDTHS = dict.fromkeys("ijlIJ.,:!'", 0.5) | dict.fromkeys("frt", 0.7) | dict.fromkeys("mwMW", 1.5)


def ticked(survey: Contents) -> Picks:
    """Of the request. What is not on this survey's form is left out."""
    numbers = [card.number for card in survey.cards]
    if not survey.rules.stars:
        return dict.fromkeys(sorted(set(request.form.getlist("pick", int)) & set(numbers)), 1)
    stars = {number: request.form.get(f"stars-{number}", 0, int) for number in numbers}
    return {number: count for number, count in stars.items() if 1 <= count <= MOST_STARS}


def rules_mark(survey: Contents) -> str:
    """Changes whenever an open form should be drawn anew."""
    rules = survey.rules
    return "-".join(map(str, (rules.least, rules.most, rules.language, rules.is_open, rules.stars)))


def room_for(title: str) -> str:
    widths = [_WIDTHS.get(letter, 1.15 if letter.isupper() else 1) for letter in title]
    longest = max(sum(widths[slice(*word.span())]) for word in re.finditer(r"[^\s-]*", title))
    return next((name for letters, name in _ROOM if longest <= letters), "widest")


def render_form(
    survey: Contents,
    key: str,
    name: str,
    picks: Picks,
    problem: Refusal | None,
    ticket: str = "",
    **details: Any,
) -> str:
    rules, cards = survey.rules, list(survey.shown_cards)
    if rules.shuffled and ticket:  # by the ticket, so that a form that comes back keeps its order
        random.Random(ticket).shuffle(cards)
    stars = range(1, MOST_STARS + 1)
    return render_template(
        "form.html",
        key=key,
        title=survey.name,
        rules=rules,
        rules_mark=rules_mark(survey),
        cards=cards,
        room_for=room_for,
        to_do=[rules.to_do(count) or _("Ready to send") for count in range(len(cards) + 1)],
        stars={n: ngettext("{count} star", "{count} stars", n).format(count=n) for n in stars},
        ticket=ticket,
        name=name,
        longest_name=LONGEST_NAME,
        picks=picks,
        problem=problem or "",
        about_name=isinstance(problem, BadName),
        replies=problem.replies if isinstance(problem, WhoIsIt) else {},
        **details,
    )
