"""Knowing a tablet again, by a random cookie. It is all that opens a pupil's list."""

import hashlib
import secrets

from flask import g, request
from werkzeug import Response

from orangecontrib.tasteogram.classroom.contents import Answer, Contents

COOKIE = "tablet"
SECONDS = 6 * 3600


def tablet_mark(survey: Contents) -> str:
    """What a survey keeps of the cookie. It opens nothing, and is another in each survey."""
    g.tablet = g.get("tablet") or request.cookies.get(COOKIE) or secrets.token_urlsafe(18)
    return hashlib.sha256(f"{survey.token} {g.tablet}".encode()).hexdigest()[:32]


def own_answers(survey: Contents) -> list[Answer]:
    """Those that were sent from this tablet, in that order."""
    mark = tablet_mark(survey)
    return [answer for answer in survey.counted if answer.tablet == mark]


def remember(response: Response) -> Response:
    """With the form and with Send, so that it is there for a double tap and lasts from then on."""
    if "tablet" in g and request.endpoint in ("new_form", "submit"):
        response.set_cookie(COOKIE, g.tablet, SECONDS, httponly=True, samesite="Lax")
    return response
