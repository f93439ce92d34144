"""The language of a request, and what the templates need to write in it."""

from contextlib import ExitStack
from typing import Any

from flask import Flask, g

from orangecontrib.tasteogram import i18n
from orangecontrib.tasteogram.classroom.contents import Card
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.datasets.titles import titles_in
from orangecontrib.tasteogram.explaining.pseudonyms import translated_animal


def speak(code: str) -> None:
    """Speak this language for the rest of the request."""
    g.setdefault("speech", ExitStack()).enter_context(i18n.speaking(code))


def own_title(card: Card) -> str:
    """The card's title in the page's language.

    `card.title` is in the class's, as on the projector.
    """
    return titles_in(i18n.language(), [card.title], [card.picture])[0]


def add_to(app: Flask, survey: Survey) -> None:
    """Give the templates their functions for languages, and end each request's language with it."""

    def class_language() -> str:
        return survey.contents.rules.language

    def own_animal(name: str) -> str:
        """The animal's name in the page's language; "" if that is the projector's too."""
        if i18n.language() == class_language():
            return ""
        return translated_animal(name, class_language(), i18n.language())

    words: dict[str, Any] = {
        "_": i18n._,
        "aside": i18n.aside,
        "isolated": i18n.isolated,
        "language": i18n.language,
        "languages": i18n.languages,
        "is_right_to_left": i18n.is_right_to_left,
        "class_language": class_language,
        "own_title": own_title,
        "own_animal": own_animal,
    }
    app.jinja_env.globals.update(words)
    app.teardown_request(lambda _error: g.pop("speech", ExitStack()).close())
