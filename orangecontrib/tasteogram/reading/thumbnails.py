"""Small JPEG copies of many pictures, for a PDF or for the pupils' page."""

import io
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from PIL import Image

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.fetching import is_link
from orangecontrib.tasteogram.reading.pictures import picture


def thumbnails(addresses: Sequence[str], pixels: int, progress: Progress) -> list[bytes]:
    """A JPEG for each address, without the original's metadata; empty where there is none."""
    pool = ThreadPoolExecutor(8)
    try:
        jobs = [pool.submit(_thumbnail, address, pixels) for address in addresses]
        while waiting := wait(jobs, timeout=0.05).not_done:
            progress(1 - len(waiting) / len(jobs))
        return [job.result() for job in jobs]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _thumbnail(address: str, pixels: int) -> bytes:
    try:
        image = picture(address, pixels).convert("RGBA")
    except Refusal:
        return b""
    flat, file = Image.new("RGB", image.size, "white"), io.BytesIO()
    flat.paste(image, mask=image)
    flat.save(file, "JPEG", quality=85)
    return file.getvalue()


def missing_notes(addresses: Mapping[str, str]) -> list[str]:
    """About the pictures that could not be loaded, given by their cards' titles."""
    if not addresses:
        return []
    note = ngettext(
        "{count} picture could not be loaded, so its card shows only the title: {titles}.",
        "{count} pictures could not be loaded, so their cards show only the titles: {titles}.",
        len(addresses),
    )
    note = note.format(count=len(addresses), titles=listing(list(addresses)))
    return [f"{note} {what_to_check(addresses.values())}"]


def what_to_check(addresses: Collection[str]) -> str:
    """The network is blamed only for links."""
    files = [Path(address).name for address in addresses if not is_link(address)]
    advice = [_("Check the picture links and the network.")] * (len(files) < len(addresses))
    if files:
        words = _("Check that these files are there, and are JPEG or PNG: {names}.")
        advice.append(words.format(names=listing(sorted(files), 3)))
    return " ".join(advice)
