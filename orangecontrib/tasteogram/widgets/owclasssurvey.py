"""The Class Survey widget."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from AnyQt.QtCore import QDate, QLocale, QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram import i18n
from orangecontrib.tasteogram.classroom.card_edits import CardEdits
from orangecontrib.tasteogram.classroom.changes import round_changes, teacher_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.serving import addresses
from orangecontrib.tasteogram.classroom.serving.server import Server
from orangecontrib.tasteogram.classroom.store.survey_store import (
    SurveyStore,
    fetch_missing_pictures,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.datasets import DEFAULT_ITEMS
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.surveys import mark_survey
from orangecontrib.tasteogram.widgets.base import TasteWidget
from orangecontrib.tasteogram.widgets.class_survey import job
from orangecontrib.tasteogram.widgets.class_survey.answer_list import AnswerList
from orangecontrib.tasteogram.widgets.class_survey.card_list import CardList
from orangecontrib.tasteogram.widgets.class_survey.link_view import LinkView
from orangecontrib.tasteogram.widgets.class_survey.register_view import RegisterView
from orangecontrib.tasteogram.widgets.class_survey.survey_controls import (
    RulesEditor,
    SurveyChooser,
    agrees_to_delete,
)
from orangecontrib.tasteogram.widgets.common.following import SurveyFollower
from orangecontrib.tasteogram.widgets.views.choices import (
    advanced,
    ask_where_to_save,
    button,
    forget_default_language,
    local_paper,
)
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
        disk = Msg("{}")

    class Warning(TasteWidget.Warning):
        notes = Msg("{}")
        no_network = Msg("{}")

    class Information(TasteWidget.Information):
        saved = Msg("{}")
        deleted = Msg(_("The survey {} has been deleted."))

    settings_version = 2
    key: str = Setting("", schema_only=True)
    """Of the survey that is open; "" until Start makes one."""
    plan: str = Setting("", schema_only=True)
    """A random id of the survey to be, by which a workflow that is saved before Start finds it."""
    source: str = Setting(DEFAULT_ITEMS.source, schema_only=True)
    card_edits: CardEdits = Setting({}, schema_only=True)
    picks: tuple[int, int] | None = Setting(None, schema_only=True)
    """The least and the most; None for what is usual with these cards."""
    stars = Setting(False, schema_only=True)
    class_name = Setting("")
    """Of the class list that a new survey gets. The list itself is in the user's own folder."""
    shuffled = Setting(False)
    language = Setting("")
    """Empty for Orange's own, whichever that is at the time."""
    port = Setting(addresses.PORT)
    only_here = Setting(False, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.store = SurveyStore()
        self.item_list: Table | None = None
        self.shown: job.SurveyState | None = None
        self.started: Server | None = None
        """The server that this widget started, and stops when it leaves the survey."""
        self.follower = SurveyFollower(self.on_survey_change)
        self.picture_notes: list[str] = []
        """From making the survey, or from the last try to fetch its pictures."""
        self.sent_rules: tuple[str, bool] | None = None
        self.is_creating, self.said = False, ("", "", "")
        self.trust_names = False  # no setting: a workflow that is handed on must start safe
        self.add_controls()
        self.link_view, self.answers = LinkView(), AnswerList()
        self.register = RegisterView(self.new_pictures())
        for view in (self.answers, self.register):
            view.asked.connect(lambda how, details: self.change(how, *details))
        self.answers.picks_wanted.connect(self.open_register)
        self.card_list = CardList(self.new_pictures())
        self.card_list.edited.connect(self.edit_cards)
        self.card_list.source_chosen.connect(self.choose_cards)
        self.stage = Stage(self.link_view, self.card_list, self.register)
        row = gui.hBox(self.mainArea, spacing=10)
        row.layout().addWidget(self.stage, 1)
        row.layout().addWidget(self.answers)
        again = _("Fetch the Missing Pictures Again")
        self.pictures_button = button(self.mainArea, again, self.fetch_pictures)
        self.follow(self.shared.projector_changed, self.project)
        self.commands.settled.connect(self.on_settled)
        self.shared.survey_keepers.append(self)
        key = self.key or self.store.made_for(self.plan)
        self.choose_survey(key if key in self.store.stored() else "")

    def add_controls(self) -> None:
        self.chooser, self.editor = SurveyChooser(self.store.class_lists), RulesEditor()
        self.chooser.survey_chosen.connect(self.choose_survey)
        self.chooser.cards_chosen.connect(self.choose_cards)
        self.chooser.class_list.chosen.connect(self.choose_class)
        self.chooser.name.editingFinished.connect(self.on_name)
        self.editor.changed.connect(self.on_rules)
        self.controlArea.layout().addWidget(self.chooser)
        self.controlArea.layout().addWidget(self.editor)
        self.connection = box = advanced(self.controlArea)
        gui.spin(box, self, "port", 0, 65535, label=_("Port:")).setSpecialValueText(_("any"))
        gui.checkBox(box, self, "only_here", _("Only this computer, to try it out"))
        area, large = self.controlArea, scaled(self.font(), 1.5, bold=True)
        self.start_button = button(area, "", self.start_or_stop, font=large)
        self.register_button = button(
            area, _("Type In from Paper"), self.on_register_button, checkable=True
        )
        row = gui.hBox(area)
        self.entry_button = button(
            row, "", lambda: self.on_rules({"is_open": not self.rules.is_open})
        )
        self.results_button = button(row, "", self.show_results)
        gui.rubber(area)
        self.cards_button = button(area, _("Save the Cards as PDF…"), self.save_cards)
        self.excel_button = button(area, _("Save the Answers for Excel…"), self.save_excel)
        self.delete_button = button(area, _("Delete This Survey…"), self.delete_survey)

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        forget_default_language(settings, version)

    def sizeHint(self) -> QSize:
        return QSize(1270, 690)

    @property
    def host(self) -> Host | None:
        return self.shown.host if self.shown and self.key else None

    @property
    def server(self) -> Server | None:
        return self.host.server if self.host else None

    @property
    def rules(self) -> Rules:
        """The open survey's, or those that a new one would get."""
        if self.shown and self.shown.contents:
            return self.shown.contents.rules
        cards = len(self.shown.data.items) if self.shown else 2
        language = self.language or i18n.pupils_language()
        rules = Rules(1, 1, self.shuffled, language, True, self.stars, self.trust_names)
        if self.picks is None or self.picks[1] > cards:
            return rules.as_usual(cards)
        return replace(rules, least=self.picks[0], most=self.picks[1])

    @Inputs.item_list
    def set_item_list(self, table: Table | None) -> None:
        self.item_list = table
        if not self.key:
            self.choose_survey("")

    def choose_cards(self, source: str) -> None:
        if source != self.source:
            self.source, self.picks, self.card_edits = source, None, {}
        self.choose_survey("")

    def edit_cards(self, edits: CardEdits) -> None:
        self.card_edits = edits
        self.choose_survey("")

    def choose_survey(self, key: str) -> None:
        self.leave()
        if key != self.key:
            self.chooser.name.clear()
            self.Information.clear()
            self.shown, self.trust_names, self.picture_notes = None, False, []
            self.register_button.setChecked(False)
            self.register.clear()
        if not self.plan or (self.key and not key):
            self.plan = secrets.token_hex(8)
        self.key = key
        if key:
            self.work(job.opened, self.store, key, done=self.present)
        else:
            source = self.source if self.item_list is None else self.item_list
            pupils = self.chooser.class_list.pupils_of(self.class_name)
            plan = (source, self.card_edits, pupils, self.rules.language)
            self.work(job.planned, self.store, *plan, done=self.present)
        self.refresh_controls()

    def choose_class(self, name: str, pupils: tuple[str, ...]) -> None:
        self.class_name = name
        self.chooser.class_list.show_class(pupils)
        self.change(teacher_changes.set_class, pupils) if self.key else self.choose_survey("")

    def on_name(self) -> None:
        if self.chooser.name.isModified():
            self.chooser.name.setModified(False)
            self.change(teacher_changes.set_name, self.chooser.name.text())

    def on_rules(self, changes: dict[str, Any]) -> None:
        """They also hold for the next new survey."""
        for name in changes.keys() & {"shuffled", "language", "stars", "trust_names"}:
            setattr(self, name, changes[name])
        self.language = "" if self.language == i18n.pupils_language() else self.language
        if changes.keys() & {"least", "stars"}:
            self.picks = (changes["least"], changes["most"]) if "least" in changes else None
        if self.key:
            self.change(teacher_changes.set_rules, changes)
        elif "language" in changes:
            self.choose_survey("")
        elif self.shown is not None:
            self.present(self.shown)

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        self.Error.failed.clear()
        if self.host is not None:
            self.commands.wait_for(self.host.change(how, *details))

    def show_results(self) -> None:
        if self.host is not None:
            self.change(round_changes.show_results, not self.host.survey.contents.results)

    def start_or_stop(self) -> None:
        self.Error.failed.clear()
        self.register_button.setChecked(False)
        if self.host and self.server:
            self.host.stop()
        else:
            try:
                self.start_serving()
            except Refusal as refusal:
                self.Error.failed(str(refusal))
        self.refresh_controls()

    def get_ready(self, with_server: bool) -> None:
        """For Lesson, which shows the refusal."""
        if self.is_creating or self.server is not None:
            return
        if with_server:
            self.start_serving()
        elif self.host is None:
            self.create_survey(then=self.refresh_controls)
        self.refresh_controls()

    def start_serving(self) -> None:
        place = addresses.HERE if self.only_here else addresses.EVERYWHERE
        listener = addresses.listen(place, self.port)
        if self.host is not None:
            self.started = self.host.serve(listener)
            return
        listener.close()  # the port is free, so a survey is worth making
        self.create_survey(then=self.start_or_stop)

    def create_survey(self, then: Callable[[], None]) -> None:
        def on_created(now: job.SurveyState) -> None:
            self.cancel()
            self.leave()
            self.Information.deleted.clear()
            self.picture_notes = now.notes
            self.present(now)
            then()

        if self.shown is not None:
            about = (self.rules, self.chooser.name_to_give, self.chooser.class_list.pupils)
            self.is_creating = True
            self.command(
                job.created, self.store, self.shown.data, *about, self.plan, done=on_created
            )

    def on_register_button(self) -> None:
        """Paper needs a survey, but no server."""
        if self.host is None:
            self.register_button.setChecked(False)
            self.create_survey(then=self.open_register)
        elif self.register_button.isChecked():
            self.open_register()
        self.refresh_controls()

    def open_register(self, pupil: str = "") -> None:
        self.register_button.setChecked(True)
        self.refresh_controls()
        self.register.go_to(pupil)

    def leave(self) -> None:
        if self.host and self.started is self.server:
            self.host.stop()
        if self.host:
            self.host.survey.leave_projector(self)
        self.follower.follow(None)
        self.started = None

    def on_survey_change(self) -> None:
        """Other widgets, other programs, the teacher's page and the pupils change it too."""
        if self.shown is None or (host := self.host) is None:
            return
        if host.survey.is_deleted:
            self.forget(self.key)
        elif host.survey.contents is not self.shown.contents:
            self.work(job.refreshed, host, self.shown, done=self.present)
        else:
            self.refresh_controls()

    def on_settled(self) -> None:
        self.is_creating &= self.commands.busy
        if not self.commands.busy and (self.task is None or self.Error.failed.is_shown()):
            self.show_rules()  # or a refused change would stay in the controls
        self.refresh_controls()

    def present(self, now: job.SurveyState) -> None:
        last, self.shown, contents = self.shown, now, now.contents
        self.key = now.host.survey.key if now.host else ""
        self.chooser.show_choices(now.surveys, self.key, self.source, self.item_list is not None)
        before = last.contents if last and last.host is now.host else None
        if contents is None:
            self.chooser.class_list.show_class(now.data.absent)
            self.card_list.show_cards(now.data, list(now.first_titles), self.card_edits)
        elif before is None or (before.name, before.pupils) != (contents.name, contents.pupils):
            self.chooser.name.setText(contents.name)
            self.chooser.class_list.show_class(contents.pupils)
        if before is None and contents is not None:
            self.card_list.pictures.expect(None)  # the survey has its own copies, and notes
        if not self.commands.busy or before is None:
            self.show_rules()
        self.follower.follow(now.host)
        self.show_answers()
        self.project()
        if last is None or last.tables is not now.tables or self.sent_rules != self.asked:
            self.send_tables(now.tables)
        self.refresh_controls()

    @property
    def asked(self) -> tuple[str, bool]:
        """What worksheets and the lesson need to know of the rules."""
        return self.rules.wanted, self.rules.stars

    def send_tables(self, tables: tuple[Table, Table]) -> None:
        self.sent_rules = self.asked
        for output, table in zip((self.Outputs.data, self.Outputs.people), tables):
            mark_survey(table, self.key, self.rules, self.plan)
            output.send(table)

    def show_answers(self) -> None:
        self.answers.show_survey(self.shown and self.shown.contents, self.hide_names)

    def on_names_switched(self) -> None:
        """Whoever ticks Hide names is about to show this window to the class."""
        self.show_answers()
        if self.hide_names:
            self.answers.shut()
            self.register_button.setChecked(False)
            self.refresh_controls()

    def project(self) -> None:
        if self.host is not None:
            self.host.survey.show_on_projector(self, self.shared.projector)

    def show_rules(self) -> None:
        if self.shown is not None:
            answered = bool(self.shown.contents and self.shown.contents.answers)
            self.editor.show_rules(self.rules, len(self.shown.data.items), answered)

    def on_refused(self, message: str) -> None:
        self.leave()
        self.shown, names = None, dict.fromkeys(self.store.stored(), "")
        self.chooser.show_choices(names, self.key, self.source, self.item_list is not None)
        if not self.key:  # the class list may be what has to be put right
            class_list = self.chooser.class_list
            class_list.show_class(class_list.pupils_of(self.class_name))
        self.answers.show_survey(None)
        self.refresh_controls()
        self.stage.say(message)
        self.Outputs.data.send(None)
        self.Outputs.people.send(None)

    def refresh_controls(self) -> None:
        host, server, shown = self.host, self.server, self.shown
        ready = shown is not None and (host is not None or not (self.task or self.is_creating))
        self.start_button.setText(_("Stop") if server else _("Start"))
        self.entry_button.setText(_("Close Entry") if self.rules.is_open else _("Reopen Entry"))
        self.results_button.setText(round_changes.results_caption(shown and shown.contents))
        for control in (self.start_button, self.register_button, self.editor, self.cards_button):
            control.setEnabled(ready)
        for control in (self.entry_button, self.results_button, self.excel_button):
            control.setEnabled(host is not None)
        self.delete_button.setEnabled(bool(self.key))
        for control in (self.chooser.surveys, self.connection):
            control.setEnabled(server is None)
        self.answers.setVisible(host is not None)
        self.pictures_button.setVisible(bool(host and host.survey.contents.lacking_pictures))
        self.link_view.qr_code.language = self.rules.language
        self.link_view.qr_code.update()
        self.link_view.show_server(server, self.rules.is_open)
        self.show_messages()
        if shown and shown.contents and self.register_button.isChecked():
            self.register.show_survey(shown.contents, shown.data)
            self.stage.present(self.register)
        elif server:
            self.stage.present(self.link_view)
        elif shown is None or (self.is_creating and host is None):
            self.stage.say(_("Getting the cards ready…"))
        elif shown.contents is not None:
            sentence = _("The survey {key}, from {day}, is stopped. Press Start for more answers.")
            day = QLocale().toString(QDate(shown.contents.made), QLocale.ShortFormat)
            self.stage.say(sentence.format(key=self.key, day=day))
        else:
            self.stage.present(self.card_list)

    def show_messages(self) -> None:
        notes, trouble = self.shown.notes if self.shown else [], ""
        if self.host is not None:
            survey = self.host.survey
            notes, trouble = (
                [*survey.contents.notes, *survey.notes, *self.picture_notes],
                survey.trouble,
            )
        said = (" ".join(notes), trouble, self.server.advice() if self.server else "")
        if said != self.said:  # or the message bar would flicker
            self.said = said
            self.Warning.notes(said[0], shown=bool(notes))
            self.Error.disk(trouble, shown=bool(trouble))
            self.Warning.no_network(said[2], shown=bool(said[2]))

    def fetch_pictures(self) -> None:
        if self.host is not None:
            self.command(fetch_missing_pictures, self.host.survey, done=self.on_fetched)

    def on_fetched(self, notes: list[str]) -> None:
        self.picture_notes = notes

    def save_cards(self) -> None:
        if (shown := self.shown) and (path := ask_where_to_save(self, "cards.pdf", "PDF")):
            paper, language = local_paper(), self.rules.language
            self.command(
                job.saved_cards, shown.data, paper, language, path, done=self.Information.saved
            )

    def save_excel(self) -> None:
        if (host := self.host) and (path := ask_where_to_save(self, f"{self.key}.xlsx", "Excel")):
            self.command(job.saved_answers, host, path, done=self.Information.saved)

    def delete_survey(self) -> None:
        if agrees_to_delete(self, self.key):
            key, store = self.key, self.store
            self.command(lambda _progress: store.delete(key), done=lambda _none: self.forget(key))

    def forget(self, key: str) -> None:
        """The survey has been deleted: here, in another widget or in another program."""
        if key != self.key:
            return
        if self.source == self.key:
            self.source = DEFAULT_ITEMS.source
        self.choose_survey("")
        self.Information.deleted(key)

    def onDeleteWidget(self) -> None:
        self.leave()
        if self in self.shared.survey_keepers:
            self.shared.survey_keepers.remove(self)
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is not None:
            self.report_notes([summary(self.shown.data), self.rules.task])


if __name__ == "__main__":
    WidgetPreview(OWClassSurvey).run()
