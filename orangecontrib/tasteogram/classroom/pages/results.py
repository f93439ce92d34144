"""What comes after the form: the blind test, and then each pupil's own list.

A tablet is shown only the pupils who answered on it. Where there are several, they take turns, and
a list that was closed does not open again until the teacher shows the results anew.
"""

import threading
import zlib
from http import HTTPStatus

from flask import Flask, redirect, render_template, request
from werkzeug import Response

from orangecontrib.tasteogram.classroom.changes.round_changes import judge
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.classroom.pages.tablets import own_answers
from orangecontrib.tasteogram.classroom.projector import OwnLists
from orangecontrib.tasteogram.classroom.store.survey import DiskTrouble, Survey
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

SHARED_SECONDS = 90
"""Then a shared tablet that was put down stops showing a list."""


class ResultPages:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._lists = OwnLists(survey.contents, survey.projector)
        self._turn = threading.Lock()
        self._done: set[tuple[int, object]] = set()
        """Who has closed their list, and in which showing."""

    def add_to(self, app: Flask) -> None:
        app.get("/<key>/results")(self.page)
        app.post("/<key>/results")(self.act)
        app.get("/<key>/state")(self.state)

    def has_news(self, contents: Contents) -> bool:
        """Whether this tablet should leave the empty form."""
        return bool(self._waiting(contents))

    def _showing(self, contents: Contents) -> object:
        return contents.showings, tuple(each.joined for each in contents.rounds)

    def _waiting(self, contents: Contents) -> list[Answer]:
        return [
            answer
            for answer in own_answers(contents)
            if contents.to_judge(answer)
            or (contents.results and (answer.id, self._showing(contents)) not in self._done)
        ]

    def _whose(self, contents: Contents) -> Answer | None:
        waiting = self._waiting(contents)
        if len(own_answers(contents)) == 1:
            return next(iter(waiting), None)
        return next(
            (each for each in waiting if each.id == request.values.get("who", 0, int)), None
        )

    def _view(self, contents: Contents) -> dict[str, object]:
        """All that the page shows, so that a change in it can be noticed."""
        answer, shared = self._whose(contents), len(own_answers(contents)) > 1
        if answer is None:
            turns = [(each.id, each.name) for each in self._waiting(contents)]
            return {"page": "turns", "turns": turns}
        view = {"who": answer.id, "name": answer.name, "shared": shared}
        if asked := contents.to_judge(answer):
            cards = [contents.shown_cards[offer.card - 1] for offer in asked]
            return view | {"page": "test", "cards": cards, "round": contents.open_round}
        with self._turn:
            if self._lists.survey is not contents or self._lists.projector != self.survey.projector:
                self._lists = OwnLists(contents, self.survey.projector)
            found, alias = self._lists.of(answer), self._lists.alias(answer)
        return view | {"page": "list", "found": found, "alias": alias}

    def state(self) -> str:
        """Asked for every few seconds by each waiting tablet, so it never touches the disk."""
        return _mark(self._view(self.survey.contents))

    def page(self, likes: dict[int, bool] | None = None, problem: str = "") -> Response | str:
        contents = self.survey.contents
        if not own_answers(contents):
            return redirect(f"/{self.survey.key}", HTTPStatus.SEE_OTHER)
        view = self._view(contents)
        return render_template(
            f"{view['page']}.html",
            key=self.survey.key,
            mark=_mark(view),
            is_open=contents.rules.is_open,
            seconds=SHARED_SECONDS,
            likes=likes or {},
            problem=problem,
            **view,
        )

    def act(self) -> Response | tuple[Response | str, int]:
        contents, form = self.survey.contents, request.form
        answer, again = self._whose(contents), ""
        if answer is not None and "done" in form:
            self._done.add((answer.id, self._showing(contents)))
        elif answer is not None:
            said = {card.number: form.get(f"like-{card.number}") for card in contents.cards}
            likes = {
                number: word == "yes" for number, word in said.items() if word in ("yes", "no")
            }
            try:
                self.survey.change(judge, answer.id, form.get("round", -1, int), likes)
            except DiskTrouble:
                words = _("Your answers were not saved. Tell your teacher, then press Send again.")
                return self.page(likes, words), HTTPStatus.SERVICE_UNAVAILABLE
            except Refusal as refusal:
                return self.page(likes, str(refusal)), HTTPStatus.BAD_REQUEST
            again = f"?who={answer.id}" if contents.results else ""
        return redirect(f"/{self.survey.key}/results{again}", HTTPStatus.SEE_OTHER)


def _mark(view: dict[str, object]) -> str:
    return str(zlib.crc32(repr(view).encode()))
