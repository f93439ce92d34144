"""From what a teacher types to bytes: a file, a link, a Pumice key or a sample."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from urllib.request import url2pathname

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.datasets import DEFAULT_CLASS, SAMPLES
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import limits
from orangecontrib.tasteogram.reading.fetching import NotFound, download, file_bytes, is_link
from orangecontrib.tasteogram.reading.picture_folder import files_in

PUMICE = "https://data.pumice.si"
SAMPLE = "sample:"

_KEY = r"[^\W_]+-[^\W_]+"
_SPREADSHEET = re.compile(
    r"/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)(?:/(?:edit|\w*view|pubhtml))?/?"
)
_BARE_SITE = re.compile(r"([\w-]+\.)+[a-z]{2,}(:\d+)?/", re.IGNORECASE)
_BARE_NEARBY_SITE = re.compile(r"(localhost|\d+(\.\d+){3})(:\d+)?/")

Source = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Document:
    """The bytes of a source. They live in memory alone: they are about children."""

    content: bytes = field(repr=False)
    base: str = field(repr=False)
    """The folder, or the link, that relative picture paths start from."""
    sample: bool = False
    files: tuple[str, ...] | None = None
    """Of a folder, which has these in the place of bytes."""


def open_source(source: Source, progress: Progress = unwatched) -> Document:
    place = locate(source)
    if isinstance(place, Path) and os.path.isdir(place):  # noqa: PTH112 (never raises)
        return Document(b"", str(place), files=tuple(files_in(place)))
    if isinstance(place, Path):
        content = file_bytes(place, limits.FILE_BYTES)
        return Document(content, str(place.parent), sample_key(source) is not None)
    if (direct := data_link(place)) != place:
        try:
            return Document(*download(direct, limits.FILE_BYTES, progress))
        except NotFound:
            if not _is_pupil_link(place):
                raise
    return Document(*download(place, limits.FILE_BYTES, progress))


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
        text = url2pathname(re.sub(r"^file:(//(localhost)?(?=/))?", "", text, flags=re.IGNORECASE))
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


def data_link(link: str) -> str:
    """Where the data is, for a link to a pupils' page or to a shared Google sheet."""
    try:
        parts = urlsplit(link)
    except ValueError:
        return link
    if _is_pupil_link(link):
        return parts._replace(path=f"{parts.path.rstrip('/')}/data", fragment="").geturl()
    if shared := _SPREADSHEET.fullmatch(parts.path):
        published, name = shared.groups()
        sheet = parse_qs(f"{parts.fragment}&{parts.query}").get("gid")
        form = f"csv&gid={sheet[0]}" if sheet else "xlsx"
        path = f"e/{name}/pub?output={form}" if published else f"{name}/export?format={form}"
        return f"{parts.scheme}://{parts.netloc}/spreadsheets/d/{path}"
    return link


def _is_pupil_link(link: str) -> bool:
    return bool(re.fullmatch(f"/{_KEY}/?", urlsplit(link).path))


def _typed(source: Source) -> str:
    """Without the spaces and the quotes that come along when a link or a path is pasted."""
    if isinstance(source, os.PathLike):
        return os.fspath(source)
    text = (source or "").strip().strip("\u200b\u202a\u202c")
    return text[1:-1] if text[:1] + text[-1:] in ('""', "''", "<>") else text
