"""The numbers of cards in each person's row. A slip is refused by the number of its row."""

import re

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building import labels
from orangecontrib.tasteogram.reading.building.answers import answers_in
from orangecontrib.tasteogram.reading.building.entries import Keys, from_entries
from orangecontrib.tasteogram.reading.card_numbers import LARGEST, typed_cards, without_decimals
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.roles import Role, Roles


def from_cards(frame: Frame, notes: list[str]) -> Preferences:
    """Build data from the numbers of printed cards.

    It has all the cards in their order, also those that nobody picked.
    """
    rows = typed_rows(frame)
    owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    numbers = np.array([number for row in rows for number in row], dtype=int)
    stars = [given for row in rows for given in row.values() if given is not None]
    if frame.roles.cards:
        items = Keys(frame.roles.cards, numbers - 1)
    else:
        used, index = np.unique(numbers, return_inverse=True)
        items = Keys(list(map(str, used)), index)
    values = np.array(stars, dtype=float) if stars else np.ones(len(numbers))
    people = Keys(labels.people_names(frame, notes), owners)
    return from_entries(people, items, values, notes, rated=bool(stars))


def typed_rows(frame: Frame) -> list[dict[int, int | None]]:
    """Each person's cards. If any card has stars, all have."""
    cells: list[list[str]] = [[] for _row in range(len(frame))]
    for column in frame.having(Role.ANSWERS):
        for row, texts in zip(column.rows.tolist(), answers_in(column, frame.roles)):
            cells[row] += map(without_decimals, texts)
    rows: list[dict[int, int | None]] = []
    rated = any(re.search(r"[=:*] ?\d", text) for texts in cells for text in texts)
    try:
        for texts in cells:
            rows.append(_checked(texts, frame.roles, rated))
    except Refusal as refusal:
        message = _("Row {row} needs correcting. {reason}")
        raise Refusal(message.format(row=frame.line(len(rows)), reason=refusal)) from None
    return rows


def _checked(texts: list[str], roles: Roles, rated: bool) -> dict[int, int | None]:
    """The stars by card number that one pupil's cells give. A card that is only picked has None."""
    for text in texts:
        if re.fullmatch(r"\d+\.\d+", text):  # a spreadsheet makes 3.1 of cards 3 and 10
            message = _('"{text}" could be one number or two. Put a space between two cards.')
            raise Refusal(message.format(text=text))
    cards = typed_cards(" ".join(texts), len(roles.cards) or LARGEST)
    for number, stars in cards.items():
        if stars is None and rated:
            message = _("Card {number} has no stars, but other cards have. Type it as {number}=4.")
            raise Refusal(message.format(number=number))
        if stars is not None and roles.scale and not roles.scale[0] <= stars <= roles.scale[1]:
            message = _("The stars of card {number} are not from {low:g} to {high:g}.")
            raise Refusal(message.format(number=number, low=roles.scale[0], high=roles.scale[1]))
    return cards
