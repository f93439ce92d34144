"""What Pumice File and Who Picked What share: the editor, its settings, and the two outputs."""

from typing import Any, NamedTuple

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram.core.errors import QuotingRefusal, Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.reading.roles import Role, Side
from orangecontrib.tasteogram.signals.row_ids import with_all_ids
from orangecontrib.tasteogram.signals.tables import (
    data_table,
    is_long,
    long_data_table,
    people_table,
    to_items,
)
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.views.role_editor.editor import (
    RoleEditor,
    account,
    headline,
    trouble,
)

_OWN_SETTINGS = ("rows", "sheet", "encoding", "threshold")


class Tables(NamedTuple):
    data: Table
    people: Table
    long: Table

    @classmethod
    def of(cls, data: Preferences, progress: Progress) -> "Tables":
        data = with_all_ids(data)
        by_item = data_table(data)
        progress(0.5)
        if is_long(by_item):
            return cls(by_item, people_table(data), by_item)
        return cls(by_item, people_table(data), long_data_table(data))


@disguised.register
def _reading(reading: Reading) -> Reading:
    """Without the cells, the headers and the sheets' names, any of which may be a pupil's."""
    if reading.data is not None:
        return Reading(disguised(reading.data)) if reading.data.people else reading
    if reading.preview.rows or reading.sheets:
        return Reading(refusal=disguised(QuotingRefusal()))
    return reading


def item_list_of(table: Table | None) -> tuple[Preferences | None, list[str]]:
    """The Item List, or the note on why it is not used."""
    try:
        return None if table is None else to_items(table), []
    except Refusal as refusal:
        return None, [_("The Item List is not used. {reason}").format(reason=refusal)]


class ReadingWidget(TasteWidget, openclass=True):  # type: ignore[call-arg]
    want_main_area = False

    class Inputs:
        item_list = Input(_("Item List"), Table)

    class Outputs:
        data = Output(_("Data"), Table, default=True)
        people = Output(_("People"), Table)
        long_table = Output(_("Long Table"), Table, explicit=True)

    class Error(TasteWidget.Error):
        unread = Msg("{}")

    # They are about one table, so none of them becomes the default of the next workflow.
    rows: Side | None = Setting(None, schema_only=True)
    sheet: str | None = Setting(None, schema_only=True)
    encoding: str | None = Setting(None, schema_only=True)
    threshold: float | None = Setting(None, schema_only=True)
    corrections: dict[str, Any] = Setting({}, schema_only=True)
    """The rest of the `Options`."""

    settings_version = 2

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """In version 1, a column that was made a person or an item joined the rest of its grid;
        and the answer "They are ratings" also kept the odd rows at the end."""
        if (version or 1) > 1 or not (corrections := dict(settings.get("corrections", {}))):
            return
        given = corrections.get("columns", [])
        if joined := [pair for pair in given if pair[1] in (Role.PERSON, Role.ITEM)]:
            settings["rows"] = "items" if joined[0][1] == Role.PERSON else "people"
            corrections["columns"] = [pair for pair in given if pair not in joined]
            corrections["keep"] = [*corrections.get("keep", []), *(pair[0] for pair in joined)]
        if corrections.keys() >= {"kind", "scale"}:
            corrections["footer"] = 0
        settings["corrections"] = corrections

    def __init__(self) -> None:
        super().__init__()
        self.item_list: Table | None = None
        self.reading = Reading()
        self.sent_tables: Tables | None = None
        self.editor = RoleEditor()
        self.editor.changed.connect(self.correct)

    def sizeHint(self) -> QSize:
        return QSize(1000, 620)

    @property
    def options(self) -> Options:
        return Options.restored(
            {name: getattr(self, name) for name in _OWN_SETTINGS} | self.corrections
        )

    @options.setter
    def options(self, options: Options) -> None:
        saved = options.saved()
        for name in _OWN_SETTINGS:
            setattr(self, name, saved.pop(name, None))
        self.corrections = saved

    @Inputs.item_list
    def set_item_list(self, table: Table | None) -> None:
        self.item_list = table

    def handleNewSignals(self) -> None:
        self.load()

    def correct(self, options: Options) -> None:
        self.options = self.editor.options = options
        self.load()

    def load(self) -> None:
        raise NotImplementedError

    def about(self) -> list[str]:
        """Where the table is from."""
        return []

    def present(self, reading: Reading) -> None:
        self.reading = reading
        shown = self.on_screen(reading)
        self.Error.unread(trouble(shown), shown=shown.refusal is not None)
        self.editor.show_reading(shown, self.options, self.about() if shown.data else ())
        if shown is not reading and shown.data is not None:
            self.editor.stage.say(_("The table is not shown while Hide names is ticked."))

    def on_names_switched(self) -> None:
        self.present(self.reading)

    def send(self, tables: Tables | None) -> None:
        if tables is not self.sent_tables:
            self.sent_tables = tables
            self.Outputs.data.send(tables and tables.data)
            self.Outputs.people.send(tables and tables.people)
            self.Outputs.long_table.send(tables and tables.long)

    def show_nothing(self, message: str) -> None:
        self.present(Reading())
        self.editor.stage.say(message)
        self.send(None)

    def send_report(self) -> None:
        reading = self.on_screen(self.reading)
        notes = (
            [trouble(reading)] if reading.data is None else [*account(reading), *reading.data.notes]
        )
        self.report_notes(filter(None, [headline(reading), *self.about(), *notes]))
