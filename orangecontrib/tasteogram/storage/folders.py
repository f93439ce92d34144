"""The user's own folders. doc/privacy.md says what is kept in them."""

from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("Tasteogram", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("Tasteogram", appauthor=False)


def pasted_folder() -> Path:
    """For pictures that are taken out of workbooks."""
    return cache_folder() / "pictures" / "pasted"
