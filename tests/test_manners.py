"""The add-on as a guest in Orange: it leaves others' things alone, and logs no names."""

import logging
import runpy
import subprocess
import sys

import pytest
from Orange.widgets.utils.widgetpreview import WidgetPreview

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.cli import main
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from tests.canvas import messages, our_widgets, settle

WIDGETS = [widget.qualified_name for widget in our_widgets()]


@pytest.mark.slow
def test_importing_and_printing_change_no_globals_of_other_libraries():
    code = """
import logging, os, sys, waitress.server
def state():
    platform = os.environ.get("QT_QPA_PLATFORM")
    return platform, logging.getLogger("waitress.queue").level, sys.getswitchinterval()
os.environ.pop("QT_QPA_PLATFORM")
before = state()
import orangecontrib.tasteogram.classroom.serving.server
from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.printing.cards import cards
assert state() == before
assert cards(read(), "a4", "en").pdf.startswith(b"%PDF")
assert state() == before
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("path", WIDGETS, ids=lambda path: path.rpartition(".")[2])
def test_a_widget_runs_alone_and_overrides_nothing_private(path, bench, monkeypatch):
    shown = []

    def run(preview, **inputs):
        preview.widget = widget = bench.make(preview.widget_cls)
        preview.send_signals(None, **inputs)
        settle(widget)
        shown.append(widget)

    monkeypatch.setattr(WidgetPreview, "run", run)
    runpy.run_module(path.rpartition(".")[0], run_name="__main__")
    (widget,) = shown
    assert not widget.Error.active, messages(widget)
    assert getattr(widget, "shown", True) is not None
    classes = type(widget).__mro__
    ours = [each for each in classes if issubclass(each, TasteWidget)]
    theirs = {name for each in classes if each not in ours for name in vars(each)}
    methods = {name for each in ours for name, value in vars(each).items() if callable(value)}
    assert not {name for name in methods & theirs if name[0] == "_" and name[-1] != "_"}


def test_the_log_tells_what_happened_and_holds_no_names(tmp_path, caplog):
    file = tmp_path / "Zebedee.csv"
    caplog.set_level(logging.DEBUG, "orangecontrib.tasteogram")
    file.write_text("Name,Zootopia,Zorro\nZebedee,5,1\nZenobia,4,2\nZack,3,4\n")
    assert main(["recommend", str(file)]) == 0
    with pytest.raises(Refusal, match="Zenobia"):
        read(file, person="Zenobia")
    assert "to 3 x 2, 6 filled" in caplog.text
    assert "Refusal" in caplog.text
    assert "Z" not in caplog.text
