"""The Similar Items widget."""

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QTabWidget, QWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.attributes import Distance
from orangecontrib.tasteogram.core.comparing.shared_fans import FanMeasure
from orangecontrib.tasteogram.core.methods.base import RatingMethod
from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.methods.ease import Ease
from orangecontrib.tasteogram.core.methods.similar_items import SimilarItems
from orangecontrib.tasteogram.core.neighbors import K_RANGE
from orangecontrib.tasteogram.datasets.titles import column_key, column_spellings
from orangecontrib.tasteogram.explaining.item_comparison import ItemComparison
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput
from orangecontrib.tasteogram.widgets.similar_items.bars import SignedBars
from orangecontrib.tasteogram.widgets.similar_items.item_panels import (
    COLD,
    Finder,
    SideBySide,
    marked_title,
)
from orangecontrib.tasteogram.widgets.similar_items.job import compared
from orangecontrib.tasteogram.widgets.similar_items.ruler_view import RulerView
from orangecontrib.tasteogram.widgets.similar_items.table_view import TableView
from orangecontrib.tasteogram.widgets.similar_items.weight_sliders import WeightSliders
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list
from orangecontrib.tasteogram.widgets.views.order import order_choice
from orangecontrib.tasteogram.widgets.views.person_box import PersonBox
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice, add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage


