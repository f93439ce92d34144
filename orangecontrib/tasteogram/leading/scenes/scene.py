"""One slide as it stands at one moment: its picture, and its notes and buttons for the teacher."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.remote import Choice
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.explaining.notices import Notice
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import ENGLISH, aside
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.place import PlaceInPlan
from orangecontrib.tasteogram.leading.school_class import SchoolClass
from orangecontrib.tasteogram.teaching.script import Slide


class Scene(NamedTuple):
    heading: str
    text: str = ""
    view: View = View.WORDS
    picture: Any = None
    shows_volunteer: bool = False

    # The rest is for the teacher alone.
    say: str = ""
    answer: str = ""
    status: str = ""
    notices: Sequence[Notice] = ()
    choice: Choice | None = None


class Room(NamedTuple):
    """What a slide depends on that is not stored."""

    language: str = ENGLISH
    """The class's."""
    link: str = ""
    """For the pupils, while the survey is served."""
    troubles: Sequence[str] = ()
    """With the disk or the network."""
    pictures: Path | None = None
    """The folder of a survey that is on the disk."""
    is_rehearsal: bool = False

    @property
    def has_stored_survey(self) -> bool:
        return self.pictures is not None


@dataclass(frozen=True, eq=False)
class SlideContext:
    """All that a scene is made from."""

    survey: Contents
    place: PlaceInPlan
    pupils: SchoolClass
    room: Room
    progress: Progress

    @property
    def slide(self) -> Slide:
        return self.place.slide

    def scene(self, view: View = View.WORDS, picture: Any = None, **changes: Any) -> Scene:
        """With the slide's own words and notes, apart from the `changes`."""
        slide = self.slide
        usual = Scene(slide.heading, slide.text, view, picture, say=slide.say, answer=slide.answer)
        return usual._replace(**changes)


def stand_in(sentence: str, say: str) -> Scene:
    """For a slide that cannot show what it usually does. Its usual notes would not hold either."""
    return Scene(sentence, say=say)


SceneMaker = Callable[[SlideContext], Scene]


def words_only(now: SlideContext) -> Scene:
    return now.scene()


def needing_a_class(make: SceneMaker) -> SceneMaker:
    def checked(now: SlideContext) -> Scene:
        if sentence := waiting(len(now.pupils.data.people)):
            return stand_in(sentence, aside("This slide needs the picks of at least two pupils."))
        return make(now)

    return checked
