"""The web application: the pupils' form, its pictures, and the teacher's data link."""

import random
import secrets
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from flask import Flask, abort, redirect, render_template, request, send_from_directory
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from orangecontrib.tasteogram.classroom.excel import workbook
from orangecontrib.tasteogram.classroom.rate_limit import RateLimit
from orangecontrib.tasteogram.classroom.rules import LONGEST_NAME
from orangecontrib.tasteogram.classroom.survey import (
    PICTURES,
    Closed,
    DiskTrouble,
    NameTaken,
    Survey,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, speaking

REQUEST_BYTES = 16 * 1024
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Pages:
    """`app` is the WSGI application. `trouble` is what last went wrong, for the teacher."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.rate_limit, self.rules = survey, RateLimit(), survey.rules()
        self.trouble = ""
        self.app = app = Flask(__name__)
        app.config["MAX_CONTENT_LENGTH"] = REQUEST_BYTES
        app.jinja_env.globals["_"] = _
        app.before_request(self.check_key)
        app.after_request(self.add_headers)
        app.register_error_handler(HTTPException, self.error_page)
        app.get("/<key>", strict_slashes=False)(self.form)
        app.post("/<key>", strict_slashes=False)(self.submit)
        app.get("/<key>/data")(self.data)
        app.get(f"/<key>/{PICTURES}/<name>")(self.picture)
        app.get("/favicon.ico")(lambda: ("", HTTPStatus.NO_CONTENT))

    def check_key(self) -> None:
        if (key := (request.view_args or {}).get("key")) is not None:
            is_right = key.strip().lower() == self.survey.key
            if (
                status := self.rate_limit.status(request.remote_addr or "", is_right)
            ) != HTTPStatus.OK:
                abort(status)

    @staticmethod
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        if request.endpoint not in ("picture", "static"):
            response.headers["Cache-Control"] = "no-store"
        return response

    def _refresh_rules(self) -> None:
        with suppress(DiskTrouble):  # the pupil must still get a page, with the picks ticked
            self.rules = self.survey.rules()

    def form(self, key: str) -> str:
        self._refresh_rules()
        with speaking(self.rules.language):
            if not self.rules.is_open:
                words = _("The survey is closed. Ask your teacher to open it.")
                return render_template("notice.html", rules=self.rules, words=words)
            return self._form(secrets.token_urlsafe(12), "", set(), "")

    def submit(self, key: str) -> Response | tuple[str, int]:
        name, ticket = request.form.get("name", ""), request.form.get("ticket", "")[:40]
        picks = set(request.form.getlist("pick", type=int))
        self._refresh_rules()
        with speaking(self.rules.language):
            try:
                self.survey.add(name, picks, ticket)
            except DiskTrouble as trouble:
                self.trouble = str(trouble)
                words = _("Your picks were not saved. Tell your teacher, then press Send again.")
                return self._form(ticket, name, picks, words), HTTPStatus.SERVICE_UNAVAILABLE
            except Refusal as refusal:
                statuses = {NameTaken: HTTPStatus.CONFLICT, Closed: HTTPStatus.FORBIDDEN}
                status = statuses.get(type(refusal), HTTPStatus.BAD_REQUEST)
                return self._form(ticket, name, picks, str(refusal)), status
        self.trouble = ""
        return redirect(f"/{self.survey.key}?sent", HTTPStatus.SEE_OTHER)

    def _form(self, ticket: str, name: str, picks: set[int], problem: str) -> str:
        cards = self.survey.cards(self.rules.language)
        if self.rules.shuffled:  # by the ticket, so that a form that comes back keeps its order
            random.Random(ticket).shuffle(cards)
        return render_template(
            "form.html",
            key=self.survey.key,
            rules=self.rules,
            cards=cards,
            ticket=ticket,
            name=name,
            longest_name=LONGEST_NAME,
            picks=picks,
            problem=problem,
            sent="sent" in request.args,
        )

    def picture(self, key: str, name: str) -> Response:
        return send_from_directory(self.survey.folder / PICTURES, name, max_age=24 * 3600)

    def data(self, key: str) -> Response:
        token = request.args.get("token", "")
        if not secrets.compare_digest(token.encode(), self.survey.token.encode()):
            abort(HTTPStatus.FORBIDDEN)
        try:
            data = self.survey.data(self.survey.answers())
        except DiskTrouble:
            abort(HTTPStatus.SERVICE_UNAVAILABLE)
        links = tuple(path and f"{PICTURES}/{Path(path).name}" for path in data.pictures)
        name = {"Content-Disposition": f'attachment; filename="{self.survey.key}.xlsx"'}
        return Response(workbook(replace(data, pictures=links)), mimetype=XLSX, headers=name)

    def error_page(self, error: HTTPException) -> tuple[str, int]:
        with speaking(self.rules.language):
            words = {
                403: _("Only the teacher's data link opens this."),
                404: _("There is no survey here. Check the two words at the end of the link."),
                413: _("That was too much to send. Go back and try again."),
                429: _("Too many wrong links. Check the two words at the end, and try again."),
            }.get(error.code or 0, _("Something went wrong. Tell your teacher."))
            return render_template("notice.html", rules=self.rules, words=words), error.code or 500
