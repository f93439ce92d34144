"""Tasteogram: teach and explore recommender systems. See doc/python.md."""

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods import METHODS
from orangecontrib.tasteogram.core.neighbors import EVERYONE, neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments.evaluation import evaluate
from orangecontrib.tasteogram.reading import read

__all__ = ["EVERYONE", "METHODS", "Preferences", "Refusal", "evaluate", "neighbors", "read"]
