"""The job and the views of Chart Recommendations."""

from orangecontrib.tasteogram.widgets.chart_recommendations import nameless  # noqa: F401  (registers)
