"""The Tasteogram widget."""

from AnyQt.QtCore import QSize
from AnyQt.QtGui import QShowEvent
from AnyQt.QtWidgets import QMenu, QSizePolicy, QToolButton
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.fitted import strangers_text
from orangecontrib.tasteogram.explaining.sentences import similarity_notes, waiting
from orangecontrib.tasteogram.graph.placing import Redo
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.signals.tables import people_table
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_network
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import measure_with
from orangecontrib.tasteogram.widgets.tasteogram.graph_view import GraphView
from orangecontrib.tasteogram.widgets.tasteogram.job import Request, Sketch, sketch
from orangecontrib.tasteogram.widgets.tasteogram.questions import Questions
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

    class Information(TasteWidget.Information):
        similarity = Msg("{}")

    class Warning(TasteWidget.Warning):
        strangers = Msg("{}")

    show_counts = Setting(False)
    show_ties = Setting(False)
    zoom = Setting(100)

    def __init__(self) -> None:
        super().__init__()
        self.network: Network | None = None
        self.items: Table | None = None
        self.tried_k: int | None = None
        self.was_seen = False
        self.pictures = self.new_pictures()
        self.view, self.questions = GraphView(self.pictures), Questions()
        self.scene = self.view.scene()
        self.view.chosen_changed.connect(self.send_chosen)
        self.view.card_changed.connect(self.show_questions)
        self.view.dropped.connect(self.compute)
        self.questions.k_tried.connect(self.try_k)
        self.questions.card_chosen.connect(self.view.choose_card)
        self.questions.top_ten.toggled.connect(self.on_top_ten)
        self.stage = Stage(self.view)
        self.controlArea.layout().addWidget(self.stage, 1)
        self.add_controls()
        self.restyle()
        self.compute()

    def add_controls(self) -> None:
        bar = gui.hBox(self.controlArea, spacing=10)
        bar.layout().addWidget(self.questions)
        gui.rubber(bar)
        gui.checkBox(bar, self, "show_ties", _("Ties"), callback=self.restyle)
        gui.checkBox(bar, self, "show_counts", _("Shared cards"), callback=self.restyle)
        self.move_names_switch(bar)
        self.follow(self.shared.titles_changed, self.compute)
        tidy = QToolButton(text=_("Tidy Up"), popupMode=QToolButton.MenuButtonPopup)
        tidy.setToolTip(_("Arranges the names afresh. The colours stay."))
        tidy.clicked.connect(self.tidy)
        tidy.setMenu(QMenu(tidy))
        tidy.menu().addAction(_("Find the Taste Groups Anew"), lambda: self.compute("groups"))
        bar.layout().addWidget(tidy)
        self.full = gui.button(bar, self, _("Full Screen"), self.switch_screen, autoDefault=False)
        self.full.setShortcut("F11")
        limits = {"minValue": 100, "maxValue": 500, "step": 20, "width": 80, "createLabel": False}
        slider = gui.hSlider(bar, self, "zoom", label=_("Zoom"), callback=self.restyle, **limits)
        slider.parent().setSizePolicy(QSizePolicy.Fixed, QSizePolicy.Fixed)
        self.view.zoom_asked.connect(lambda steps: slider.setValue(self.zoom + 20 * steps))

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

    on_names_switched = handleNewSignals

    def showEvent(self, event: QShowEvent) -> None:
        self.was_seen = True
        super().showEvent(event)

    def switch_screen(self) -> None:
        self.showNormal() if self.isFullScreen() else self.showFullScreen()

    def restyle(self) -> None:
        self.view.set_style(self.show_counts, self.show_ties, self.questions.top_ten.isChecked())
        self.view.set_zoom(self.zoom / 100)

    def on_top_ten(self) -> None:
        self.view.choose(set())
        self.restyle()

    def try_k(self, k: int) -> None:
        real = self.view.sketch and self.view.sketch.real.settings.k
        self.tried_k = None if k in (0, real) else k
        self.compute()

    def tidy(self) -> None:
        self.compute("places")

    def compute(self, redo: Redo = "") -> None:
        if self.network is None:
            self.idle(_("Nobody to show. Connect Neighbors Network."))
            return
        looks = (self.shared.title_column, self.hide_names, self.tried_k)
        asked = Request(self.network, self.items, *looks, measure_with(self.view.font()), redo)
        last = self.view.drawing if self.was_seen else None  # nobody can miss what they never saw
        self.work(sketch, asked, last, done=self.on_result)

    def on_result(self, result: Sketch) -> None:
        drawing, strangers = result.drawing, result.strangers
        message = strangers_text(len(strangers)).format(
            count=len(strangers), names=listing(strangers)
        )
        self.Warning.strangers(message, shown=bool(strangers))
        self.tried_k = self.tried_k if result.is_what_if else None
        self.pictures.expect(drawing.data)
        self.view.show_sketch(result)
        picks = drawing.network.data
        notes = [] if picks is None else similarity_notes(picks)
        self.Information.similarity(" ".join(notes), shown=bool(notes))
        self.stage.present(self.view, unless=waiting(len(drawing.labels)))
        self.show_questions()
        self.send_chosen()

    def show_nothing(self, message: str) -> None:
        self.Warning.strangers.clear()
        self.Information.similarity.clear()
        self.tried_k = None
        self.pictures.expect(None)
        self.view.show_sketch(None)
        self.stage.say(message)
        self.show_questions()
        self.send_chosen()

    def show_questions(self) -> None:
        self.questions.show_for(self.view.sketch, self.view.card)

    def send_chosen(self) -> None:
        drawing, chosen = self.view.drawing, sorted(self.view.chosen)
        if drawing is None or not chosen:
            self.Outputs.selected_people.send(None)
            return
        if drawing.data is None:
            people = Preferences.from_picks(dict.fromkeys(self.view.chosen_names, ()))
        else:
            people = drawing.data.select(chosen)
        table = people_table(people)
        table.name = _("Selected People")
        self.Outputs.selected_people.send(table)

    def send_report(self) -> None:
        if (drawing := self.view.drawing) is None:
            return
        self.report_picture(self.view)
        titles = drawing.data.items.at if drawing.data is not None else lambda _items: []
        rows = [
            (", ".join(sorted(drawing.labels.at(group.members))), " · ".join(titles(group.typical)))
            for group in drawing.groups
        ]
        self.report_rows((_("Taste group"), _("Typical picks")), rows)


if __name__ == "__main__":
    WidgetPreview(OWTasteogram).run(set_network=sample_network())
