"""How a table says which of this computer's surveys it comes from, and what that asks."""

from Orange.data import Table

from orangecontrib.tasteogram.classroom.desk import Desk, desk_with
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import split_language

# The keys among a table's attributes.
_KEY = "survey"
_DESK = "survey desk"
_ASKS = "survey asks"


def mark_survey(table: Table, key: str, rules: Rules, desk_id: str = "") -> None:
    """Say on a table which survey it is from. The key opens no answers; before Start it is ""."""
    table.attributes |= {_KEY: key, _DESK: desk_id, _ASKS: [rules.least, rules.most, rules.stars]}


def is_planned(table: Table) -> bool:
    """Say whether the table is from a Class Survey that has not been started."""
    return table.attributes.get(_KEY) == ""


def survey_of(table: Table) -> str:
    """Give the key of the table's survey, or "" if it has none."""
    return str(table.attributes.get(_KEY, ""))


def desk_of(table: Table) -> Desk | None:
    """Give the desk of the Class Survey that sent the table, if that is open in this program."""
    return desk_with(str(table.attributes.get(_DESK, "")))


def language_of(table: Table | None) -> str:
    """Give the language that the table's class reads. Any but a survey's class reads Orange's."""
    attributes = {} if table is None else table.attributes
    # Our tables carry what has no column in dictionaries among their attributes.
    carried = [about for about in attributes.values() if isinstance(about, dict)]
    class_key = next((about["class_key"] for about in carried if "class_key" in about), "")
    _bare_key, language = split_language(class_key)
    return language


def host_of(table: Table) -> Host | None:
    """Give the host of the table's survey, if that has been started and is on this computer."""
    store = SurveyStore()
    key = survey_of(table)
    if not key and (desk := desk_of(table)) is not None:
        key = desk.key  # it has just been made, and its own table is on the way
    return store.open(key) if key in store.stored() else None


def asked_in(table: Table, data: Preferences) -> Rules:
    """Say how many cards pupils pick or rate: as the table's survey asks, or else as they did."""
    if _ASKS not in table.attributes:
        return Rules.seen_in(data)
    least, most, stars = table.attributes[_ASKS]
    return Rules(least, most, stars=stars)
