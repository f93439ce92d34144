"""Who is in which worksheet group: the same in Print Kit and in Lesson."""

from Orange.data import Table

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.printing.pupil_groups import assigned
from orangecontrib.tasteogram.signals.surveys import host_of
from orangecontrib.tasteogram.storage.without_names import recalled
from orangecontrib.tasteogram.widgets.framework.shared import Sheets


def seated(table: Table, data: Preferences, sheets: Sheets) -> dict[str, int]:
    """Give each pupil's group, as `seated_in` does for the survey that the table is from."""
    host = host_of(table)
    return seated_in(host.contents if host else None, data, sheets)


def seated_in(survey: Contents | None, data: Preferences, sheets: Sheets) -> dict[str, int]:
    """Give the number of each pupil's group, by name. The absent have one too.

    The groups are as the teacher chose them in Print Kit. Failing that, they are as the survey's
    lesson had them. Failing that too, pupils count off down the register.
    """
    people = data.with_absent().people
    chosen = recalled(people, sheets.saved_groups) | dict(sheets.groups)
    if survey is None:
        return assigned(people, chosen)
    return assigned(people, chosen or survey.seats, class_list=survey.pupils)
