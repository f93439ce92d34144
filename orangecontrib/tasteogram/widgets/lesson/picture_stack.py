"""The middle of a slide: for each kind of picture, the view that shows it."""

from functools import singledispatchmethod

from AnyQt.QtCore import QEvent, QObject, Qt
from AnyQt.QtWidgets import QApplication, QGridLayout, QSizePolicy, QStackedWidget, QWidget

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.bubble import Bubble
from orangecontrib.tasteogram.i18n import _, is_right_to_left, language, speaking, teachers_language
from orangecontrib.tasteogram.widgets.class_survey.register_view import RegisterView
from orangecontrib.tasteogram.widgets.did_it_work.board import Bars, Guess, Results
from orangecontrib.tasteogram.widgets.did_it_work.tally_dialog import TallyEditor
from orangecontrib.tasteogram.widgets.filter_bubble.feeds import FeedsView
from orangecontrib.tasteogram.widgets.lesson import boards, survey_scenes
from orangecontrib.tasteogram.widgets.lesson.boards import Zoomed
from orangecontrib.tasteogram.widgets.lesson.card_rows import CardRows, Rows
from orangecontrib.tasteogram.widgets.lesson.class_graph import ClassGraph, Graph
from orangecontrib.tasteogram.widgets.lesson.example_scenes import Grid
from orangecontrib.tasteogram.widgets.matrix_factorization.factor_grids import FactorGrids
from orangecontrib.tasteogram.widgets.rating_neighbors.rating_grid import RatingGrid
from orangecontrib.tasteogram.widgets.similar_items.ruler_view import RulerView
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import sized


class _Interpreter(QObject):
    """Has other widgets' views, which find their words as they paint, do so in its language."""

    code = ""

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Paint or self.code in ("", language()):
            return False
        with speaking(self.code):
            QApplication.sendEvent(view, event)
        return True


