"""Secret tokens that stand for something for a short while, in memory alone."""

import secrets
import threading
import time
from typing import Generic, TypeVar

MOST = 5_000
"""With more tokens than this, the oldest is forgotten."""
_Value = TypeVar("_Value")


class ExpiringTokens(Generic[_Value]):
    """Each token stands for its value for so many `seconds` after it was given."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._given: dict[str, tuple[float, _Value]] = {}

    def give(self, value: _Value, token: str = "") -> str:
        """Store a value, and return its token: a random one, unless the caller has its own."""
        token = token or secrets.token_urlsafe(16)
        with self._lock:
            self._given.pop(token, None)  # so that one that is given again is the newest
            self._given[token] = (time.monotonic() + self._seconds, value)
            if len(self._given) > MOST:
                del self._given[next(iter(self._given))]
        return token

    def get(self, token: str) -> _Value | None:
        """The token's value; None if it is unknown or expired."""
        with self._lock:
            found = self._given.get(token)
        if found is None:
            return None
        expiry, value = found
        return value if time.monotonic() < expiry else None
