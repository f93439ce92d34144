"""What the secret token opens: the teacher's pages, and the data link."""

import secrets
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Flask, abort, redirect, render_template, request
from werkzeug import Response

from orangecontrib.tasteogram.classroom import checks
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.changes.round_changes import (
    awaits_blind_test,
    show_results,
    spoiling_text,
)
from orangecontrib.tasteogram.classroom.changes.undoing import Action, Undoable
from orangecontrib.tasteogram.classroom.contents import Contents, Picks
from orangecontrib.tasteogram.classroom.excel import workbook
from orangecontrib.tasteogram.classroom.pages.expiring_tokens import ExpiringTokens
from orangecontrib.tasteogram.classroom.pages.form import form_details, ticked
from orangecontrib.tasteogram.classroom.pages.speech import speak
from orangecontrib.tasteogram.classroom.pupil_names import LONGEST_NAME
from orangecontrib.tasteogram.classroom.remote import ChoiceKind, Cue
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.classroom.store.survey_file import PICTURES
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.explaining.notices import about_picks
from orangecontrib.tasteogram.i18n import _, isolated, teachers_language

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
PAGE_SECONDS = 3600
"""For so long, the buttons of a page work."""


class Overview:
    """The rows of the teacher's page, as they were when it was drawn.

    They stay in their places until the teacher asks for new ones, so that nothing moves under a
    finger, and each button does what it said.
    """

    def __init__(self, survey: Contents) -> None:
        self.survey = survey
        self.notices = about_picks(survey.data())
        self.sections = {
            "all": [checks.all_names(survey)],
            "names": checks.names(survey),
            "corrections": checks.corrections(survey),
            "tablets": checks.tablets(survey),
            "answers": [checks.pupil(survey, answer) for answer in survey.counted],
        }
        self.buttons = {
            f"{section}.{place}.{number}": (row, action)
            for section, rows in self.sections.items()
            for place, row in enumerate(rows)
            for number, action in enumerate(row.actions)
        }
        """Each button's row and action, by the value that the button sends."""


class LastChange(NamedTuple):
    """What Undo would take back."""

    button: str
    """The value of its Undo button, so that the button on an old page does nothing."""
    change: Undoable


