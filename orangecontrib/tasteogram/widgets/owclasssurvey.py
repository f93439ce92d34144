"""The Class Survey widget."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram.classroom.card_edits import CardEdits
from orangecontrib.tasteogram.classroom.changes import teacher_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.desk import Desk, PlannedSurvey, RuleChoices
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.serving import addresses
from orangecontrib.tasteogram.classroom.store.survey_store import (
    SurveyStore,
    fetch_missing_pictures,
)
from orangecontrib.tasteogram.datasets import DEFAULT_ITEMS
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.surveys import mark_survey
from orangecontrib.tasteogram.widgets.class_survey import job
from orangecontrib.tasteogram.widgets.class_survey.survey_buttons import SurveyButtons
from orangecontrib.tasteogram.widgets.class_survey.survey_controls import (
    RulesEditor,
    SurveyChooser,
    agrees_to_delete,
)
from orangecontrib.tasteogram.widgets.class_survey.survey_stage import SurveyStage
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.following import Follower
from orangecontrib.tasteogram.widgets.framework.migrations import forget_default_language
from orangecontrib.tasteogram.widgets.framework.results_switch import switch_results
from orangecontrib.tasteogram.widgets.views.choices import advanced, ask_where_to_save, local_paper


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
        wishes = RuleChoices(self.picks, self.stars, self.shuffled, self.language)
        self.desk = Desk(self.store, self.key, self.plan, wishes)
        self.item_list: Table | None = None
        self.shown: job.SurveyState | None = None
        self.sent_rules: tuple[str, bool] | None = None
        self.said = ("", "", "")
        self.survey_follower = Follower[Host](self.on_survey_change)
        self.desk_follower = Follower[Desk](self.on_desk_change)
        self.add_controls()
        self.connect_views()
        self.desk_follower.follow(self.desk)
        self.load()

    def add_controls(self) -> None:
        self.chooser, self.editor = SurveyChooser(self.store.class_lists), RulesEditor()
        self.controlArea.layout().addWidget(self.chooser)
        self.controlArea.layout().addWidget(self.editor)
        self.connection = box = advanced(self.controlArea)
        gui.spin(box, self, "port", 0, 65535, label=_("Port:")).setSpecialValueText(_("any"))
        gui.checkBox(box, self, "only_here", _("Only this computer, to try it out"))
        for name in ("port", "only_here"):  # the desk starts the server, also for Lesson
            setattr(self.desk, name, getattr(self, name))
            self.connect_control(name, partial(setattr, self.desk, name))
        self.buttons = SurveyButtons()
        self.controlArea.layout().addWidget(self.buttons, 1)
        self.view = SurveyStage(self.new_pictures(), self.new_pictures())
        self.mainArea.layout().addWidget(self.view)

    def connect_views(self) -> None:
        chooser, buttons, view = self.chooser, self.buttons, self.view
        chooser.survey_chosen.connect(self.choose_survey)
        chooser.cards_chosen.connect(self.choose_cards)
        chooser.class_list.chosen.connect(self.choose_class)
        chooser.renamed.connect(lambda name: self.change(teacher_changes.set_name, name))
        chooser.name.textChanged.connect(self.offer_draft)
        self.editor.changed.connect(self.on_rules)
        buttons.start.clicked.connect(self.start_or_stop)
        buttons.register.clicked.connect(lambda is_down: self.open_register(is_down))
        buttons.entry.clicked.connect(lambda: self.on_rules({"is_open": not self.rules.is_open}))
        buttons.results.clicked.connect(self.show_results)
        buttons.cards.clicked.connect(self.save_cards)
        buttons.excel.clicked.connect(self.save_excel)
        buttons.delete.clicked.connect(self.delete_survey)
        view.asked.connect(lambda how, details: self.change(how, *details))
        view.answers.picks_wanted.connect(lambda pupil: self.open_register(True, pupil))
        view.card_list.edited.connect(self.edit_cards)
        view.card_list.source_chosen.connect(self.choose_cards)
        view.pictures_button.clicked.connect(self.fetch_pictures)
        self.follow(self.shared.projector_changed, self.project)
        self.commands.settled.connect(self.refresh)

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        forget_default_language(settings, version)

    def sizeHint(self) -> QSize:
        return QSize(1270, 690)

    @property
    def host(self) -> Host | None:
        return self.shown.host if self.shown else None

    @property
    def rules(self) -> Rules:
        """The open survey's, or those that a new one would get."""
        if self.shown and self.shown.contents:
            return self.shown.contents.rules
        return self.desk.wishes.rules(cards=len(self.shown.data.items) if self.shown else 2)

    # What the teacher does.

    @Inputs.item_list
    def set_item_list(self, table: Table | None) -> None:
        self.item_list = table
        if not self.key:
            self.load()

    def choose_cards(self, source: str) -> None:
        if source != self.source:
            self.source, self.card_edits = source, {}
            self.desk.wishes = replace(self.desk.wishes, picks=None)
        self.choose_survey("")

    def edit_cards(self, edits: CardEdits) -> None:
        self.card_edits = edits
        self.choose_survey("")

    def choose_survey(self, key: str) -> None:
        self.desk.choose(key)
        self.load()

    def choose_class(self, name: str, pupils: tuple[str, ...]) -> None:
        self.class_name = name
        self.chooser.class_list.show_class(pupils)
        if self.key:
            self.change(teacher_changes.set_class, pupils)
        else:
            self.load()

    def on_rules(self, changes: Mapping[str, Any]) -> None:
        self.await_change(self.desk.set_rules(changes))
        self.on_desk_change()

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        if self.host is not None:
            self.await_change(self.host.change(how, *details))

    def await_change(self, change: Future[Contents] | None) -> None:
        self.Error.failed.clear()
        if change is not None:
            self.commands.wait_for(change)

    def show_results(self) -> None:
        if self.host is not None:
            self.await_change(switch_results(self, self.host))

    def start_or_stop(self) -> None:
        self.buttons.register.setChecked(False)
        if self.host is not None and self.host.server is not None:
            self.host.stop()
        else:
            self.command(self.desk.get_ready, True)
        self.refresh()

    def open_register(self, is_wanted: bool, pupil: str = "") -> None:
        self.buttons.register.setChecked(is_wanted)
        if is_wanted and not self.key:
            self.command(self.desk.get_ready, False)  # paper needs a survey, but no server
        self.refresh()
        if pupil:
            self.view.register.go_to(pupil)

    def fetch_pictures(self) -> None:
        if self.host is not None:
            keep_notes = partial(setattr, self.desk, "picture_notes")
            self.command(fetch_missing_pictures, self.host.survey, done=keep_notes)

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

    # Following the desk and the survey. Lesson, the teacher's page and the pupils change them too.

    def on_desk_change(self) -> None:
        if (self.desk.key, self.desk.wishes.language) != (self.key, self.language):
            self.load()
            return
        self.save_desk()
        if self.shown is not None and not self.key and self.task is None:
            self.present(self.shown)  # with the rules that are wished for now

    def save_desk(self) -> None:
        """In the settings, for a workflow."""
        wishes = self.desk.wishes
        self.key, self.plan = self.desk.key, self.desk.plan
        self.picks, self.stars = wishes.picks, wishes.stars
        self.shuffled, self.language = wishes.shuffled, wishes.language

    def load(self) -> None:
        """The desk's survey, or the cards of the one that is planned."""
        if self.desk.key != self.key:
            self.let_go()
            self.Information.deleted.clear()
            self.chooser.name.clear()
            self.view.register.clear()
            if self.key:
                self.Information.saved.clear()
                self.buttons.register.setChecked(False)
        self.save_desk()
        if self.key:
            self.work(job.opened, self.store, self.key, done=self.present)
        else:
            self.desk.draft = None
            source = self.source if self.item_list is None else self.item_list
            pupils = self.chooser.class_list.pupils_of(self.class_name)
            plan = (source, self.card_edits, pupils, self.rules.language)
            self.work(job.planned, self.store, *plan, done=self.present)
        self.refresh()

    def let_go(self) -> None:
        if self.host is not None:
            self.host.survey.leave_projector(self)
        self.survey_follower.follow(None)
        self.shown = None

    def on_survey_change(self) -> None:
        if self.shown is None or (host := self.host) is None:
            return
        if host.survey.is_deleted:
            self.forget(self.key)
        elif host.contents is not self.shown.contents:
            self.work(job.refreshed, host, self.shown, done=self.present)
        else:
            self.refresh()

    def present(self, now: job.SurveyState) -> None:
        last, self.shown = self.shown, now
        self.chooser.show_choices(now.surveys, self.key, self.source, self.item_list is not None)
        self.chooser.show_class(now, last)
        self.view.show_cards(now, self.card_edits)
        self.view.answers.show_survey(now.contents, self.hide_names)
        self.survey_follower.follow(now.host)
        self.offer_draft()
        self.project()

        needed_by_others = (self.rules.wanted, self.rules.stars)
        if last is None or last.tables is not now.tables or self.sent_rules != needed_by_others:
            self.sent_rules = needed_by_others
            for output, table in zip((self.Outputs.data, self.Outputs.people), now.tables):
                mark_survey(table, self.key, self.rules, self.desk.id)
                output.send(table)
        self.refresh()

    def offer_draft(self) -> None:
        if self.shown is not None and self.shown.host is None:
            pupils = self.chooser.class_list.pupils
            self.desk.draft = PlannedSurvey(self.shown.data, self.chooser.name_to_give, pupils)

    def project(self) -> None:
        if self.host is not None:
            self.host.survey.show_on_projector(self, self.shared.projector)

    def on_names_switched(self) -> None:
        """Whoever ticks Hide names is about to show this window to the class."""
        self.view.answers.show_survey(self.shown and self.shown.contents, self.hide_names)
        if self.hide_names:
            self.view.answers.shut()
            self.open_register(False)

    def show_nothing(self, message: str) -> None:
        self.desk.stop_serving()
        self.let_go()
        names = dict.fromkeys(self.store.stored(), "")
        self.chooser.show_choices(names, self.key, self.source, self.item_list is not None)
        if not self.key:  # the class list may be what has to be put right
            class_list = self.chooser.class_list
            class_list.show_class(class_list.pupils_of(self.class_name))
        self.view.answers.show_survey(None)
        self.refresh()
        self.Outputs.data.send(None)
        self.Outputs.people.send(None)

    def refresh(self) -> None:
        host, now, is_saving = self.host, self.shown, self.commands.busy
        is_ready = host is not None or (self.desk.draft is not None and not is_saving)
        if not (self.desk.key or is_saving):
            self.buttons.register.setChecked(False)  # no survey came of it
        self.buttons.show_state(host, is_ready, is_stored=bool(self.key))
        self.editor.setEnabled(is_ready)
        for control in (self.chooser.surveys, self.connection):
            control.setEnabled(host is None or host.server is None)

        # The controls keep a change that is on its way to the disk, and lose one that was refused.
        is_current = now is not None and (host is None or now.contents is host.contents)
        if now is not None and is_current and not is_saving:
            has_answers = bool(now.contents and now.contents.answers)
            self.editor.show_rules(self.rules, len(now.data.items), has_answers)
        self.view.show_state(now, self.rules, self.buttons.register.isChecked())
        if self.Error.refused.is_shown():
            self.view.stage.say(str(self.Error.refused))
        self.show_messages()

    def show_messages(self) -> None:
        notes, trouble, advice = self.shown.notes if self.shown else [], "", ""
        if (host := self.host) is not None:
            notes = [*host.contents.notes, *host.survey.notes, *self.desk.picture_notes]
            trouble = host.survey.trouble
            advice = host.server.advice() if host.server else ""
        said = (" ".join(notes), trouble, advice)
        if said != self.said:  # or the message bar would flicker
            self.said = said
            self.Warning.notes(" ".join(notes), shown=bool(notes))
            self.Error.disk(trouble, shown=bool(trouble))
            self.Warning.no_network(advice, shown=bool(advice))

    def onDeleteWidget(self) -> None:
        self.desk.stop_serving()
        self.desk_follower.follow(None)
        self.let_go()
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is not None:
            self.report_notes([summary(self.shown.data), self.rules.task])


if __name__ == "__main__":
    WidgetPreview(OWClassSurvey).run()
