"""The Tasteogram widget."""

from AnyQt.QtGui import QShowEvent
from AnyQt.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.fitted import strangers_text
from orangecontrib.tasteogram.explaining.sentences import similarity_notes, waiting
from orangecontrib.tasteogram.graph.placing import Redo
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.signals.tables import people_table
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_network
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import measure_with
from orangecontrib.tasteogram.widgets.tasteogram.graph_view import GraphView
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch, SketchRequest, sketch_network
from orangecontrib.tasteogram.widgets.tasteogram.questions import Questions
from orangecontrib.tasteogram.widgets.views.text import Stage

ZOOM_STEP = 20


class OWTasteogram(TasteWidget):
    name = _("Tasteogram")
    description = _("Show the class's arrows and taste groups, for the projector.")
    icon = "icons/tasteogram.svg"
    category = LESSON_SHELF
    priority = 50
    keywords = "tasteogram, graph, network, arrows, groups, projector"
    want_main_area = False
    graph_name = "scene"

    class Inputs:
        network = Input(_("Network"), Network)
        items = Input(_("Items"), Table)

    class Outputs:
        selected_people = Output(_("Selected People"), Table)

    show_counts = Setting(False)
    show_ties = Setting(False)
    zoom = Setting(100)

    network: Network | None = None
    items: Table | None = None
    set_network = input_setter(Inputs.network, "network")
    set_items = input_setter(Inputs.items, "items")

    shown: Sketch | None

    def __init__(self) -> None:
        super().__init__()
        self.tried_k: int | None = None
        """The number of neighbors that "what if" tries instead of the network's own."""
        self.was_seen = False
        self.view = GraphView(self.pictures)
        self.scene = self.view.scene()
        self.view.chosen_changed.connect(self.send_chosen)
        self.view.card_changed.connect(self.show_questions)
        self.view.dropped.connect(self.compute)
        self.stage = Stage(self.view)
        self.controlArea.layout().addWidget(self.stage, stretch=1)
        self.add_controls()
        self.follow(self.shared.titles_changed, self.compute)
        self.restyle()
        self.compute()

    def add_controls(self) -> None:
        """Add the controls in one bar under the picture, which so keeps the projector's width."""
        bar = gui.hBox(self.controlArea, spacing=10)
        self.questions = Questions()
        self.questions.k_tried.connect(self.try_k)
        self.questions.card_chosen.connect(self.view.choose_card)
        self.questions.top_ten.toggled.connect(self.on_top_ten)
        bar.layout().addWidget(self.questions)
        gui.rubber(bar)
        gui.checkBox(bar, self, "show_ties", _("Ties"), callback=self.restyle)
        gui.checkBox(bar, self, "show_counts", _("Shared cards"), callback=self.restyle)
        self.move_names_switch(bar)

        tidy = QToolButton(text=_("Tidy Up"), popupMode=QToolButton.MenuButtonPopup)
        tidy.setToolTip(_("Arranges the names afresh. The colours stay."))
        tidy.clicked.connect(self.tidy)
        menu = QMenu(tidy)
        menu.addAction(_("Find the Taste Groups Anew"), lambda: self.compute(redo="groups"))
        tidy.setMenu(menu)
        bar.layout().addWidget(tidy)

        label = _("Full Screen")
        full_screen = gui.button(bar, self, label, self.switch_full_screen, autoDefault=False)
        full_screen.setShortcut("F11")
        self.add_zoom(bar)

    def add_zoom(self, bar: QWidget) -> None:
        slider = gui.hSlider(
            bar,
            self,
            "zoom",
            label=_("Zoom"),
            minValue=100,
            maxValue=500,
            step=ZOOM_STEP,
            width=80,
            createLabel=False,
            callback=self.restyle,
        )
        slider.parent().setSizePolicy(QSizePolicy.Fixed, QSizePolicy.Fixed)
        self.view.zoom_asked.connect(lambda steps: slider.setValue(self.zoom + ZOOM_STEP * steps))

    def on_names_switched(self) -> None:
        self.compute()

    def showEvent(self, event: QShowEvent) -> None:
        self.was_seen = True
        super().showEvent(event)

    def switch_full_screen(self) -> None:
        if self.isFullScreen():
            self.showNormal()
        else:
            self.showFullScreen()

    def restyle(self) -> None:
        self.view.set_style(self.show_counts, self.show_ties, self.questions.top_ten.isChecked())
        self.view.set_zoom(self.zoom / 100)

    def on_top_ten(self) -> None:
        self.view.choose(set())
        self.restyle()

    def try_k(self, k: int) -> None:
        """Show what the network would be with k neighbors each. 0 goes back to the real one."""
        real_k = self.shown.real.settings.k if self.shown else None
        self.tried_k = None if k in (0, real_k) else k
        self.compute()

    def tidy(self) -> None:
        self.compute(redo="places")

    def compute(self, redo: Redo = "") -> None:
        """Draw the network. People keep their places and groups, apart from what is to `redo`."""
        if self.network is None:
            self.idle(_("Nobody to show. Connect Neighbors Network."))
            return
        request = SketchRequest(
            network=self.network,
            items=self.items,
            title_column=self.shared.title_column,
            hide_names=self.hide_names,
            tried_k=self.tried_k,
            measure=measure_with(self.view.font()),
            redo=redo,
        )
        # Places that nobody has seen need not be kept, and a fresh layout is a better one.
        last = self.view.drawing if self.was_seen else None
        self.work(sketch_network, request, last)

    def show_result(self, sketch: Sketch) -> None:
        drawing = sketch.drawing
        if not sketch.is_what_if:
            self.tried_k = None
        count = len(sketch.strangers)
        warning = strangers_text(count).format(count=count, names=listing(sketch.strangers))
        self.warn_of([warning] if count else [])
        picks = drawing.network.data
        self.inform_of([] if picks is None else similarity_notes(picks))
        self.pictures.expect(drawing.data)
        self.view.show_sketch(sketch)
        self.stage.present(self.view, unless=waiting(len(drawing.labels)))
        self.show_questions()

    def clear_views(self) -> None:
        self.tried_k = None
        self.view.show_sketch(None)
        self.show_questions()

    def show_questions(self) -> None:
        self.questions.show_for(self.view.sketch, self.view.card)

    def send_outputs(self, sketch: Sketch) -> None:
        self.send_chosen()

    def send_chosen(self) -> None:
        """Send the people who are selected in the picture, with their picks if those are known."""
        drawing = self.view.drawing
        if drawing is None or not self.view.chosen:
            self.Outputs.selected_people.send(None)
            return
        if drawing.data is None:
            people = Preferences.from_picks(dict.fromkeys(self.view.chosen_names, ()))
        else:
            people = drawing.data.select(sorted(self.view.chosen))
        table = people_table(people)
        table.name = _("Selected People")
        self.Outputs.selected_people.send(table)

    def send_report(self) -> None:
        drawing = self.view.drawing
        if drawing is None:
            return
        self.report_picture(self.view)
        rows = []
        for group in drawing.groups:
            names = sorted(drawing.labels.at(group.members))
            titles = [] if drawing.data is None else drawing.data.items.at(group.typical)
            rows.append((", ".join(names), " · ".join(titles)))
        self.report_rows((_("Taste group"), _("Typical picks")), rows)


if __name__ == "__main__":
    WidgetPreview(OWTasteogram).run(set_network=sample_network())
