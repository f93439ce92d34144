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
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.datasets import DEFAULT_ITEMS
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.surveys import mark_survey
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.class_survey import job
from orangecontrib.tasteogram.widgets.class_survey.survey_controls import (
    RulesEditor,
    SurveyButtons,
    SurveyChooser,
    agrees_to_delete,
)
from orangecontrib.tasteogram.widgets.class_survey.survey_stage import SurveyStage
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.migrations import forget_default_language
from orangecontrib.tasteogram.widgets.framework.surveys import Follower, switch_results
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.views.choices import advanced, ask_where_to_save, local_paper
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number

NEW_SURVEY = ""
"""The key of a survey that has not been started."""
FEWEST_CARDS = 2
PORTS = Range(0, 65535)


class OWClassSurvey(TasteWidget):
    """Plans a survey, serves it to the pupils' tablets, and sends their answers on.

    Until Start, there is only a plan, and `key` is empty. The plan and the server belong to the
    `desk`, through which Lesson can start the survey too. Once it exists, the survey is changed
    through its `host`, and not only from here. So the widget follows both, and shows what they say.
    """

    name = _("Class Survey")
    description = _("Let pupils enter their picks on any tablet or phone.")
    icon = "icons/class-survey.svg"
    category = LESSON_SHELF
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
        no_network = Msg("{}")

    class Information(TasteWidget.Information):
        saved = Msg("{}")
        deleted = Msg(_("The survey {} has been deleted."))

    window_size = QSize(1270, 690)

    settings_version = 2
    key: str = Setting("", schema_only=True)
    """The key of the survey that is open. It is empty until Start makes one."""
    plan: str = Setting("", schema_only=True)
    """A random id of the survey to be, by which a workflow that is saved before Start finds it."""
    source: str = Setting(DEFAULT_ITEMS.source, schema_only=True)
    """Where a new survey's cards come from, unless an Item List is connected."""
    card_edits: CardEdits = Setting({}, schema_only=True)
    picks: tuple[int, int] | None = Setting(None, schema_only=True)
    """The fewest and the most picks for a pupil, or None for what is usual with these cards."""
    stars = Setting(False, schema_only=True)
    class_name = Setting("")
    """The name of the class list that a new survey gets. The list is in the user's own folder."""
    shuffled = Setting(False)
    language = Setting("")
    """The pupils' language. Empty means Orange's own, whichever that is at the time."""
    port = Setting(addresses.PORT)
    only_here = Setting(False, schema_only=True)

    item_list: Table | None = None
    set_item_list = input_setter(Inputs.item_list, "item_list")

    shown: job.SurveyState | None

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        forget_default_language(settings, version)

    def __init__(self) -> None:
        super().__init__()
        self.store = SurveyStore()
        wishes = RuleChoices(
            picks=self.picks, stars=self.stars, shuffled=self.shuffled, language=self.language
        )
        self.desk = Desk(self.store, self.key, self.plan, wishes)
        self.sent_rules: tuple[str, bool] | None = None
        """What the tables that were last sent say of the rules: how many cards, and if stars."""
        self.shown_messages: tuple[list[str], str, str] = ([], "", "")
        self.survey_follower = Follower[Host](self.on_survey_change)
        self.desk_follower = Follower[Desk](self.on_desk_change)
        self.add_controls()
        self.view = SurveyStage(self.new_pictures(), self.new_pictures())
        self.stage = self.view.stage
        self.mainArea.layout().addWidget(self.view)
        self.connect_views()
        self.desk_follower.follow(self.desk)
        self.compute()

    def add_controls(self) -> None:
        self.chooser = SurveyChooser(self.store.class_lists)
        self.controlArea.layout().addWidget(self.chooser)
        self.editor = RulesEditor()
        self.controlArea.layout().addWidget(self.editor)

        self.connection = advanced(self.controlArea)
        port = add_number(self.connection, self, "port", PORTS, _("Port:"))
        port.setSpecialValueText(_("any"))
        gui.checkBox(self.connection, self, "only_here", _("Only this computer, to try it out"))
        # The desk starts the server, also for Lesson, so it gets a copy of these two settings.
        for setting in ("port", "only_here"):
            copy_to_desk = partial(setattr, self.desk, setting)
            copy_to_desk(getattr(self, setting))
            self.connect_control(setting, copy_to_desk)

        self.buttons = SurveyButtons()
        self.controlArea.layout().addWidget(self.buttons, stretch=1)

    def connect_views(self) -> None:
        chooser = self.chooser
        chooser.survey_chosen.connect(self.choose_survey)
        chooser.cards_chosen.connect(self.choose_cards)
        chooser.class_list.chosen.connect(self.choose_class)
        chooser.renamed.connect(lambda name: self.change(teacher_changes.set_name, name))
        chooser.name.textChanged.connect(self.offer_draft)
        self.editor.changed.connect(self.on_rules)

        buttons = self.buttons
        buttons.start.clicked.connect(self.start_or_stop)
        buttons.register.clicked.connect(lambda is_down: self.open_register(is_down))
        buttons.entry.clicked.connect(lambda: self.on_rules({"is_open": not self.rules.is_open}))
        buttons.results.clicked.connect(self.switch_results)
        buttons.cards.clicked.connect(self.save_cards)
        buttons.excel.clicked.connect(self.save_excel)
        buttons.delete.clicked.connect(self.delete_survey)

        view = self.view
        view.asked.connect(lambda how, details: self.change(how, *details))
        view.answers.picks_wanted.connect(lambda pupil: self.open_register(True, pupil=pupil))
        view.card_list.edited.connect(self.edit_cards)
        view.card_list.source_chosen.connect(self.choose_cards)
        view.pictures_button.clicked.connect(self.fetch_pictures)

        self.follow(self.shared.projector_changed, self.tell_tablets_of_projector)
        self.commands.settled.connect(self.refresh)

    @property
    def host(self) -> Host | None:
        """The open survey's host, or None while the survey is only planned."""
        return self.shown.host if self.shown else None

    @property
    def rules(self) -> Rules:
        """The open survey's rules, or those that a new one would get."""
        if self.shown is None:
            return self.desk.wishes.rules(cards=FEWEST_CARDS)
        if self.shown.contents:
            return self.shown.contents.rules
        return self.desk.wishes.rules(cards=len(self.shown.data.items))

    # What the teacher does.

    def handleNewSignals(self) -> None:
        if not self.key:  # a survey that has been started keeps its cards
            self.compute()

    def choose_cards(self, source: str) -> None:
        """Plan a new survey with these cards. Edits and numbers of picks were for the old ones."""
        if source != self.source:
            self.source = source
            self.card_edits = {}
            self.desk.wishes = replace(self.desk.wishes, picks=None)
        self.choose_survey(NEW_SURVEY)

    def edit_cards(self, edits: CardEdits) -> None:
        self.card_edits = edits
        self.choose_survey(NEW_SURVEY)

    def choose_survey(self, key: str) -> None:
        self.desk.choose(key)
        self.compute()

    def choose_class(self, name: str, pupils: tuple[str, ...]) -> None:
        """Give the open survey, or the planned one, this class list."""
        self.class_name = name
        self.chooser.class_list.show_class(pupils)
        if self.key:
            self.change(teacher_changes.set_class, pupils)
        else:
            self.compute()

    def on_rules(self, changes: Mapping[str, Any]) -> None:
        """Change some rules, by their names, of the open survey or of the planned one."""
        self.await_change(self.desk.set_rules(changes))
        self.on_desk_change()

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        """Have the open survey's contents replaced with `how(contents, *details)`."""
        if self.host is not None:
            self.await_change(self.host.change(how, *details))

    def await_change(self, change: Future[Contents] | None) -> None:
        """Watch a change on its way to the disk, to show an error if it fails."""
        self.Error.failed.clear()
        if change is not None:
            self.commands.wait_for(change)

    def switch_results(self) -> None:
        if self.host is not None:
            self.await_change(switch_results(self, self.host))

    def start_or_stop(self) -> None:
        self.buttons.register.setChecked(False)
        if self.host is not None and self.host.server is not None:
            self.host.stop()
        else:
            self.make_survey(with_server=True)
        self.refresh()

    def make_survey(self, with_server: bool) -> None:
        """Have the desk make the planned survey, unless it exists, and perhaps serve it."""
        self.command(self.desk.get_ready, with_server)

    def open_register(self, is_wanted: bool, pupil: str = "") -> None:
        """Open or shut the register, where the teacher types in picks from paper."""
        self.buttons.register.setChecked(is_wanted)
        if is_wanted and not self.key:
            self.make_survey(with_server=False)
        self.refresh()
        if pupil:
            self.view.register.go_to(pupil)

    def fetch_pictures(self) -> None:
        def keep_notes(notes: list[str]) -> None:
            self.desk.picture_notes = notes

        if self.host is not None:
            self.command(fetch_missing_pictures, self.host.survey, done=keep_notes)

    def save_cards(self) -> None:
        if self.shown is None:
            return
        cards = self.shown.data  # taken first, as it may change while the dialog is open
        path = ask_where_to_save(self, "cards.pdf", "PDF")
        if path is not None:
            language = self.rules.language
            self.command(
                job.save_cards, cards, local_paper(), language, path, done=self.Information.saved
            )

    def save_excel(self) -> None:
        host = self.host
        if host is None:
            return
        path = ask_where_to_save(self, f"{self.key}.xlsx", "Excel")
        if path is not None:
            self.command(job.save_answers, host, path, done=self.Information.saved)

    def delete_survey(self) -> None:
        if agrees_to_delete(self, self.key):
            key = self.key
            self.command(
                lambda _progress: self.store.delete(key), done=lambda _none: self.forget(key)
            )

    def forget(self, key: str) -> None:
        """Go back to planning, because this survey was deleted, whether here or elsewhere."""
        if key != self.key:
            return
        if self.source == self.key:  # its cards are gone with it
            self.source = DEFAULT_ITEMS.source
        self.choose_survey(NEW_SURVEY)
        self.Information.deleted(key)

    def on_names_switched(self) -> None:
        """Also shut the answers, as whoever hides names is about to show the class this window."""
        contents = self.shown.contents if self.shown else None
        self.view.answers.show_survey(contents, self.hide_names)
        if self.hide_names:
            self.view.answers.shut()
            self.open_register(False)

    # Following the desk and the survey. Lesson, the teacher's page and the pupils change them too.

    def on_desk_change(self) -> None:
        """Load anew if the desk has another survey or language. Other wishes are only shown."""
        if self.desk.key != self.key or self.desk.wishes.language != self.language:
            self.compute()
            return
        self.copy_desk_to_settings()
        is_plan_at_rest = not self.key and self.task is None
        if is_plan_at_rest and self.shown is not None:
            self.on_result(self.shown)  # again, with the rules that are wished for now

    def copy_desk_to_settings(self) -> None:
        """Keep the survey's key and the teacher's wishes where a workflow saves them."""
        self.key = self.desk.key
        self.plan = self.desk.plan
        wishes = self.desk.wishes
        self.picks = wishes.picks
        self.stars = wishes.stars
        self.shuffled = wishes.shuffled
        self.language = wishes.language

    def compute(self) -> None:
        """Load the desk's survey, or the cards of the one that is planned."""
        if self.desk.key != self.key:
            self.leave_survey()
        self.copy_desk_to_settings()
        if self.key:
            self.work(job.open_survey, self.store, self.key)
        else:
            self.desk.draft = None  # nothing can be started until the new cards are here
            plan = job.PlanRequest(
                source=self.source if self.item_list is None else self.item_list,
                edits=self.card_edits,
                pupils=self.chooser.class_list.pupils_of(self.class_name),
                language=self.rules.language,
            )
            self.work(job.plan_survey, self.store, plan)
        self.refresh()

    def leave_survey(self) -> None:
        """Clear what was about the last survey, or the last plan, as another takes its place."""
        self.stop_following()
        self.Information.deleted.clear()
        self.chooser.name.clear()
        self.view.register.clear()
        if self.key:  # these stay when a plan merely becomes a survey
            self.Information.saved.clear()
            self.buttons.register.setChecked(False)

    def stop_following(self) -> None:
        if self.host is not None:
            self.host.survey.leave_projector(self)
        self.survey_follower.follow(None)
        self.shown = None

    def on_survey_change(self) -> None:
        """Catch up with a change that anyone has made to the open survey."""
        host = self.host
        if self.shown is None or host is None:
            return
        if host.survey.is_deleted:
            self.forget(self.key)
        elif host.contents is not self.shown.contents:
            self.work(job.refresh_survey, host, self.shown)
        else:  # only its server or its disk has news
            self.refresh()

    def on_result(self, state: job.SurveyState) -> None:
        """Show the survey as it is now, follow it from here on, and send it if it has news."""
        last = self.shown
        self.shown = state
        self.show_choices(state.surveys)
        self.chooser.show_class(state, last)
        self.view.show_cards(state, self.card_edits)
        self.view.answers.show_survey(state.contents, self.hide_names)
        self.survey_follower.follow(state.host)
        self.offer_draft()
        self.tell_tablets_of_projector()

        # Sending restarts the whole workflow, so it waits for news that other widgets need.
        needed_rules = (self.rules.wanted, self.rules.stars)
        if last is None or last.tables is not state.tables or needed_rules != self.sent_rules:
            self.sent_rules = needed_rules
            self.send_outputs(state)
        self.refresh()

    def send_outputs(self, state: job.SurveyState) -> None:
        for table in state.tables:
            mark_survey(table, self.key, self.rules, self.desk.id)
        self.Outputs.data.send(state.tables.data)
        self.Outputs.people.send(state.tables.people)

    def show_choices(self, surveys: dict[str, str]) -> None:
        """List the surveys, given as names by key, and the sources of cards for a new one."""
        has_item_list = self.item_list is not None
        self.chooser.show_choices(surveys, self.key, self.source, has_item_list)

    def offer_draft(self) -> None:
        """Leave on the desk all that it needs to make the planned survey."""
        if self.shown is not None and self.shown.host is None:
            pupils = self.chooser.class_list.pupils
            self.desk.draft = PlannedSurvey(self.shown.data, self.chooser.name_to_give, pupils)

    def tell_tablets_of_projector(self) -> None:
        if self.host is not None:
            self.host.survey.show_on_projector(self, self.shared.projector)

    def show_nothing(self, reason: str) -> None:
        self.desk.stop_serving()
        self.stop_following()
        super().show_nothing(reason)

    def clear_views(self) -> None:
        """Keep the choices, so that the teacher can put right what was refused."""
        self.show_choices(dict.fromkeys(self.store.stored(), ""))
        if not self.key:
            class_list = self.chooser.class_list
            class_list.show_class(class_list.pupils_of(self.class_name))
        self.view.answers.show_survey(None)
        self.refresh()

    def refresh(self) -> None:
        """Bring the controls, the view and the messages up to date, without loading anything."""
        self.enable_controls()
        self.show_rules()
        self.view.show_state(self.shown, self.rules, self.buttons.register.isChecked())
        if self.Error.refused.is_shown():
            self.stage.say(str(self.Error.refused))
        self.show_messages()

    def enable_controls(self) -> None:
        """Enable what can be done now. The survey and the port are fixed while it is served."""
        host = self.host
        is_saving = self.commands.busy
        if not self.desk.key and not is_saving:
            self.buttons.register.setChecked(False)  # no survey came of opening it
        is_ready = host is not None or (self.desk.draft is not None and not is_saving)
        self.buttons.show_state(host, is_ready, is_stored=bool(self.key))
        self.editor.setEnabled(is_ready)
        is_serving = host is not None and host.server is not None
        self.chooser.surveys.setEnabled(not is_serving)
        self.connection.setEnabled(not is_serving)

    def show_rules(self) -> None:
        """Set the editor to the stored rules, once those are up to date.

        So it keeps a change that is on its way to the disk, and loses one that was refused.
        """
        state = self.shown
        if state is None or self.commands.busy:
            return
        if state.host is not None and state.contents is not state.host.contents:
            return
        has_answers = bool(state.contents and state.contents.answers)
        self.editor.show_rules(self.rules, len(state.data.items), has_answers)

    def show_messages(self) -> None:
        """Show the survey's notes, and any trouble with the disk or the network."""
        host = self.host
        if host is None:
            notes = self.shown.notes if self.shown else []
            disk_trouble = network_advice = ""
        else:
            notes = [*host.contents.notes, *host.survey.notes, *self.desk.picture_notes]
            disk_trouble = host.survey.trouble
            network_advice = host.server.advice() if host.server else ""
        messages = (notes, disk_trouble, network_advice)
        if messages == self.shown_messages:
            return  # showing them again would make the message bar flicker
        self.shown_messages = messages
        self.warn_of(notes)
        self.Error.disk(disk_trouble, shown=bool(disk_trouble))
        self.Warning.no_network(network_advice, shown=bool(network_advice))

    def onDeleteWidget(self) -> None:
        self.desk.stop_serving()
        self.desk_follower.follow(None)
        self.stop_following()
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is not None:
            self.report_notes([summary(self.shown.data), self.rules.task])


if __name__ == "__main__":
    WidgetPreview(OWClassSurvey).run()
