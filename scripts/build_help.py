"""Turn the manual in doc/ into the HTML that F1 opens. Every install runs this, from setup.py."""

import re
import shutil
from html import escape
from pathlib import Path

import markdown
import polib

ROOT = Path(__file__).resolve().parents[1]
MANUAL = ROOT / "doc"
LOCALE = ROOT / "orangecontrib" / "tasteogram" / "locale"
LESSON = "orangecontrib/tasteogram/core/lesson.py"
"""The manual links to this file, so the help has a page that shows it."""

PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8" /><title>{title}</title>
<style>
body {{ font: 16px/1.5 sans-serif; max-width: 52em; margin: 1em auto; padding: 0 1em;
       color: #222; background: #fff }}
img {{ max-width: 100%; border: 1px solid #ccc }}
table {{ border-collapse: collapse }}
th, td {{ border: 1px solid #ccc; padding: .3em .6em; text-align: left; vertical-align: top }}
th:empty {{ display: none }}
pre {{ background: #f4f4f4; padding: .7em; overflow-x: auto }}
a {{ color: #a85400 }}
</style></head>
<body><nav><a href="{home}">Tasteogram manual</a></nav>
{body}
</body></html>
"""


def title_of(page):
    return page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")


def widget_index():
    """Orange finds a widget's page by its name in this list, so it has every language's."""
    catalogues = [polib.pofile(str(path)) for path in sorted(LOCALE.glob("*.po"))]
    links = []
    for page in sorted(MANUAL.glob("widgets/*.md")):
        name = title_of(page)
        entries = filter(None, (catalogue.find(name) for catalogue in catalogues))
        for text in dict.fromkeys([name, *(entry.msgstr or name for entry in entries)]):
            links.append(f'<li><a href="widgets/{page.stem}.html">{escape(text)}</a></li>')
    return f'<div id="widgets" hidden="hidden"><ul>{"".join(links)}</ul></div>'


def lesson_page():
    title, code = "The lesson in plain Python", (ROOT / LESSON).read_text(encoding="utf-8")
    body = f"<h1>{title}</h1><pre>{escape(code)}</pre>"
    return PAGE.format(title=title, home="index.html", body=body)


def build(folder):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(MANUAL / "images", folder / "images")
    (folder / "lesson.html").write_text(lesson_page(), encoding="utf-8")
    for page in MANUAL.rglob("*.md"):
        place = page.relative_to(MANUAL).with_suffix(".html")
        text = page.read_text(encoding="utf-8")
        body = markdown.markdown(text, extensions=["tables", "fenced_code", "toc"])
        body = re.sub(r'(href="[^":#]+)\.md(?=["#])', r"\1.html", body)
        body = body.replace(f'../{LESSON}"', 'lesson.html"')
        if place == Path("index.html"):
            body += widget_index()
        home = "../" * (len(place.parts) - 1) + "index.html"
        (folder / place).parent.mkdir(exist_ok=True)
        html = PAGE.format(title=escape(title_of(page)), home=home, body=body)
        (folder / place).write_text(html, encoding="utf-8")
