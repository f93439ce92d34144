"""The Tasteogram category of Orange's toolbox."""

from pathlib import Path

from AnyQt.QtCore import QSettings

from orangecontrib.tasteogram import i18n


def _orange_language() -> str:
    """The code of the language that Orange is set to, or of English if we do not have it."""
    settings = QSettings(QSettings.IniFormat, QSettings.UserScope, "biolab.si", "Orange")
    codes = {name: code for code, name in i18n.languages().items()}
    return codes.get(settings.value("application/language"), i18n.ENGLISH)


i18n.set_language(_orange_language())

NAME = "Tasteogram"
DESCRIPTION = i18n._("Teach and explore recommender systems.")
ICON = "icons/category.svg"
BACKGROUND = "#FFD9A0"
PRIORITY = 100

# Orange formats this path, so braces in a folder's name are doubled.
_HELP = str(Path(__file__).parents[1] / "help" / "index.html")
WIDGET_HELP_PATH = ((_HELP.replace("{", "{{").replace("}", "}}"), None),)
