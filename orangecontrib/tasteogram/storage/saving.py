"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _


def save(path: Path, content: bytes) -> None:
    """Write beside `path` and then rename, so that a failure leaves an older file as it was."""
    path = path.resolve()
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        message = _(
            "{name} could not be saved ({reason}). If it is open in another program, close it; "
            "or choose another folder."
        )
        raise Refusal(message.format(name=path.name, reason=error.strerror)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
