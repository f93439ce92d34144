"""The secret part of a link stays in the user's own folder, and out of shared workflows."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from orangecontrib.tasteogram.storage.folders import data_folder

_SECRETS = re.compile(r"(?<=[?&])token=[^&#]*&?|(?<=://)[^/?#]*@", re.IGNORECASE)


def shareable(source: str) -> str:
    """The source without a survey's token, and without a user name and password."""
    bare = _SECRETS.sub("", source)
    return source if bare == source else re.sub(r"[?&]+(?=#|$)", "", bare)


def remember(link: str) -> None:
    """Keep a link, so that its `shareable` form works for this user."""
    if shareable(link) != link:
        with suppress(OSError):  # then the teacher pastes the link again next time
            path = _path(shareable(link))
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.write_text(link, encoding="utf-8")


def recall(source: str) -> str:
    """The link as it was remembered, or else the source as it is."""
    try:
        return _path(source).read_text(encoding="utf-8") or source
    except OSError:
        return source


def _path(source: str) -> Path:
    name = hashlib.sha256(source.encode(errors="replace")).hexdigest()
    return data_folder() / "links" / name
