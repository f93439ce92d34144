"""Writing a file whole or not at all."""

import os
import secrets
import shutil
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds between the tries."""


def patiently(step: Callable[[], object]) -> None:
    """Rename or delete. On Windows that fails while a virus scanner looks at a fresh file."""
    for pause in PAUSES:
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()


def save(path: Path, content: bytes) -> None:
    """Write beside `path` and then rename, so that a failure leaves an older file as it was."""
    path = path.resolve()
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        if path.exists() and _is_protected(path):
            message = _("{name} is write-protected, so it is left as it is. Choose another name.")
            raise Refusal(message.format(name=path.name))
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))
    except OSError as error:
        message = _(
            "{name} could not be saved ({reason}). If it is open in another program, close it; "
            "or choose another folder."
        )
        raise Refusal(message.format(name=path.name, reason=error.strerror)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_protected(path: Path) -> bool:
    """Whether the file is write-protected.

    We must ask, as a rename would replace it all the same, and for an administrator so would
    writing.
    """
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))
