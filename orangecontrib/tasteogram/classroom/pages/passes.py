"""Secret words that stand for something for a short while, in memory alone."""

import secrets
import threading
import time
from typing import Generic, TypeVar

MOST = 5_000
_Value = TypeVar("_Value")


class Passes(Generic[_Value]):
    def __init__(self, seconds: float) -> None:
        self._seconds, self._turn = seconds, threading.Lock()
        self._given: dict[str, tuple[float, _Value]] = {}

    def give(self, value: _Value, word: str = "") -> str:
        word = word or secrets.token_urlsafe(16)
        with self._turn:
            self._given[word] = (time.monotonic() + self._seconds, value)
            if len(self._given) > MOST:
                del self._given[next(iter(self._given))]
        return word

    def get(self, word: str, use_up: bool = False) -> _Value | None:
        with self._turn:
            found = self._given.pop(word, None) if use_up else self._given.get(word)
        return found[1] if found and time.monotonic() < found[0] else None
