"""The workflow of the blind test, with a scripted class."""

import io
import re

import pdfplumber
import pytest
from AnyQt.QtWidgets import QLabel

from orangecontrib.tasteogram import METHODS, Refusal, read
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets.did_it_work.tally_dialog import TallyDialog, read_tallies
from orangecontrib.tasteogram.widgets.owdiditwork import OWDidItWork
from tests.canvas import messages, open_workflow, settle, wait_until
from tests.classroom.test_results import titles
from tests.pupils import sample_class_at


@pytest.mark.slow
def test_from_the_survey_to_the_lists():
    with open_workflow("030-class-survey.ows") as flow:
        survey, widget, cards = (
            flow["OWClassSurvey"],
            flow["OWDidItWork"],
            flow["OWRecommendations"],
        )
        pupils = sample_class_at(flow, 24)
        host, network = survey.host, flow["OWNeighborsNetwork"]
        network.controls.k.setValue(5)
        cards.controls.length.setValue(4)
        flow.settle()

        def press(button, until):
            button.click()
            wait_until(until)
            wait_until(lambda: widget.contents is survey.shown.contents is host.survey.contents)
            flow.settle()

        press(widget.start_button, lambda: widget.shown.round)
        pupils |= sample_class_at(flow, 26, first=24)
        wait_until(lambda: not host.survey.contents.without_cards)
        for answer in host.survey.contents.answers:
            recommended = {offer.card for offer in answer.offers if 0 in offer.sources}
            pupils[answer.name].judge(recommended.__contains__)
        wait_until(lambda: widget.guess.count.text() == "26 of 26 have answered.")
        assert not widget.reveal_button.isEnabled()
        assert widget.shown.answers is None
        press(widget.guess.buttons.button(1), lambda: widget.shown.round.guess == 1)
        press(widget.reveal_button, lambda: widget.shown.round.revealed)
        assert widget.bars.shown.sentence.startswith("We liked “Recommended for you” the most")
        assert widget.bars.shown.bars[0][1:3] == (78, 78)
        assert widget.shown.answers.get_column("liked").sum() == 78
        said = widget.create_report_html() or widget.report_html
        said += " ".join(label.text() for label in widget.findChildren(QLabel))
        assert not [name for name in pupils if f"{name} " in said]

        def assert_tablets_equal_the_projector():
            shown = cards.view.model()
            for entry in map(shown.entry, range(shown.rowCount())):
                assert titles(pupils[entry.name].look()) == [each.item for each in entry.listed]
            return titles(pupils["Ana"].look())

        press(survey.buttons.results, lambda: widget.contents.results)
        assert len(assert_tablets_equal_the_projector()) == 4
        assert set(cards.shown.fitted.model.data.pick_counts) == {7}
        assert messages(widget) == []

        survey.store.delete(survey.key)
        wait_until(lambda: widget.shown and widget.shown.round is None)


@pytest.mark.slow
def test_on_paper(bench, monkeypatch):
    widget = bench.make(OWDidItWork)
    bench.send(widget, data=data_table(read()))
    widget.start_button.click()
    settle(widget)

    def typed(dialog):
        dialog.editor.text.setPlainText("3 1 9")
        dialog.accept()
        assert dialog.editor.problem.text().startswith("Line 1 needs 3 numbers")
        dialog.editor.text.setPlainText("3 1 0\n\n2/2, 1, 1\n" * 6)
        dialog.accept()
        return dialog.result()

    monkeypatch.setattr(TallyDialog, "exec", typed)
    for button in (
        lambda: widget.tally_button,
        lambda: widget.guess.buttons.button(0),
        lambda: widget.reveal_button,
    ):
        button().click()
        settle(widget)
    assert [bar[1:3] for bar in widget.bars.shown.bars] == [(30, 30), (12, 36), (6, 36)]
    shares = re.findall(r"we liked (\d+) of every 10", widget.bars.accessibleName())
    assert shares == ["10", "3", "2"]
    widget.controls.in_detail.click()
    settle(widget)
    assert "33% liked (12 of 36)" in widget.bars.accessibleName()

    again = bench.make(OWDidItWork, on_paper=widget.on_paper)
    bench.send(again, data=data_table(read()))
    assert again.bars.shown.sentence == widget.bars.shown.sentence
    bench.send(again, data=data_table(read("sample:sample-class-next-door")))
    assert again.shown.round is None


@pytest.mark.parametrize("line", ["1 2", "1 2 3 0", "4 0 0", "2/1 0 0", "a 1 2 3", "-1 0 0"])
def test_a_slip_of_the_finger_is_refused(line):
    assert read_tallies("310", 3, 3) == (((3, 3), (1, 3), (0, 3)),)
    with pytest.raises(Refusal, match="Line 2"):
        read_tallies(f"0 0 0\n{line}", 3, 3)


@pytest.mark.slow
def test_the_slips_follow_did_it_work_and_name_no_source():
    with open_workflow("030-class-survey.ows") as flow:
        widget, kit = flow["OWDidItWork"], flow["OWPrintKit"]
        kit.kind = "blind"
        kit.set_items(data_table(read()))
        widget.methods = [METHODS["similar-people"](), METHODS["content"]()]
        widget.controls.each.setValue(2)
        flow.settle()
        with pdfplumber.open(io.BytesIO(kit.shown.kit.printout.pdf)) as pdf:
            text, pages = pdf.pages[0].crop((0, 0, 297, 420)).extract_text(), len(pdf.pages)
        assert (pages, text.count("/ 2")) == (7, 4)
        assert METHODS["content"]().fit(read()).recommend(1)["Amir"][0].item in text
        assert not [source for source in widget.design.sources if source in text]
