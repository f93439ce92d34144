"""The Who Picked What widget."""

from Orange.data import Table
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading
from orangecontrib.tasteogram.widgets.framework.reading import ReadingWidget, Tables
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.who_picked_what.job import read_table


class OWWhoPickedWhat(ReadingWidget):
    name = _("Who Picked What")
    description = _("Say which columns of any table are the people, the items and their picks.")
    icon = "icons/who-picked-what.svg"
    priority = 25
    keywords = "who picked what, roles, columns, ratings, survey, question, convert"

    class Inputs(ReadingWidget.Inputs):
        data = Input(_("Data"), Table, default=True)

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.controlArea.layout().addWidget(self.editor)
        self.load()

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table

    def load(self) -> None:
        if self.table is None:
            self.idle(_("No table to read. Connect File, or any other widget that sends data."))
        else:
            self.work(read_table, self.table, self.options, self.item_list, done=self.on_result)

    def on_result(self, result: tuple[Reading, Tables | None]) -> None:
        self.present(result[0])
        self.send(result[1])


if __name__ == "__main__":
    WidgetPreview(OWWhoPickedWhat).run(set_data=sample_table())
