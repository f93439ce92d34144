"""The Recommendations widget."""

from AnyQt.QtCore import Qt
from AnyQt.QtGui import QShowEvent
from AnyQt.QtWidgets import QLineEdit, QWidget
from Orange.base import Model
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.data.guessing import looks_like_a_class
from orangecontrib.tasteogram.core.methods.social import SharedContactsModel
from orangecontrib.tasteogram.explaining.sentences import (
    limit_notes,
    similarity_notes,
    summary,
    waiting,
)
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.framework.rules import RulesWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_network
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.recommendations.boards import (
    MOST_TILES,
    ClassBoard,
    PupilBoard,
)
from orangecontrib.tasteogram.widgets.recommendations.example_view import ExampleView
from orangecontrib.tasteogram.widgets.recommendations.job import (
    LENGTHS,
    ListRequest,
    ListResults,
    recommend,
)
from orangecontrib.tasteogram.widgets.recommendations.pupil_list import PupilList, PupilModel
from orangecontrib.tasteogram.widgets.recommendations.wording import wording
from orangecontrib.tasteogram.widgets.views.choices import narrow_list
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import Note

LIST, CLASS, PUPIL = range(3)
"""The boards: everyone in a list, the whole class on one screen, and one pupil in large."""


class OWRecommendations(RulesWidget):
    name = _("Recommendations")
    description = _("Show what each person is recommended, and why.")
    icon = "icons/recommendations.svg"
    category = LESSON_SHELF
    priority = 60
    keywords = "recommendations, votes, why, what if"
    graph_name = "stage"

    class Inputs(RulesWidget.Inputs):
        network = Input(_("Network"), Network)
        recommender = Input(_("Recommender"), Recommender)
        items = Input(_("Items"), Table, default=True)
        model = Input(_("Model"), Model)

    class Outputs:
        recommendations = Output(_("Recommendations"), Table, default=True)
        selected_items = Output(_("Selected Items"), Table)

    class Warning(RulesWidget.Warning):
        both = Msg(_("Both Network and Recommender are connected. Only Recommender is used."))
        model = Msg(_("A Model is connected, so Network and Recommender are not used."))

    title_column = Setting("", schema_only=True)
    length = Setting(5)
    fill = Setting(False)
    """Whether a short list is filled with the class's favourites."""
    fractions = Setting(False, schema_only=True)
    to_follow = Setting(False, schema_only=True)
    name_people = Setting(False, schema_only=True)
    board = Setting(LIST, schema_only=True)
    zoom = Setting(100)

    network: Network | None = None
    recommender: Recommender | None = None
    items: Table | None = None
    model: Model | None = None
    set_network = input_setter(Inputs.network, "network")
    set_recommender = input_setter(Inputs.recommender, "recommender")
    set_items = input_setter(Inputs.items, "items")
    set_model = input_setter(Inputs.model, "model")

    shown: ListResults | None

    def __init__(self) -> None:
        super().__init__()
        self.pupil: str | None = None
        """The real name of the person whose worked example is open."""
        self.toggled_titles: tuple[str, ...] = ()
        """The items that "what if" picks or unpicks for that person."""
        self.add_controls()
        self.add_views()
        self.word_controls(is_class=True)
        self.shared.set_title_column(self.title_column or self.shared.title_column)
        self.compute()

    def add_controls(self) -> None:
        # The words that are left empty here depend on the data. `word_controls` sets them.
        self.people_box = gui.vBox(self.controlArea, box=True)
        boards = (_("In a list"), "", _("One, large"))
        gui.radioButtons(self.people_box, self, "board", boards, callback=self.show_everyone)
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.textChanged.connect(self.show_everyone)
        self.people_box.layout().addWidget(self.search)
        self.move_names_switch(self.people_box)
        self.add_list_controls(gui.vBox(self.controlArea, _("List")))
        gui.hSlider(
            self.controlArea,
            self,
            "zoom",
            box=_("Zoom"),
            minValue=60,
            maxValue=200,
            step=10,
            labelFormat="%d%%",
            callback=self.on_zoom,
        )
        self.add_notes(width=190)
        self.controlArea.layout().setAlignment(self.notes, Qt.AlignTop)

    def add_list_controls(self, box: QWidget) -> None:
        add_number(box, self, "length", LENGTHS, _("Length:"), self.compute)
        self.add_rule_controls(box, self.compute)
        gui.checkBox(box, self, "fill", "", callback=self.compute)
        gui.checkBox(box, self, "fractions", _("Fractions and decimals"), callback=self.redraw)
        gui.checkBox(box, self, "name_people", _("Name others in reasons"), callback=self.compute)
        label = _("People to follow")
        tip = _("Recommends people, and not items, by the contacts that they share in the network.")
        gui.checkBox(box, self, "to_follow", label, tooltip=tip, callback=self.compute)
        gui.widgetLabel(box, _("Titles from the column:"))
        self.titles = narrow_list(letters=10)
        self.titles.textActivated.connect(self.set_title_column)
        box.layout().addWidget(self.titles)

    def add_views(self) -> None:
        self.view = PupilList(self.pictures)
        self.view.chosen.connect(self.choose)
        self.view.set_zoom(self.zoom / 100)
        self.class_board = ClassBoard(self.pictures)
        self.class_board.chosen.connect(self.enlarge)
        self.pupil_board = PupilBoard(self.pictures)
        self.pupil_board.asked_why.connect(self.choose)
        self.boards: dict[int, PupilList | ClassBoard | PupilBoard] = {
            LIST: self.view,
            CLASS: self.class_board,
            PUPIL: self.pupil_board,
        }

        self.why = ExampleView(self.pictures)
        self.why.back.clicked.connect(lambda: self.choose(None))
        self.why.undo.clicked.connect(lambda: self.try_changes(()))
        self.why.toggled.connect(self.toggle)

        self.headline = Note()
        self.mainArea.layout().addWidget(self.headline)
        self.add_stage(self.view, self.class_board, self.pupil_board, self.why)

    def word_controls(self, is_class: bool) -> None:
        """Make the controls speak of pupils and a class, or else of people."""
        words = wording(is_class)
        self.people_box.setTitle(words.people)
        self.controls.board.buttons[CLASS].setText(words.everyone)
        self.search.setPlaceholderText(words.find)
        self.controls.fill.setText(words.fill)
        self.controls.name_people.setVisible(not is_class)

    def handleNewSignals(self) -> None:
        has_model = self.model is not None
        has_network = self.network is not None
        has_recommender = self.recommender is not None
        self.Warning.both(shown=has_network and has_recommender and not has_model)
        self.Warning.model(shown=has_model and (has_network or has_recommender))
        self.compute()

    @property
    def source(self) -> Model | Recommender | Network | None:
        """The input that makes the lists."""
        for source in (self.model, self.recommender, self.network):
            if source is not None:
                return source
        return None

    # What the teacher does.

    def set_title_column(self, column: str) -> None:
        self.title_column = column
        self.shared.set_title_column(column)
        self.try_changes(())

    def choose(self, person: int | None) -> None:
        """Open the worked example of the person at this position, or close it."""
        if person is None or self.shown is None:
            self.pupil = None
        else:
            self.pupil = self.shown.data.people[person]
        self.try_changes(())

    def toggle(self, title: str) -> None:
        """Pick or unpick an item in the worked example, or take that back."""
        if title in self.toggled_titles:
            self.try_changes(tuple(other for other in self.toggled_titles if other != title))
        else:
            self.try_changes((*self.toggled_titles, title))

    def try_changes(self, titles: tuple[str, ...]) -> None:
        """Work the example out with these items picked or unpicked, and with no others."""
        self.toggled_titles = titles
        self.compute()

    def show_everyone(self) -> None:
        """Close the worked example, and show the chosen board with those whom the search finds."""
        if self.pupil is not None:
            self.choose(None)
        self.redraw()

    def enlarge(self, row: int) -> None:
        self.pupil_board.show_row(row)
        self.board = PUPIL
        self.redraw()

    def on_names_switched(self) -> None:
        """Also leave whoever was in view. If they stayed, the class would learn their animal."""
        self.pupil = None
        self.toggled_titles = ()
        self.view.scrollToTop()
        self.search.clear()
        self.compute()

    def on_zoom(self) -> None:
        self.view.set_zoom(self.zoom / 100)
        self.show_example()

    # The lists.

    def compute(self) -> None:
        source = self.source
        self.controls.to_follow.setEnabled(isinstance(source, Network))
        # A network or a model may carry its picks. A recommender never does.
        may_have_picks = any(each is not None for each in (self.items, self.network, self.model))
        if source is None or not may_have_picks:
            self.idle(
                _("Nothing to recommend yet. Connect Neighbors Network and the class's data.")
            )
            return
        request = ListRequest(
            source=source,
            items=self.items,
            title_column=self.title_column,
            n=self.length,
            fill=self.fill,
            hide_names=self.hide_names,
            pupil=self.pupil,
            toggled_titles=self.toggled_titles,
            rule_sources=self.rule_sources,
            new_places=self.new_places,
            to_follow=self.to_follow,
            name_people=self.name_people,
        )
        self.work(recommend, request, self.shown)

    def on_result(self, result: ListResults) -> None:
        """Show the result, and redo and send only those parts that the job has made anew."""
        last = self.shown
        self.shown = result
        if result.example is None:  # none was asked for, or its person has gone
            self.pupil = None
            self.toggled_titles = ()
        if last is None or last.fitted is not result.fitted:
            self.show_new_data(result)
        self.show_notes(result)
        self.show_result(result)
        self.shared.show_lists(self, result.for_tablets)
        if last is None or last.table is not result.table:
            self.Outputs.recommendations.send(result.table)
        if last is None or last.selected is not result.selected:
            self.Outputs.selected_items.send(result.selected)

    def show_new_data(self, result: ListResults) -> None:
        self.pictures.expect(result.data)
        self.word_controls(looks_like_a_class(result.data))
        self.offer_attributes(result.attributes)
        self.titles.clear()
        self.titles.addItems(result.title_choices)
        self.titles.setCurrentText(result.data.title_column)

    def show_notes(self, result: ListResults) -> None:
        """Put what must not be missed above the lists, and the rest beside them."""
        mismatches = result.fitted.mismatches(self.hide_names)
        mismatches += result.lists.rules.doubts
        self.warn_of(mismatches)
        model = result.fitted.model
        above = list(model.notes) if isinstance(model, SharedContactsModel) else []
        above += _why_all_empty(result)
        self.headline.say(above, " ")
        beside = [note for note in _notes_on(result) if note not in above]
        self.notes.say([wording(looks_like_a_class(result.data)).click, *beside, *mismatches])

    def show_result(self, result: ListResults) -> None:
        names = result.shown_names
        found = names.search(self.search.text())
        pupils = PupilModel(names.model, result.lists, found)
        for board in self.boards.values():
            board.show_pupils(pupils)
        self.show_example()
        if sentence := waiting(len(names.names)):
            self.stage.say(sentence)
        elif len(found) == 0:
            self.stage.say(_("Nobody has that name. Clear the search to see everyone."))
        elif result.example is not None:
            self.stage.present(self.why)
        elif self.board == CLASS and len(found) > MOST_TILES:
            sentence = _("At most {limit} people fit on one screen. Search, or use the list.")
            self.stage.say(sentence.format(limit=MOST_TILES))
        else:
            self.stage.present(self.boards[self.board])

    def show_example(self) -> None:
        example = self.shown.example if self.shown else None
        self.why.show_example(example, self.zoom / 100, self.fractions)

    def clear_views(self) -> None:
        self.shared.show_lists(self, None)
        self.titles.clear()
        self.headline.say([])
        for board in self.boards.values():
            board.show_pupils(None)
        self.show_example()

    def showEvent(self, event: QShowEvent) -> None:
        """Make the tablets follow this widget's lists, as it is now the one on the projector."""
        super().showEvent(event)
        self.shared.show_lists(self, self.shown.for_tablets if self.shown else None, first=True)

    def send_report(self) -> None:
        if self.shown is None:
            return
        self.report_notes(note for note in _notes_on(self.shown) if note)
        model = self.view.model()
        entries = [model.entry(row) for row in self.rows_to_report(model.rowCount())]
        rows = []
        for entry in entries:
            if not entry.listed:
                rows.append((entry.name, "", "", entry.nothing))
            for place, listed in enumerate(entry.listed):
                name = entry.name if place == 0 else ""
                rows.append((name, listed.item, listed.score_text, listed.reason.text))
        self.report_rows((_("Name"), _("Recommended"), _("Score"), _("Why")), rows)
        tastes = [(entry.name, entry.picked, entry.neighbors) for entry in entries]
        self.report_rows((_("Name"), _("Picks"), _("Neighbors")), tastes)


def _notes_on(result: ListResults) -> list[str]:
    """Say what the lists were made from, by which method, and what limits them."""
    model = result.fitted.model
    method = result.fitted.method
    notes = [summary(result.data), *limit_notes(result.data, result.lists)]
    if method is not None:
        notes.append(method.legend)
    notes += model.notes
    if model.network is not None:
        notes += similarity_notes(result.data)
    return notes + _why_all_empty(result)


def _why_all_empty(result: ListResults) -> list[str]:
    """Say why every list is empty, unless the stage already says that the class is awaited."""
    if not result.lists.why_empty or waiting(len(result.data.people)):
        return []
    return [result.lists.why_empty]


if __name__ == "__main__":
    WidgetPreview(OWRecommendations).run(set_network=sample_network())
