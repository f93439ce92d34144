"""Class Survey's main area: the cards, the link or the register, beside the answers."""

from AnyQt.QtCore import QDate, QLocale
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom.card_edits import CardEdits
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.class_survey.answer_list import AnswerList
from orangecontrib.tasteogram.widgets.class_survey.card_list import CardList
from orangecontrib.tasteogram.widgets.class_survey.job import SurveyState
from orangecontrib.tasteogram.widgets.class_survey.link_view import LinkView
from orangecontrib.tasteogram.widgets.class_survey.register_view import RegisterView
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Stage


class SurveyStage(QWidget):
    """Shows the cards before Start, and then the link or the register beside the answers."""

    asked = Signal(object, tuple)
    """One of `teacher_changes`, and its details."""

    def __init__(self, of_cards: Pictures, of_register: Pictures) -> None:
        super().__init__()
        self.link_view = LinkView()
        self.answers = AnswerList()
        self.card_list = CardList(of_cards)
        self.register = RegisterView(of_register)
        self.stage = Stage(self.link_view, self.card_list, self.register)
        self.pictures_button = OneClickButton(_("Fetch the Missing Pictures Again"))
        self.answers.asked.connect(self.asked)
        self.register.asked.connect(self.asked)

        row = QHBoxLayout(spacing=10)
        column = QVBoxLayout(self)
        row.addWidget(self.stage, 1)
        row.addWidget(self.answers)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self.pictures_button)

    def show_cards(self, now: SurveyState, edits: CardEdits) -> None:
        """Show the cards for editing, which is possible only while the survey is still planned."""
        if now.contents is None:
            self.card_list.show_cards(now.data, list(now.first_titles), edits)
        else:
            self.card_list.pictures.expect(None)  # the survey has its own copies, and notes

    def show_state(self, now: SurveyState | None, rules: Rules, wants_register: bool) -> None:
        """Bring up the view that fits the survey's state.

        `now` is None while it is being made or opened.
        """
        contents = now.contents if now else None
        server = now.host.server if now and now.host else None
        self.answers.setVisible(contents is not None)
        self.pictures_button.setVisible(bool(contents and contents.lacking_pictures))
        self.link_view.show_server(server, rules)

        if now is None:
            self.stage.say(_("Getting the cards ready…"))
        elif contents is None:
            self.stage.present(self.card_list)
        elif wants_register:
            is_opening = self.stage.currentWidget() is not self.register
            self.register.show_survey(contents, now.data)
            self.stage.present(self.register)
            if is_opening:
                self.register.go_to()
        elif server is not None:
            self.stage.present(self.link_view)
        else:
            sentence = _("The survey {key}, from {day}, is stopped. Press Start for more answers.")
            day = QLocale().toString(QDate(contents.made), QLocale.ShortFormat)
            self.stage.say(sentence.format(key=now.key, day=day))
