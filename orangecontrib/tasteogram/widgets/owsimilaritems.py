"""The Similar Items widget."""

from itertools import zip_longest
from typing import NamedTuple

from AnyQt.QtWidgets import QTabWidget, QWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.attributes import Distance
from orangecontrib.tasteogram.core.data.attribute_kinds import Kind
from orangecontrib.tasteogram.core.methods.base import RatingMethod
from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.methods.ease import Ease
from orangecontrib.tasteogram.core.methods.similar_items import SimilarItems
from orangecontrib.tasteogram.core.neighbors.item_similarity import FanMeasure
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.datasets.titles import column_key, column_spellings
from orangecontrib.tasteogram.explaining.disguise import with_titles_hidden
from orangecontrib.tasteogram.explaining.item_comparison import ItemComparison
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.nodes import node_table
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.signals.tables import to_items
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput, input_setter
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list
from orangecontrib.tasteogram.widgets.views.item_attributes import (
    AttributeKinds,
    AttributeNumbers,
    AttributeSliders,
    SignedBars,
    WordNumbers,
)
from orangecontrib.tasteogram.widgets.views.order import order_choice
from orangecontrib.tasteogram.widgets.views.person_box import PersonBox
from orangecontrib.tasteogram.widgets.views.ruler import RulerView
from orangecontrib.tasteogram.widgets.views.setting_controls import (
    K_NUMBERS,
    add_choice,
    add_number,
)
from orangecontrib.tasteogram.widgets.views.similar_items import (
    COLD,
    Finder,
    SideBySide,
    marked_title,
)
from orangecontrib.tasteogram.widgets.views.text import Note

MOST_SIMILAR_TAB = 0


class ComparedItems(NamedTuple):
    comparison: ItemComparison
    """What is shown. If the titles are people's names and those are hidden, it has animals."""
    network: Network
    nodes: Table


def compare_items(
    table: Table,
    basis: str,
    by_content: Content,
    by_picks: SimilarItems,
    hide_names: bool,
    progress: Progress,
) -> ComparedItems:
    """Compare the table's items by who likes them, and by what they are."""
    # While names are hidden, rows that might be pupils are not taken for items.
    items = to_items(table, still(progress), settles=not hide_names).in_name_order()
    comparison = ItemComparison(items, basis, by_content, by_picks, progress)
    data = comparison.data
    nodes = node_table(data.items, data.row_ids.items, data.attributes, table)
    network = to_network(comparison.network)
    if hide_names and data.items_are_people:
        hidden = with_titles_hidden(data).in_name_order()
        comparison = ItemComparison(hidden, basis, by_content, by_picks, still(progress))
    return ComparedItems(comparison, network, nodes)


