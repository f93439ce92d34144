"""Bring the translations up to date with the code: python -m scripts.messages [NEW_CODE]

With a language's code, such as `de`, it also starts that language's file.
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from orangecontrib.tasteogram import i18n, tutorials
from scripts.sample_texts import sample_texts

PACKAGE = Path(i18n.__file__).parent
SOURCES = [("help/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2")]


def template():
    """Every message of the code, the pupils' page, the workflows and the bundled data."""
    catalog = Catalog(project="Tasteogram")
    found = extract_from_dir(PACKAGE, SOURCES, comment_tags=["Translators:"])
    for name, _line, message, comments, context in found:
        place = [(Path(name).as_posix(), None)]
        catalog.add(message, locations=place, auto_comments=comments, context=context)
    for path in sorted(tutorials.FOLDER.glob("*.ows")):
        for _element, _key, text in tutorials.texts(ElementTree.parse(path).getroot()):
            catalog.add(text, locations=[(f"tutorials/{path.name}", None)])
    for text in sample_texts():
        catalog.add(text, context="sample")
    for message in catalog:
        message.flags.discard("python-format")  # "50% of" is not a placeholder
    return catalog


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalog):
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def main(new_codes):
    for code in new_codes:
        if code not in i18n.languages():
            write(i18n.LOCALE / f"{code}.po", Catalog(code, project="Tasteogram", fuzzy=False))
    messages = template()
    for path in i18n.LOCALE.glob("*.po"):
        catalog = read(path)
        catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalog)


if __name__ == "__main__":
    main(sys.argv[1:])
