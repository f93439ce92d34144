"""How a table says which of this computer's surveys it comes from."""

from Orange.data import Table

_KEY = "survey"


def mark_survey(table: Table, key: str) -> None:
    """The key is the two words, which open no answers."""
    table.attributes[_KEY] = key


def is_planned(table: Table) -> bool:
    """Whether it is from a Class Survey that has not been started."""
    return table.attributes.get(_KEY) == ""


def survey_of(table: Table) -> str:
    return str(table.attributes.get(_KEY, ""))
