"""All that the teacher leads with: the preparation, the slides, the console and the phone.

They show one result of the job, and what the teacher does in any of them comes out as one action.
"""

import time

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QStackedWidget, QWidget

from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.remote import Cue
from orangecontrib.tasteogram.i18n import _, speaking
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.place import Clock, place_in
from orangecontrib.tasteogram.leading.scenes.list_scenes import another_volunteer
from orangecontrib.tasteogram.leading.scenes.period_scenes import farewell
from orangecontrib.tasteogram.leading.scenes.scene import Scene
from orangecontrib.tasteogram.leading.showing import before_the_slides
from orangecontrib.tasteogram.widgets.lesson.job import LessonState
from orangecontrib.tasteogram.widgets.lesson.phone import Phone
from orangecontrib.tasteogram.widgets.lesson.preparation import Preparation
from orangecontrib.tasteogram.widgets.lesson.projection import Projection
from orangecontrib.tasteogram.widgets.lesson.screen import Screen
from orangecontrib.tasteogram.widgets.views.pictures import Pictures


class LessonView(QStackedWidget):
    """Shows the preparation, or the slides while the lesson is on."""

    asked = Signal(object, tuple)
    """A change to the lesson's `Contents`, and its details."""
    begun = Signal(bool)
    """Whether from the first slide."""

    def __init__(self, window: QWidget, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.clock = Clock()
        self.preparation = Preparation()
        self.slides = Screen(pictures)
        self.phone = Phone()
        self.addWidget(self.preparation)
        self.projection = Projection(window, self, self.slides)
        self.is_rehearsal = False
        self._now: LessonState | None = None
        self._cue = Cue("", "", "")
        self._problem = ""
        """It stands in place of the cue's warning until the teacher does something."""
        self._connect()

    def _connect(self) -> None:
        """Turn what the teacher does in any part into one of `leading.actions`."""
        preparation = self.preparation
        stack = self.slides.stack
        preparation.planned.connect(lambda *plan: self.asked.emit(actions.set_plan, plan))
        preparation.start_button.clicked.connect(lambda: self.begun.emit(False))
        preparation.restart_button.clicked.connect(lambda: self.begun.emit(True))
        self.projection.moved.connect(self.press)
        self.projection.typed.connect(lambda: self.show_problem(""))
        self.projection.console.chosen.connect(self.choose)
        self.slides.another_volunteer.connect(lambda: self.choose(another_volunteer(self.cue)))
        self.slides.blanked.connect(self._show_cue)
        self.phone.pressed.connect(self._on_phone)
        stack.register.asked.connect(self.asked)
        stack.guess.chosen.connect(lambda source: self.choose(str(source)))
        stack.steering.chosen.connect(self.choose)
        stack.tallies.counted.connect(lambda typed: self.asked.emit(actions.set_tallies, (typed,)))
        stack.question.counted.connect(self._on_hands)

    # What is shown.

    def follow(self, host: Host | None) -> None:
        """Turn to another survey, and keep nothing of the last one's."""
        self.clock = Clock()
        self.phone.follow(host)
        self.slides.stack.register.clear()

    def start(self, is_rehearsal: bool) -> None:
        if is_rehearsal:
            self.clock = Clock()
        self.is_rehearsal = is_rehearsal
        self.preparation.pair_button.setChecked(False)
        self.slides.show_scene(Scene(""))
        self.projection.start()

    def stop(self) -> None:
        self.projection.stop()
        self.clock.stop(time.monotonic())
        if self.is_rehearsal:
            self.clock = Clock()
            self.is_rehearsal = False
        self.preparation.start_button.setFocus()

    def show_result(self, now: LessonState) -> None:
        """Bring all parts up to the lesson's new state."""
        last = self._now
        self._now = now
        if last is None or last.pupils is not now.pupils:
            self.pictures.expect(now.pupils.data)
        if now.shown is None:
            self._cue = before_the_slides(now.survey, now.place.track.title)
            self.preparation.show_plan(now)
        else:
            self.clock.run(now.place.minute, time.monotonic(), period=now.place.period[0].key)
            self._cue = now.shown.phone._replace(began=self.clock.began)
            self.slides.show_slide(now.shown.projector)
        self._show_cue()

    def show_refusal(self, message: str) -> None:
        self._now = None
        self._cue = Cue("", "", message)
        self.slides.show_scene(Scene("", message))
        self._show_cue()

    def show_farewell(self) -> None:
        """Say that the survey has been deleted, on the slide that answers the opening question."""
        if self._now is not None:
            with speaking(self._now.inputs.language):
                self.slides.show_scene(farewell(place_in(self._now.survey, self._now.setup)))
        self._now = None
        self._cue = Cue("", "", _("Our answers have been deleted."))
        self._show_cue()

    def show_problem(self, text: str) -> None:
        """Show a problem in place of the cue's warning; or, for "", stop showing it."""
        if text != self._problem:
            self._problem = text
            self._show_cue()

    @property
    def cue(self) -> Cue:
        """What the phone and the console say."""
        if self.slides.cover.isVisible():
            return self._cue._replace(warning=_("The screen is black. Next shows the slide again."))
        return self._cue._replace(warning=self._problem or self._cue.warning)

    def _show_cue(self) -> None:
        """Send the cue to all that shows it. The real class's phone gets nothing of a rehearsal."""
        cue = self.cue
        self.slides.warning.say([cue.warning])
        self.slides.show_notes(cue if self.is_rehearsal else None)
        self.projection.console.show_cue(cue)
        if not self.is_rehearsal:
            self.phone.show_cue(cue)

    # What the teacher does.

    def press(self, move: int) -> None:
        """Go to the next slide for 1, and back for -1.

        On a black screen, only show the slide again.
        """
        if self.slides.cover.isVisible():
            self.slides.set_blank(False)
        elif move > 0 and not self.slides.stack.is_all_saved():
            self.show_problem(_("A line is not saved. Correct it or empty it, and then go on."))
        elif self._now is not None:
            pressed = (self._now.setup, self.slides.slide, move, time.monotonic())
            self.asked.emit(actions.press, pressed)

    def choose(self, option: str) -> None:
        """Take one of the options that the slide offers, such as a guess or a volunteer."""
        if (choice := self.cue.choice) is not None and option in choice.options:
            self.asked.emit(actions.choose, (choice.key, option))

    def _on_hands(self, counts: list[int]) -> None:
        if self._now is not None:
            self.asked.emit(actions.count_hands, (self._now.place.slide.number, counts))

    def _on_phone(self, seen: str, button: str, value: str) -> None:
        """Act on a tap on the phone, unless its page showed a slide that the projector has left."""
        if self.is_rehearsal or seen != self.cue.slide:
            return
        if button != "move":
            self.choose(value)
        elif self.projection.is_on:
            self.press(1 if value == "next" else -1)
        elif value == "next":
            self.begun.emit(False)
