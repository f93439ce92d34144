import threading

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QLabel
from Orange.data import Table
from Orange.widgets.widget import Input, Output

from orangecontrib.tasteogram import Refusal
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from tests.canvas import messages, settle


class Echo(TasteWidget):
    name = "Echo"

    class Inputs:
        data = Input("Data", Table)

    class Outputs:
        data = Output("Data", Table)

    @Inputs.data
    def set_data(self, data):
        self.work(lambda progress: data, done=self.Outputs.data.send)

    def show_nothing(self, message):
        self.Outputs.data.send(None)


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
