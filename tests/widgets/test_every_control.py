"""Each widget meets awkward classes, has every control worked, and is deleted while it works."""

from contextlib import suppress

import pytest
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QSlider,
    QSpinBox,
)

from benchmark.common import made_up, write_list
from orangecontrib.tasteogram.classroom.serving import addresses
from orangecontrib.tasteogram.widgets import owmatrixfactorization
from orangecontrib.tasteogram.widgets.framework import surveys
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from tests.canvas import messages, open_workflow

pytestmark = pytest.mark.usefixtures("quick_auto")

WORKFLOWS = [
    "010-who-has-similar-taste.ows",
    "030-class-survey.ows",
    "035-two-classes.ows",
    "040-on-paper.ows",
    "050-similar-items.ows",
    "060-fill-in-the-ratings.ows",
    "080-which-is-better.ows",
    "082-a-real-catalogue.ows",
    "085-any-table.ows",
    "110-several-networks.ows",
]
AWKWARD = {
    "nobody yet": "Title,Year\nUp,2009\nCars,2006\nCoco,2017",
    "one pupil": "Title,Ana\nUp,1\nCars,\nCoco,1",
    "strangers": "Title,Ana,Bo,<b>Cene\nUp,1,,\nCars,,1,\nCoco,,,",
    "twins who pick all": "Title,Ana,Bo\nUp,1,1\nCars,1,1",
    "low ratings": "Name,Up,Cars,Coco\nAna,2,1,\nBo,,2,1\nCene,1,,2",
    "no table": "<html><body>Log in</body></html>",
}


def ours(flow):
    return [widget for widget in flow.widgets if isinstance(widget, TasteWidget)]


def look(flow):
    flow.settle()
    for widget in ours(flow):
        assert not widget.grab().isNull()
        assert not [text for text in messages(widget) if "fault of its own" in text]
        if hasattr(widget, "send_report"):
            widget.create_report_html()


def moves(widget):
    """Everything but dialogs, and the survey's Start, which would listen on the network."""
    for area in filter(None, (widget.controlArea, widget.mainArea)):
        for button in area.findChildren(QAbstractButton):
            has_menu = hasattr(button, "menu") and button.menu() is not None
            if "…" not in button.text() and button.text() != "Start" and not has_menu:
                yield from [button.click] * 2
        for combo in area.findChildren(QComboBox):
            for index in [*range(1, min(combo.count(), 5)), 0][: combo.count()]:
                yield lambda c=combo, i=index: (c.setCurrentIndex(i), c.activated.emit(i))
        for spin in area.findChildren((QSpinBox, QDoubleSpinBox, QSlider)):
            for value in (spin.minimum(), min(spin.maximum(), spin.value() + 7), spin.value()):
                yield lambda s=spin, v=value: s.setValue(v)


@pytest.mark.slow
@pytest.mark.parametrize("name", WORKFLOWS)
def test_every_control(name, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_about: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_about: "")
    monkeypatch.setattr(surveys, "confirmed", lambda *_about: True)
    monkeypatch.setattr(owmatrixfactorization, "RUN_SECONDS", 0.1)
    monkeypatch.setattr(addresses, "EVERYWHERE", addresses.HERE)  # Lesson starts its survey
    with open_workflow(name) as flow:
        for widget in {type(widget): widget for widget in ours(flow)}.values():
            for move in list(moves(widget)):
                with suppress(RuntimeError):  # a control of another method's form, now gone
                    move()
                QTest.qWait(15)
            look(flow)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in WORKFLOWS if name[:3] not in ("030", "032")])
def test_awkward_classes_and_deleting_at_work(name, tmp_path):
    with open_workflow(name) as flow:
        sources = [widget for widget in flow.widgets if hasattr(widget, "open_source")]
        for title, text in AWKWARD.items():
            (tmp_path / f"{title}.csv").write_text(text)
            for source in sources:
                source.open_source(str(tmp_path / f"{title}.csv"))
            look(flow)
        sources[0].open_source(str(write_list(tmp_path / "crowd.csv", made_up(380, 300))))
        while flow.scheme.nodes:
            QTest.qWait(150)
            flow.scheme.remove_node(flow.scheme.nodes[-1])
        QTest.qWait(300)
