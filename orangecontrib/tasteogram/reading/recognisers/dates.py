"""Whether 3/2/2026 is in February or in March."""

from dataclasses import replace

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building.times import DAY_AND_MONTH
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.roles import Role, Roles

MONTHS = 12


def dates(clues: Clues, roles: Roles) -> list[Proposal]:
    """A day past the twelfth settles it, and so do dots, which always have the day first."""
    columns = clues.having(roles, Role.TIME) if roles.layout == "long list" else []
    dayfirst = clues.options.dayfirst
    if dayfirst is not None or not columns or not any(map(DAY_AND_MONTH.match, columns[0].sample)):
        return [Proposal(replace(roles, dayfirst=bool(dayfirst)), True)]
    texts = columns[0].whole.contents.different.texts()
    found = list(filter(None, map(DAY_AND_MONTH.match, texts)))
    dayfirst = any(int(date[1]) > MONTHS or date[2] == "." for date in found)
    unequal = [date for date in found if int(date[1]) != int(date[3])]
    if dayfirst or not unequal or any(int(date[3]) > MONTHS for date in found):
        return [Proposal(replace(roles, dayfirst=dayfirst), True)]
    date = unequal[0]
    doubt = _('In "{text}", either number could be the day.').format(text=shortened(date.string))
    text = _("{text} is day {day} of month {month}")
    return [
        Proposal(
            replace(roles, dayfirst=first),
            True,
            text.format(text=shortened(date.string), day=int(day), month=int(month)),
            {"dayfirst": first},
            doubt,
        )
        for first, day, month in ((True, date[1], date[3]), (False, date[3], date[1]))
    ]
