"""Which survey a workflow has, from planning it to serving it.

Class Survey and Lesson both work through the desk, and follow it. Neither knows the other.
"""

import secrets
import socket
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from orangecontrib.tasteogram.classroom.changes import teacher_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.serving import addresses
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _, pupils_language


@dataclass(frozen=True)
class RuleChoices:
    """What the teacher has chosen for the rules of a new survey."""

    picks: tuple[int, int] | None = None
    """The least and the most picks; None for what is usual with so many cards."""
    stars: bool = False
    shuffled: bool = False
    language: str = ""
    """It is "" for Orange's own language, whichever that is at the time."""
    trust_names: bool = False

    def rules(self, cards: int) -> Rules:
        """Make the rules for a survey with so many cards."""
        rules = Rules(
            least=1,
            most=1,
            shuffled=self.shuffled,
            language=self.language or pupils_language(),
            stars=self.stars,
            trust_names=self.trust_names,
        )
        if self.picks is not None:
            least, most = self.picks
            if most <= cards:
                return replace(rules, least=least, most=most)
        return rules.as_usual(cards)

    def after(self, changes: Mapping[str, Any]) -> "RuleChoices":
        """These choices after the teacher has changed some fields of `Rules`."""
        names = {each.name for each in fields(self)}
        wishes = replace(self, **{name: changes[name] for name in names & changes.keys()})
        if wishes.language == pupils_language():
            wishes = replace(wishes, language="")
        if "least" in changes:
            return replace(wishes, picks=(changes["least"], changes["most"]))
        if "stars" in changes:  # stars and picks have different usual numbers
            return replace(wishes, picks=None)
        return wishes


class PlannedSurvey(NamedTuple):
    """What a new survey is made from, besides its rules."""

    cards: Preferences
    name: str
    pupils: tuple[str, ...]


_desks = WeakValueDictionary[str, "Desk"]()


def desk_with(desk_id: str) -> "Desk | None":
    """Find a desk of this program by its `id`."""
    return _desks.get(desk_id)


class Desk:
    """Plans, makes and serves a workflow's survey.

    Its listeners are called, from any thread, when it has another survey or other choices of rules.
    """

    def __init__(self, store: SurveyStore, key: str, plan: str, wishes: RuleChoices) -> None:
        self.store = store
        self.wishes = wishes
        self.id = secrets.token_hex(8)
        """A table says by this id that it comes from this desk. It lasts while the program runs."""
        self.plan = plan or secrets.token_hex(8)
        """The id of the survey to be, by which a workflow that is saved before Start finds it."""
        key = key or store.made_for(plan)
        self.key = key if key in store.stored() else ""
        """The key of the survey that is open; "" while one is only planned."""
        self.draft: PlannedSurvey | None = None
        self.port = addresses.PORT
        self.only_here = False
        self.picture_notes: list[str] = []
        """What was said of missing pictures, when they were last fetched."""
        self._started: tuple[Host, object] | None = None
        """The host and the server that this desk started."""
        self._listeners: list[Callable[[], None]] = []
        self._starting = threading.Lock()
        _desks[self.id] = self

    def add_listener(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def remove_listener(self, listener: Callable[[], None]) -> None:
        self._listeners.remove(listener)

    def _notify(self) -> None:
        for listener in self._listeners.copy():
            listener()

    def choose(self, key: str) -> None:
        """Turn to the survey with this key; or, for "", plan a new one."""
        if key == self.key:
            return
        self.stop_serving()
        if not key:
            self.plan = secrets.token_hex(8)
        self.key = key
        self.draft = None
        self.picture_notes = []
        self.wishes = replace(self.wishes, trust_names=False)  # each class starts safe
        self._notify()

    def set_rules(self, changes: Mapping[str, Any]) -> Future[Contents] | None:
        """Change rules, of the open survey and for the next new one.

        Returns the open one's change, if any.
        """
        self.wishes = self.wishes.after(changes)
        self._notify()
        if not self.key:
            return None
        return self.store.open(self.key).change(teacher_changes.set_rules, changes)

    def get_ready(self, with_server: bool, progress: Progress) -> Host:
        """Make the survey if it is only planned, and serve it if that is wanted. It may be slow."""
        with self._starting:
            if self.key:
                host = self.store.open(self.key)
            else:
                if with_server:
                    self._listen().close()  # first, so that a busy port leaves no empty survey
                host = self._create(progress)
            if with_server and host.server is None:
                self._started = host, host.serve(self._listen())
            return host

    def _listen(self) -> socket.socket:
        place = addresses.HERE if self.only_here else addresses.EVERYWHERE
        return addresses.listen(place, self.port)

    def _create(self, progress: Progress) -> Host:
        """Make the planned survey, which is the open one from then on."""
        if (draft := self.draft) is None:
            raise Refusal(_("The cards are not ready. Look at Class Survey."))
        rules = self.wishes.rules(len(draft.cards.items))
        host, self.picture_notes = self.store.create(
            draft.cards, rules, draft.name, draft.pupils, progress, self.plan
        )
        self.key = host.survey.key
        self.draft = None
        self._notify()
        return host

    def stop_serving(self) -> None:
        """Stop the server, but only if this desk started it.

        Another widget may be serving the same survey.
        """
        if self._started is not None:
            host, server = self._started
            if host.server is server:
                host.stop()
        self._started = None
