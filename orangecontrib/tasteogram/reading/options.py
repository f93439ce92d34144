"""What a user may say about a table, and the question that we ask when it is in doubt."""

import json
import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from typing import Any, Literal, get_args

from orangecontrib.tasteogram.core.data.scale import Scale
from orangecontrib.tasteogram.core.errors import Choice, Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.roles import (
    SWAPPED,
    Links,
    NumberKind,
    Role,
    Side,
    ValueKind,
    other_side,
)

KEY_OPTIONS = {"person": Role.NAMES, "item": Role.TITLES, "rating": Role.RATINGS}
A_TABLE_OF_PEOPLE = {"kind": "items", "rows": "people"}
"""The options for a register, which has a row for each person and nobody's picks."""
MOST_CHOICES = 6


@dataclass(frozen=True)
class Bookmark:
    """A column or a row, in a form that a shared workflow may hold.

    Its header may be a pupil's name, and its position changes as answers arrive. So we keep the
    position and a 16-bit checksum of the text, and look for the nearest line with that checksum.
    """

    axis: Literal["column", "row"]
    position: int
    check: int
    label: str | int = field(default="", compare=False)
    """How a program would name it. It is never saved."""

    @classmethod
    def of(cls, axis: Literal["column", "row"], position: int, text: str) -> "Bookmark":
        return cls(axis, position, checksum(text), text or position + 1)


Reference = str | int | Bookmark
"""A header, a row's label, a column's number from 1, or a `Bookmark`."""


def checksum(text: str) -> int:
    return zlib.crc32(match_key(text).encode(errors="replace")) & 0xFFFF


@dataclass(frozen=True)
class Options:
    """What the user has said of a table.

    `read` says what each option means. One that is None, or empty, is left to the recognisers.
    """

    rows: Side | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    threshold: float | None = None
    header: tuple[int, ...] | None = None
    footer: int | Bookmark | None = None
    question: Reference | None = None
    columns: tuple[tuple[Reference, Role], ...] = ()
    ignore: tuple[Reference, ...] = ()
    keep: tuple[Reference, ...] = ()
    kind: ValueKind | None = None
    scale: Scale | None = None
    missing: tuple[str, ...] = ()
    words: tuple[tuple[str, float], ...] = ()
    whole: tuple[str, ...] | None = None
    dayfirst: bool | None = None
    numbers: NumberKind | None = None
    links: Links | None = None

    def __post_init__(self) -> None:
        literals = {"rows": Side, "kind": ValueKind, "numbers": NumberKind, "links": Links}
        for name, literal in literals.items():
            allowed = get_args(literal)
            if getattr(self, name) not in (None, *allowed):
                raise ValueError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}")
        if self.scale is not None and not self.scale[0] < self.scale[1]:
            raise Refusal(_("A scale runs from its lowest rating to its highest, such as 1 to 5."))

    def adding(self, **said: Any) -> "Options":
        """These options and more of `read`'s. Those that are lists add to what was said before."""
        said = {name: value for name, value in said.items() if value is not None}
        ignore = _several(said.pop("ignore", ()))
        keep = _several(said.pop("keep", ()))
        roles = dict(said.pop("columns", {}))
        roles |= {said.pop(name): role for name, role in KEY_OPTIONS.items() if name in said}
        words = {**dict(self.words), **_numbered_words(said)}
        missing = map(str, _several(said.pop("missing", ())))
        if "whole" in said:
            said["whole"] = _several(said["whole"])
        if "header" in said:
            said["header"] = tuple(row for row in _several(said["header"]) if row)  # 0 is none
        if "scale" in said:
            said["scale"] = tuple(map(float, said["scale"]))

        # What is said now of a column or a row overrules what was said of it before.
        columns = {column: role for column, role in self.columns if column not in keep} | roles
        still_ignored = [each for each in self.ignore if each not in keep]
        still_kept = [each for each in self.keep if each not in ignore and each not in roles]
        return replace(
            self,
            columns=tuple((column, Role(role)) for column, role in columns.items()),
            ignore=tuple(dict.fromkeys([*still_ignored, *ignore])),
            keep=tuple(dict.fromkeys([*still_kept, *keep])),
            missing=tuple(dict.fromkeys([*self.missing, *missing])),
            words=tuple((str(word), float(number)) for word, number in words.items()),
            **said,
        )

    @property
    def says_values(self) -> bool:
        return bool(self.kind or self.scale or self.missing or self.words)

    def swapped(self, rows: Side) -> "Options":
        """The options with people and items changed over, in a table that now has `rows`."""
        columns = tuple((column, SWAPPED.get(role, role)) for column, role in self.columns)
        return replace(self, rows=other_side(rows), columns=columns, question=None)

    def arguments(self) -> dict[str, Any]:
        """The options as `read` takes them, with headers or numbers in the place of bookmarks."""
        given = {name: _labelled(value) for name, value in self._given().items()}
        columns = dict(given.pop("columns", ()))
        for name, role in KEY_OPTIONS.items():
            if len(found := [column for column in columns if columns[column] == role]) == 1:
                given[name] = found[0]
                del columns[found[0]]
        if "words" in given:
            given["words"] = dict(given["words"])
        if self.header is not None and len(self.header) < 2:
            given["header"] = self.header[0] if self.header else 0
        if self.missing:
            given["missing"] = [
                int(t) if re.fullmatch(r"0|-?[1-9]\d{0,17}", t) else t for t in self.missing
            ]
        if columns:
            given["columns"] = columns
        return given

    def _given(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        given = {f: getattr(self, f.name) for f in fields(self)}
        return {f.name: value for f, value in given.items() if value != f.default}

    def saved(self) -> dict[str, Any]:
        """The options as the literals of a workflow's settings."""

        def literal(value: Any) -> Any:
            if isinstance(value, Bookmark):
                return {value.axis: value.position, "check": value.check}
            if isinstance(value, tuple):
                return [literal(part) for part in value]
            return str(value) if isinstance(value, Role) else value

        return {name: literal(value) for name, value in self._given().items()}

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "Options":
        """The options that a workflow saved as plain lists and dicts."""

        def value(literal: Any) -> Any:
            if isinstance(literal, dict):
                axis: Literal["column", "row"] = "row" if "row" in literal else "column"
                return Bookmark(axis, literal[axis], literal["check"])
            return tuple(map(value, literal)) if isinstance(literal, list) else literal

        return cls().adding(**{name: value(literal) for name, literal in saved.items()})


def _numbered_words(said: dict[str, Any]) -> dict[str, float]:
    """Takes `words` out of what was said. A list of them is the whole scale, from 1 up."""
    words = said.pop("words", {})
    if isinstance(words, Mapping) or not all(isinstance(word, str) for word in words):
        return dict(words)
    if len(words) > 1:
        said.setdefault("scale", (1, len(words)))
    return {word: place for place, word in enumerate(words, 1)}


def _several(given: Any) -> tuple[Any, ...]:
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)


