"""A pupil's secret number: six digits that open their own list and test on any tablet."""

import secrets
from collections.abc import Container, Sequence
from itertools import count

from orangecontrib.tasteogram.classroom.store.class_lists import class_list_key
from orangecontrib.tasteogram.explaining.pseudonyms import digest
from orangecontrib.tasteogram.storage.folders import own_secret

DIGITS = 6


def printed_secrets(pupils: Sequence[str]) -> dict[str, str]:
    """Each pupil's number, by name.

    They follow from the class list, so sheets can have them before Start.
    """
    seed = (own_secret(), class_list_key(pupils))
    owners: dict[str, str] = {}
    for name in pupils:
        tries = (_six_digits(int(digest(seed, name, attempt), 16)) for attempt in count())
        free = next(secret for secret in tries if secret not in owners)
        owners[free] = name
    return {name: secret for secret, name in owners.items()}


def new_secret(taken: Container[str]) -> str:
    tries = (_six_digits(secrets.randbelow(10**DIGITS)) for _each in count())
    return next(secret for secret in tries if secret not in taken)


def typed_secret(typed: str) -> str:
    """Read a typed number, whatever its spaces and the script of its digits."""
    return _spaced("".join(str(int(letter)) for letter in typed if letter.isdecimal()))


def _six_digits(number: int) -> str:
    return _spaced(str(number % 10**DIGITS).zfill(DIGITS))


def _spaced(digits: str) -> str:
    return f"{digits[: DIGITS // 2]} {digits[DIGITS // 2 :]}"
