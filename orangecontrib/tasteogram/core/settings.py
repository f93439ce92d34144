"""Settings that declare what they take, once, with `setting`.

The checks, the help and the widgets' controls all follow from that.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from math import inf
from numbers import Integral, Real
from typing import Any, Self

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

Text = Callable[[], str]
"""A message that is translated when it is shown."""


@dataclass(frozen=True)
class Range:
    """The numbers that a setting takes."""

    least: int
    most: float = inf
    whole: bool = True
    also: tuple[object, ...] = ()
    """Values beside the numbers, such as None for "choose by itself"."""
    steps: tuple[float, ...] = (1, 2, 3, 5, 8, 13, 20, 40)
    """Values that are worth trying in turn, if they are in the range."""

    def __contains__(self, value: Any) -> bool:
        if isinstance(value, Integral if self.whole else Real):
            return self.least <= float(value) <= self.most
        return isinstance(value, str | None) and value in self.also

    def __str__(self) -> str:
        if not self.whole:
            text = _("a number from {least} to {most}")
        elif self.most < inf:
            text = _("a whole number from {least} to {most}")
        else:
            text = _("a whole number from {least} up")
        return str(OneOf((text.format(least=self.least, most=self.most), *self.also)))


@dataclass(frozen=True)
class OneOf:
    """The few values that a setting takes, with what a control calls each."""

    values: tuple[object, ...]
    texts: Mapping[Any, Text] = field(default_factory=dict, compare=False)

    @classmethod
    def named(cls, **texts: Text) -> "OneOf":
        return cls(tuple(texts), texts)

    @property
    def options(self) -> dict[Any, str]:
        """Each value, and what a control calls it."""
        texts = self.texts
        return {value: texts[value]() if value in texts else str(value) for value in self.values}

    def __contains__(self, value: object) -> bool:
        return value in self.values

    def __str__(self) -> str:
        *first, last = map(str, self.values)
        if not first:
            return last
        return _("{some} or {last}").format(some=", ".join(first), last=last)


YES_OR_NO = OneOf((True, False))


def setting(default: object, allowed: Range | OneOf, caption: Text | None = None) -> Any:
    """A field of `Settings`. Without a `caption`, its control goes by the field's name."""
    metadata = {"allowed": allowed, "caption": caption}
    return field(default=default, metadata=metadata)


def check(name: str, value: object, allowed: Range | OneOf) -> None:
    if value not in allowed:
        raise Refusal(_("The setting {name} must be {allowed}.").format(name=name, allowed=allowed))


def no_such_setting(name: str, known: Iterable[str]) -> Refusal:
    message = _("This method has no setting {name}. It has: {names}.")
    return Refusal(message.format(name=name, names=", ".join(known) or "–"))


@dataclass(frozen=True)
class Settings:
    """Refuses a setting that it has not, and a value that a `setting` does not take."""

    def __new__(cls, *_values: Any, **named: Any) -> Self:
        known = [each.name for each in fields(cls) if each.init]
        for name in named:
            if name not in known:
                raise no_such_setting(name, known)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, allowed in self.allowed().items():
            check(name, getattr(self, name), allowed)

    @classmethod
    def allowed(cls) -> dict[str, Any]:
        """The `Range` or `OneOf` of each setting that has one, a method's own first."""
        declared = [each for each in fields(cls) if each.metadata]
        declared.sort(key=lambda each: each.kw_only is True)  # inherited ones are keyword-only
        return {each.name: each.metadata["allowed"] for each in declared}

    @classmethod
    def caption(cls, name: str) -> str:
        caption = next(each for each in fields(cls) if each.name == name).metadata["caption"]
        return caption() if caption else name.replace("_", " ").capitalize()
