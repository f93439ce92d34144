"""The pupils' pages: the form, and the thanks.

Tablets are shared, so nothing that outlives a page shows what a pupil picked: the address of the
thanks opens only once.
"""

import secrets
from http import HTTPStatus
from typing import NamedTuple

from flask import Flask, redirect, render_template, request
from werkzeug import Response

from orangecontrib.tasteogram.classroom.changes.answering import (
    Closed,
    Entry,
    WhoIsIt,
    answered,
    entry_closed,
)
from orangecontrib.tasteogram.classroom.contents import Answer, Picks
from orangecontrib.tasteogram.classroom.pages.expiring_tokens import ExpiringTokens
from orangecontrib.tasteogram.classroom.pages.form import render_form, room_for, rules_mark, ticked
from orangecontrib.tasteogram.classroom.pages.results import ResultPages
from orangecontrib.tasteogram.classroom.pages.tablets import own_answers, tablet_mark
from orangecontrib.tasteogram.classroom.store.survey import DiskTrouble, Survey
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

THANKS_SECONDS = 90
"""Then a tablet that was put down goes on to the next pupil by itself."""
CHANGE_SECONDS = 20 * 60
STATUSES = {
    WhoIsIt: HTTPStatus.CONFLICT,
    Closed: HTTPStatus.FORBIDDEN,
    DiskTrouble: HTTPStatus.SERVICE_UNAVAILABLE,
}


class Sent(NamedTuple):
    answer: Answer
    """With the name as it was typed: the stored one would tell who is on the class list."""
    ticket: str


class PupilPages:
    def __init__(self, survey: Survey, results: ResultPages) -> None:
        self.survey, self.results = survey, results
        self.unthanked = ExpiringTokens[Sent](THANKS_SECONDS)
        self.changeable = ExpiringTokens[Sent](CHANGE_SECONDS)
        self.gone = ExpiringTokens[bool](24 * 3600)
        """Ticket and name of those who have handed the tablet on."""

    def add_to(self, app: Flask) -> None:
        app.get("/<key>")(self.new_form)
        app.post("/<key>")(self.submit)
        app.get("/<key>/thanks/<word>")(self.thanks)
        app.post("/<key>/change")(self.change)
        app.post("/<key>/next")(self.next_pupil)
        for path in ("change", "next"):  # a browser's Back may ask for them so
            app.get(f"/<key>/{path}")(self._to_form)
        app.get("/<key>/rules")(self.rules)

    def rules(self) -> Response:
        """Asked for every few seconds by an open form. The header tells an idle one to move on."""
        contents = self.survey.contents
        news = {"Tasteogram-Results": "yes"} if self.results.has_news(contents) else {}
        return Response(rules_mark(contents), headers=news)

    def new_form(self) -> Response | str:
        if self.results.has_news(self.survey.contents) and "new" not in request.args:
            return redirect(f"/{self.survey.key}/results", HTTPStatus.SEE_OTHER)
        if not self.survey.contents.rules.is_open:
            return render_template("notice.html", words=entry_closed(), again=5)
        return self._form(secrets.token_urlsafe(12), "", {})

    def submit(self) -> Response | tuple[str, int]:
        form, contents = request.form, self.survey.contents
        ticket = form.get("ticket", "")[:40] or secrets.token_urlsafe(12)
        name, picks, change = form.get("name", ""), ticked(contents), form.get("change", "")
        if self.gone.get(f"{ticket} {name}"):  # the next pupil went Back, and it was sent again
            return self._to_form()
        sent = self.changeable.get(change)
        change = change if sent else ""
        if "redraw" in form:
            problem = None if contents.rules.is_open else entry_closed()
            return self._form(ticket, name, picks, problem, change), HTTPStatus.OK
        own = sent.answer if sent else None
        about = (contents.rules.stars, form.get("who", ""), own, tablet_mark(contents))
        entry = Entry(name, picks, ticket, *about)
        try:
            answers = self.survey.change(answered, entry).answers
        except Refusal as refusal:
            status = STATUSES.get(type(refusal), HTTPStatus.BAD_REQUEST)
            if isinstance(refusal, DiskTrouble):
                words = _("Your picks were not saved. Tell your teacher, then press Send again.")
                refusal = Refusal(words)
            return self._form(ticket, name, picks, refusal, change), status
        self.changeable.get(change, use_up=True)
        stored = next(answer for answer in answers if answer.receipt == entry.receipt)
        word = self.unthanked.give(Sent(stored._replace(name=name, picks=picks), ticket))
        return redirect(f"/{self.survey.key}/thanks/{word}", HTTPStatus.SEE_OTHER)

    def thanks(self, word: str) -> Response | str:
        if (sent := self.unthanked.get(word, use_up=True)) is None:
            return self._to_form()
        contents = self.survey.contents
        return render_template(
            "thanks.html",
            key=self.survey.key,
            answer=sent.answer,
            cards=[card for card in contents.shown_cards if card.number in sent.answer.picks],
            room_for=room_for,
            with_stars=contents.rules.stars,
            change=self.changeable.give(sent),
            seconds=THANKS_SECONDS,
        )

    def change(self) -> Response | str:
        word = request.form.get("change", "")
        if (sent := self.changeable.get(word)) is None:
            return self._to_form()
        return self._form(sent.ticket, sent.answer.name, sent.answer.picks, None, word)

    def next_pupil(self) -> Response:
        if sent := self.changeable.get(request.form.get("change", ""), use_up=True):
            self.gone.give(True, f"{sent.ticket} {sent.answer.name}")
        return self._to_form()

    def _to_form(self) -> Response:
        return redirect(f"/{self.survey.key}", HTTPStatus.SEE_OTHER)

    def _form(
        self, ticket: str, name: str, picks: Picks, problem: Refusal | None = None, change: str = ""
    ) -> str:
        contents, key = self.survey.contents, self.survey.key
        details = {"change": change, "has_answered": bool(own_answers(contents))}
        return render_form(contents, key, name, picks, problem, ticket, **details)
