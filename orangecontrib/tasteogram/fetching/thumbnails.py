"""Small JPEG copies of many pictures, for a PDF or for the pupils' page."""

import io
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import wait
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.fetching import is_inline, is_link
from orangecontrib.tasteogram.fetching.pictures import Loading
from orangecontrib.tasteogram.i18n import listing, ngettext


class Missing(NamedTuple):
    """A picture that could not be loaded."""

    address: str
    reason: str


def thumbnails(
    addresses: Iterable[str], pixels: int, progress: Progress
) -> tuple[dict[str, bytes], dict[str, Missing]]:
    """Load small JPEGs, without the originals' metadata.

    Returns those, and the pictures that are missing, each by its address.
    """
    wanted = filter(None, dict.fromkeys(addresses))
    jobs = {address: Loading(address, pixels, _as_jpeg) for address in wanted}
    try:
        while waiting := wait([job.made for job in jobs.values()], timeout=0.05).not_done:
            progress(1 - len(waiting) / len(jobs))
    finally:
        for job in jobs.values():
            job.cancel()
    jpegs = {}
    missing = {}
    for address, job in jobs.items():
        try:
            jpegs[address] = job.made.result()
        except Refusal as refusal:
            missing[address] = Missing(address, str(refusal))
    return jpegs, missing


def _as_jpeg(picture: Image.Image) -> bytes:
    image = picture.convert("RGBA")
    flat = Image.new("RGB", image.size, "white")  # a JPEG cannot be transparent
    file = io.BytesIO()
    flat.paste(image, mask=image)
    flat.save(file, "JPEG", quality=85)
    return file.getvalue()


def missing_notes(cards: Iterable[tuple[str, str]], missing: Mapping[str, Missing]) -> list[str]:
    """A note on the missing pictures of these cards, each given as its title and its address."""
    failed = {title: missing[address] for title, address in cards if address in missing}
    if not failed:
        return []
    note = ngettext(
        "{count} picture could not be loaded, so its card shows only the title: {titles}.",
        "{count} pictures could not be loaded, so their cards show only the titles: {titles}.",
        len(failed),
    )
    note = note.format(count=len(failed), titles=listing(list(failed)))
    return [" ".join([note, *_what_to_do(failed.values())])]


def _what_to_do(failed: Collection[Missing]) -> list[str]:
    """The two commonest reasons, each with the names of any files that failed for it."""
    advice = []
    for reason, _count in Counter(each.reason for each in failed).most_common(2):
        addresses = {each.address for each in failed if each.reason == reason}
        files = sorted(Path(a).name for a in addresses if not (is_link(a) or is_inline(a)))
        if files and files[0] not in reason:
            advice.append(f"{listing(files, 3)}: {reason}")
        else:
            advice.append(reason)
    return advice
