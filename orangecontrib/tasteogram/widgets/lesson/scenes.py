"""From a slide and the class to what the projector shows of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from orangecontrib.tasteogram.classroom.remote import Choice
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import isolated, language
from orangecontrib.tasteogram.teaching.script import Slide, Track
from orangecontrib.tasteogram.widgets.did_it_work.job import Standing
from orangecontrib.tasteogram.widgets.lesson.job import SchoolClass
from orangecontrib.tasteogram.widgets.lesson.notebook import Notebook


class Scene(NamedTuple):
    heading: str
    text: str = ""
    picture: Any = None
    """Its type says which view shows it. With none, the words fill the screen."""
    choice: Choice | None = None
    """For the teacher's phone."""
    blanks: Mapping[str, object] = {}
    """What fills the slide's heading, which the phone has in the teacher's language."""
    shows_volunteer: bool = False


@dataclass(frozen=True, eq=False)
class Moment:
    """All that a scene is made from."""

    track: Track
    slide: Slide
    pupils: SchoolClass
    survey: Standing
    notebook: Notebook
    is_rehearsal: bool
    progress: Progress

    def scene(self, picture: Any = None, text: str | None = None, **blanks: object) -> Scene:
        """With the slide's own heading and, unless another is given, its text."""
        text = self.slide.text if text is None else text
        filled = {key: isolated(str(blank)) for key, blank in blanks.items()}
        return Scene(self.slide.heading.format(**filled), text, picture, blanks=filled)


Maker = Callable[[Moment], Scene]


def remembered(make: Maker) -> Maker:
    """For a scene that is slow, and stays the same while the class does."""

    def recall(now: Moment) -> Any:
        key = (now.slide.key, language(), *sorted(now.notebook.chosen.items()))
        if key not in now.pupils.remembered:
            now.pupils.remembered[key] = make(now)
        return now.pupils.remembered[key]

    return recall
