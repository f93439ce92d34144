"""A row for each person with all the picks in one cell, as forms export them."""

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.shapes import labels
from orangecontrib.tasteogram.reading.shapes.base import (
    Found,
    Hints,
    Side,
    from_lists,
    left_out,
    roles,
)
from orangecontrib.tasteogram.reading.shapes.choices import header_doubt
from orangecontrib.tasteogram.reading.shapes.joined import is_joined, repetition, split_answers


def joined_answers(frame: Frame, hints: Hints) -> Found | None:
    questions = [column for column in _questions(frame) if is_joined(column)]
    # "Novak, Ana" and "Monsters, Inc." may fill a column of names or titles.
    first_text = next((column for column in frame.columns if column.is_text), None)
    if not frame.is_form:
        questions = [c for c in questions if c is not first_text or _asks_for_picks(c)]
    if not questions:
        return None
    picks = max(questions, key=_merit)
    beside_grid = len(frame.marks) > (4 if frame.is_form or _asks_for_picks(picks) else 1)
    return None if beside_grid else _read(frame, picks, hints)


def single_answers(frame: Frame, hints: Hints) -> Found | None:
    """A form that nobody has answered yet, or where most picked just one."""
    questions = _questions(frame)
    asking = [column for column in questions if _asks_for_picks(column)]
    if not asking:
        label = labels.label_column(frame)
        asking = [column for column in questions if column is not label]
        if not frame.is_form and (len(asking) > 1 or label is None):
            return None
    return _read(frame, max(asking, key=_merit), hints) if asking else None


def _questions(frame: Frame) -> list[Column]:
    return [
        column
        for column in frame.columns
        if (column.is_text or not len(frame) or (_asks_for_picks(column) and column.top > 10))
        and not (column.is_time or column.is_email)
        and not (words.says_attribute(column.header) or words.says_name(column.header))
    ]


def _asks_for_picks(column: Column) -> bool:
    plural = words.mentions(column.header, words.ITEM) and not words.says_item(column.header)
    return words.mentions(column.header, words.CHOICE) or plural


def _merit(column: Column) -> float:
    header = column.header
    asked = words.mentions(header, words.CHOICE) + words.mentions(header, words.ITEM)
    why = words.mentions(header, frozenset({"why", "zakaj", "comment", "komentar"}))
    return 2 * repetition(column) + asked / 2 + len(column) / max(column.height, 1) - 2 * why


def _read(frame: Frame, picks: Column, hints: Hints) -> Found | None:
    label = labels.label_column(frame, [c for c in frame.columns if c is not picks])
    if label is not None and frame.is_form and words.says_id(label.header):
        label = None
    if label is None and not (frame.is_form or (_asks_for_picks(picks) and is_joined(picks))):
        return None
    side: Side = "people"
    if labels.describes_items(frame, label):
        by_people = words.mentions(picks.header, words.PERSON | {"by"})
        if by_people:
            side = "items"
        elif not words.mentions(picks.header, words.CHOICE):
            return None
    side = hints.rows or side

    notes: list[str] = []
    names = labels.people_names(frame, label, notes)
    answers = [frame.sheet.texts[code] for code in picks.spread().tolist()]
    known = hints.item_list.items if hints.item_list else ()
    asked = words.asked_count(picks.header)
    lists = split_answers(answers, known, asked, not frame.is_form, notes)
    naming = labels.name_columns(frame, label) if label else []
    unused = [c for c in frame.columns if c is not picks and c not in naming]
    notes += left_out(c for c in unused if not (c.is_time or c.is_email or words.says_id(c.header)))
    notes += header_doubt(frame)
    used = roles("picks", [picks]) | roles("person" if side == "people" else "item", naming)
    sure = frame.is_form or (len(frame) > 2 and repetition(picks) > 0.3)
    return Found(from_lists(names, lists, side, notes), "answers", used, side, sure)
