"""Make the manual's pictures from the real widgets: python -m scripts.screenshots [MODULE...]

Each module in scripts/shots/ has a function `take()`, which calls `shoot`.
"""

import importlib
import pkgutil
import sys
from pathlib import Path

from AnyQt.QtCore import QSize
from PIL import Image

from tests import canvas

IMAGES = Path(__file__).parents[1] / "doc" / "images"


def shoot(widget, name, size=None):
    """Show a widget, at its own size unless one is given, and save it as doc/images/NAME.png."""
    widget.show()
    widget.resize(QSize(*size) if size else widget.sizeHint())
    working = [widget] if hasattr(widget, "isInvalidated") else []  # the canvas itself is not
    canvas.settle(*working)
    widget.grab()  # painting asks for the pictures
    canvas.settle(*working)
    path = IMAGES / f"{name}.png"
    widget.grab().save(str(path))
    shrink(path)


def shrink(path):
    """Reduce a picture to a palette, because the manual ships inside the wheel."""
    with Image.open(path) as image:
        small = image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    small.save(path, optimize=True)


def main(names):
    canvas.isolate()
    canvas.application().setStyle("Fusion")
    modules = pkgutil.iter_modules([str(Path(__file__).with_name("shots"))])
    for name in names or [module.name for module in modules]:
        importlib.import_module(f"scripts.shots.{name}").take()


if __name__ == "__main__":
    main(sys.argv[1:])