class OWSimilarItems(CostlyWidget):
    name = _("Similar Items")
    description = _("Find similar items by who likes them, and by what they are.")
    icon = "icons/similar-items.svg"
    category = RECOMMENDERS_SHELF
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
    """What the recommender goes by: "picks", "content" or "learned"."""
    order = Setting(RatingMethod.order, schema_only=True)
    k = Setting(20)
    stand_in = Setting(False)
    """Whether attributes stand in for the picks of an item that too few have picked."""
    measure: FanMeasure = Setting("cosine", schema_only=True)
    use_neighbors = Setting(True, schema_only=True)
    distance: Distance = Setting("euclidean")
    weights: dict[str, float] = Setting({}, schema_only=True)
    """The weight of each attribute whose slider has been moved, by its name."""
    kinds: dict[str, Kind] = Setting({}, schema_only=True)
    """The kind of each attribute for which the user has chosen one, by its name."""
    tab = Setting(MOST_SIMILAR_TAB, schema_only=True)
    drawn: list[str] = Setting([], schema_only=True)
    """The two attributes that the teacher chose for the axes of By ruler."""

    table: Table | None = None
    set_table = input_setter(Inputs.items, "table")

    shown: ComparedItems | None

    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        """The title of the item that the others are compared with."""
        self.add_controls()
        self.board = gui.hBox(None, spacing=8)
        self.finder = Finder()
        self.board.layout().addWidget(self.finder)
        self.add_tabs()
        self.add_worth_box()
        for view in (self.finder, self.view, self.ruler):
            view.chosen.connect(self.choose)
        self.add_stage(self.board)
        self.compute()

    def add_controls(self) -> None:
        on_change = self.request_compute
        box = gui.vBox(self.controlArea, _("Recommend"))
        bases = {
            "picks": _("By who likes them"),
            "content": _("By what they are"),
            "learned": _("By learned weights"),
        }
        add_choice(box, self, "basis", bases, callback=on_change)
        add_number(box, self, "k", K_NUMBERS, _("Nearest items (k):"), on_change)
        measures = SimilarItems.allowed()["measure"].options
        add_choice(box, self, "measure", measures, _("Measure over fans:"), on_change)
        label = _("Attributes stand in at a cold start")
        gui.checkBox(box, self, "stand_in", label, callback=on_change)
        label = Content.caption("use_neighbors")
        gui.checkBox(box, self, "use_neighbors", label, callback=on_change)
        order_choice(box, self, on_change)

        box = gui.vBox(self.controlArea, _("Weight of each attribute"))
        self.sliders = AttributeSliders()
        self.sliders.moved.connect(self.set_weight)
        box.layout().addWidget(self.sliders)
        distances = {"euclidean": _("Euclidean"), "cosine": _("Cosine")}
        add_choice(box, self, "distance", distances, _("Distance:"), on_change)

        self.kinds_box = gui.vBox(self.controlArea, _("Take each attribute as"))
        self.kind_lists = AttributeKinds()
        self.kind_lists.chosen.connect(self.set_kind)
        self.kinds_box.layout().addWidget(self.kind_lists)
        self.add_notes(width=240)

    def add_tabs(self) -> None:
        self.view = SideBySide(self.pictures)
        self.numbers = AttributeNumbers()
        self.words = WordNumbers()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.view, _("Most similar"))
        self.tabs.addTab(self.new_ruler_page(), _("By ruler"))
        self.tabs.addTab(self.numbers, _("As numbers"))
        self.tabs.addTab(self.words, _("Words"))
        self.tabs.setCurrentIndex(self.tab)
        self.tabs.currentChanged.connect(lambda tab: setattr(self, "tab", tab))
        self.board.layout().addWidget(self.tabs)

    def new_ruler_page(self) -> QWidget:
        """Make the page that plots the items by two attributes, with a list for each axis."""
        page = gui.vBox(None)
        bar = gui.hBox(page)
        self.axes = (narrow_list(), narrow_list())
        for label, axis in zip((_("Across:"), _("Up:")), self.axes):
            gui.widgetLabel(bar, label)
            bar.layout().addWidget(axis, stretch=1)
            axis.activated.connect(self.on_axis_chosen)
        self.ruler = RulerView(self.pictures)
        page.layout().addWidget(self.ruler, stretch=1)
        return page

    def add_worth_box(self) -> None:
        """Add the panel, for ratings only, that shows what each attribute is worth to a person."""
        self.worth_box = gui.vBox(self.board, _("Stars that it adds for"))
        self.person_box = PersonBox()
        self.person_box.currentIndexChanged.connect(self.show_worth)
        self.worth_box.layout().addWidget(self.person_box)
        self.worth_bars = SignedBars()
        self.worth_box.layout().addWidget(self.worth_bars, stretch=1)
        self.worth_note = Note()
        self.worth_note.setFixedWidth(200)
        self.worth_box.layout().addWidget(self.worth_note)

    @property
    def by_content(self) -> Content:
        return Content(
            weights=tuple(self.weights.items()),
            distance=self.distance,
            use_neighbors=self.use_neighbors,
            kinds=tuple(self.kinds.items()),
            order=self.order,
        )

    @property
    def by_picks(self) -> SimilarItems:
        stand_in = self.by_content if self.stand_in else None
        return SimilarItems(k=self.k, stand_in=stand_in, measure=self.measure)

    @property
    def comparison(self) -> ItemComparison | None:
        return None if self.shown is None else self.shown.comparison

    def set_weight(self, attribute: str, weight: float) -> None:
        """Save the weight under each name of the column, as a sample's are translated."""
        self.weights = self.weights | dict.fromkeys(column_spellings(attribute), weight)
        self.request_compute()

    def set_kind(self, attribute: str, kind: Kind) -> None:
        self.kinds = self.kinds | dict.fromkeys(column_spellings(attribute), kind)
        self.request_compute()

    def compute(self) -> None:
        self.controls.k.setEnabled(self.basis == "picks")
        self.controls.stand_in.setEnabled(self.basis == "picks")
        self.controls.order.setEnabled(self.basis == "content")
        methods = {"picks": self.by_picks, "content": self.by_content, "learned": Ease()}
        self.Outputs.recommender.send(methods[self.basis])
        if self.table is None:
            self.idle(_("No items to compare. Connect the class's data, or a list of items."))
            return
        self.work(
            compare_items, self.table, self.basis, self.by_content, self.by_picks, self.hide_names
        )

    def on_names_switched(self) -> None:
        self.compute()

    def show_result(self, result: ComparedItems) -> None:
        comparison = result.comparison
        data = comparison.data
        self.pictures.expect(data)
        self.sliders.show_attributes(comparison.features.attributes, self.weights)
        self.kind_lists.show_kinds(comparison.features.kinds)
        self.kinds_box.setVisible(bool(comparison.features.kinds))
        self.finder.show_titles([marked_title(comparison, item) for item in range(len(data.items))])
        self.controls.order.setVisible(data.rated)
        self.controls.use_neighbors.setVisible(data.rated)
        self.worth_box.setVisible(data.rated and not comparison.features.obstacle)
        self.person_box.show_people(self.on_screen(data) if data.rated else None)

        notes = [comparison.formula]
        if data.picks.nnz and comparison.cold.any():
            legend = _("{mark} marks a cold start: an item that too few have picked.")
            notes.append(legend.format(mark=COLD))
        self.notes.say(notes)

        most_picked = int(data.popularity.argmax())
        self.choose(data.items.position.get(self.title, most_picked))
        self.show_worth()
        self.stage.present(self.board)

    def send_outputs(self, result: ComparedItems) -> None:
        self.Outputs.network.send(result.network)
        self.Outputs.node_data.send(result.nodes)

    def clear_views(self) -> None:
        self.sliders.show_attributes([], {})
        self.kind_lists.show_kinds({})

    def choose(self, item: int) -> None:
        """Compare the others with the item at this position, in every tab."""
        comparison = self.comparison
        # Selecting it in the finder, below, calls this again.
        is_chosen_already = self.view.comparison is comparison and self.view.item == item
        if comparison is None or is_chosen_already:
            return
        self.title = comparison.data.items[item]
        self.view.show_item(comparison, item)
        self.numbers.show_table(comparison.table(item), comparison.features.obstacle)
        self.words.show_item(comparison.texts, item)
        self.finder.select(item)
        self.show_ruler()

    def on_axis_chosen(self) -> None:
        self.drawn = [column_key(axis.currentData()) for axis in self.axes]
        self.show_ruler()

    def show_ruler(self) -> None:
        if self.comparison is None:
            return
        features = self.comparison.features
        plotted = _attributes_for_axes(self.comparison, self.drawn)
        choices = {name: name for name in features.attributes}
        for axis, name in zip_longest(self.axes, plotted):
            fill(axis, choices, name)
        self.ruler.show_item(features, plotted, self.view.item)

    def show_worth(self) -> None:
        if self.comparison is None or not self.person_box.names:
            return
        person = self.person_box.person
        self.worth_bars.show_parts(self.comparison.worth(person))
        self.worth_note.say(self.comparison.about_stand_ins(person, self.person_box.names))

    @property
    def picture(self) -> QWidget:
        """The view in the open tab, which is what Orange saves as an image."""
        return (self.view, self.ruler, self.numbers, self.words)[self.tab]

    def send_report(self) -> None:
        comparison = self.comparison
        if comparison is None:
            return
        weights = [(name, self.weights.get(name, 1)) for name in comparison.features.attributes]
        self.report_facts([(_("Similar to"), self.title), *weights])
        titles = comparison.data.items
        for side in self.view.sides:
            self.report_notes([side.note] if side.note else [])
            rows = [
                (titles[other.item], f"{other.similarity:.2f}", other.why, other.working)
                for other in side.found
            ]
            self.report_rows((side.heading, _("Similarity"), _("Why"), ""), rows)
        if self.tab != MOST_SIMILAR_TAB:  # the tables above tell what that one shows
            self.report_picture(self.picture)


def _attributes_for_axes(comparison: ItemComparison, saved_keys: list[str]) -> list[str]:
    """Choose two attributes to plot by, or none if there are fewer.

    The saved ones come first, if this data has them. Then come numbers, and then words.
    """
    attributes = comparison.features.attributes
    if len(attributes) < 2:
        return []
    cells = comparison.data.attributes
    numbers_first = sorted(attributes, key=lambda name: isinstance(cells[name][0], str))
    saved = [name for key in saved_keys for name in numbers_first if column_key(name) == key]
    without_repeats = list(dict.fromkeys(saved + numbers_first))
    return without_repeats[:2]


if __name__ == "__main__":
    WidgetPreview(OWSimilarItems).run(set_table=sample_table())
