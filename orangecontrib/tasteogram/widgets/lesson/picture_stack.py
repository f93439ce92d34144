"""The middle of a slide: the views that a scene can name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from AnyQt.QtCore import QEvent, QObject, Qt
from AnyQt.QtWidgets import QApplication, QGridLayout, QSizePolicy, QStackedWidget, QWidget

from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.i18n import _, is_right_to_left, language, speaking, teachers_language
from orangecontrib.tasteogram.leading.pictures import Grid, View
from orangecontrib.tasteogram.widgets.class_survey.register_view import RegisterView
from orangecontrib.tasteogram.widgets.did_it_work.board import Bars, Guess
from orangecontrib.tasteogram.widgets.did_it_work.tally_dialog import TallyEditor
from orangecontrib.tasteogram.widgets.filter_bubble.feeds import FeedsView
from orangecontrib.tasteogram.widgets.lesson.boards import (
    JoinBoard,
    NameBoard,
    QuestionBoard,
    Zoomed,
)
from orangecontrib.tasteogram.widgets.lesson.card_rows import CardRows
from orangecontrib.tasteogram.widgets.lesson.class_graph import ClassGraph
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


class Page(NamedTuple):
    widget: QWidget
    show: Callable[[Any], None]
    """Takes the scene's picture."""


class PictureStack(QStackedWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.view, self.picture = View.WORDS, None
        self.rows, self.graph = CardRows(pictures), ClassGraph(pictures)
        self.names, self.joining = NameBoard(), JoinBoard()
        self.register, self.tallies = RegisterView(pictures, is_projected=True), TallyEditor()
        self.guess, self.bars, self.question = Guess(), Bars(), QuestionBoard()
        self.feeds, self.ruler = FeedsView(pictures), RulerView(pictures)
        self.grid, self.factors = RatingGrid(pictures), FactorGrids()
        self.delete_button, deleting = OneClickButton("", focusPolicy=Qt.NoFocus), QWidget()
        QGridLayout(deleting).addWidget(self.delete_button, 0, 0, Qt.AlignCenter)
        for view in (self.ruler, self.grid, self.factors):
            view.setAttribute(Qt.WA_TransparentForMouseEvents)

        self.pages = {
            View.WORDS: Page(QWidget(), lambda _none: None),
            View.CARD_ROWS: Page(self.rows, self.rows.show_rows),
            View.GRAPH: Page(self.graph, self.graph.show_graph),
            View.NAMES: Page(self.names, self.names.show_names),
            View.JOINING: Page(self.joining, self.joining.show_joining),
            View.REGISTER: Page(self.register, lambda both: self.register.show_survey(*both)),
            View.TALLIES: Page(self.tallies, self._show_tallies),
            View.GUESS: Page(Zoomed(self.guess, 800, 400), lambda g: self.guess.show_round(*g)),
            View.BARS: Page(self.bars, self.bars.show_results),
            View.QUESTION: Page(self.question, self.question.show_question),
            View.DELETE_BUTTON: Page(deleting, self._show_delete_button),
            View.FEEDS: Page(self.feeds, self.feeds.show_bubble),
            View.RULER: Page(Zoomed(self.ruler, 640, 400), self._show_ruler),
            View.GRID: Page(Zoomed(self.grid, 860, 320), self._show_grid),
            View.FACTORS: Page(Zoomed(self.factors, 650, 345), self.factors.show_state),
        }
        self._interpreter = _Interpreter(self)
        for painted in (self.joining.code, self.bars, self.feeds):
            painted.installEventFilter(self._interpreter)
        for page in self.pages.values():
            self.addWidget(page.widget)
            if isinstance(page.widget, Zoomed):
                page.widget.viewport().installEventFilter(self._interpreter)
        self.set_language(teachers_language())
        self._show_delete_button(is_possible=False)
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

    def is_all_saved(self) -> bool:
        """Whether all that the teacher has typed in the view counts."""
        if self.view is View.TALLIES:
            return self.tallies.is_all_right()
        return self.view is not View.REGISTER or self.register.is_all_saved()

    def start_typing(self) -> None:
        if self.view is View.REGISTER:
            self.register.go_to()
        elif self.view is View.TALLIES:
            self.tallies.setFocus()

    def set_letters(self, unit: float) -> None:
        """For the views that do not follow their own size."""
        self.question.set_letters(round(38 * unit))
        views: list[QWidget] = [self.register, self.tallies, self.joining.task, self.delete_button]
        for view, pixels in zip(views, (19, 26, 36, 48)):
            view.setFont(sized(self.font(), round(pixels * unit)))

    def show_picture(self, view: View, picture: Any) -> None:
        page = self.pages[view]
        if view is not self.view or picture is not self.picture:
            with speaking(teachers_language() if view.is_typed_in else self.language):
                page.show(picture)
        self.view, self.picture = view, picture
        self.setCurrentWidget(page.widget)
        self.setVisible(view is not View.WORDS)

    def _show_tallies(self, last: Round) -> None:
        is_being_typed = self.view is View.TALLIES
        if not (is_being_typed or self.tallies.problem.text()):
            self.tallies.show_round(last)

    def _show_delete_button(self, is_possible: bool) -> None:
        self.delete_button.setText(_("Delete This Survey…"))
        self.delete_button.setEnabled(is_possible)

    def _show_ruler(self, features: Features) -> None:
        self.ruler.show_item(features, features.attributes, 0)

    def _show_grid(self, picture: Grid) -> None:
        self.grid.show_grid(picture.filled)
        self.grid.highlight(set(picture.used))
        if picture.cell is not None:
            self.grid.setCurrentIndex(self.grid.model().index(*picture.cell))
