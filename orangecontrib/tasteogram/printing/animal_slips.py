"""Slips that tell each pupil, and nobody else, which animal they are while names are hidden."""

import math

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from orangecontrib.tasteogram.i18n import _, speaking
from orangecontrib.tasteogram.printing.paper import ACCENT, GREY, Paper, check_pages
from orangecontrib.tasteogram.printing.printout import Printout

ROWS = 14


def animal_slips(data: Preferences, size: str, language: str) -> Printout:
    """Make a strip for each pupil.

    The animals are in the screen's language, where pupils will seek them.
    """
    data = data.with_absent()
    if not data.people:
        raise Refusal(_("There are no pupils yet. Choose a class list in Class Survey."))
    check_pages(math.ceil(len(data.people) / ROWS))
    animals = animals_of(data)
    order = data.people.order.tolist()
    with speaking(language):
        paper = Paper(size, _("Secret animals"))
        for first in range(0, len(order), ROWS):
            rows = paper.room.grid(1, ROWS)[: len(order) - first]
            paper.cut_lines(rows)
            for person, row in zip(order[first:], rows):
                name, flap, secret = row.grid(3, 1)
                paper.text(name.inset(4, 2), data.people[person], 14, bold=True)
                paper.text(flap.inset(4, 2), _("On the screen, you are:"), 10, color=GREY)
                paper.line((secret.left, row.top + 2), (secret.left, row.bottom - 2))
                paper.text(secret.inset(4, 2), animals[person], 14, bold=True, color=ACCENT)
            paper.turn()
    return paper.finished([_("Cut the strips, and fold each along its line to cover the animal.")])
