"""The pupils' one address: what each tap does to the tablet's turn, and to the survey."""

import hashlib
import re
import threading
from http import HTTPStatus
from typing import Any

from flask import Flask, g, redirect, render_template, request
from werkzeug import Response

from orangecontrib.tasteogram.classroom.changes import answering, scrolling
from orangecontrib.tasteogram.classroom.changes.round_changes import judge, too_late
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.classroom.lesson_state import QUESTIONS
from orangecontrib.tasteogram.classroom.pages import turns
from orangecontrib.tasteogram.classroom.pages.expiring_tokens import ExpiringTokens
from orangecontrib.tasteogram.classroom.pages.form import form_details, room_for, ticked
from orangecontrib.tasteogram.classroom.pages.rate_limit import RateLimit
from orangecontrib.tasteogram.classroom.pages.speech import speak
from orangecontrib.tasteogram.classroom.pages.tablet_page import (
    Page,
    language_on,
    page_of,
    secret_page,
)
from orangecontrib.tasteogram.classroom.pages.turns import Tablet, Turn, TurnStep, new_id
from orangecontrib.tasteogram.classroom.projector import OwnLists
from orangecontrib.tasteogram.classroom.pupil_names import same_name_key
from orangecontrib.tasteogram.classroom.rules import MOST_CARDS
from orangecontrib.tasteogram.classroom.secret_numbers import typed_secret
from orangecontrib.tasteogram.classroom.store.survey import DiskTrouble, Survey
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, languages

COOKIE = "tablet"
COOKIE_SECONDS = 6 * 3600
FORMS = ("form", "test", "questions")
"""The templates of the pages that pupils fill in."""

Reply = Response | tuple[str, int]


class TurnOver(Refusal):
    """A tap came from a page whose turn has ended."""

    def __init__(self) -> None:
        super().__init__(_("That page was too old, so nothing on it was saved. Try again."))


STATUSES = {
    answering.WhoIsIt: HTTPStatus.CONFLICT,
    answering.Closed: HTTPStatus.FORBIDDEN,
    DiskTrouble: HTTPStatus.SERVICE_UNAVAILABLE,
}


