"""From what a teacher types to bytes: a file, a link, a Pumice key or a sample."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.datasets import DEFAULT_CLASS, SAMPLES, Sample
from orangecontrib.tasteogram.fetching import (
    NotFound,
    download,
    file_bytes,
    is_link,
    limits,
    path_of,
)
from orangecontrib.tasteogram.fetching.hosts import forget_silence
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import limits as sheet_limits
from orangecontrib.tasteogram.reading.formats import is_plain_text, open_book
from orangecontrib.tasteogram.reading.formats.book import Book
from orangecontrib.tasteogram.reading.formats.text import TextBook
from orangecontrib.tasteogram.reading.picture_folder import files_in

PUMICE = "https://data.pumice.si"
SAMPLE = "sample:"

_KEY = r"[^\W_]+-[^\W_]+"
_BARE_SITE = re.compile(r"([\w-]+\.)+[a-z]{2,}(:\d+)?/", re.IGNORECASE)
_BARE_NEARBY_SITE = re.compile(r"(localhost|\d+(\.\d+){3})(:\d+)?/")

Source = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Document:
    """The bytes of a source. They live in memory alone: they are about children."""

    content: bytes = field(repr=False)
    base: str = field(repr=False)
    """The folder, or the link, that relative picture paths start from."""
    sample: Sample | None = None
    files: tuple[str, ...] | None = None
    """The names of the files, if the source is a folder. It then has no bytes."""
    path: Path | None = field(default=None, repr=False)
    """Where it is, if it is a file on this computer."""
    is_whole: bool = True
    """Of a large text file, only the start is kept. All of it is read when it is needed."""
    changed: float = 0
    """When such a file was last changed, as its start may have stayed the same."""

    def book(self, encoding: str | None = None, progress: Progress = unwatched) -> Book:
        if self.path is None:
            return open_book(self.content, encoding, progress=progress)
        most = sheet_limits.file_bytes()
        if self.is_whole:
            return open_book(self.content, encoding, most, progress)
        return TextBook({"": partial(file_bytes, self.path, most)}, encoding)


def open_source(source: Source, progress: Progress = unwatched) -> Document:
    """Get what a path, a sample's name or a link leads to. A survey's link gives its answers."""
    place = locate(source)
    if isinstance(place, Path) and os.path.isdir(place):  # noqa: PTH112 (never raises)
        return Document(b"", str(place), files=tuple(files_in(place)))
    if isinstance(place, Path):
        return _local_file(place, SAMPLES.get(sample_key(source) or ""))
    forget_silence()
    if survey := _survey_data_link(place):
        with suppress(NotFound):  # then it only looked like one
            return Document(*download(survey, limits.FILE_BYTES, progress))
    return Document(*download(place, limits.FILE_BYTES, progress))


def _local_file(path: Path, sample: Sample | None) -> Document:
    most = sheet_limits.file_bytes()
    start = file_bytes(path, most, first=limits.FILE_BYTES + 1)
    base = str(path.parent)
    if len(start) <= limits.FILE_BYTES:
        return Document(start, base, sample, path=path)
    if not is_plain_text(start):
        return Document(file_bytes(path, most), base, path=path)
    changed = path.stat().st_mtime
    return Document(start[: limits.MEGABYTE], base, path=path, is_whole=False, changed=changed)


def sample_key(source: Source) -> str | None:
    text = _typed(source)
    if not text:
        return DEFAULT_CLASS.key
    return text.removeprefix(SAMPLE) if text.startswith(SAMPLE) else None


def locate(source: Source) -> Path | str:
    """The absolute path, or the link, that a source means. An existing file wins over a key."""
    if (key := sample_key(source)) is not None:
        if key not in SAMPLES:
            message = _("There is no sample {name}. Choose one of: {names}.")
            raise Refusal(message.format(name=key, names=", ".join(SAMPLES)))
        return SAMPLES[key].path
    text = _typed(source)
    if is_link(text):
        return text
    if text.lower().startswith("file:"):
        text = path_of(text)
    elif re.match(r"\w\w+://", text):
        raise Refusal(_("Only links that start with http or https can be read."))
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's raises on "~name")
    if isinstance(source, os.PathLike) or os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path
    if key := pumice_key(text):
        return f"{PUMICE}/{key}"
    if _BARE_NEARBY_SITE.match(text):
        return f"http://{text}"
    if _BARE_SITE.match(text) and not os.path.isdir(text.partition("/")[0]):  # noqa: PTH112
        return f"https://{text}"
    return path


def is_remote(source: Source) -> bool:
    """Whether it is a link or a key, even one that cannot be read."""
    try:
        return isinstance(locate(source), str)
    except Refusal:
        return sample_key(source) is None


def pumice_key(source: Source) -> str | None:
    """The two words, if the source is those and no file or folder has that name."""
    text = _typed(source)
    is_key = re.fullmatch(_KEY, text) and not os.path.exists(text)  # noqa: PTH110 (never raises)
    return text.lower() if is_key and not isinstance(source, os.PathLike) else None


def _survey_data_link(link: str) -> str | None:
    """Where the answers are, if this looks like the link to a pupils' page."""
    with suppress(ValueError):
        parts = urlsplit(link)
        if re.fullmatch(f"/{_KEY}/?", parts.path):
            return parts._replace(path=f"{parts.path.rstrip('/')}/data", fragment="").geturl()
    return None


def _typed(source: Source) -> str:
    """A link or a path, without the spaces and the quotes that come along when it is pasted."""
    if isinstance(source, os.PathLike):
        return os.fspath(source)
    text = (source or "").strip().strip("\u200b\u202a\u202c")
    return text[1:-1] if text[:1] + text[-1:] in ('""', "''", "<>") else text
