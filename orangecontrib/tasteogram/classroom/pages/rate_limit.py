"""Slowing down those who guess, without locking out a class that shares one address."""

import threading
import time
from collections import Counter
from http import HTTPStatus

FREE_GUESSES = 20
"""So many wrong guesses from one address in a minute cost no time."""
PAUSE = 0.2
"""After those, guesses from all such addresses are tried one at a time, and take so many seconds
each.
"""


class RateLimit:
    """Counts each address's wrong guesses.

    If it `trusts`, an address that has once been right has nothing left to guess, and never waits.
    """

    def __init__(self, trusts: bool = True) -> None:
        self._trusts = trusts
        self._trusted: set[str] = set()
        self._wrong = Counter[str]()
        self._since = time.monotonic()
        self._counting = threading.Lock()
        self._pausing = threading.Lock()
        self._queue = threading.Semaphore(3)  # so that waiting never takes all the server's threads

    def status(self, address: str, is_right: bool) -> HTTPStatus:
        """Count a guess, and give the status to answer it with.

        One of too many is made to wait first.
        """
        with self._counting:
            if time.monotonic() - self._since > 60:
                self._wrong.clear()
                self._since = time.monotonic()
            guessing = self._wrong[address] >= FREE_GUESSES
            if not is_right:
                self._wrong[address] += 1
        if guessing and address not in self._trusted and not self._waited():
            return HTTPStatus.TOO_MANY_REQUESTS
        if is_right:
            if self._trusts:
                self._trusted.add(address)
            return HTTPStatus.OK
        return HTTPStatus.TOO_MANY_REQUESTS if guessing else HTTPStatus.NOT_FOUND

    def _waited(self) -> bool:
        """Wait for one's pause and return True; or return False at once if too many are waiting."""
        if not self._queue.acquire(blocking=False):
            return False
        with self._pausing:
            time.sleep(PAUSE)
        self._queue.release()
        return True
