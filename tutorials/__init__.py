"""The ready-made workflows, listed under Help > Example Workflows, in Orange's language.

They are listed in the order of their file names, and those that need only the lesson's shelf of
the toolbox come first. There are at most twelve. Each one

- names its audience in its title;
- spells out its settings, or it would open with the user's last ones;
- holds no pickled settings, which can carry the paths of the machine that saved them. Orange may
  pickle a stock widget's, so after saving, delete each `<properties format="pickle">` element;
- fits in 580 by 480, which is what Orange's first window shows on a 1366x768 screen.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from orangecontrib.tasteogram import i18n
from orangecontrib.tasteogram.storage.folders import cache_folder, data_folder

FOLDER = Path(__file__).parent


def workflows() -> list[str]:
    """Give the workflows' paths, which are of translated copies, unless Orange speaks English."""
    import orangecontrib.tasteogram.widgets  # noqa: F401  (takes on Orange's language)

    shipped = sorted(FOLDER.glob("*.ows"))
    if i18n.language() == i18n.ENGLISH:
        return [str(path) for path in shipped]
    folder = cache_folder() / "workflows" / i18n.language()
    folder.mkdir(parents=True, exist_ok=True)
    return [str(_translated(path, folder / path.name)) for path in shipped]


def lesson() -> str:
    """Give the path of the user's own copy of the first workflow, where saving spoils nothing."""
    first = workflows()[0]
    own = data_folder() / f"lesson-{i18n.language()}.ows"
    if not own.exists():
        own.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copyfile(first, own)
    return str(own)


def texts(root: ElementTree.Element) -> Iterator[tuple[ElementTree.Element, str, str]]:
    """Find each text in a workflow. Yield its element, its attribute or else "", and the text."""
    for key in ("title", "description"):
        yield root, key, root.attrib[key]
    for node in root.iter("node"):
        yield node, "title", node.attrib["title"]
    for note in root.iter("text"):
        yield note, "", note.text or ""


def _translated(path: Path, copy: Path) -> Path:
    """Write a translation of the workflow to `copy`, and give that path."""
    tree = ElementTree.parse(path)
    for element, key, text in texts(tree.getroot()):
        if key:
            element.set(key, i18n._(text))
        else:
            element.text = i18n._(text)
    tree.write(copy, encoding="utf-8", xml_declaration=True)
    return copy
