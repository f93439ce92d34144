"""Who is in which worksheet group: the same in Print Kit and in Lesson."""

from Orange.data import Table

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.printing.pupil_groups import assigned
from orangecontrib.tasteogram.signals.surveys import host_of
from orangecontrib.tasteogram.storage.without_names import recalled
from orangecontrib.tasteogram.widgets.common.shared import Sheets


def seated(table: Table, data: Preferences, sheets: Sheets) -> dict[str, int]:
    """As the teacher chose; or else as the survey's lesson had them; or else by the register."""
    people, host = data.with_absent().people, host_of(table)
    chosen = recalled(people, sheets.saved_groups) | dict(sheets.groups)
    if host is None:
        return assigned(people, chosen)
    survey = host.survey.contents
    return assigned(people, chosen or survey.seats, survey.pupils)
