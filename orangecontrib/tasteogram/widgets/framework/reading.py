"""What Pumice File and Who Picked What share: the editor, its settings, and the outputs."""

from typing import Any, NamedTuple

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output
from orangecanvas.scheme.signalmanager import LazyValue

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
    fits_no_grid,
    lazy_long_table,
    people_table,
    to_items,
)
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.views.role_editor.editor import (
    RoleEditor,
    account,
    headline,
    trouble,
)

_OPTIONS_WITH_OWN_SETTING = ("rows", "sheet", "encoding", "threshold")


class OutputTables(NamedTuple):
    """The same data in the three shapes that are sent on."""

    data: Table
    people: Table
    long: Any
    """A table, or a lazy value that stands for one."""

    @classmethod
    def of(cls, data: Preferences, progress: Progress) -> "OutputTables":
        data = with_all_ids(data)
        by_item = data_table(data)
        if fits_no_grid(data):
            return cls(by_item, people=by_item, long=by_item)
        progress(0.5)
        return cls(by_item, people_table(data), lazy_long_table(data))

    def all_made(self) -> "OutputTables":
        """The same with a real long table, for a caller that changes each of them."""
        return self._replace(long=self.long.get_value()) if LazyValue.is_lazy(self.long) else self


@disguised.register
def _disguise_reading(reading: Reading) -> Reading:
    """Drop the cells, the headers and the sheets' names, any of which may be a pupil's name."""
    if reading.data is not None:
        is_only_cards = not reading.data.people
        return reading if is_only_cards else Reading(disguised(reading.data))
    if reading.preview.rows or reading.sheets:  # the refusal may quote them
        return Reading(refusal=disguised(QuotingRefusal()))
    return reading


def item_list_of(table: Table | None) -> tuple[Preferences | None, list[str]]:
    """Read the Item List input. Give its items, or else None and a note on why it is not used."""
    if table is None:
        return None, []
    try:
        return to_items(table), []
    except Refusal as refusal:
        return None, [_("The Item List is not used. {reason}").format(reason=refusal)]


class ReadingWidget(TasteWidget, openclass=True):  # type: ignore[call-arg]
    """A subclass places `editor`, and reads its table with `options` in `compute`.

    A table that cannot be read is a result too, and no exception: its `Reading` has the refusal,
    and the cells for the user to correct it by.
    """

    want_main_area = False
    window_size = QSize(1000, 620)

    class Inputs:
        item_list = Input(_("Item List"), Table)

    class Outputs:
        data = Output(_("Data"), Table, default=True)
        people = Output(_("People"), Table)
        long_table = Output(_("Long Table"), Table, explicit=True)

    class Error(TasteWidget.Error):
        unread = Msg("{}")

    settings_version = 2
    # They are about one table, so none of them becomes the default of the next workflow.
    rows: Side | None = Setting(None, schema_only=True)
    sheet: str | None = Setting(None, schema_only=True)
    encoding: str | None = Setting(None, schema_only=True)
    threshold: float | None = Setting(None, schema_only=True)
    corrections: dict[str, Any] = Setting({}, schema_only=True)
    """The rest of the `Options`, by their names."""

    item_list: Table | None = None
    set_item_list = input_setter(Inputs.item_list, "item_list")

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Spell out what two of version 1's corrections used to imply."""
        if (version or 1) > 1 or not settings.get("corrections"):
            return
        corrections = dict(settings["corrections"])

        # A column that was made a person or an item joined the rest of its grid.
        roles = corrections.get("columns", [])
        joined = [(column, role) for column, role in roles if role in (Role.PERSON, Role.ITEM)]
        if joined:
            _column, first_role = joined[0]
            settings["rows"] = "items" if first_role == Role.PERSON else "people"
            corrections["columns"] = [pair for pair in roles if tuple(pair) not in joined]
            joined_columns = [column for column, _role in joined]
            corrections["keep"] = [*corrections.get("keep", []), *joined_columns]

        # The answer "They are ratings" also kept the odd rows at the end.
        if "kind" in corrections and "scale" in corrections:
            corrections["footer"] = 0
        settings["corrections"] = corrections

    def __init__(self) -> None:
        super().__init__()
        self.reading = Reading()
        self.sent_tables: OutputTables | None = None
        self.editor = RoleEditor()
        self.editor.changed.connect(self.correct)
        self.stage = self.editor.stage

    @property
    def options(self) -> Options:
        """All that the user has said about how to read the table. It is kept in the settings."""
        own = {name: getattr(self, name) for name in _OPTIONS_WITH_OWN_SETTING}
        return Options.restored(own | self.corrections)

    @options.setter
    def options(self, options: Options) -> None:
        saved = options.saved()
        for name in _OPTIONS_WITH_OWN_SETTING:
            setattr(self, name, saved.pop(name, None))
        self.corrections = saved

    def correct(self, options: Options) -> None:
        """Read the table again, as the user has just said in the editor."""
        self.options = options
        self.editor.options = options  # so that a second correction builds on this one
        self.compute()

    def about_source(self) -> list[str]:
        """Say where the table is from, if there is anything to say."""
        return []

    def show_reading(self, reading: Reading) -> None:
        """Show the table and how it was read, unless that would give away hidden names."""
        self.reading = reading
        shown = self.on_screen(reading)
        self.Error.unread(trouble(shown), shown=shown.refusal is not None)
        self.editor.show_reading(shown, self.options, self.about_source() if shown.data else ())
        is_disguised = shown is not reading
        if is_disguised and shown.data is not None:
            self.stage.say(_("The table is not shown while Hide names is ticked."))

    def on_names_switched(self) -> None:
        self.show_reading(self.reading)

    def send_tables(self, tables: OutputTables | None) -> None:
        """Send the tables, unless they are the very ones that were sent last."""
        if tables is self.sent_tables:
            return
        self.sent_tables = tables
        if tables is None:
            super().clear_outputs()
        else:
            self.Outputs.data.send(tables.data)
            self.Outputs.people.send(tables.people)
            self.Outputs.long_table.send(tables.long)

    def clear_views(self) -> None:
        self.show_reading(Reading())

    def clear_outputs(self) -> None:
        self.send_tables(None)

    def send_report(self) -> None:
        reading = self.on_screen(self.reading)
        notes = [headline(reading), *self.about_source()]
        if reading.data is None:
            notes.append(trouble(reading))
        else:
            notes += [*account(reading), *reading.data.notes]
        self.report_notes(note for note in notes if note)
