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
from orangecontrib.tasteogram.explaining.pseudonyms import in_language
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.cards import cards as cards_pdf
from orangecontrib.tasteogram.reading.options import Doubt
from orangecontrib.tasteogram.signals.row_ids import with_all_ids
from orangecontrib.tasteogram.signals.tables import data_table, people_table, to_items
from orangecontrib.tasteogram.storage.saving import save


class SurveyState(NamedTuple):
    """A survey at one moment or, with no `host` yet, the cards that it would have."""

    host: Host | None
    contents: Contents | None
    data: Preferences
    tables: tuple[Table, Table]
    notes: list[str]
    surveys: dict[str, str]
    """The names of all on this computer, by key."""
    first_titles: Sequence[str] = ()
    """Of the cards of a survey to be, before any was retitled."""

    @property
    def key(self) -> str:
        return self.host.survey.key if self.host else ""


def planned(
    store: SurveyStore,
    source: str | Table,
    edits: CardEdits,
    pupils: tuple[str, ...],
    language: str,
    progress: Progress,
) -> SurveyState:
    check_namesakes(pupils)
    if isinstance(source, Table):
        cards = to_items(source).select(people=[]).as_picks()
    else:
        try:
            cards = store.cards(source, progress)
        except Doubt as doubt:
            message = _("{question} Open it in Pumice File, and connect that to this widget.")
            raise Refusal(message.format(question=doubt.question)) from None
    cards, first_titles = edited(cards, edits)
    Rules(1, 1).check_cards(len(cards.items))
    class_key = in_language(class_list_key(pupils), language)
    cards = replace(retitled(cards, language), absent=pupils, class_key=class_key)
    return SurveyState(
        None, None, cards, _tables(cards), list(cards.notes), store.names(), first_titles
    )


def opened(store: SurveyStore, key: str, progress: Progress) -> SurveyState:
    host = store.open(key)
    data = host.survey.data(contents := host.survey.contents)
    return SurveyState(host, contents, data, _tables(data, contents.name), [], store.names())


def refreshed(host: Host, last: SurveyState, progress: Progress) -> SurveyState:
    """With the very same tables if the data is the same."""
    data = host.survey.data(contents := host.survey.contents)
    is_same = last.data == data and last.data.class_key == data.class_key  # it has the language
    return last._replace(
        contents=contents,
        data=data,
        tables=last.tables if is_same else _tables(data, contents.name),
        surveys=last.surveys | {host.survey.key: contents.name},
    )


def saved_cards(
    cards: Preferences, paper: str, language: str, path: Path, progress: Progress
) -> str:
    printout = cards_pdf(cards, paper, language, progress=progress)
    save(path, printout.pdf)
    return " ".join([_("Saved {name}.").format(name=path.name), *printout.notes])


def saved_answers(host: Host, path: Path, progress: Progress) -> str:
    """With the pictures themselves, and their first addresses for Orange's own File."""
    host.survey.check_exists()
    save(path, workbook(host.survey.contents.data(), host.survey.data().pictures))
    return _("Saved {name}.").format(name=path.name)


def _tables(data: Preferences, name: str = "") -> tuple[Table, Table]:
    data = with_all_ids(data)
    by_item = data_table(data)
    by_item.name = name or by_item.name
    return by_item, people_table(data)
