"""What each key means while the lesson is on, from a keyboard or from a clicker."""

from enum import Enum, auto

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

FIELDS = (QLineEdit, QPlainTextEdit)
"""The kinds of widget that take typing."""


class KeyMeaning(Enum):
    """What a key can do while the slides are on."""

    NEXT = auto()
    BACK = auto()
    STOP = auto()
    BLANK = auto()
    """Turns the screen black, or shows the slide again."""
    SHOW = auto()
    """A clicker's key for starting a presentation."""


ALWAYS = {
    Qt.Key_PageDown: KeyMeaning.NEXT,
    Qt.Key_PageUp: KeyMeaning.BACK,
    Qt.Key_Escape: KeyMeaning.STOP,
    Qt.Key_F5: KeyMeaning.SHOW,
}
IN_AN_EMPTY_LINE = {
    Qt.Key_Right: KeyMeaning.NEXT,
    Qt.Key_Left: KeyMeaning.BACK,
    Qt.Key_Period: KeyMeaning.BLANK,
    Qt.Key_B: KeyMeaning.BLANK,
}
"""A clicker sends these, and at the start of a line of numbers they could mean nothing else."""
UNLESS_TYPING = {
    **dict.fromkeys((Qt.Key_Down, Qt.Key_Space, Qt.Key_Return, Qt.Key_Enter), KeyMeaning.NEXT),
    **dict.fromkeys((Qt.Key_Up, Qt.Key_Backspace), KeyMeaning.BACK),
}


def meaning_of(key: Qt.Key, focused: QWidget | None) -> KeyMeaning | None:
    """What a key does in the lesson, or None if it is for the `focused` field or for nothing."""
    if not isinstance(focused, FIELDS):
        return (ALWAYS | IN_AN_EMPTY_LINE | UNLESS_TYPING).get(key)
    if _line_at_cursor(focused):
        return ALWAYS.get(key)
    if key == Qt.Key_B and focused.property("takes_letters"):
        return None  # a name may begin with it
    return (ALWAYS | IN_AN_EMPTY_LINE).get(key)


def _line_at_cursor(field: QLineEdit | QPlainTextEdit) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.textCursor().block().text()
