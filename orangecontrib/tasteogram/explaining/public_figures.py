"""Figures for the projector. None may set the class looking for one or two children."""

from collections.abc import Sequence

from orangecontrib.tasteogram.i18n import _, ngettext

FEWEST_SHOWN = 3
"""Fewer children than this are not counted, marked or named as a set."""
NEARLY_ALL = 0.8
"""The least share that is called so. Four of six are only most."""


def is_few(count: int) -> bool:
    return 0 < count < FEWEST_SHOWN


def singles_out(count: int, pupils: int) -> bool:
    """Whether so many of the pupils are one or two, or leave out one or two."""
    return is_few(count) or is_few(pupils - count)


def totals_text(counts: Sequence[int]) -> list[str]:
    """The counts to show. If one is few, all are in words, or it could be found by subtraction."""
    if not any(map(is_few, counts)):
        return [str(count) for count in counts]
    return [_in_words(count, sum(counts)) for count in counts]


def _in_words(count: int, pupils: int) -> str:
    """A count of pupils in words that are too vague to point at anyone."""
    if count == 0:
        return "0"
    if is_few(count):
        return _("a few")
    if is_few(pupils - count) and count >= NEARLY_ALL * pupils:
        return _("nearly all")
    return _("most") if count > pupils / 2 else _("some")


def answered_text(count: int, pupils: int) -> str:
    if is_few(count):
        return _("A few have answered.")
    if is_few(pupils - count):
        is_nearly_all = count >= NEARLY_ALL * pupils
        return _("Nearly all have answered.") if is_nearly_all else _("Most have answered.")
    return exactly_answered_text(count, pupils)


def exactly_answered_text(count: int, pupils: int) -> str:
    text = ngettext(
        "{count} of {pupils} has answered.", "{count} of {pupils} have answered.", count
    )
    return text.format(count=count, pupils=pupils)
