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
    """What the teacher's screen shows, as far as the tablets must agree with it."""

    shown: tuple[ShownLists, ...] = ()
    """The workflow's lists, the last looked at first. Some may be another class's."""
    hide_names: bool = False


class OwnLists:
    """Each pupil's part of the projector's lists, for one state of a survey.

    If the projector has no lists of this class, the lesson's usual ones are made.
    """

    def __init__(self, survey: Contents, projector: Projector) -> None:
        self.survey = survey
        self.projector = projector
        self._cards = {card.title: card for card in survey.shown_cards}
        self._found: dict[tuple[int, str], list[tuple[Card, str]] | None] = {}

    def _has_pupil(self, shown: ShownLists, answer: Answer) -> bool:
        """Whether these lists have this pupil.

        The picks must fit too, as another class may have the name.
        """
        own = {self.survey.shown_cards[number - 1].title for number in answer.picks}
        return own <= shown.chosen.get(self.survey.names[answer.id], set())

    @cached_property
    def _shown(self) -> ShownLists:
        for shown in self.projector.shown:
            if any(self._has_pupil(shown, answer) for answer in self.survey.counted):
                return shown
        return ShownLists.of_the_lesson(self.survey.data())

    def of(self, answer: Answer) -> list[tuple[Card, str]] | None:
        """The pupil's cards, each with its reason; None while the projector has no such list."""
        key = answer.id, language()
        if key not in self._found:
            self._found[key] = self._list_of(answer)
        return self._found[key]

    def _list_of(self, answer: Answer) -> list[tuple[Card, str]] | None:
        if not self._has_pupil(self._shown, answer):
            return None
        listed = self._shown.of(self.survey.names[answer.id])
        return [(self._card(title), reason) for title, reason in listed]

    def _card(self, title: str) -> Card:
        """The survey's card; or a bare one, as the projector's lists may have other items too."""
        return self._cards.get(title) or Card(number=0, title=title, picture="", source="")

    def worksheet_neighbors(self, answer: Answer) -> list[str] | None:
        """The pupil's neighbors at their own table, as the worksheet names them, if known.

        Like those in the class, they are in name order, as the tablet may be shared.
        """
        names = self._shown.at_table.get(self.survey.names[answer.id])
        return None if names is None else sorted(names, key=name_key)

    def tablemates(self, answer: Answer) -> list[tuple[str, list[int]]]:
        """The others at the pupil's table, in the worksheet's order, with their cards' numbers."""
        names = self.survey.names
        numbers = {names[each.id]: sorted(each.picks) for each in self.survey.counted}
        rows = self._shown.tablemates.get(names[answer.id], {})
        return [(label, numbers.get(name, [])) for name, label in rows.items()]

    def class_neighbors(self, answer: Answer) -> list[str] | None:
        """The pupil's neighbors in the whole class, as the screen names them, if known."""
        model = self._shown.model
        if model.network is None or not self._has_pupil(self._shown, answer):
            return None
        person = model.data.people.position[self.survey.names[answer.id]]
        names = [self._on_screen(neighbor.name) for neighbor in model.network.of(person)]
        return sorted(names, key=name_key)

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
