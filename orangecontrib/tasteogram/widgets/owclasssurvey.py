"""The Class Survey widget."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from AnyQt.QtCore import QDate, QLocale, QSize, QTimer
from AnyQt.QtWidgets import QApplication, QComboBox
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram import i18n
from orangecontrib.tasteogram.classroom.addresses import (
    EVERYWHERE,
    HERE,
    PORT,
    listen,
    no_network_text,
)
from orangecontrib.tasteogram.classroom.rules import Rules, usual_picks
from orangecontrib.tasteogram.classroom.server import Server
from orangecontrib.tasteogram.classroom.survey import Survey
from orangecontrib.tasteogram.classroom.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.datasets import DEFAULT_ITEMS
from orangecontrib.tasteogram.explaining.sentences import items_text, summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.base import TasteWidget
from orangecontrib.tasteogram.widgets.class_survey.answer_list import AnswerList
from orangecontrib.tasteogram.widgets.class_survey.job import (
    SurveyState,
    created,
    opened,
    planned,
    refreshed,
    saved_answers,
    saved_cards,
)
from orangecontrib.tasteogram.widgets.class_survey.qr_code import QrCode
from orangecontrib.tasteogram.widgets.class_survey.survey_controls import RulesEditor, SurveyChooser
from orangecontrib.tasteogram.widgets.views.choices import ask_where_to_save, confirmed, local_paper
from orangecontrib.tasteogram.widgets.views.text import Stage, scaled


class OWClassSurvey(TasteWidget):
    name = _("Class Survey")
    description = _("Let pupils enter their picks on any tablet or phone.")
    icon = "icons/class-survey.svg"
    priority = 20
    keywords = "class survey, poll, form, tablets, phones, qr, server, collect"

    class Inputs:
        item_list = Input(_("Item List"), Table)

    class Outputs:
        data = Output(_("Data"), Table, default=True)
        people = Output(_("People"), Table)

    class Error(TasteWidget.Error):
        failed = Msg("{}")
        disk = Msg("{}")

    class Warning(TasteWidget.Warning):
        notes = Msg("{}")
        no_network = Msg(no_network_text())

    key: str = Setting("", schema_only=True)
    """Of the survey that is open; "" until Start makes one."""
    source: str = Setting(DEFAULT_ITEMS.source, schema_only=True)
    picks: tuple[int, int] | None = Setting(None, schema_only=True)
    """The least and the most; None for a tenth of the cards."""
    shuffled = Setting(False)
    language = Setting(i18n.language())
    port = Setting(PORT)
    only_here = Setting(False, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.store = SurveyStore()
        self.item_list: Table | None = None
        self.shown: SurveyState | None = None
        self.server: Server | None = None
        self.starting = False
        self.add_controls()
        self.add_main_area()
        self.timer = QTimer(self, interval=400, timeout=self.watch)
        self.timer.start()
        self.choose_survey(self.key if self.key in self.store.stored() else "")

    def add_controls(self) -> None:
        self.chooser, self.editor = SurveyChooser(), RulesEditor()
        self.chooser.survey_chosen.connect(self.choose_survey)
        self.chooser.cards_chosen.connect(self.choose_cards)
        self.editor.changed.connect(self.on_rules)
        self.controlArea.layout().addWidget(self.chooser)
        self.controlArea.layout().addWidget(self.editor)
        self.connection = box = gui.vBox(self.controlArea, _("Connection"))
        gui.spin(box, self, "port", 0, 65535, label=_("Port:")).setSpecialValueText(_("any"))
        gui.checkBox(box, self, "only_here", _("Only this computer, to try it out"))
        button = partial(gui.button, self.controlArea, self, autoDefault=False)
        self.start_button = button("", self.start_or_stop)
        self.start_button.setFont(scaled(self.font(), 1.5, bold=True))
        self.entry_button = button("", self.close_or_reopen)
        gui.rubber(self.controlArea)
        self.cards_button = button(_("Save the Cards as PDF…"), self.save_cards)
        self.excel_button = button(_("Save the Answers for Excel…"), self.save_excel)
        self.delete_button = button(_("Delete This Survey…"), self.delete_survey)

    def add_main_area(self) -> None:
        self.qr_code, self.answers, self.links = QrCode(), AnswerList(), QComboBox()
        self.answers.renamed.connect(lambda *which: self.change(Survey.rename, *which))
        self.answers.removed.connect(lambda answer: self.change(Survey.remove, answer))
        self.links.setToolTip(_("If the tablets cannot open the link, try another address."))
        self.links.activated.connect(self.show_server)
        self.stage, row = Stage(self.qr_code), gui.hBox(self.mainArea, spacing=10)
        left = gui.vBox(row)
        left.layout().addWidget(self.stage, 1)
        self.link_bar = gui.hBox(left)
        self.link_bar.layout().addWidget(self.links, 1)
        for text, secret in ((_("Copy Link"), False), (_("Copy Data Link"), True)):
            gui.button(self.link_bar, self, text, partial(self.copy, secret), autoDefault=False)
        row.layout().addWidget(self.answers)

    def sizeHint(self) -> QSize:
        return QSize(1270, 680)

    @property
    def survey(self) -> Survey | None:
        return self.shown.survey if self.shown else None

    @Inputs.item_list
    def set_item_list(self, table: Table | None) -> None:
        self.item_list = table
        if not self.key:
            self.choose_survey("")

    def choose_cards(self, source: str) -> None:
        if source != self.source:
            self.source, self.picks = source, None
        self.choose_survey("")

    def choose_survey(self, key: str) -> None:
        self.stop()
        self.key = key
        self.chooser.show_choices(self.store.stored(), key, self.source, self.item_list is not None)
        if key:
            self.work(opened, self.store, key, done=self.on_result)
        else:
            source = self.source if self.item_list is None else self.item_list
            self.work(planned, self.store, source, self.language, done=self.on_result)
        self.refresh_controls()

    def on_rules(self) -> None:
        if self.shown is None:
            return
        rules, before = self.editor.rules(self.is_open), self.language
        usual = (usual_picks(len(self.shown.data.items)),) * 2
        self.picks = None if (rules.least, rules.most) == usual else (rules.least, rules.most)
        self.shuffled, self.language = rules.shuffled, rules.language
        if self.key:
            self.change(Survey.set_rules, rules)
        elif self.language != before:
            self.choose_survey("")

    @property
    def is_open(self) -> bool:
        return self.shown is None or self.shown.rules is None or self.shown.rules.is_open

    def close_or_reopen(self) -> None:
        self.change(Survey.set_rules, self.editor.rules(not self.is_open))

    def change(self, how: Callable[..., None], *details: object) -> None:
        with self.telling():
            if self.survey is not None:
                how(self.survey, *details)
        self.watch()

    @contextmanager
    def telling(self) -> Iterator[None]:
        """Show a refusal, and leave all else as it is."""
        self.Error.failed.clear()
        try:
            yield
        except Refusal as refusal:
            self.Error.failed(str(refusal))

    def start_or_stop(self) -> None:
        if self.server is not None:
            self.stop()
        elif self.shown is not None:
            with self.telling():
                listener = listen(HERE if self.only_here else EVERYWHERE, self.port)
                if self.survey is not None:
                    self.server = Server(self.survey, listener)
                else:
                    listener.close()  # the port is free, so a survey is worth making
                    self.starting = True
                    self.work(
                        created,
                        self.store,
                        self.shown.data,
                        self.editor.rules(),
                        done=self.on_result,
                    )
        self.refresh_controls()

    def stop(self) -> None:
        self.starting = False
        if self.server is not None:
            self.server.stop()
        self.server = None

    def watch(self) -> None:
        survey, shown = self.survey, self.shown
        if self.task is None and survey and shown and survey.changes != shown.changes:
            self.work(refreshed, survey, shown, done=self.on_result)
        self.show_server()

    def show_server(self) -> None:
        trouble = "" if self.server is None else self.server.pages.trouble
        self.Error.disk(trouble, shown=bool(trouble))
        self.Warning.no_network(shown=self.server is not None and self.server.is_unreachable)
        if self.server is not None:
            if (links := self.server.pupil_links()) != self.links.property("links"):
                self.links.setProperty("links", links)
                self.links.clear()
                self.links.addItems(links)
            self.qr_code.show_link(self.links.currentText(), self.is_open)

    def on_result(self, result: SurveyState | str | Refusal) -> None:
        if isinstance(result, Refusal):
            self.Error.failed(str(result))
        elif isinstance(result, str):
            self.information(result)
        else:
            self.show_standing(result)
        self.refresh_controls()

    def show_standing(self, now: SurveyState) -> None:
        last, self.shown = self.shown, now
        count = len(now.data.items)
        if last is None or now.survey is None or last.survey is not now.survey:
            self.key = "" if now.survey is None else now.survey.key
            from_input = self.item_list is not None
            self.chooser.show_choices(self.store.stored(), self.key, self.source, from_input)
            least, most = self.picks or (usual_picks(count),) * 2
            self.editor.show_rules(
                now.rules or Rules(least, most, self.shuffled, self.language), count
            )
            self.information()
        self.answers.show_answers(now.answers)
        self.Warning.notes(" ".join(now.notes), shown=bool(now.notes))
        if last is None or last.tables is not now.tables:
            self.Outputs.data.send(now.tables[0])
            self.Outputs.people.send(now.tables[1])
        if self.starting:
            self.starting = False
            self.start_or_stop()

    def on_refused(self, message: str) -> None:
        self.stop()
        self.shown = None
        self.answers.show_answers([])
        self.Warning.notes.clear()
        self.refresh_controls()
        self.stage.say(message)
        self.Outputs.data.send(None)
        self.Outputs.people.send(None)

    def refresh_controls(self) -> None:
        running, ready = self.server is not None, self.shown is not None and self.task is None
        self.start_button.setText(_("Stop") if running else _("Start"))
        self.start_button.setEnabled(running or ready)
        self.entry_button.setText(_("Close Entry") if self.is_open else _("Reopen Entry"))
        for control in (self.editor, self.cards_button):
            control.setEnabled(ready or running)
        for control in (self.entry_button, self.excel_button, self.delete_button):
            control.setEnabled(self.survey is not None and (ready or running))
        for control in (self.chooser, self.connection):
            control.setEnabled(not running)
        self.link_bar.setVisible(running)
        self.answers.setVisible(self.survey is not None)
        if running:
            self.stage.present(self.qr_code)
        elif not ready or self.shown is None:
            self.stage.say(_("Getting the cards ready…"))
        elif self.survey is not None:
            sentence = _("The survey {key}, from {day}, is stopped. Press Start for more answers.")
            day = QLocale().toString(QDate(self.survey.made), QLocale.ShortFormat)
            self.stage.say(sentence.format(key=self.key, day=day))
        else:
            sentence = _("{items}. Press Start to show the pupils a link and a QR code.")
            self.stage.say(sentence.format(items=items_text(len(self.shown.data.items))))
        self.show_server()

    def copy(self, with_token: bool) -> None:
        if self.server is not None:
            link = self.links.currentText()
            QApplication.clipboard().setText(self.server.data_link(link) if with_token else link)

    def save_cards(self) -> None:
        if (shown := self.shown) and (path := ask_where_to_save(self, "cards.pdf", "PDF")):
            self.Error.failed.clear()
            self.work(
                saved_cards,
                shown.data,
                local_paper(),
                self.editor.rules().language,
                path,
                done=self.on_result,
            )

    def save_excel(self) -> None:
        if (survey := self.survey) and (
            path := ask_where_to_save(self, f"{self.key}.xlsx", "Excel")
        ):
            self.Error.failed.clear()
            self.work(saved_answers, survey, path, done=self.on_result)

    def delete_survey(self) -> None:
        question = _("Delete the survey {key} and all its answers for good? This cannot be undone.")
        if confirmed(self, question.format(key=self.key), _("Delete")):
            self.stop()
            with self.telling():
                self.store.delete(self.key)
                if self.source == self.key:
                    self.source = DEFAULT_ITEMS.source
                self.choose_survey("")
            self.refresh_controls()

    def onDeleteWidget(self) -> None:
        self.timer.stop()
        self.stop()
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is not None:
            self.report_notes([summary(self.shown.data), self.editor.rules().task])


if __name__ == "__main__":
    WidgetPreview(OWClassSurvey).run()
