"""What the projector shows of a survey, so that each tablet can show its pupil's part."""

from dataclasses import dataclass
from functools import cached_property

from orangecontrib.tasteogram.classroom.contents import Answer, Card, Contents
from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from orangecontrib.tasteogram.i18n import language


@dataclass(frozen=True)
class Projector:
    shown: tuple[ShownLists, ...] = ()
    """Those of the workflow, the last looked at first. Some may be another class's."""
    hide_names: bool = False


class OwnLists:
    """For one state of a survey. With no lists of its own on the projector, the lesson's."""

    def __init__(self, survey: Contents, projector: Projector) -> None:
        self.survey, self.projector = survey, projector
        self._cards = {card.title: card for card in survey.shown_cards}
        self._found: dict[tuple[int, str], list[tuple[Card, str]] | None] = {}

    def _is_in(self, shown: ShownLists, answer: Answer) -> bool:
        """By name and by first picks, as another class may have the same names."""
        own = {self.survey.shown_cards[number - 1].title for number in answer.picks}
        return own <= shown.chosen.get(self.survey.names[answer.id], set())

    @cached_property
    def _shown(self) -> ShownLists:
        for shown in self.projector.shown:
            if any(self._is_in(shown, answer) for answer in self.survey.counted):
                return shown
        return ShownLists.of_the_lesson(self.survey.data())

    def of(self, answer: Answer) -> list[tuple[Card, str]] | None:
        """Each card with its reason; None while the projector has no list for the pupil."""
        key = answer.id, language()
        if key not in self._found:
            self._found[key] = (
                None
                if not self._is_in(self._shown, answer)
                else [
                    (self._cards.get(title) or Card(0, title, "", ""), reason)
                    for title, reason in self._shown.of(self.survey.names[answer.id])
                ]
            )
        return self._found[key]

    def neighbors_of(self, answer: Answer, at_table: bool) -> list[str] | None:
        """As the worksheets and the screen call them; None while the projector does not know.

        They are in name order and have no counts, as the tablet may be shared.
        """
        name, shown = self.survey.names[answer.id], self._shown
        if at_table:
            found = shown.at_table.get(name)
        elif self._is_in(shown, answer) and shown.model.network is not None:
            others = shown.model.network.of(shown.model.data.people.position[name])
            found = [self._on_screen(other.name) for other in others]
        else:
            found = None
        return None if found is None else sorted(found, key=name_key)

    def _on_screen(self, name: str) -> str:
        return self._animals[name] if self.projector.hide_names else name

    def alias(self, answer: Answer) -> str:
        """What the screen calls the pupil, if not by their name."""
        name = self.survey.names[answer.id]
        if self.projector.hide_names:
            return self._animals.get(name, "")
        return "" if name == answer.name else name

    @cached_property
    def _animals(self) -> dict[str, str]:
        data = self._shown.model.data
        return dict(zip(data.people, animals_of(data)))
