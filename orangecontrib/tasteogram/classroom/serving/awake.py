"""Keeping the computer awake. Taps on a tablet or a phone do not count as use of it."""

import threading

from wakepy import keep


class Awake:
    """Holds off sleep from when it is made until `release`. If the system will not, all goes on."""

    def __init__(self, with_screen: bool) -> None:
        self._released = threading.Event()
        mode = keep.presenting if with_screen else keep.running

        def hold() -> None:
            with mode(on_fail="pass"):
                self._released.wait()

        # Asking the system may take a moment, which neither a slide nor a tablet should wait for.
        threading.Thread(target=hold, name="awake", daemon=True).start()

    def release(self) -> None:
        self._released.set()
