"""The output that Orange's Network of Neighbors may be connected to."""

from Orange.misc import DistMatrix
from Orange.widgets.widget import Output


class DistancesOutput(Output):
    """Silent until it has distances: sent None, that widget sets its k to 1, and leaves it so."""

    _has_sent = False

    def __init__(self, name: str) -> None:
        super().__init__(name, DistMatrix, dynamic=False)

    def send(self, value: DistMatrix | None) -> None:
        self._has_sent |= value is not None
        if self._has_sent:
            super().send(value)
