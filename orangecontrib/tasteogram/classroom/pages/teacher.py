"""What the secret token opens: the teacher's page, and the data link."""

import secrets
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from flask import Blueprint, Flask, abort, redirect, render_template, request
from werkzeug import Response

from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.changes.round_changes import results_caption, show_results
from orangecontrib.tasteogram.classroom.contents import Picks
from orangecontrib.tasteogram.classroom.excel import workbook
from orangecontrib.tasteogram.classroom.pages.form import render_form, ticked
from orangecontrib.tasteogram.classroom.pupil_names import LONGEST_NAME
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.classroom.store.survey_file import PICTURES
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.explaining.sentences import own_taste_notes

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SHOWN_AT_ONCE = 60
"""Of the unchecked names, so that accepting all of them fits in one request."""


class TeacherPages:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey

    def add_to(self, app: Flask) -> None:
        pages = Blueprint("teacher", __name__)
        pages.before_request(self.check_token)
        pages.get("/<key>/data")(self.data)
        pages.get("/<key>/teacher")(self.overview)
        pages.post("/<key>/teacher")(self.act)
        pages.route("/<key>/teacher/picks", methods=["GET", "POST"])(self.picks)
        app.register_blueprint(pages)

    def check_token(self) -> None:
        token = request.args.get("token", "")
        if not secrets.compare_digest(token.encode(), self.survey.contents.token.encode()):
            abort(HTTPStatus.FORBIDDEN)

    def link(self, path: str = "teacher") -> str:
        return f"/{self.survey.key}/{path}?token={self.survey.contents.token}"

    def data(self) -> Response:
        self.survey.refresh()
        data = self.survey.data()
        links = tuple(path and f"{PICTURES}/{Path(path).name}" for path in data.pictures)
        name = {"Content-Disposition": f'attachment; filename="{self.survey.key}.xlsx"'}
        return Response(workbook(replace(data, pictures=links)), mimetype=XLSX, headers=name)

    def overview(self, problem: str = "") -> str:
        contents = self.survey.contents
        return render_template(
            "teacher.html",
            key=self.survey.key,
            survey=contents,
            unchecked=contents.unchecked[:SHOWN_AT_ONCE],
            link=self.link,
            results_caption=results_caption(contents),
            longest_name=LONGEST_NAME,
            own_tastes=own_taste_notes(contents.data()),
            checking="checking" in request.args,
            problem=problem or self.survey.trouble,
            notes=[*contents.damage, *self.survey.notes],
        )

    def act(self) -> Response | tuple[str, int]:
        form, change = request.form, self.survey.change
        answer = form.get("answer", 0, int)
        try:
            match form.get("do"):
                case "accept":
                    seen = zip(form.getlist("answer", int), form.getlist("seen"))
                    change(changes.accept, list(seen))
                case "rename":
                    change(changes.rename, answer, form.get("name", ""))
                case "remove":
                    change(changes.remove, answer)
                case "close" | "open" as job:
                    change(changes.set_rules, {"is_open": job == "open"})
                case "show" | "hide" as job:
                    change(show_results, job == "show")
                case _:
                    abort(HTTPStatus.BAD_REQUEST)
        except Refusal as refusal:
            return self.overview(str(refusal)), HTTPStatus.BAD_REQUEST
        still_open = "&checking" if "checking" in request.args else ""
        return redirect(self.link() + still_open, HTTPStatus.SEE_OTHER)

    def picks(self) -> Response | tuple[str, int]:
        """The pupils' form, for entering a pupil's picks or correcting them."""
        contents, answer_id = self.survey.contents, request.args.get("answer", type=int)
        if request.method != "POST":
            answer = contents.answer(answer_id)
            return self._form(answer_id, answer.picks if answer else {}, None), HTTPStatus.OK
        picks = ticked(contents)
        try:
            if answer_id is None:
                self.survey.change(changes.add_pupil, request.form.get("name", ""), picks)
            else:
                self.survey.change(changes.set_picks, answer_id, picks)
        except Refusal as refusal:
            return self._form(answer_id, picks, refusal), HTTPStatus.BAD_REQUEST
        return redirect(self.link(), HTTPStatus.SEE_OTHER)

    def _form(self, answer_id: int | None, picks: Picks, problem: Refusal | None) -> str:
        contents, action = self.survey.contents, self.link("teacher/picks")
        return render_form(
            contents,
            self.survey.key,
            request.form.get("name", ""),
            picks,
            problem,
            teacher_action=action if answer_id is None else f"{action}&answer={answer_id}",
            whose=contents.names.get(answer_id or 0),
        )
