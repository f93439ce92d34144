"""The two tracks, and looking their slides up."""

from functools import cache
from pathlib import Path

from orangecontrib.tasteogram.datasets import FOLDER
from orangecontrib.tasteogram.i18n import ENGLISH, speaking
from orangecontrib.tasteogram.teaching.favourites import favourites
from orangecontrib.tasteogram.teaching.script import PAPER, Slide, Track
from orangecontrib.tasteogram.teaching.stars import stars


def track_for(has_stars: bool) -> Track:
    return stars() if has_stars else favourites()


@cache
def slide_at(has_stars: bool, key: str, left_out: tuple[str, ...], with_tablets: bool) -> Slide:
    """The slide with this key, in English, to find out what the tablets do.

    It is cached, as each asks every two seconds.
    """
    with speaking(ENGLISH):
        track = track_for(has_stars)
    _step, slide = track.place_of(key, track.taught(set(left_out), with_tablets))
    return slide


def thumbnail_of(slide: Slide, has_stars: bool) -> Path:
    """A small picture of the slide, for the guide. `python -m scripts.thumbnails` makes them."""
    track = "stars" if has_stars else "favourites"
    variant = "-paper" if PAPER in slide.needs else ""
    return FOLDER / "pictures" / "thumbnails" / f"{track}-{slide.key}{variant}.png"
