import threading

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QLabel
from Orange.data import Table
from Orange.widgets.widget import Input, Output

from orangecontrib.tasteogram import Refusal
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from tests.canvas import messages, settle


class Echo(TasteWidget):
    name = "Echo"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        data = Output("Data", Table)

    table = None
    set_table = input_setter(Inputs.data, "table")

    def __init__(self):
        super().__init__()
        self.add_stage()
        self.add_notes(200)

    def compute(self):
        if self.table is None:
            self.idle("Connect a table.")
        else:
            self.work(lambda progress: self.table)

    def show_result(self, table):
        self.notes.say([table.name])
        self.warn_of(["It is only an echo."])

    def send_outputs(self, table):
        self.Outputs.data.send(table)


def test_a_result_is_shown_and_sent_and_goes_with_its_input(bench):
    widget, iris = bench.make(Echo), Table("iris")
    bench.send(widget, data=iris)
    assert (widget.notes.text(), messages(widget)) == ("iris", ["It is only an echo."])
    assert bench.output(widget, "data") is iris
    bench.send(widget, data=None)
    assert (widget.notes.text(), messages(widget)) == ("", [])
    assert widget.stage.sentence.text() == "Connect a table."
    assert bench.output(widget, "data") is None


def test_new_input_cancels_the_work(bench):
    widget, started, iris = bench.make(Echo), threading.Event(), Table("iris")

    def endless(progress):
        started.set()
        while True:
            progress(0.5)

    widget.work(endless, done=print)
    started.wait()
    bench.send(widget, data=iris)
    assert bench.output(widget, "data") is iris


def test_a_refusal_is_shown_as_text_among_other_messages(bench):
    def refuse(progress):
        raise Refusal("<b>Eli</b> is missing.")

    widget = bench.make(Echo)
    widget.warning("Another message")
    widget.work(refuse, done=print)
    settle(widget)
    assert messages(widget)[0] == "<b>Eli</b> is missing."
    assert {label.textFormat() for label in widget.message_bar.findChildren(QLabel)} == {
        Qt.PlainText
    }
