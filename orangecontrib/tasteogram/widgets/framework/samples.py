"""What a widget is shown with when its file is run alone."""

from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.neighbors import neighbors
from orangecontrib.tasteogram.reading import read
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.tables import data_table


def sample_table() -> Table:
    return data_table(read())


def sample_network() -> Network:
    return to_network(neighbors(read()))
