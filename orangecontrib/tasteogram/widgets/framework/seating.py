"""Who is in which worksheet group: the same in Print Kit and in Lesson."""

from Orange.data import Table

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.printing.pupil_groups import assigned
from orangecontrib.tasteogram.signals.surveys import host_of
from orangecontrib.tasteogram.storage.without_names import recalled
from orangecontrib.tasteogram.widgets.framework.shared import Sheets


def seated(table: Table, data: Preferences, sheets: Sheets) -> dict[str, int]:
    """As the teacher chose; or else as the survey's lesson had them; or else by the register."""
    host = host_of(table)
    return seated_in(host.contents if host else None, data, sheets)


def seated_in(survey: Contents | None, data: Preferences, sheets: Sheets) -> dict[str, int]:
    people = data.with_absent().people
    chosen = recalled(people, sheets.saved_groups) | dict(sheets.groups)
    if survey is None:
        return assigned(people, chosen)
    return assigned(people, chosen or survey.seats, survey.pupils)
