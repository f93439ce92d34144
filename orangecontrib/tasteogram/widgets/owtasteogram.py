"""The Tasteogram widget."""

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QLabel, QSizePolicy
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.fitted import strangers_text
from orangecontrib.tasteogram.explaining.sentences import people_text, similarity_notes, waiting
from orangecontrib.tasteogram.graph.drawing import Drawing
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.signals.tables import people_table
from orangecontrib.tasteogram.widgets.base import TasteWidget
from orangecontrib.tasteogram.widgets.common.samples import sample_network
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import measure_with
from orangecontrib.tasteogram.widgets.tasteogram.graph_view import GraphView
from orangecontrib.tasteogram.widgets.tasteogram.job import sketch
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Stage


class OWTasteogram(TasteWidget):
    name = _("Tasteogram")
    description = _("Show the class's arrows and taste groups, for the projector.")
    icon = "icons/tasteogram.svg"
    priority = 50
    keywords = "tasteogram, graph, network, arrows, groups, projector"
    want_main_area = False
    graph_name = "scene"

    class Inputs:
        network = Input(_("Network"), Network)
        items = Input(_("Items"), Table)

    class Outputs:
        selected_people = Output(_("Selected People"), Table)

    class Warning(TasteWidget.Warning):
        strangers = Msg("{}")

    show_counts = Setting(False)
    hide_names = Setting(False)
    zoom = Setting(100)

    def __init__(self) -> None:
        super().__init__()
        self.network: Network | None = None
        self.items: Table | None = None
        self.pictures = Pictures(self)
        self.view = GraphView(self.pictures)
        self.scene = self.view.scene()
        self.view.chosen_changed.connect(self.send_chosen)
        self.view.dropped.connect(self.compute)
        self.stage = Stage(self.view)
        self.controlArea.layout().addWidget(self.stage, 1)
        bar = gui.hBox(self.controlArea, spacing=14)
        self.caption = QLabel(textFormat=Qt.PlainText)
        self.caption.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Preferred)
        bar.layout().addWidget(self.caption, 1)
        gui.checkBox(bar, self, "show_counts", _("Shared cards"), callback=self.restyle)
        gui.checkBox(bar, self, "hide_names", _("Hide names"), callback=self.compute)
        tip = _("Arrange the names afresh, as when the workflow is opened.")
        gui.button(bar, self, _("Tidy Up"), callback=self.tidy, autoDefault=False, tooltip=tip)
        slider = gui.hSlider(
            bar,
            self,
            "zoom",
            label=_("Zoom"),
            minValue=100,
            maxValue=500,
            step=20,
            createLabel=False,
            width=110,
            callback=self.restyle,
        )
        slider.parent().setSizePolicy(QSizePolicy.Fixed, QSizePolicy.Fixed)
        self.view.zoom_asked.connect(lambda steps: slider.setValue(self.zoom + 20 * steps))
        self.restyle()
        self.compute()

    def sizeHint(self) -> QSize:
        return QSize(1270, 680)

    @Inputs.network
    def set_network(self, network: Network | None) -> None:
        self.network = network

    @Inputs.items
    def set_items(self, items: Table | None) -> None:
        self.items = items

    def handleNewSignals(self) -> None:
        self.compute()

    def restyle(self) -> None:
        self.view.set_counts(self.show_counts)
        self.view.set_zoom(self.zoom / 100)

    def tidy(self) -> None:
        self.compute(afresh=True)

    def compute(self, afresh: bool = False) -> None:
        if self.network is None:
            self.idle(_("Nobody to show. Connect Neighbors Network."))
            return
        measure, last = measure_with(self.view.font()), None if afresh else self.view.drawing
        self.work(
            sketch, self.network, self.items, self.hide_names, measure, last, done=self.on_result
        )

    def on_result(self, result: tuple[Drawing, list[str]]) -> None:
        drawing, strangers = result
        message = strangers_text(len(strangers)).format(
            count=len(strangers), names=listing(strangers)
        )
        self.Warning.strangers(message, shown=bool(strangers))
        self.view.show_drawing(drawing)
        picks = drawing.network.data
        notes = [] if picks is None else similarity_notes(picks)
        self.information(" ".join(notes), shown=bool(notes))
        self.stage.present(self.view, unless=waiting(len(drawing.labels)))
        self.send_chosen()

    def on_refused(self, message: str) -> None:
        self.Warning.strangers.clear()
        self.information()
        self.view.show_drawing(None)
        self.stage.say(message)
        self.send_chosen()

    def send_chosen(self) -> None:
        drawing, chosen = self.view.drawing, sorted(self.view.chosen)
        if drawing is None or not chosen:
            hint = _("Click a name to follow its arrows. Drag a name to move it.")
            self.caption.setText("" if drawing is None else hint)
            self.Outputs.selected_people.send(None)
            return
        about = self.view.about(chosen[0])[:3] if len(chosen) == 1 else [people_text(len(chosen))]
        self.caption.setText("    ".join(about))
        if drawing.data is None:
            people = Preferences.from_picks(dict.fromkeys(self.view.chosen_names, ()))
        else:
            people = drawing.data.select(chosen)
        self.Outputs.selected_people.send(people_table(people))

    def send_report(self) -> None:
        if (drawing := self.view.drawing) is None:
            return
        self.report_plot()
        titles = drawing.data.items.at if drawing.data is not None else lambda _items: []
        rows = [
            (", ".join(sorted(drawing.labels.at(group.members))), " · ".join(titles(group.typical)))
            for group in drawing.groups
        ]
        self.report_rows((_("Taste group"), _("Typical picks")), rows)


if __name__ == "__main__":
    WidgetPreview(OWTasteogram).run(set_network=sample_network())