class PupilPages:
    """Answers the tablets' requests.

    `show` gives the page that a tablet should have, and `act` takes a tap. Each kind of tap has a
    method, which gets the tablet and its page's turn, and returns the id of the turn to go on in,
    or "" for a new one.
    """

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._tablets = ExpiringTokens[Tablet](COOKIE_SECONDS)
        self._whereabouts: dict[int, str] = {}
        self._guesses = RateLimit(trusts=False)
        self._lists = OwnLists(survey.contents, survey.projector)
        self._lock = threading.RLock()
        """It guards the tablets and the lists, and is never held while the disk is waited for."""

    def add_to(self, app: Flask) -> None:
        app.get("/<key>")(self.show)
        app.post("/<key>")(self.act)
        app.route("/<key>/secret", methods=["GET", "POST"])(self.secret)
        app.get("/<key>/number")(self.number)
        app.after_request(_set_cookie)

    def show(self) -> Reply:
        """Give the tablet's page.

        An open page asks again every few seconds with its checksum, `seen`, and gets no content if
        it is still the right one. That never touches the disk.
        """
        tablet = self._tablet()
        turn_id = _turn_id()
        seen = request.args.get("seen")
        with self._lock:
            before = tablet.held(turn_id)
            survey = self.survey.contents
            if seen is None:
                turn = tablet.opened(turn_id, survey)
            else:
                turn = tablet.polled(turn_id, survey, "filled" in request.args)
            page = self._page(tablet, turn, turn_id)
        if page.checksum == seen and turn_id not in tablet.spent:
            return "", HTTPStatus.NO_CONTENT
        has_lost_change = before is not None and before.step is TurnStep.CHANGING and turn is None
        problem = _("The picks were not changed. The first ones count.") if has_lost_change else ""
        return self._render(page, tablet.usable(turn_id), problem), HTTPStatus.OK

    def act(self) -> Reply:
        """Do what the pressed button asks for, and send the browser on to its next page."""
        tablet = self._tablet()
        turn_id = _turn_id()
        if "language" in request.form:
            return self._switched(tablet, turn_id)
        speak(language_on(self.survey.contents, tablet, turn_id))
        taps = {
            "pick": self._pick,
            "choose": self._choose,
            "change": self._change,
            "save": self._save,
            "judge": self._judge,
            "reply": self._reply,
            "done": self._done,
            "start": self._start_feed,
            "tap": self._tap_clip,
            "guess": self._guess_half,
        }
        try:
            take_tap = taps.get(_tap(), self._send)
            return self._go_to(take_tap(tablet, turn_id))
        except Refusal as refusal:
            return self._refused(tablet, turn_id, refusal)

    def secret(self) -> Reply:
        """Ask for a secret number, and open the page of the pupil whose number is typed."""
        tablet = self._tablet()
        survey = self.survey.contents
        with self._lock:
            tablet.end()
            turn_id = tablet.usable(_turn_id())
            _take_language(tablet, None, turn_id)
        speak(language_on(survey, tablet, turn_id))
        if _tap() == "pick":
            return self._go_to(self._pick(tablet, turn_id))

        problem = ""
        status = HTTPStatus.OK
        if request.method == "POST" and "language" not in request.form:
            typed = typed_secret(request.form.get("secret", ""))
            answer = next(
                (each for each in survey.answers if typed in survey.secrets_of(each)), None
            )
            is_known = answer is not None or typed in survey.printed_secrets.values()
            status = self._guesses.status(request.remote_addr or "", is_known)
            if status != HTTPStatus.OK:
                problem = _("That number opens nothing. Check it, or ask your teacher.")
            elif answer is None:
                problem = _(
                    "Your picks are not in yet. Pick your favourites, or tell your teacher."
                )
            elif answer.replaces is not None:
                problem = _("Your teacher has not looked at your new picks yet. Ask them to.")
            else:
                self._whereabouts[answer.id] = tablet.fingerprint
                if "remember" in request.form:
                    tablet.remember(typed, survey)
                return self._go_to(self._begin(tablet, turn_id, TurnStep.OWN_PAGE, answer))
        return self._render(secret_page(survey, tablet), turn_id, problem), status

    def number(self) -> Response:
        """Show a pupil's secret number again, on a tablet on which nobody else has answered."""
        tablet = self._tablet()
        answer = tablet.only_pupil(self.survey.contents)
        return self._go_to(self._begin(tablet, new_id(), TurnStep.NUMBER, answer) if answer else "")

    def _send(self, tablet: Tablet, turn_id: str) -> str:
        """Store a sent form. That can only add an answer, so it is taken whoever's turn it is."""
        survey = self.survey.contents
        name = request.form.get("name", "")
        if turn_id in tablet.spent and same_name_key(tablet.spent[turn_id]) == same_name_key(name):
            raise TurnOver  # the next pupil went Back, and the browser sent it again
        form = answering.SentForm(
            name,
            ticked(survey),
            turn_id,
            stars=survey.rules.stars,
            who=request.form.get("who", ""),
            tablet=tablet.fingerprint,
        )
        receipt = form.receipt
        survey = self.survey.change(answering.answered, form)
        stored = next(answer for answer in survey.answers if answer.receipt == receipt)
        return self._begin(tablet, turn_id, TurnStep.THANKED, stored)

    def _pick(self, tablet: Tablet, turn_id: str) -> str:
        """Open an empty form."""
        return self._begin(tablet, turn_id, TurnStep.PICKING)

    def _choose(self, tablet: Tablet, turn_id: str) -> str:
        """Open the page of the pupil whose name was tapped, if they are in line on this tablet."""
        who = request.form.get("choose", type=int)
        in_line = tablet.in_line(self.survey.contents)
        answer = next((each for each in in_line if each.id == who), None)
        return self._begin(tablet, turn_id, TurnStep.OWN_PAGE, answer) if answer else ""

    def _change(self, tablet: Tablet, turn_id: str) -> str:
        """Open the form again, for the pupil who has just sent it."""
        answer = self._holder(tablet, turn_id, TurnStep.THANKED, TurnStep.CHANGING)
        return self._begin(tablet, turn_id, TurnStep.CHANGING, answer)

    def _save(self, tablet: Tablet, turn_id: str) -> str:
        """Store that pupil's changed picks."""
        answer = self._holder(tablet, turn_id, TurnStep.THANKED, TurnStep.CHANGING)
        self.survey.change(answering.changed, answer.id, ticked(self.survey.contents))
        return self._begin(tablet, turn_id, TurnStep.THANKED, answer)

    def _judge(self, tablet: Tablet, turn_id: str) -> str:
        """Store a pupil's answers in the blind test."""
        number = request.form.get("round", -1, int)
        if number != self.survey.contents.open_round and not tablet.held(turn_id):
            raise too_late()
        answer = self._holder(tablet, turn_id, TurnStep.OWN_PAGE)
        self.survey.change(judge, answer.id, number, _likes())
        return self._begin(tablet, turn_id, TurnStep.OWN_PAGE, answer)

    def _reply(self, tablet: Tablet, turn_id: str) -> str:
        """Store a pupil's answers to the exit questions."""
        if self.survey.contents.exit_questions.are_over and not tablet.held(turn_id):
            raise answering.questions_ended()
        answer = self._holder(tablet, turn_id, TurnStep.OWN_PAGE)
        self.survey.change(answering.reply, answer.id, _choices())
        return self._begin(tablet, turn_id, TurnStep.OWN_PAGE, answer)

    def _start_feed(self, tablet: Tablet, turn_id: str) -> str:
        answer = self._holder(tablet, turn_id, TurnStep.OWN_PAGE)
        run = request.form.get("run", -1, int)
        asks_for_short_feed = "shared" in request.form
        is_shared = asks_for_short_feed or tablet.is_used_by_others(answer, self.survey.contents)
        self.survey.change(scrolling.start, answer.id, run, request.form.get("aim", ""), is_shared)
        return turn_id

    def _tap_clip(self, tablet: Tablet, turn_id: str) -> str:
        """Store a Watch or a Skip."""
        answer = self._holder(tablet, turn_id, TurnStep.OWN_PAGE)
        run = request.form.get("run", -1, int)
        place = request.form.get("place", -1, int)
        watched = request.form.get("watched") == "yes"
        self.survey.change(scrolling.tap, answer.id, run, place, watched)
        return turn_id

    def _guess_half(self, tablet: Tablet, turn_id: str) -> str:
        answer = self._holder(tablet, turn_id, TurnStep.OWN_PAGE)
        self.survey.change(scrolling.guess, answer.id, request.form.get("aim", ""))
        return turn_id

    def _done(self, tablet: Tablet, turn_id: str) -> str:
        """Close a pupil's list, and end their turn."""
        if (turn := tablet.held(turn_id)) and turn.answer:
            tablet.done.add((turn.answer.id, turn.phase))
        return ""

    def _holder(self, tablet: Tablet, turn_id: str, *steps: TurnStep) -> Answer:
        """The answer of the pupil whose turn it is.

        Refuses a tap that did not come from their page.
        """
        turn = tablet.held(turn_id)
        answer = turn.answer_in(self.survey.contents) if turn and turn.step in steps else None
        if answer is None or answer.id != request.form.get("pupil", type=int):
            raise TurnOver
        return answer

    def _begin(
        self, tablet: Tablet, turn_id: str, step: TurnStep, answer: Answer | None = None
    ) -> str:
        with self._lock:
            return tablet.begin(turn_id, step, self.survey.contents, answer)

    def _go_to(self, turn_id: str) -> Response:
        return redirect(f"/{self.survey.key}?turn={turn_id or new_id()}", HTTPStatus.SEE_OTHER)

    def _refused(self, tablet: Tablet, turn_id: str, refusal: Refusal) -> Reply:
        """Give the page again, with the refusal.

        All that was filled in stays, if it is still that pupil's turn.
        """
        status = STATUSES.get(type(refusal), HTTPStatus.BAD_REQUEST)
        if isinstance(refusal, DiskTrouble):
            refusal = Refusal(_("That was not saved. Tell your teacher, then press Send again."))
        with self._lock:
            survey = self.survey.contents
            if isinstance(refusal, TurnOver):
                tablet.end()
            elif not _tap():  # a form was sent, and stays its sender's to correct
                turn_id = tablet.begin(turn_id, TurnStep.PICKING, survey)
            turn = tablet.opened(turn_id, survey)
            _note_typed_name(turn)
            page = self._page(tablet, turn, turn_id)
        filled = _filled(survey) if turn else {}
        return self._render(page, tablet.usable(turn_id), refusal, **filled), status

    def _switched(self, tablet: Tablet, turn_id: str) -> Reply:
        """Give the same page in another language, with all that was filled in.

        Nothing is stored.
        """
        with self._lock:
            survey = self.survey.contents
            is_over = turn_id in tablet.spent
            is_filled = bool(request.form.get("name") or ticked(survey))
            is_a_new_form = "name" in request.form and not (is_over or tablet.held(turn_id))
            if is_a_new_form and is_filled:
                tablet.begin(turn_id, TurnStep.PICKING, survey)
            turn = tablet.opened(turn_id, survey)
            if not is_over:  # or the next pupil went Back, and the browser sent it again
                _take_language(tablet, turn, turn_id)
            _note_typed_name(turn)
            page = self._page(tablet, turn, turn_id)
        filled = _filled(survey) if turn else {}
        return self._render(page, tablet.usable(turn_id), "", **filled), HTTPStatus.OK

    def _tablet(self) -> Tablet:
        """Find the tablet by its cookie.

        A browser that keeps none is known by its turn, for that turn only.
        """
        cookie = request.cookies.get(COOKIE)
        known_by = cookie or _turn_id()
        # An address can be handed on, so its turn must not become two tablets' cookie.
        g.cookie = known_by if cookie or request.method == "POST" else new_id()
        token = f"{self.survey.contents.token} {known_by}"  # so it is another in each survey
        fingerprint = hashlib.sha256(token.encode()).hexdigest()[:32]
        with self._lock:
            tablet = self._tablets.get(fingerprint) or Tablet(fingerprint, self._whereabouts)
            self._tablets.give(tablet, fingerprint)
        return tablet

    def _page(self, tablet: Tablet, turn: Turn | None, turn_id: str) -> Page:
        survey = self.survey.contents
        projector = self.survey.projector
        if self._lists.survey is not survey or self._lists.projector != projector:
            self._lists = OwnLists(survey, projector)
        speak(language_on(survey, tablet, turn_id))
        return page_of(self._lists, tablet, turn)

    def _render(self, page: Page, turn_id: str, problem: Refusal | str, **filled: Any) -> str:
        """Make a page's HTML, with a problem to show and with what was `filled` in on it."""
        survey = self.survey.contents
        details = page.details | (filled if page.template in FORMS else {})
        problem = problem or details.get("note", "")
        if page.template == "form":
            if not (problem or survey.rules.is_open):
                problem = answering.entry_closed()
            details = form_details(survey, problem, turn_id) | details
        return render_template(
            f"{page.template}.html",
            **{"deck": survey.shown_cards, "room_for": room_for, "problem": problem} | details,
            key=self.survey.key,
            turn=turn_id,
            checksum=page.checksum,
            idle_seconds=turns.IDLE_SECONDS,
            follows_a_tap=request.method == "POST" or "turn" in request.args,
        )


