"""Slowing down those who guess, without locking out a class that shares one address."""

import threading
import time
from collections import Counter
from http import HTTPStatus

FREE_GUESSES = 20
"""Wrong keys from one address in a minute."""
PAUSE = 0.2
"""Past those, keys from all such addresses are tried one at a time, with so many seconds each."""


class RateLimit:
    """If it `trusts`, an address that has once been right has nothing to guess, and never waits."""

    def __init__(self, trusts: bool = True) -> None:
        self._trusts = trusts
        self._trusted: set[str] = set()
        self._wrong = Counter[str]()
        self._since = time.monotonic()
        self._counting, self._turn = threading.Lock(), threading.Lock()
        self._queue = threading.Semaphore(3)  # so that waiting never takes all the server's threads

    def status(self, address: str, is_right: bool) -> HTTPStatus:
        with self._counting:
            if time.monotonic() - self._since > 60:
                self._wrong.clear()
                self._since = time.monotonic()
            guessing = self._wrong[address] >= FREE_GUESSES
            self._wrong[address] += not is_right
        if guessing and address not in self._trusted and not self._waited():
            return HTTPStatus.TOO_MANY_REQUESTS
        if is_right:
            if self._trusts:
                self._trusted.add(address)
            return HTTPStatus.OK
        return HTTPStatus.TOO_MANY_REQUESTS if guessing else HTTPStatus.NOT_FOUND

    def _waited(self) -> bool:
        if not self._queue.acquire(blocking=False):
            return False
        with self._turn:
            time.sleep(PAUSE)
        self._queue.release()
        return True