class PictureStack(QStackedWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.picture: object = None
        self.rows, self.graph = CardRows(pictures), ClassGraph(pictures)
        self.feeds = FeedsView(pictures)
        self.names, self.joining = boards.NameBoard(), boards.JoinBoard()
        self.register, self.tallies = RegisterView(pictures), TallyEditor()
        self.guess, self.bars, self.question = Guess(), Bars(), boards.QuestionBoard()
        self.ruler, self.grid, self.factors = (
            RulerView(pictures),
            RatingGrid(pictures),
            FactorGrids(),
        )
        self.delete_button, self.deleting = OneClickButton(""), QWidget()
        QGridLayout(self.deleting).addWidget(self.delete_button, 0, 0, Qt.AlignCenter)
        self._zoomed = {
            self.guess: Zoomed(self.guess, 800, 400),
            self.ruler: Zoomed(self.ruler, 640, 400),
            self.grid: Zoomed(self.grid, 860, 320),
            self.factors: Zoomed(self.factors, 650, 345),
        }
        for view in (self.ruler, self.grid, self.factors):
            view.setAttribute(Qt.WA_TransparentForMouseEvents)
        self.delete_button.setFocusPolicy(Qt.NoFocus)
        self._interpreter = _Interpreter(self)
        with_words: list[QWidget] = [self.joining.code, self.bars, self.feeds]
        with_words += [each.viewport() for each in self._zoomed.values()]
        for painted in with_words:
            painted.installEventFilter(self._interpreter)
        self.set_language(teachers_language())
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)

    @property
    def language(self) -> str:
        return self._interpreter.code

    def set_language(self, code: str) -> None:
        """The class's. Graphs and sums keep their direction, as do the lists that are typed in."""
        self._interpreter.code = code
        direction = Qt.RightToLeft if is_right_to_left(code) else Qt.LeftToRight
        boards_of_words = (self.names, self.joining, self.question, self.guess)
        for view in (self.rows, self.feeds, self.bars, *boards_of_words):
            view.setLayoutDirection(direction)

    @property
    def takes_keys(self) -> bool:
        """Whether the teacher types in the view, so that the usual keys are not Next and Back."""
        is_typed_in = self.currentWidget() in (self.register, self.tallies)
        return self.isVisible() and is_typed_in

    def is_all_saved(self) -> bool:
        """Whether all that the teacher has typed in the view counts."""
        if self.currentWidget() is self.tallies:
            return not self.takes_keys or self.tallies.is_all_right()
        return not self.takes_keys or self.register.is_all_saved()

    def set_letters(self, unit: float) -> None:
        """For the views that do not follow their own size."""
        self.question.set_letters(round(38 * unit))
        views: list[QWidget] = [self.register, self.tallies, self.joining.task, self.delete_button]
        for view, pixels in zip(views, (19, 26, 36, 48)):
            view.setFont(sized(self.font(), round(pixels * unit)))

    def show_picture(self, picture: object) -> None:
        if picture is not None and picture is not self.picture:
            is_typed_in = isinstance(picture, survey_scenes.Register | survey_scenes.Tallying)
            with speaking(teachers_language() if is_typed_in else self.language):
                view = self._view_with(picture)
            view = self._zoomed.get(view, view)
            if self.indexOf(view) < 0:
                self.addWidget(view)
            self.setCurrentWidget(view)
        self.picture = picture
        self.setVisible(picture is not None)

    @singledispatchmethod
    def _view_with(self, picture: object) -> QWidget:
        raise TypeError(f"no view shows a {type(picture).__name__}")

    @_view_with.register
    def _rows(self, picture: Rows) -> QWidget:
        self.rows.show_rows(picture)
        return self.rows

    @_view_with.register
    def _graph(self, picture: Graph) -> QWidget:
        self.graph.show_graph(picture)
        return self.graph

    @_view_with.register
    def _names(self, picture: boards.NameLists) -> QWidget:
        self.names.show_names(picture)
        return self.names

    @_view_with.register
    def _joining(self, picture: boards.Joining) -> QWidget:
        self.joining.show_joining(picture)
        return self.joining

    @_view_with.register
    def _question(self, picture: boards.Asked) -> QWidget:
        self.question.show_question(picture)
        return self.question

    @_view_with.register
    def _register(self, picture: survey_scenes.Register) -> QWidget:
        self.register.show_survey(*picture)
        return self.register

    @_view_with.register
    def _tallying(self, picture: survey_scenes.Tallying) -> QWidget:
        is_being_typed = isinstance(self.picture, survey_scenes.Tallying)
        if not (is_being_typed or self.tallies.problem.text()):
            self.tallies.show_round(picture.round)
        return self.tallies

    @_view_with.register
    def _guessing(self, picture: survey_scenes.Guessing) -> QWidget:
        self.guess.show_round(*picture)
        return self.guess

    @_view_with.register
    def _revealed(self, picture: Results) -> QWidget:
        self.bars.show_results(picture)
        return self.bars

    @_view_with.register
    def _deleting(self, picture: survey_scenes.Deleting) -> QWidget:
        self.delete_button.setText(_("Delete This Survey…"))
        self.delete_button.setEnabled(picture.is_possible)
        return self.deleting

    @_view_with.register
    def _bubble(self, picture: Bubble) -> QWidget:
        self.feeds.show_bubble(picture)
        return self.feeds

    @_view_with.register
    def _ruler(self, picture: Features) -> QWidget:
        self.ruler.show_item(picture, picture.attributes, 0)
        return self.ruler

    @_view_with.register
    def _grid(self, picture: Grid) -> QWidget:
        self.grid.show_grid(picture.filled)
        self.grid.highlight(set(picture.used))
        if picture.cell is not None:
            self.grid.setCurrentIndex(self.grid.model().index(*picture.cell))
        return self.grid

    @_view_with.register
    def _factors(self, picture: TrainingState) -> QWidget:
        self.factors.show_state(picture)
        return self.factors