class Doubt(Refusal):
    """A table that is not read for certain. Its text is for a caller of `read`."""

    def __init__(
        self, question: str, readings: Mapping[str, Options], words: Sequence[str] = ()
    ) -> None:
        self.question = question
        self.readings = dict(islice(readings.items(), MOST_CHOICES))
        """The `choices` with bookmarks, as a workflow may save them."""
        self.words = tuple(words)
        """Worded answers that wait to be put in order, in the likeliest one."""
        self.choices = tuple(Choice(text, said.arguments()) for text, said in self.readings.items())
        self.has_more = len(readings) > MOST_CHOICES
        """Whether still less likely readings are left unsaid."""
        asked, *answers = self.lines(_as_argument)
        super().__init__(f"{asked} {'; '.join(answers)}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Doubt, (self.question, self.readings, self.words), vars(self)

    def lines(self, option: Callable[[str, Any], str], between: str = ", ") -> list[str]:
        """The question, and then each choice, with its options as `option` writes them."""
        choices = list(self.choices)
        if len(self.words) > 1:
            own_order = _("These words in an order of your own, from the worst to the best")
            choices.append(Choice(own_order, {"words": list(self.words)}))
        elif self.has_more and any("question" in choice.options for choice in choices):
            choices.append(Choice(_("Another question, by a part of its text"), {"question": "…"}))
        lines = [_("{question} Say which:").format(question=self.question)]
        for text, options in choices:
            written = between.join(option(name, value) for name, value in options.items())
            lines.append(f"{text} ({written})".replace("\n", ": "))
        return lines


def may_be_items(refusal: Refusal | None) -> bool:
    """Whether it is a question, one of whose answers is an item list."""
    answers = (choice.options for choice in getattr(refusal, "choices", ()))
    return any(each.get("kind") == "items" and each.get("rows") != "people" for each in answers)


def _labelled(value: Any) -> Any:
    """An option's value as the user would type it: 5 for 5.0, and a bookmark's label."""
    if isinstance(value, tuple):
        return [_labelled(part) for part in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, Bookmark):
        return value.label
    return str(value) if isinstance(value, Role) else value


def _as_argument(name: str, value: Any) -> str:
    text = repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
    return f"{name}={text}"
