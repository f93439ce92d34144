"""The middle of a slide: the views that a scene can name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.i18n import _, is_right_to_left, speaking, teachers_language
from orangecontrib.tasteogram.leading.pictures import Grid, GuessPrompt, Register, View
from orangecontrib.tasteogram.teaching.script import Sticker
from orangecontrib.tasteogram.widgets.class_survey.register_view import RegisterView
from orangecontrib.tasteogram.widgets.did_it_work.board import Bars, Guess
from orangecontrib.tasteogram.widgets.did_it_work.tally_dialog import TallyEditor
from orangecontrib.tasteogram.widgets.lesson.boards import (
    JoinBoard,
    NameBoard,
    QuestionBoard,
    Zoomed,
)
from orangecontrib.tasteogram.widgets.lesson.card_rows import CardRows
from orangecontrib.tasteogram.widgets.lesson.class_graph import ClassGraph
from orangecontrib.tasteogram.widgets.lesson.feed_boards import SteeringBoard, StripsBoard
from orangecontrib.tasteogram.widgets.lesson.stickers import Stickers
from orangecontrib.tasteogram.widgets.lesson.taste_map_view import TasteMapView
from orangecontrib.tasteogram.widgets.matrix_factorization.factor_grids import FactorGrids
from orangecontrib.tasteogram.widgets.rating_neighbors.rating_grid import RatingGrid
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.ruler import RulerView
from orangecontrib.tasteogram.widgets.views.text import sized


class Page(NamedTuple):
    """One of the views that a scene can name."""

    widget: QWidget
    show: Callable[[Any], None]
    """Takes the scene's picture."""


class PictureStack(QStackedWidget):
    """Holds a view for each `View`, and shows the one that the slide's scene names."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.view = View.WORDS
        self.picture: Any = None
        self.language = ""
        """The class's language."""
        self.rows = CardRows(pictures)
        self.graph = ClassGraph(pictures)
        self.names = NameBoard()
        self.joining = JoinBoard()
        self.register = RegisterView(pictures, is_projected=True)
        self.tallies = TallyEditor()
        self.guess = Guess()
        self.bars = Bars()
        self.question = QuestionBoard()
        self.stickers = Stickers()
        self.steering = SteeringBoard()
        self.strips = StripsBoard()
        self.taste_map = TasteMapView(pictures)
        self.ruler = RulerView(pictures)
        self.grid = RatingGrid(pictures)
        self.factors = FactorGrids()
        self.delete_button = OneClickButton("", focusPolicy=Qt.NoFocus)
        deleting = QWidget()
        lock = Stickers()
        lock.show_stickers([Sticker("lock")])
        column = QVBoxLayout(deleting)
        column.addWidget(lock, 1)
        column.addWidget(self.delete_button, 1, Qt.AlignCenter)
        for view in (self.ruler, self.grid, self.factors):
            view.setAttribute(Qt.WA_TransparentForMouseEvents)

        self.pages = {
            View.WORDS: Page(QWidget(), lambda _none: None),
            View.CARD_ROWS: Page(self.rows, self.rows.show_rows),
            View.GRAPH: Page(self.graph, self.graph.show_graph),
            View.NAMES: Page(self.names, self.names.show_names),
            View.JOINING: Page(self.joining, self.joining.show_joining),
            View.REGISTER: Page(self.register, self._show_register),
            View.TALLIES: Page(self.tallies, self._show_tallies),
            View.GUESS: Page(Zoomed(self.guess, 800, 400), self._show_guess),
            View.BARS: Page(self.bars, self.bars.show_results),
            View.QUESTION: Page(self.question, self.question.show_question),
            View.DELETE_BUTTON: Page(deleting, self._show_delete_button),
            View.STICKERS: Page(self.stickers, self.stickers.show_stickers),
            View.STEERING: Page(self.steering, self.steering.show_steering),
            View.STRIPS: Page(self.strips, self.strips.show_groups),
            View.TASTE_MAP: Page(self.taste_map, self.taste_map.show_map),
            View.RULER: Page(Zoomed(self.ruler, 640, 400), self._show_ruler),
            View.GRID: Page(Zoomed(self.grid, 860, 320), self._show_grid),
            View.FACTORS: Page(Zoomed(self.factors, 650, 345), self.factors.show_state),
        }
        for page in self.pages.values():
            self.addWidget(page.widget)
        self.set_language(teachers_language())
        self._show_delete_button(is_possible=False)
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)

    def set_language(self, code: str) -> None:
        """Take the class's language and direction.

        Graphs, sums and typed lists keep their direction.
        """
        if code != self.language:
            self.picture = None  # so that the same picture is shown again, in the new words
        self.language = code
        direction = Qt.RightToLeft if is_right_to_left(code) else Qt.LeftToRight
        boards_of_words = (self.names, self.joining, self.question, self.guess, self.stickers)
        for view in (self.rows, self.strips, self.steering, self.bars, *boards_of_words):
            view.setLayoutDirection(direction)

    def is_all_saved(self) -> bool:
        """Whether all that the teacher has typed in the view counts."""
        if self.view is View.TALLIES:
            return self.tallies.is_all_right()
        return self.view is not View.REGISTER or self.register.is_all_saved()

    def start_typing(self) -> None:
        """Give the focus to the view, if it is one that the teacher types in."""
        if self.view is View.REGISTER:
            self.register.go_to()
        elif self.view is View.TALLIES:
            self.tallies.setFocus()

    def set_letters(self, unit: float) -> None:
        """Size the letters of the views that do not follow their own size.

        `unit` is 1 at 1366 by 768.
        """
        self.question.set_letters(round(38 * unit))
        self.register.setFont(sized(self.font(), 19 * unit))
        self.tallies.setFont(sized(self.font(), 26 * unit))
        self.joining.task.setFont(sized(self.font(), 36 * unit))
        self.steering.setFont(sized(self.font(), 30 * unit))
        self.delete_button.setFont(sized(self.font(), 48 * unit))

    def show_picture(self, view: View, picture: Any) -> None:
        """Bring this view to the front, and give it the picture if that is new."""
        page = self.pages[view]
        if view is not self.view or picture is not self.picture:
            with speaking(teachers_language() if view.is_typed_in else self.language):
                page.show(picture)
        self.view = view
        self.picture = picture
        self.setCurrentWidget(page.widget)
        self.setVisible(view is not View.WORDS)

    def _show_register(self, picture: Register) -> None:
        self.register.show_survey(picture.survey, picture.cards)

    def _show_guess(self, picture: GuessPrompt) -> None:
        self.guess.show_round(picture.round, picture.answered)

    def _show_tallies(self, last: Round) -> None:
        """Show the stored tallies, unless that would overwrite what the teacher has typed."""
        is_being_typed = self.view is View.TALLIES
        if not (is_being_typed or self.tallies.problem.text()):
            self.tallies.show_round(last)

    def _show_delete_button(self, is_possible: bool) -> None:
        self.delete_button.setText(_("Delete This Survey…"))
        self.delete_button.setEnabled(is_possible)

    def _show_ruler(self, features: Features) -> None:
        self.ruler.show_item(features, features.attributes, item=0)

    def _show_grid(self, picture: Grid) -> None:
        self.grid.show_grid(picture.filled)
        self.grid.highlight(set(picture.used))
        if picture.cell is not None:
            self.grid.setCurrentIndex(self.grid.model().index(*picture.cell))
