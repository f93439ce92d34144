"""Sentences about a class that several widgets say."""

import numpy as np

from orangecontrib.tasteogram.core.data.guessing import CLASS_SIZE, looks_like_a_class
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.core.ranking.rules import Rules
from orangecontrib.tasteogram.i18n import _, listing, ngettext


def people_text(count: int, may_be_class: bool = True) -> str:
    if may_be_class and count <= CLASS_SIZE:
        return ngettext("{count} pupil", "{count} pupils", count).format(count=count)
    return ngettext("{count} person", "{count} people", count).format(count=count)


def items_text(count: int) -> str:
    return ngettext("{count} item", "{count} items", count).format(count=count)


def decimal_text(shared: int, union: int) -> str:
    """A similarity with two decimals, rounded as at school: 1/8 is 0.13, where Python says 0.12."""
    whole, hundredths = divmod((200 * shared + union) // (2 * max(union, 1)), 100)
    # Translators: a decimal number, such as 0.38.
    return _("{whole}.{hundredths}").format(whole=whole, hundredths=f"{hundredths:02}")


def summary(data: Preferences) -> str:
    """For example "16 pupils, 36 items, 5-7 picks each"."""
    parts = [people_text(len(data.people), looks_like_a_class(data)), items_text(len(data.items))]
    if data.people:
        counts = np.diff(data.values.indptr)
        least = int(counts.min())
        most = int(counts.max())
        if data.rated:
            each = ngettext("{count} rating each", "{count} ratings each", most)
        else:
            each = ngettext("{count} pick each", "{count} picks each", most)
        parts.append(each.format(count=most if least == most else f"{least}-{most}"))
    return ", ".join(parts)


def waiting(count: int) -> str:
    """What a widget shows until there are two people to compare; then ""."""
    return _("Waiting for pupils: {count} so far").format(count=count) if count < 2 else ""


def similarity_notes(data: Preferences) -> list[str]:
    """Why the screen may rank differently from a count of shared cards on paper."""
    notes = []
    if data.rated:
        note = _("A rating above {threshold:g} counts as a pick.")
        notes.append(note.format(threshold=data.threshold))
    if looks_like_a_class(data) and not data.equal_picks:
        notes.append(
            _(
                "Not everyone picked equally many, so the order by fraction can differ from "
                "the order by shared cards."
            )
        )
    return notes


def rule_notes(rules: Rules) -> list[str]:
    """How many candidates people have, and how the other rules were understood."""
    if rules.candidates is None or not len(rules.candidates.set_of):
        return list(rules.notes)
    fewest = int(rules.candidates.counts.min())
    most = int(rules.candidates.counts.max())
    if fewest == most == rules.candidates.of_anyone.sum():
        note = ngettext("{count} item is a candidate.", "{count} items are candidates.", most)
        return [note.format(count=most), *rules.notes]
    if fewest == most:
        note = ngettext(
            "Each person has {count} candidate.", "Each person has {count} candidates.", most
        )
        return [note.format(count=most), *rules.notes]
    note = _("Each person has from {fewest} to {most} candidates.")
    return [note.format(fewest=fewest, most=most), *rules.notes]


def limit_notes(data: Preferences, lists: Lists) -> list[str]:
    """The rules, how many items are candidates, and how many of those are new."""
    notes = rule_notes(lists.rules)
    is_new = data.raters == 0
    candidates = lists.rules.candidates
    if candidates is not None and (candidates.set_of >= 0).all():
        is_new &= candidates.of_anyone
    if lists.new is not None:
        count = int(is_new.sum())
        note = ngettext(
            "{count} new item can be recommended.", "{count} new items can be recommended.", count
        )
        notes.append(note.format(count=count))
    return notes


def network_notes(network: Neighbors) -> list[str]:
    """Who has ties, and how many have no neighbor."""
    notes = []
    tied = [] if network.has_ties is None else network.people.at(np.flatnonzero(network.has_ties))
    if tied:
        note = ngettext(
            "{names} has a tie for the last neighbor.",
            "{names} have a tie for the last neighbor.",
            len(tied),
        )
        notes.append(note.format(names=listing(tied)))
        notes.append(
            _("All who are tied are included.") if network.settings.with_ties else tie_rule()
        )
    if alone := len(network.alone):  # not by name: the window may be on the projector
        note = ngettext(
            "{count} has a taste of their own, and so gets the class favourites.",
            "{count} have tastes of their own, and so get the class favourites.",
            alone,
        )
        notes.append(note.format(count=people_text(alone)))
    return notes


def tie_rule() -> str:
    return _("A tie goes to whoever comes next after the pupil in the alphabet; after Z comes A.")
