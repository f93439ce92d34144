"""The Recommendations widget."""

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtGui import QShowEvent
from AnyQt.QtWidgets import QComboBox, QLineEdit
from Orange.base import Model
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.given import unknown_candidates_text
from orangecontrib.tasteogram.core.methods.shared_contacts import SharedContactsModel
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.explaining.sentences import (
    limit_notes,
    similarity_notes,
    summary,
    waiting,
)
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_network
from orangecontrib.tasteogram.widgets.framework.wires import candidates_given
from orangecontrib.tasteogram.widgets.recommendations.boards import (
    MOST_TILES,
    ClassBoard,
    PupilBoard,
)
from orangecontrib.tasteogram.widgets.recommendations.example_view import ExampleView
from orangecontrib.tasteogram.widgets.recommendations.job import LENGTHS, Request, Result, recommend
from orangecontrib.tasteogram.widgets.recommendations.pupil_list import PupilList, PupilModel
from orangecontrib.tasteogram.widgets.recommendations.wording import wording
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage

LIST, CLASS, PUPIL = range(3)


class OWRecommendations(TasteWidget):
    name = _("Recommendations")
    description = _("Show what each person is recommended, and why.")
    icon = "icons/recommendations.svg"
    priority = 60
    keywords = "recommendations, votes, why, what if"
    graph_name = "stage"

    class Inputs:
        network = Input(_("Network"), Network)
        recommender = Input(_("Recommender"), Recommender)
        items = Input(_("Items"), Table, default=True)
        model = Input(_("Model"), Model)
        candidates = Input(_("Candidates"), Table, explicit=True)

    class Outputs:
        recommendations = Output(_("Recommendations"), Table, default=True)
        selected_items = Output(_("Selected Items"), Table)

    class Warning(TasteWidget.Warning):
        both = Msg(_("Both Network and Recommender are connected. Only Recommender is used."))
        model = Msg(_("A Model is connected, so Network and Recommender are not used."))
        mismatch = Msg("{}")

    title_column = Setting("", schema_only=True)
    length = Setting(5)
    fill = Setting(False)
    new_places = Setting(0, schema_only=True)
    fractions = Setting(False, schema_only=True)
    to_follow = Setting(False, schema_only=True)
    name_people = Setting(False, schema_only=True)
    board = Setting(LIST, schema_only=True)
    zoom = Setting(100)

    def __init__(self) -> None:
        super().__init__()
        self.network: Network | None = None
        self.recommender: Recommender | None = None
        self.items: Table | None = None
        self.model: Model | None = None
        self.candidates: Table | None = None
        self.shown: Result | None = None
        self.pupil: str | None = None
        self.changed: tuple[str, ...] = ()
        self.pictures = self.new_pictures()
        self.add_controls()
        self.view, self.why = PupilList(self.pictures), ExampleView(self.pictures)
        self.view.chosen.connect(self.choose)
        self.why.back.clicked.connect(lambda: self.choose(None))
        self.why.undo.clicked.connect(lambda: self.try_changes(()))
        self.why.toggled.connect(self.toggle)
        self.class_board, self.pupil_board = ClassBoard(self.pictures), PupilBoard(self.pictures)
        self.class_board.chosen.connect(self.enlarge)
        self.pupil_board.asked_why.connect(self.choose)
        self.stage = Stage(self.view, self.class_board, self.pupil_board, self.why)
        self.headline = Note()
        self.mainArea.layout().addWidget(self.headline)
        self.mainArea.layout().addWidget(self.stage, 1)
        self.view.set_zoom(self.zoom / 100)
        self.speak_of(is_class=True)
        self.shared.set_title_column(self.title_column or self.shared.title_column)
        self.compute()

    def add_controls(self) -> None:
        self.people_box = box = gui.vBox(self.controlArea, True)
        boards = (_("In a list"), "", _("One, large"))
        gui.radioButtons(box, self, "board", boards, callback=self.on_search)
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.textChanged.connect(self.on_search)
        box.layout().addWidget(self.search)
        self.move_names_switch(box)
        box = gui.vBox(self.controlArea, _("List"))
        add_number(box, self, "length", LENGTHS, _("Length:"), self.compute)
        tip = _("Places for what nobody has picked or rated yet. They are filled by attributes.")
        places = add_number(box, self, "new_places", Range(0, 50), _("New items:"), self.compute)
        places.setToolTip(tip)
        gui.checkBox(box, self, "fill", "", callback=self.compute)
        gui.checkBox(box, self, "fractions", _("Fractions and decimals"), callback=self.redraw)
        gui.checkBox(box, self, "name_people", _("Name others in reasons"), callback=self.compute)
        tip = _("Recommends people, and not items, by the contacts that they share in the network.")
        gui.checkBox(
            box, self, "to_follow", _("People to follow"), tooltip=tip, callback=self.compute
        )
        self.titles = QComboBox(minimumContentsLength=10)
        self.titles.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self.titles.textActivated.connect(self.set_title_column)
        gui.widgetLabel(box, _("Titles from the column:"))
        box.layout().addWidget(self.titles)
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
        self.notes = Note.of_width(190)
        self.controlArea.layout().addWidget(self.notes, alignment=Qt.AlignTop)
        gui.rubber(self.controlArea)

    def speak_of(self, is_class: bool) -> None:
        """Of pupils and a class; or else of people."""
        words = wording(is_class)
        self.people_box.setTitle(words.people)
        self.controls.board.buttons[CLASS].setText(words.everyone)
        self.search.setPlaceholderText(words.find)
        self.controls.fill.setText(words.fill)
        self.controls.name_people.setVisible(not is_class)

    def sizeHint(self) -> QSize:
        return QSize(1270, 680)

    @Inputs.network
    def set_network(self, network: Network | None) -> None:
        self.network = network

    @Inputs.recommender
    def set_recommender(self, recommender: Recommender | None) -> None:
        self.recommender = recommender

    @Inputs.items
    def set_items(self, items: Table | None) -> None:
        self.items = items

    @Inputs.model
    def set_model(self, model: Model | None) -> None:
        self.model = model

    @Inputs.candidates
    def set_candidates(self, table: Table | None) -> None:
        self.candidates = candidates_given(self, table)

    def handleNewSignals(self) -> None:
        others = sum(each is not None for each in (self.network, self.recommender))
        self.Warning.both(shown=self.model is None and others > 1)
        self.Warning.model(shown=self.model is not None and others > 0)
        self.compute()

    def set_title_column(self, column: str) -> None:
        self.title_column = column
        self.shared.set_title_column(column)
        self.try_changes(())

    def choose(self, person: int | None) -> None:
        """Open the working of the person at this position, or go back to everyone."""
        if person is None or self.shown is None:
            self.pupil = None
        else:
            self.pupil = self.shown.fitted.model.data.people[person]
        self.try_changes(())

    def toggle(self, title: str) -> None:
        others = tuple(each for each in self.changed if each != title)
        self.try_changes(others if title in self.changed else (*others, title))

    def try_changes(self, changed: tuple[str, ...]) -> None:
        self.changed = changed
        self.compute()

    def on_search(self) -> None:
        if self.pupil is not None:
            self.choose(None)
        self.redraw()

    def enlarge(self, row: int) -> None:
        self.pupil_board.show_row(row)
        self.board = PUPIL
        self.redraw()

    def on_names_switched(self) -> None:
        """Whoever was shown is not shown on, or their animal would be known."""
        self.pupil, self.changed = None, ()
        self.view.scrollToTop()
        self.search.clear()
        self.compute()

    def on_zoom(self) -> None:
        self.view.set_zoom(self.zoom / 100)
        example = self.shown.example if self.shown else None
        self.why.show_example(example, self.zoom / 100, self.fractions)

    def compute(self) -> None:
        sources = self.model, self.recommender, self.network
        source = next((each for each in sources if each is not None), None)
        self.controls.to_follow.setEnabled(isinstance(source, Network))
        if source is None or all(each is None for each in (self.items, self.network, self.model)):
            self.idle(
                _("Nothing to recommend yet. Connect Neighbors Network and the class's data.")
            )
            return
        request = Request(
            source,
            self.items,
            self.title_column,
            self.length,
            self.fill,
            self.hide_names,
            self.pupil,
            self.changed,
            candidates=self.candidates,
            new=self.new_places,
            to_follow=self.to_follow,
            name_people=self.name_people,
        )
        self.work(recommend, request, self.shown, done=self.on_result)

    def on_result(self, result: Result) -> None:
        last, self.shown = self.shown, result
        data = result.fitted.model.data
        if result.example is None:
            self.pupil, self.changed = None, ()
        if last is None or last.fitted is not result.fitted:
            self.pictures.expect(data)
            self.speak_of(data.is_class)
            self.titles.clear()
            self.titles.addItems(result.title_choices)
            self.titles.setCurrentText(data.title_column)
        mismatches = result.fitted.mismatches(self.hide_names)
        if result.longest.unknown:
            mismatches.append(unknown_candidates_text(result.longest.unknown))
        self.Warning.mismatch(" ".join(mismatches), shown=bool(mismatches))
        model = result.fitted.model
        above = [*model.notes] if isinstance(model, SharedContactsModel) else []
        above += self.why_empty(result)
        beside = [each for each in self.sentences(result) if each not in above]
        self.headline.say(above, " ")
        self.notes.say([wording(data.is_class).click, *beside, *mismatches])
        self.redraw()
        self.shared.show_lists(self, result.projected)
        if last is None or last.table is not result.table:
            self.Outputs.recommendations.send(result.table)
        if last is None or last.selected is not result.selected:
            self.Outputs.selected_items.send(result.selected)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.shared.show_lists(self, None)
        self.Warning.mismatch.clear()
        self.pictures.expect(None)
        self.titles.clear()
        self.notes.say([])
        self.headline.say([])
        for view in (self.view, self.class_board, self.pupil_board):
            view.show_pupils(None)
        self.why.show_example(None, 1, False)
        self.stage.say(message)
        self.Outputs.recommendations.send(None)
        self.Outputs.selected_items.send(None)

    def sentences(self, result: Result) -> list[str]:
        model, method = result.fitted.model, result.fitted.method
        notes = similarity_notes(model.data) if model.network is not None else []
        limits = limit_notes(model.data, result.lists)
        notes += self.why_empty(result)
        return [summary(model.data), *limits, method.legend if method else "", *model.notes, *notes]

    def why_empty(self, result: Result) -> list[str]:
        """Nothing while a class is still arriving, as the stage then says that it is waiting."""
        is_waiting = waiting(len(result.fitted.model.data.people))
        return [result.lists.why_empty] if result.lists.why_empty and not is_waiting else []

    def redraw(self) -> None:
        if self.shown is None:
            return
        shown_names, example = self.shown.shown_names, self.shown.example
        people = shown_names.search(self.search.text())
        pupils = PupilModel(shown_names.model, self.shown.lists, people)
        for view in (boards := (self.view, self.class_board, self.pupil_board)):
            view.show_pupils(pupils)
        self.why.show_example(example, self.zoom / 100, self.fractions)
        if sentence := waiting(len(shown_names.names)):
            self.stage.say(sentence)
        elif not len(people):
            self.stage.say(_("Nobody has that name. Clear the search to see everyone."))
        elif example is None and self.board == CLASS and len(people) > MOST_TILES:
            sentence = _("At most {limit} people fit on one screen. Search, or use the list.")
            self.stage.say(sentence.format(limit=MOST_TILES))
        else:
            self.stage.present(boards[self.board] if example is None else self.why)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.shared.show_lists(self, self.shown.projected if self.shown else None, first=True)

    def onDeleteWidget(self) -> None:
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is None:
            return
        self.report_notes(filter(None, self.sentences(self.shown)))
        model = self.view.model()
        entries = list(map(model.entry, self.rows_to_report(model.rowCount())))
        rows = []
        for entry in entries:
            cards = [
                (found.item, found.score_text, found.reason.text) for found in entry.listed
            ] or [("", "", entry.nothing)]
            rows += [("" if place else entry.name, *card) for place, card in enumerate(cards)]
        self.report_rows((_("Name"), _("Recommended"), _("Score"), _("Why")), rows)
        tastes = [(entry.name, entry.picked, entry.neighbors) for entry in entries]
        self.report_rows((_("Name"), _("Picks"), _("Neighbors")), tastes)


if __name__ == "__main__":
    WidgetPreview(OWRecommendations).run(set_network=sample_network())
