"""Pages of a PDF as pictures, so that a preview shows what will be printed."""

import threading

import pypdfium2
from PIL.Image import Image

_IN_USE = threading.Lock()
"""PDFium serves one thread at a time."""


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
