"""Threads that work through a queue, and for which the program does not wait when it ends.

A ThreadPoolExecutor would hold up the end, and would take no work from a command that is still
finishing then.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Made = TypeVar("Made")


class Workers:
    def __init__(self, count: int, name: str) -> None:
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._unstarted = [
            threading.Thread(target=self._serve, name=name, daemon=True) for _each in range(count)
        ]

    def submit(self, job: Callable[[], Made]) -> Future[Made]:
        with suppress(IndexError):  # all are running
            self._unstarted.pop().start()
        future: Future[Made] = Future()
        self._queue.put((future, job))
        return future

    def _serve(self) -> None:
        while True:
            _run(*self._queue.get())  # in a function, so that nothing of a finished job is kept


def _run(future: Future[Made], job: Callable[[], Made]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
