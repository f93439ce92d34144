"""Settings that declare what they take, once: for the checks, the help and the controls."""

from dataclasses import dataclass, field, fields
from math import inf
from numbers import Integral, Real
from typing import Any

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _


@dataclass(frozen=True)
class Range:
    least: int
    most: float = inf
    whole: bool = True
    also: tuple[object, ...] = ()
    """Values beside the numbers, such as None for "choose by itself"."""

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
    values: tuple[object, ...]

    def __contains__(self, value: object) -> bool:
        return value in self.values

    def __str__(self) -> str:
        *first, last = map(str, self.values)
        return _("{some} or {last}").format(some=", ".join(first), last=last) if first else last


def setting(default: object, allowed: Range | OneOf) -> Any:
    """A field of `Settings`."""
    return field(default=default, metadata={"allowed": allowed})


def check(name: str, value: object, allowed: Range | OneOf) -> None:
    if value not in allowed:
        raise Refusal(_("The setting {name} must be {allowed}.").format(name=name, allowed=allowed))


@dataclass(frozen=True)
class Settings:
    """Refuses a value that a `setting` does not take."""

    def __post_init__(self) -> None:
        for name, allowed in self.allowed().items():
            check(name, getattr(self, name), allowed)

    @classmethod
    def allowed(cls) -> dict[str, Any]:
        """The `Range` or `OneOf` of each setting that has one."""
        return {each.name: each.metadata["allowed"] for each in fields(cls) if each.metadata}
