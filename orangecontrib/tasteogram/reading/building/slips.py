"""A slip in some cells, which the user may agree to read past."""

from collections.abc import Mapping
from typing import Any

from orangecontrib.tasteogram.core.errors import Refusal


class Slip(Refusal):
    def __init__(self, message: str, ways_on: Mapping[str, Mapping[str, Any]] | None = None):
        super().__init__(message)
        self.ways_on = ways_on or {}
        """What may be done about it: in words, and as options of `read`."""