class OWSimilarItems(CostlyWidget):
    name = _("Similar Items")
    description = _("Find similar items by who likes them, and by what they are.")
    icon = "icons/similar-items.svg"
    priority = 80
    keywords = "similar items, content, attributes, cold start, ease, item based"
    graph_name = "picture"

    class Inputs:
        items = Input(_("Items"), Table)

    class Outputs:
        recommender = MethodOutput(_("Recommender"), Recommender)
        network = Output(_("Network"), Network, dynamic=False)
        node_data = Output(_("Node Data"), Table, dynamic=False)

    basis = Setting("picks")
    order = Setting(RatingMethod.order, schema_only=True)
    k = Setting(20)
    stand_in = Setting(False)
    measure: FanMeasure = Setting("cosine", schema_only=True)
    use_neighbors = Setting(True, schema_only=True)
    distance: Distance = Setting("euclidean")
    weights: dict[str, float] = Setting({}, schema_only=True)
    tab = Setting(0, schema_only=True)
    drawn: list[str] = Setting([], schema_only=True)
    """The attributes of the drawing; by default the first two, numbers before words."""

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.shown: ItemComparison | None = None
        self.title = ""
        self.pictures = self.new_pictures()
        self.add_controls()
        self.finder, self.view = Finder(), SideBySide(self.pictures)
        self.board = gui.hBox(None, spacing=8)
        self.ruler, self.axes, page = (
            RulerView(self.pictures),
            (narrow_list(), narrow_list()),
            gui.vBox(None),
        )
        bar, self.tabs = gui.hBox(page), QTabWidget()
        for label, combo in zip((_("Across:"), _("Up:")), self.axes):
            gui.widgetLabel(bar, label)
            bar.layout().addWidget(combo, 1)
            combo.activated.connect(self.set_axes)
        page.layout().addWidget(self.ruler, 1)
        self.tabs.addTab(self.view, _("Most similar"))
        self.tabs.addTab(page, _("By ruler"))
        self.numbers = TableView()
        self.tabs.addTab(self.numbers, _("As numbers"))
        self.tabs.setCurrentIndex(self.tab)
        self.tabs.currentChanged.connect(lambda tab: setattr(self, "tab", tab))
        for view in (self.finder, self.view, self.ruler):
            view.chosen.connect(self.choose)
        for view in (self.finder, self.tabs):
            self.board.layout().addWidget(view)
        self.worth_box = gui.vBox(self.board, _("Stars that it adds for"))
        self.person, self.worth, self.stand_ins = PersonBox(), SignedBars(), Note()
        self.stand_ins.setFixedWidth(200)
        self.person.currentIndexChanged.connect(self.show_worth)
        self.worth_box.layout().addWidget(self.person)
        self.worth_box.layout().addWidget(self.worth, 1)
        self.worth_box.layout().addWidget(self.stand_ins)
        self.stage = Stage(self.board)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Recommend"))
        bases = {
            "picks": _("By who likes them"),
            "content": _("By what they are"),
            "learned": _("By learned weights"),
        }
        add_choice(box, self, "basis", bases, callback=self.request_compute)
        add_number(box, self, "k", K_RANGE, _("Nearest items (k):"), self.request_compute)
        measures = SimilarItems.allowed()["measure"].options
        add_choice(box, self, "measure", measures, _("Measure over fans:"), self.request_compute)
        label = _("Attributes stand in at a cold start")
        gui.checkBox(box, self, "stand_in", label, callback=self.request_compute)
        gui.checkBox(
            box,
            self,
            "use_neighbors",
            Content.caption("use_neighbors"),
            callback=self.request_compute,
        )
        order_choice(box, self, self.request_compute)
        box = gui.vBox(self.controlArea, _("Weight of each attribute"))
        self.sliders = WeightSliders()
        self.notes = Note.of_width(240)
        self.sliders.moved.connect(self.set_weight)
        box.layout().addWidget(self.sliders)
        distances = {"euclidean": _("Euclidean"), "cosine": _("Cosine")}
        add_choice(box, self, "distance", distances, _("Distance:"), self.request_compute)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def sizeHint(self) -> QSize:
        return QSize(1270, 680)

    @Inputs.items
    def set_items(self, table: Table | None) -> None:
        self.table = table
        self.request_compute()

    def set_weight(self, attribute: str, weight: float) -> None:
        self.weights = self.weights | dict.fromkeys(column_spellings(attribute), weight)
        self.request_compute()

    def compute(self) -> None:
        for control in (self.controls.k, self.controls.stand_in):
            control.setEnabled(self.basis == "picks")
        self.controls.order.setEnabled(self.basis == "content")
        content = Content(
            tuple(self.weights.items()), self.distance, self.use_neighbors, order=self.order
        )
        by_picks = SimilarItems(self.k, content if self.stand_in else None, self.measure)
        method = {"picks": by_picks, "content": content, "learned": Ease()}[self.basis]
        self.send_recommender(method)
        if self.table is None:
            self.idle(_("No items to compare. Connect the class's data, or a list of items."))
        else:
            asked = (self.basis, content, by_picks, self.hide_names)
            self.work(compared, self.table, *asked, done=self.on_result)

    on_names_switched = compute

    def on_result(self, result: tuple[ItemComparison, Network, Table]) -> None:
        self.shown, network, nodes = result
        data = self.shown.data
        self.pictures.expect(data)
        self.sliders.show_attributes(self.shown.features.attributes, self.weights)
        self.finder.show_titles([marked_title(self.shown, i) for i in range(len(data.items))])
        self.controls.order.setVisible(data.rated)
        self.controls.use_neighbors.setVisible(data.rated)
        self.worth_box.setVisible(data.rated and not self.shown.features.obstacle)
        self.person.show_people(self.on_screen(data) if data.rated else None)
        cold = _("{mark} marks a cold start: an item that too few have picked.").format(mark=COLD)
        has_cold = data.picks.nnz and self.shown.cold.any()
        self.notes.say([self.shown.formula, cold if has_cold else ""])
        self.choose(data.items.position.get(self.title, int(data.popularity.argmax())))
        self.show_worth()
        self.stage.present(self.board)
        self.Outputs.network.send(network)
        self.Outputs.node_data.send(nodes)

    def choose(self, item: int) -> None:
        if self.shown is not None and (self.view.comparison, self.view.item) != (self.shown, item):
            self.title = self.shown.data.items[item]
            self.view.show_item(self.shown, item)
            self.numbers.show_table(self.shown.table(item), self.shown.features.obstacle)
            self.finder.select(item)
            self.show_ruler()

    def set_axes(self) -> None:
        self.drawn = [column_key(combo.currentData()) for combo in self.axes]
        self.show_ruler()

    def show_ruler(self) -> None:
        if self.shown is None:
            return
        features, cells = self.shown.features, self.shown.data.attributes
        usual = sorted(features.attributes, key=lambda name: isinstance(cells[name][0], str))
        saved = [name for key in self.drawn for name in usual if column_key(name) == key]
        names = list(dict.fromkeys(saved + usual))[:2] if len(usual) > 1 else []
        for combo, name in zip(self.axes, names or ["", ""]):
            fill(combo, {each: each for each in features.attributes}, name)
        self.ruler.show_item(features, names, self.view.item)

    def show_worth(self) -> None:
        if self.shown is not None and self.person.names:
            self.worth.show_parts(self.shown.worth(self.person.person))
            self.stand_ins.say(self.shown.about_stand_ins(self.person.person, self.person.names))

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.pictures.expect(None)
        self.sliders.show_attributes([], {})
        self.notes.say([])
        self.stage.say(message)
        self.Outputs.network.send(None)
        self.Outputs.node_data.send(None)

    def send_report(self) -> None:
        if self.shown is None:
            return
        weights = [(name, self.weights.get(name, 1)) for name in self.shown.features.attributes]
        self.report_facts([(_("Similar to"), self.title), *weights])
        titles = self.shown.data.items
        for side in self.view.sides:
            self.report_notes(filter(None, [side.note]))
            rows = [(titles[e.item], f"{e.similarity:.2f}", e.why, e.working) for e in side.found]
            self.report_rows((side.heading, _("Similarity"), _("Why"), ""), rows)
        if self.tab:
            self.report_picture(self.picture)

    @property
    def picture(self) -> QWidget:
        return (self.view, self.ruler, self.numbers)[self.tab]


if __name__ == "__main__":
    WidgetPreview(OWSimilarItems).run(set_items=sample_table())
