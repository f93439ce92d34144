"""What a filter bubble simulation came to, in a child's words."""

from orangecontrib.tasteogram.experiments.bubble_verdict import REMEMBERED, Kind, Verdict
from orangecontrib.tasteogram.i18n import _, ngettext


def kind_name(kind: Kind) -> str:
    return {
        "early": _("too early to tell"),
        "none": _("no bubble"),
        "same": _("everyone the same"),
        "groups": _("each group in its own bubble"),
        "own": _("each pupil in their own bubble"),
    }[kind]


def conclusion(verdict: Verdict, cards: int) -> str:
    count = round(verdict.in_sight)
    if verdict.kind == "early":
        return _("Press Play. After {rounds} rounds we can tell.").format(rounds=REMEMBERED)
    if verdict.kind == "none":
        sentence = ngettext(
            "No bubble: a pupil is still shown {count} card of {cards}, and by chance it would be "
            "{chance}.",
            "No bubble: a pupil is still shown {count} cards of {cards}, and by chance it would be "
            "{chance}.",
            count,
        )
    elif verdict.kind == "same":
        sentence = ngettext(
            "Everyone ends up the same: the whole class is shown much the same {count} card of "
            "{cards}.",
            "Everyone ends up the same: the whole class is shown much the same {count} cards of "
            "{cards}.",
            count,
        )
    elif verdict.kind == "groups":
        sentence = ngettext(
            "Each group is in its own bubble: a pupil is shown only {count} card of {cards}, and "
            "other groups mostly see others.",
            "Each group is in its own bubble: a pupil is shown only {count} cards of {cards}, and "
            "other groups mostly see others.",
            count,
        )
    else:
        sentence = ngettext(
            "Each pupil is in their own bubble: they are shown only {count} card of {cards}, and "
            "their classmates mostly see others.",
            "Each pupil is in their own bubble: they are shown only {count} cards of {cards}, and "
            "their classmates mostly see others.",
            count,
        )
    return sentence.format(count=count, cards=cards, chance=round(verdict.by_chance))
