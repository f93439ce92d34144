"""What a user may say about a table, and the question that we ask when it is in doubt."""

import json
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, get_args

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import Scale
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.roles import SWAPPED, Role, Side, ValueKind, other_side

KEY_OPTIONS = {"person": Role.NAMES, "item": Role.TITLES, "rating": Role.RATINGS}
MOST_SAID = 8
"""Of the answers to a doubt, in a message of one line."""


@dataclass(frozen=True)
class Spot:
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
    def of(cls, axis: Literal["column", "row"], position: int, text: str) -> "Spot":
        return cls(axis, position, checksum(text), text or position + 1)


Reference = str | int | Spot
"""A header, a row's label, a column's number from 1, or a `Spot`."""


def checksum(text: str) -> int:
    return zlib.crc32(match_key(text).encode(errors="replace")) & 0xFFFF


@dataclass(frozen=True)
class Options:
    """None, or empty, leaves it to the recognisers. `read` says what each means."""

    rows: Side | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    threshold: float | None = None
    header: tuple[int, ...] | None = None
    question: Reference | None = None
    columns: tuple[tuple[Reference, Role], ...] = ()
    ignore: tuple[Reference, ...] = ()
    keep: tuple[Reference, ...] = ()
    kind: ValueKind | None = None
    scale: Scale | None = None
    missing: tuple[str, ...] = ()
    words: tuple[tuple[str, float], ...] = ()

    def __post_init__(self) -> None:
        for name, allowed in (("rows", get_args(Side)), ("kind", get_args(ValueKind))):
            if getattr(self, name) not in (None, *allowed):
                raise ValueError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}")
        if self.scale is not None and not self.scale[0] < self.scale[1]:
            raise Refusal(_("A scale runs from its lowest rating to its highest, such as 1 to 5."))

    def adding(self, **said: Any) -> "Options":
        """With more of `read`'s options. Those that are lists add to what was said before."""
        said = {name: value for name, value in said.items() if value is not None}
        columns = {**dict(self.columns), **dict(said.pop("columns", {}))}
        columns |= {said.pop(name): role for name, role in KEY_OPTIONS.items() if name in said}
        words = {**dict(self.words), **dict(said.pop("words", {}))}
        ignore, keep = _several(said.pop("ignore", ())), _several(said.pop("keep", ()))
        missing = map(str, _several(said.pop("missing", ())))
        if "header" in said:
            said["header"] = tuple(row for row in _several(said["header"]) if row)
        if "scale" in said:
            said["scale"] = tuple(map(float, said["scale"]))
        return replace(
            self,
            columns=tuple((column, Role(role)) for column, role in columns.items()),
            ignore=tuple(dict.fromkeys([*(r for r in self.ignore if r not in keep), *ignore])),
            keep=tuple(dict.fromkeys([*(r for r in self.keep if r not in ignore), *keep])),
            missing=tuple(dict.fromkeys([*self.missing, *missing])),
            words=tuple((str(word), float(number)) for word, number in words.items()),
            **said,
        )

    def swapped(self, rows: Side) -> "Options":
        """With people and items changed over, in a table that has `rows` in its rows now."""
        columns = tuple((column, SWAPPED.get(role, role)) for column, role in self.columns)
        return replace(self, rows=other_side(rows), columns=columns, question=None)

    def saved(self) -> dict[str, Any]:
        """As the literals of a workflow's settings."""

        def literal(value: Any) -> Any:
            if isinstance(value, Spot):
                return {value.axis: value.position, "check": value.check}
            if isinstance(value, tuple):
                return [literal(part) for part in value]
            return str(value) if isinstance(value, Role) else value

        given = {f.name: getattr(self, f.name) for f in fields(self)}
        return {f.name: literal(given[f.name]) for f in fields(self) if given[f.name] != f.default}

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "Options":
        def value(literal: Any) -> Any:
            if isinstance(literal, dict):
                axis: Literal["column", "row"] = "row" if "row" in literal else "column"
                return Spot(axis, literal[axis], literal["check"])
            return tuple(map(value, literal)) if isinstance(literal, list) else literal

        return cls().adding(**{name: value(literal) for name, literal in saved.items()})


def _several(given: Any) -> tuple[Any, ...]:
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)


class Answer(NamedTuple):
    """One way to settle a doubt: in plain words, and as the options of `read` that say so."""

    text: str
    options: Mapping[str, Any]


class Doubt(Refusal):
    """A table that has several plausible readings. Its text is for a caller of `read`."""

    def __init__(self, question: str, answers: Sequence[Answer], words: Sequence[str] = ()) -> None:
        self.question, self.answers = question, tuple(answers)
        self.words = tuple(words)
        """Worded answers that wait for their numbers."""
        super().__init__(self.spelled(_as_argument))

    def __reduce__(self) -> tuple[Any, ...]:
        return Doubt, (self.question, self.answers, self.words)

    def spelled(self, option: Callable[[str, Any], str], between: str = ", ") -> str:
        """The question, and each answer with its options as `option` writes them."""
        answers = list(self.answers[:MOST_SAID])
        if self.words:
            example = dict.fromkeys(self.words, "…")
            answers.append(Answer(_("Your own numbers for the words"), {"words": example}))
        said = (
            f"{text} ({between.join(option(name, _labelled(v)) for name, v in options.items())})"
            for text, options in answers
        )
        return _("{question} Say which: {answers}.").format(
            question=self.question, answers="; ".join(said)
        )


def may_be_items(refusal: Refusal | None) -> bool:
    """Whether it is a doubt, one of whose answers is an item list."""
    answers = refusal.answers if isinstance(refusal, Doubt) else ()
    return any(answer.options == {"kind": "items"} for answer in answers)


def _labelled(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_labelled(part) for part in value]
    return value.label if isinstance(value, Spot) else value


def _as_argument(name: str, value: Any) -> str:
    return f"{name}={json.dumps(value, ensure_ascii=False)}".replace(': "…"', ": …")
