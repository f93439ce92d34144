"""Finished PDFs: joining them, and their pages as pictures for a preview."""

import io
import threading
from contextlib import closing

import pypdfium2
from PIL.Image import Image

from orangecontrib.tasteogram.printing.paper import Printout

_IN_USE = threading.Lock()
"""PDFium serves one thread at a time."""


def joined(*printouts: Printout) -> Printout:
    """One after the other, in one PDF."""
    if len(printouts) == 1:
        return printouts[0]
    file = io.BytesIO()
    with _IN_USE, closing(pypdfium2.PdfDocument.new()) as whole:
        for printout in printouts:
            with closing(pypdfium2.PdfDocument(printout.pdf)) as part:
                whole.import_pages(part)
        whole.save(file)
    notes = [note for printout in printouts for note in printout.notes]
    return Printout(file.getvalue(), sum(printout.pages for printout in printouts), notes)


def page_images(pdf: bytes, first: int, count: int, height: int) -> list[Image]:
    """Up to `count` pages from the one at position `first`, each `height` pixels high."""
    with _IN_USE:
        document = pypdfium2.PdfDocument(pdf)
        try:
            images = []
            for page in (document[i] for i in range(len(document))[first : first + count]):
                bitmap = page.render(scale=height / page.get_height())
                images.append(bitmap.to_pil().convert("RGBA"))
                bitmap.close()
            return images
        finally:
            document.close()
