"""The web application of one survey: the pupils' pages, the teacher's, and the data link.

The pages work without scripts. Those in static/ only add to them, and are ES5, for old tablets;
their tests run in Chromium and in WebKit. What a pupil has filled in is kept by static/draft.js
alone, and a page takes part by filling its `draft` block.
"""

from http import HTTPStatus

from flask import Flask, abort, redirect, render_template, request, send_from_directory
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from orangecontrib.tasteogram.classroom.keys import matches_key
from orangecontrib.tasteogram.classroom.pages import speech
from orangecontrib.tasteogram.classroom.pages.pupils import PupilPages
from orangecontrib.tasteogram.classroom.pages.rate_limit import RateLimit
from orangecontrib.tasteogram.classroom.pages.teacher import TeacherPages
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.classroom.store.survey_file import PICTURES
from orangecontrib.tasteogram.core.errors import Gone
from orangecontrib.tasteogram.datasets import CLIPS_FOLDER
from orangecontrib.tasteogram.i18n import _, aside, teachers_language

REQUEST_BYTES = 16 * 1024
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def application(survey: Survey) -> Flask:
    """Make the survey's application. Nothing of the class opens without the survey's key."""
    # Flask's own guess at an instance folder fails for a package inside Orange's namespace.
    app = Flask(__name__, instance_path=str(survey.folder.absolute()))
    rate_limit = RateLimit()
    app.config["MAX_CONTENT_LENGTH"] = REQUEST_BYTES
    app.url_map.strict_slashes = False
    speech.add_to(app, survey)
    app.register_error_handler(HTTPException, _error_page)
    app.after_request(_add_headers)

    def check_key(typed: str) -> None:
        status = rate_limit.status(request.remote_addr or "", matches_key(typed, survey.key))
        if status != HTTPStatus.OK:
            abort(status)

    @app.before_request
    def before_any_page() -> None:
        """Choose the language, and check the key, which the pages' functions then do not get."""
        of_class = survey.contents.rules.language
        speech.speak(teachers_language(of_class) if request.blueprint == "teacher" else of_class)
        if (typed := (request.view_args or {}).pop("key", None)) is not None:
            check_key(typed)
            try:
                survey.check_exists()
            except Gone:
                abort(HTTPStatus.GONE)

    @app.get("/")
    def ask_for_key() -> Response | str:
        if not (typed := request.args.get("words", "").strip()):
            return render_template("words.html")
        check_key(typed)
        return redirect(f"/{survey.key}", HTTPStatus.SEE_OTHER)

    @app.get(f"/<key>/{PICTURES}/<name>")
    def picture(name: str) -> Response:
        return send_from_directory(survey.folder / PICTURES, name, max_age=24 * 3600)

    @app.get("/clips/<name>")
    def clip(name: str) -> Response:
        # The type is named, as Windows may know another for SVG, which browsers do not draw.
        return send_from_directory(CLIPS_FOLDER, name, mimetype="image/svg+xml", max_age=24 * 3600)

    app.get("/favicon.ico")(lambda: ("", HTTPStatus.NO_CONTENT))
    PupilPages(survey).add_to(app)
    TeacherPages(survey).add_to(app)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint not in ("picture", "clip", "static"):
        response.headers["Cache-Control"] = "no-store"
    return response


def _error_page(error: HTTPException) -> tuple[str, int]:
    """Say in plain words what went wrong. After a wrong key, the page asks for it again."""
    code = error.code or 500
    words = {
        403: aside("Only the teacher's own link opens this."),
        404: _("There is no survey here. Check the two words at the end of the link."),
        410: _("This survey has been deleted."),
        413: _("That was too much to send. Go back and try again."),
        429: _("Too many wrong links. Check the two words at the end, and try again."),
    }.get(code, _("Something went wrong. Tell your teacher."))
    return render_template("words.html" if code in (404, 429) else "notice.html", words=words), code
