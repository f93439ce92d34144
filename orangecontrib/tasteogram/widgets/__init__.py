"""Our widgets, on two shelves of Orange's toolbox.

Each `ow*.py` is one widget. A large one also has a folder, for its job and its own views.
What several share is in `framework/` and `views/`. Importing this package makes the add-on
speak Orange's language.
"""

from importlib.metadata import distribution
from pathlib import Path

from AnyQt.QtCore import QSettings
from orangecanvas.registry import CategoryDescription
from orangecanvas.registry.discovery import WidgetDiscovery

from orangecontrib.tasteogram import i18n


def _orange_language() -> str:
    """Give the code of the language that Orange is set to, or of English if we do not have it."""
    settings = QSettings(QSettings.IniFormat, QSettings.UserScope, "biolab.si", "Orange")
    codes = {name: code for code, name in i18n.languages().items()}
    return codes.get(settings.value("application/language"), i18n.ENGLISH)


i18n.set_language(_orange_language())

LESSON_SHELF = "Tasteogram"
"""The category of the widgets that the lesson needs. So as not to daunt a teacher, it has ten."""
RECOMMENDERS_SHELF = i18n._("Recommenders")
"""The category of all the other widgets."""


def widget_discovery(discovery: WidgetDiscovery) -> None:
    """Put our two shelves in the toolbox, and each widget on the one that its `category` names.

    Orange calls this if a package has it. Left to itself, it would make one shelf of a package.
    """
    # F1 finds a widget's help through the distribution that it is said to come from.
    ours = distribution("Orange3-Tasteogram")
    for name, icon, background, priority in (
        (LESSON_SHELF, "icons/category.svg", "#FFD9A0", 100),
        (RECOMMENDERS_SHELF, "icons/category-recommenders.svg", "#FFEBC8", 101),
    ):
        shelf = CategoryDescription(
            name=name,
            description=i18n._("Teach and explore recommender systems."),
            icon=icon,
            background=background,
            priority=priority,
            package=__name__,
            qualified_name=__name__,
            project_name=ours.name,
        )
        discovery.handle_category(shelf)
    for widget in discovery.iter_widget_descriptions(__name__, RECOMMENDERS_SHELF, ours):
        discovery.handle_widget(widget)


# Orange formats this path, so braces in a folder's name are doubled.
_HELP = str(Path(__file__).parents[1] / "help" / "index.html")
WIDGET_HELP_PATH = ((_HELP.replace("{", "{{").replace("}", "}}"), None),)
