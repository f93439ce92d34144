"""What the teacher sees before the lesson: the plan, its steps, and the phone's code."""

from AnyQt.QtCore import QSignalBlocker, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QKeySequence
from AnyQt.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QShortcut,
    QSizePolicy,
    QWidget,
)
from Orange.widgets import gui

from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.teaching.script import PERIOD, Plan, minutes_of, minutes_text
from orangecontrib.tasteogram.teaching.tracks import track_for
from orangecontrib.tasteogram.widgets.class_survey.qr_code import QrCode
from orangecontrib.tasteogram.widgets.lesson.job import LessonState
from orangecontrib.tasteogram.widgets.views.choices import button, fill
from orangecontrib.tasteogram.widgets.views.text import Note, scaled


class Preparation(QWidget):
    planned = Signal(tuple, bool)
    """The keys of the steps that are left out, and whether there are tablets."""

    def __init__(self) -> None:
        super().__init__()
        self.plans, self.with_tablets = list[Plan](), True
        layout = QHBoxLayout(self)
        layout.addWidget(left := gui.vBox(None, _("The plan")), 1)
        layout.addWidget(right := gui.vBox(None, _("The class"), spacing=10), 1)
        self.tracks, self.plan_buttons = QComboBox(accessibleName=_("Lesson")), QButtonGroup(self)
        fill(self.tracks, {stars: track_for(stars).title for stars in (False, True)}, False)
        left.layout().addWidget(self.tracks)
        for place, plan in enumerate(track_for(False).plans.values()):
            self.plan_buttons.addButton(choice := QRadioButton(plan.title), place)
            left.layout().addWidget(choice)
        self.plan_buttons.idClicked.connect(self._choose_plan)
        self.steps, self.total = QListWidget(font=scaled(self.font(), 1.15), spacing=2), Note()
        self.steps.setAccessibleName(_("The plan"))
        self.steps.setSelectionMode(QListWidget.NoSelection)
        self.steps.itemChanged.connect(self._tick_step)
        for view in (self.steps, self.total):
            left.layout().addWidget(view)

        self.about, self.code = Note(), QrCode()
        self.about.setFont(scaled(self.font(), 1.15))
        right.layout().addWidget(self.about)
        self.resume_button = button(right, "", None)
        self.resume_button.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Fixed)
        self.pair_button = button(right, _("Pair My Phone"), None, checkable=True)
        self.code.setAccessibleName(self.pair_button.text())
        self.phone = Note()
        right.layout().addWidget(self.phone)
        right.layout().addWidget(self.code, 100)
        right.layout().addStretch(1)
        self.switches = gui.vBox(right)
        row = gui.hBox(right)
        self.rehearse_button = button(row, _("Rehearse"), None)
        self.restart_button = button(row, _("Start from the Beginning"), None)
        self.start_button = button(right, "", None, font=scaled(self.font(), 1.6, bold=True))
        for keys in ("F5", "Shift+F5"):  # a clicker's start button sends one of them
            QShortcut(QKeySequence(keys), self, activated=self.start_button.click)

    def _choose_plan(self, place: int) -> None:
        if self.plans:
            plan = self.plans[place]
            self.planned.emit(tuple(sorted(plan.left_out)), plan.with_tablets)

    def _tick_step(self) -> None:
        items = map(self.steps.item, range(self.steps.count()))
        left_out = (item.data(Qt.UserRole) for item in items if item.checkState() != Qt.Checked)
        self.planned.emit(tuple(sorted(left_out)), self.with_tablets)

    def show_plan(self, now: LessonState) -> None:
        place, bookmark, has_survey = now.place, now.survey.bookmark, now.setup.has_survey
        self.plans, left_out = list(place.track.plans.values()), set(bookmark.left_out)
        self.with_tablets = bookmark.with_tablets
        with_tablets = bookmark.with_tablets and has_survey
        fitting = [plan for plan in self.plans if plan.with_tablets == with_tablets]
        chosen = self.plans[self.plan_buttons.checkedId()]  # it stays, unless another fits better
        nearest = min(fitting, key=lambda plan: (len(plan.left_out ^ left_out), plan != chosen))
        for choice, plan in zip(self.plan_buttons.buttons(), self.plans):
            choice.setEnabled(has_survey or not plan.with_tablets)
            choice.setChecked(plan is nearest)
        self.tracks.setCurrentIndex(now.survey.rules.stars)

        taught = {step.key: step for step in place.steps}
        possible = place.track.taught(set(), with_tablets, has_survey=has_survey)
        with QSignalBlocker(self.steps):
            self.steps.clear()
            for step in (taught.get(each.key, each) for each in possible if each.title):
                item = QListWidgetItem(f"{step.title} ({minutes_text(minutes_of([step]))})")
                item.setData(Qt.UserRole, step.key)
                item.setCheckState(Qt.Unchecked if step.key in left_out else Qt.Checked)
                self.steps.addItem(item)
        total = _("{minutes} in all. A period has {period}. Untick a step to leave it out.")
        self.total.say([total.format(minutes=minutes_text(minutes_of(place.steps)), period=PERIOD)])

        self.resume_button.setVisible(now.unfinished is not None)
        if now.unfinished is not None:
            words = _("Open the Unfinished Lesson: {name}").format(name=now.unfinished[1])
            self.resume_button.setText(words.replace("&", "&&"))
        has_begun = place.slide != place.slides[0]
        self.restart_button.setVisible(has_begun)
        self.start_button.setText(
            _("Go On with the Lesson") if has_begun else _("Start the Lesson")
        )

    def show_class(
        self, now: LessonState | None, is_simulated: bool, can_switch: bool, can_pair: bool
    ) -> None:
        words = summary(now.pupils.data) if now else ""
        if is_simulated:
            words = _(
                "No class is connected, so this is a rehearsal with a simulated one. For a "
                "lesson, connect Class Survey."
            )
        elif now is not None and not now.pupils.data.people:
            words = _("Nobody has answered yet. Pupils join during the lesson.")
        self.about.say([words])
        self.tracks.setEnabled(can_switch)
        self.pair_button.setEnabled(can_pair)
        for control in (self.start_button, self.restart_button, self.rehearse_button):
            control.setEnabled(now is not None)

    def show_phone(self, link: str, is_paired: bool) -> None:
        """The code shows only while its button is down."""
        is_shown = bool(link) and self.pair_button.isChecked()
        if is_shown:
            self.code.show_secret(link)
        self.code.setVisible(is_shown)
        words = _(
            "Your phone is the remote control, and has your notes. Pair it before the class "
            "comes in: whoever scans its code can see and remove answers."
        )
        if not self.pair_button.isEnabled():
            words = _("A phone needs a class from Class Survey. Your notes are in the guide too.")
        elif is_paired and not is_shown:
            words = _("Your phone is paired. Keep its page open, and turn off its auto-lock.")
        self.phone.say([words])
