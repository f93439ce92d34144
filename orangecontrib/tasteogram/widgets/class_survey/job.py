"""What Class Survey does in the background, and the tables that come of it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.classroom.card_edits import CardEdits, edited
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.excel import workbook
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.class_lists import check_namesakes, class_list_key
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.i18n import _, in_language
from orangecontrib.tasteogram.printing.cards import cards as cards_pdf
from orangecontrib.tasteogram.reading.options import Doubt
from orangecontrib.tasteogram.signals.row_ids import with_all_ids
from orangecontrib.tasteogram.signals.tables import data_table, people_table, to_items
from orangecontrib.tasteogram.storage.saving import save


class PlanRequest(NamedTuple):
    """What the teacher has chosen for a survey that has not been started."""

    source: str | Table
    """Where the cards come from: a source that the store can open, or the Item List."""
    edits: CardEdits
    pupils: tuple[str, ...]
    language: str


class SurveyTables(NamedTuple):
    data: Table
    people: Table


class SurveyState(NamedTuple):
    """A survey at one moment or, with no `host` yet, the cards that it would have."""

    host: Host | None
    contents: Contents | None
    data: Preferences
    tables: SurveyTables
    notes: list[str]
    surveys: dict[str, str]
    """The names of all the surveys on this computer, by key."""
    first_titles: Sequence[str] = ()
    """The titles of a planned survey's cards, as they were before the teacher edited any."""

    @property
    def key(self) -> str:
        return self.host.survey.key if self.host else ""


def plan_survey(store: SurveyStore, plan: PlanRequest, progress: Progress) -> SurveyState:
    """Work out the cards of a planned survey, and refuse a plan that could not be started.

    All the pupils are absent from its data, so that Print Kit can already print their sheets.
    """
    check_namesakes(plan.pupils)
    cards, first_titles = edited(_cards_from(plan.source, store, progress), plan.edits)
    loosest_rules = Rules(least=1, most=1)
    loosest_rules.check_cards(len(cards.items))
    class_key = in_language(class_list_key(plan.pupils), plan.language)
    cards = replace(retitled(cards, plan.language), absent=plan.pupils, class_key=class_key)
    return SurveyState(
        host=None,
        contents=None,
        data=cards,
        tables=_tables(cards),
        notes=list(cards.notes),
        surveys=store.names(),
        first_titles=first_titles,
    )


def _cards_from(source: str | Table, store: SurveyStore, progress: Progress) -> Preferences:
    """Read the items of a source, without anyone's picks."""
    if isinstance(source, Table):
        return to_items(source).select(people=[]).as_picks()
    try:
        return store.cards(source, progress)
    except Doubt as doubt:  # this widget has no way to ask the question
        message = _("{question} Open it in Pumice File, and connect that to this widget.")
        raise Refusal(message.format(question=doubt.question)) from None


def open_survey(store: SurveyStore, key: str, progress: Progress) -> SurveyState:
    host = store.open(key)
    contents = host.survey.contents
    data = host.survey.data(contents)
    tables = _tables(data, contents.name)
    return SurveyState(host, contents, data, tables, notes=[], surveys=store.names())


def refresh_survey(host: Host, last: SurveyState, progress: Progress) -> SurveyState:
    """Catch up with the survey. If its data is as before, so are the very table objects."""
    contents = host.survey.contents
    data = host.survey.data(contents)
    # Equal data may differ in its class key, which has the language of the animals.
    is_same = last.data == data and last.data.class_key == data.class_key
    return last._replace(
        contents=contents,
        data=data,
        tables=last.tables if is_same else _tables(data, contents.name),
        surveys=last.surveys | {host.survey.key: contents.name},
    )


def save_cards(
    cards: Preferences, paper: str, language: str, path: Path, progress: Progress
) -> str:
    """Save the cards as a PDF, and give the message that says so."""
    printout = cards_pdf(cards, paper, language, progress=progress)
    save(path, printout.pdf)
    return " ".join([_("Saved {name}.").format(name=path.name), *printout.notes])


def save_answers(host: Host, path: Path, progress: Progress) -> str:
    """Save the answers as an Excel file, and give the message that says so.

    The file holds the pictures themselves, and their first addresses for Orange's own File.
    """
    survey = host.survey
    survey.check_exists()
    stored_pictures = survey.data().pictures
    save(path, workbook(survey.contents.data(), stored_pictures))
    return _("Saved {name}.").format(name=path.name)


def _tables(data: Preferences, name: str = "") -> SurveyTables:
    data = with_all_ids(data)
    by_item = data_table(data)
    if name:
        by_item.name = name
    return SurveyTables(by_item, people_table(data))
