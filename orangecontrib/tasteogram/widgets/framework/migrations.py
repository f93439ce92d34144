"""Changes to saved settings that more than one widget needs."""

from typing import Any

from orangecontrib.tasteogram.i18n import ENGLISH


def forget_default_language(settings: dict[str, Any], version: int | None) -> None:
    """Go back to Orange's language, as version 1 saved English whether or not anyone chose it."""
    if (version or 1) < 2 and settings.get("language") == ENGLISH:
        settings["language"] = ""