class TeacherPages:
    """Answers the requests that carry the survey's token."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._overviews = ExpiringTokens[Overview](PAGE_SECONDS)
        self._last: LastChange | None = None
        self._workbook: tuple[Contents | None, bytes] = (None, b"")
        """The contents that were last sent as a workbook, and that workbook."""

    def add_to(self, app: Flask) -> None:
        """Serve the teacher's pages, each of which first checks the teacher's token."""
        pages = Blueprint("teacher", __name__)
        pages.before_request(self.check_token)
        pages.get("/<key>/data")(self.data)
        pages.get("/<key>/teacher")(self.overview)
        pages.post("/<key>/teacher")(self.act)
        pages.route("/<key>/teacher/picks", methods=["GET", "POST"])(self.picks)
        pages.route("/<key>/teacher/lesson", methods=["GET", "POST"])(self.lesson)
        app.register_blueprint(pages)

    def check_token(self) -> None:
        token = request.args.get("token", "")
        if not secrets.compare_digest(token.encode(), self.survey.contents.token.encode()):
            abort(HTTPStatus.FORBIDDEN)

    def link(self, path: str = "teacher") -> str:
        return f"/{self.survey.key}/{path}?token={self.survey.contents.token}"

    def data(self) -> Response:
        """Send the answers as a workbook. It is kept, as Pumice File asks every few seconds."""
        self.survey.refresh()
        contents = self.survey.contents
        made_from, file = self._workbook
        if contents is not made_from:
            data = self.survey.data(contents)
            links = tuple(f"{PICTURES}/{Path(path).name}" if path else "" for path in data.pictures)
            file = workbook(replace(data, pictures=links))
            self._workbook = contents, file
        name = {"Content-Disposition": f'attachment; filename="{self.survey.key}.xlsx"'}
        return Response(file, mimetype=XLSX, headers=name)

    def lesson(self) -> Response | str:
        """Show the lesson's remote control, or pass a tap on it to the lesson."""
        remote = self.survey.remote
        form = request.form
        speak(teachers_language())  # as the cue is
        if request.method == "POST":
            for button in ("move", *ChoiceKind):
                if remote and button in form:
                    remote.press(form.get("slide", ""), button, form[button])
            return redirect(self.link("teacher/lesson"), HTTPStatus.SEE_OTHER)
        cue = Cue("", "", _("Open Lesson on the computer. This page then goes on by itself."))
        if remote is not None:
            cue = remote.cue
            remote.on_visit()
        return render_template("lesson.html", cue=cue, now=self.survey.contents, link=self.link)

    def overview(self, problem: str = "") -> str:
        """Show the teacher's page.

        If the request names a `page`, it has the rows that that one had.
        """
        now = self.survey.contents
        page = request.values.get("page", "")
        if (rows := self._overviews.get(page)) is None:
            rows = Overview(now)
            page = self._overviews.give(rows)
        last = self._last
        form = request.form
        refused = {}  # by an answer's id, a new name that was not taken, to be shown again
        if problem and form.get("do") == "rename":
            refused[form.get("answer", 0, int)] = form.get("name", "")
        return render_template(
            "teacher.html",
            key=self.survey.key,
            now=now,
            missing=now.missing,
            rows=rows,
            has_lesson=self.survey.remote is not None,
            is_led=self.survey.is_led,
            refused=refused,
            asks_to_show=problem == spoiling_text(),
            link=self.link,
            here=f"{self.link()}&page={page}",
            undo=last.button if last else "",
            last=last.change.action.text if last else "",
            tablets_caption=checks.tablets_caption,
            longest_name=LONGEST_NAME,
            follows_a_tap="page" in request.args,
            problem=problem or self.survey.trouble,
            notes=[*now.notes, *self.survey.notes],
        )

    def act(self) -> Response | tuple[str, int]:
        page = request.args.get("page", "")
        try:
            self._do(request.form.get("do", ""), self._overviews.get(page))
        except Refusal as refusal:
            return self.overview(str(refusal)), HTTPStatus.BAD_REQUEST
        return redirect(f"{self.link()}&{urlencode({'page': page})}", HTTPStatus.SEE_OTHER)

    def _do(self, button: str, rows: Overview | None) -> None:
        """Do what the button with this value asks for.

        `rows` are those of the page that it was on.
        """
        last = self._last
        if button in ("close", "open"):
            self.survey.change(changes.set_rules, {"is_open": button == "open"})
        elif button in ("show", "show-anyway", "hide"):
            self._switch_results(button)
        elif last and button == last.button:
            self.survey.change(last.change.undo)
            self._last = None
        elif button == "rename":
            answer_id = request.form.get("answer", 0, int)
            name = request.form.get("name", "")
            self._press(Action(_("Rename"), changes.rename, (answer_id, name)), name)
        elif rows and button in rows.buttons:
            row, action = rows.buttons[button]
            self._press(action, row.text)
        else:
            raise Refusal(_("That page was too old, so nothing on it was saved. Try again."))

    def _switch_results(self, button: str) -> None:
        if self.survey.is_led:  # the page was drawn before the lesson began
            raise Refusal(_("The lesson shows the lists when it comes to them."))
        if button == "show" and awaits_blind_test(self.survey.contents):
            raise Refusal(spoiling_text())
        self.survey.change(show_results, button != "hide")

    def _press(self, action: Action, target: str) -> None:
        """Make a change that can be undone.

        Undo will show its text, with the `target` that it was for.
        """
        text = f"{action.text}: {isolated(target)}" if target else action.text
        undoable = Undoable(action._replace(text=text))
        self.survey.change(undoable.do)
        if undoable.has_changed_something:  # which the second half of a double tap has not
            self._last = LastChange(secrets.token_urlsafe(8), undoable)

    def picks(self) -> Response | tuple[str, int]:
        """Give the teacher the pupils' form, for entering a pupil's picks or correcting them."""
        contents = self.survey.contents
        answer_id = request.args.get("answer", type=int)
        if request.method != "POST":
            answer = contents.answer(answer_id)
            return self._form(answer_id, answer.picks if answer else {}), HTTPStatus.OK
        picks = ticked(contents)
        try:
            if answer_id is None:
                self.survey.change(changes.add_pupil, request.form.get("name", ""), picks)
            else:
                self.survey.change(changes.set_picks, answer_id, picks)
        except Refusal as refusal:
            return self._form(answer_id, picks, refusal), HTTPStatus.BAD_REQUEST
        return redirect(self.link(), HTTPStatus.SEE_OTHER)

    def _form(self, answer_id: int | None, picks: Picks, problem: Refusal | str = "") -> str:
        """Make the pupils' form, for a new pupil or for the answer with this id."""
        contents = self.survey.contents
        action = self.link("teacher/picks")
        filled = {"name": request.form.get("name", ""), "picks": picks}
        return render_template(
            "form.html",
            **form_details(contents, problem) | filled,
            key=self.survey.key,
            teacher_action=action if answer_id is None else f"{action}&answer={answer_id}",
            teacher_link=self.link(),
            whose=contents.names.get(answer_id or 0),
        )
