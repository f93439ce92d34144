"""A link or a key opens a class's data, so it stays in the user's own folder.

A workflow holds a random reference to it instead. If the teacher chooses to save the link itself,
a token or a password in it still stays here.
"""

import hashlib
import re
import secrets
from contextlib import suppress
from pathlib import Path

from orangecontrib.tasteogram.storage.folders import data_folder

_SECRETS = re.compile(r"(?<=[?&])token=[^&#]*&?|(?<=://)[^/?#]*@", re.IGNORECASE)
_REFERENCE = re.compile(r"private-link:([0-9a-f]{32})")


def shareable(source: str) -> str:
    """The source without a survey's token, and without a user name and password."""
    bare = _SECRETS.sub("", source)
    if bare == source:
        return source
    return re.sub(r"[?&]+(?=#|$)", "", bare)  # a ? or & that the token has left at the end


def remember(link: str) -> None:
    """Keep a link, so that its `shareable` form works for this user."""
    if shareable(link) != link:
        _write(_path(shareable(link)), link)


def recall(source: str) -> str:
    """The link as it was remembered, or else the source as it is."""
    return _read(_path(source)) or source


def reference_to(link: str) -> str:
    """What a workflow saves in place of a link. One link always gets the same reference.

    It is random, because a hash of a key's two words could be guessed.
    """
    for path in _folder().glob("?" * 32):
        if _read(path) == link:
            return f"private-link:{path.name}"
    name = secrets.token_hex(16)
    _write(_folder() / name, link)
    return f"private-link:{name}"


def is_reference(source: str) -> bool:
    return bool(_REFERENCE.fullmatch(source))


def resolved(source: str) -> str:
    """The link that a reference stands for, if it is on this computer; else the source as it is."""
    found = _REFERENCE.fullmatch(source)
    if found is None:
        return source
    return _read(_folder() / found[1]) or source


def _folder() -> Path:
    return data_folder() / "links"


def _path(source: str) -> Path:
    return _folder() / hashlib.sha256(source.encode(errors="replace")).hexdigest()


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _write(path: Path, link: str) -> None:
    with suppress(OSError):  # then the teacher pastes the link again next time
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(link, encoding="utf-8", errors="replace")