def _turn_id() -> str:
    """The id of the turn of the page that the request came from, or a new one."""
    if "turn_id" not in g:
        given = request.values.get("turn", "")
        g.turn_id = given if re.fullmatch(r"[\w-]{1,40}", given, re.ASCII) else new_id()
    return g.turn_id


def _tap() -> str:
    """Which button was pressed; "" for the form's Send, which needs only `name` and `pick`."""
    return "choose" if "choose" in request.form else request.form.get("do", "")


def _take_language(tablet: Tablet, turn: Turn | None, turn_id: str) -> None:
    if (code := request.form.get("language", "")) in languages():
        tablet.choose_language(turn, turn_id, code)


def _note_typed_name(turn: Turn | None) -> None:
    if turn is not None and turn.step is TurnStep.PICKING:
        turn.typed = request.form.get("name", "")


def _filled(survey: Contents) -> dict[str, Any]:
    """What the request has filled in, as the templates take it."""
    return {
        "name": request.form.get("name", ""),
        "picks": ticked(survey),
        "likes": _likes(),
        "choices": _choices(),
    }


def _likes() -> dict[int, bool]:
    said = {number: request.form.get(f"like-{number}") for number in range(1, MOST_CARDS + 1)}
    return {number: word == "yes" for number, word in said.items() if word in ("yes", "no")}


def _choices() -> list[int | None]:
    return [request.form.get(f"choice-{number}", type=int) for number in range(QUESTIONS)]


def _set_cookie(response: Response) -> Response:
    if "cookie" in g:
        response.set_cookie(COOKIE, g.cookie, COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
