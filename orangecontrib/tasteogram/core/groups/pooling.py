"""Several classes as one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, distinct, match_key, united
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


def told_apart(classes: Sequence[Sequence[str]], labels: Sequence[str]) -> list[Names]:
    """Each class's names. One that several classes have gets the class's label: Ana (4b)."""
    classes_with = Counter(key for names in classes for key in set(map(match_key, names)))
    labelled = [
        f"{name} ({label})" if classes_with[match_key(name)] > 1 else name
        for names, label in zip(classes, labels)
        for name in names
    ]
    # Two classes may have one label too. So make all the names distinct, and deal them out again.
    everyone = iter(distinct(labelled))
    return [Names([next(everyone) for _name in names]) for names in classes]


def are_different_people(groups: Sequence[Names]) -> bool:
    """Whether no two of them share more names than two classes might by chance."""
    keys = [set(map(match_key, names)) for names in groups if names]
    if len(keys) < 2:
        return False
    return all(len(a & b) < min(len(a), len(b)) / 2 for a, b in combinations(keys, 2))


def pooled(classes: Sequence[Preferences], labels: Sequence[str]) -> Preferences:
    """Everyone, class after class. Items are matched by title, and people never are."""
    first = classes[0]
    if any((each.rated, each.scale) != (first.rated, first.scale) for each in classes):
        raise Refusal(_("These classes did not answer on the same scale, so cannot be pooled."))
    titles, places = united([each.items for each in classes])
    blocks = []
    for each, place in zip(classes, places):
        entries = (each.values.data.copy(), place[each.values.indices], each.values.indptr)
        blocks.append(sp.csr_matrix(entries, (len(each.people), len(titles))).sorted_indices())
    names = told_apart([each.people for each in classes], labels)
    data = Preferences.from_matrix(
        sp.vstack(blocks, format="csr"),
        [name for own in names for name in own],
        titles,
        rated=first.rated,
        title_column=first.title_column,
        items_are_people=any(each.items_are_people for each in classes),
        mutual=all(each.mutual for each in classes),
    )
    chosen = first.settled()
    return replace(data, chosen_scale=chosen.chosen_scale, chosen_threshold=chosen.chosen_threshold)


def class_of(classes: Sequence[Preferences]) -> np.ndarray:
    """For each of the `pooled` people, the position of their class."""
    return np.repeat(np.arange(len(classes)), [len(each.people) for each in classes])
