"""Answers that have more in them than a title, as "Up (4), Cars (2)" has."""

import math
import re
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.data.scale import scale_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building.answers import answers_in, title_and_stars
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.roles import Role, Roles

_RECORDS = re.compile(r"""\[?\s*\{\s*["'][^"']+["']\s*:""")


def starred(clues: Clues, roles: Roles) -> list[Proposal]:
    """Settle whether answers such as "Up (5)" are titles with their ratings, or just titles."""
    as_titles = Proposal(roles, True)
    if roles.layout != "answers" or roles.rows != "people" or roles.numbered or roles.amounts:
        return [as_titles]
    columns = clues.having(roles, Role.ANSWERS)
    for column in columns:
        if any(map(_RECORDS.match, column.top_cells)):
            message = _("The cells of {name} hold a program's records. Open the JSON file instead.")
            raise Refusal(message.format(name=column.short_name))
    answers = [answer for c in columns for own in answers_in(c.whole, roles) for answer in own]
    stars = {answer: title_and_stars(answer)[1] for answer in answers}
    with_stars = [answer for answer in answers if not math.isnan(stars[answer])]
    if len(with_stars) <= len(answers) / 2 or clues.options.kind == "picks":
        return [as_titles]
    scale = clues.options.scale or scale_of(np.array([stars[answer] for answer in with_stars]))
    as_ratings = Proposal(replace(roles, starred=True, kind="ratings", scale=scale), True)
    if clues.options.kind == "ratings":
        return [as_ratings]
    doubt = _('In "{text}", the number may be a rating.').format(text=shortened(with_stars[0]))
    return [
        replace(as_ratings, text=_("It is a rating"), options={"kind": "ratings"}, doubt=doubt),
        replace(as_titles, text=_("It is a part of the title"), options={"kind": "picks"}),
    ]
