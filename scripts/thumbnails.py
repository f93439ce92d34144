"""Make the guide's small picture of each slide: python -m scripts.thumbnails [FOLDER]

They show Lesson's rehearsal, in English. A FOLDER gets them at full size too.
"""

import sys
from pathlib import Path

from PIL import Image

from orangecontrib.tasteogram.experiments.feed import Run
from orangecontrib.tasteogram.leading import class_feed
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.scenes.scene import Room
from orangecontrib.tasteogram.leading.showing import shown
from orangecontrib.tasteogram.teaching.tracks import thumbnail_of
from orangecontrib.tasteogram.widgets.lesson.screen import HEIGHT, WIDTH, Screen
from orangecontrib.tasteogram.widgets.owlesson import OWLesson
from tests import canvas
from tests.conftest import Bench
from tests.lessons import press_until_it_moves

SIZE = (352, 198)
ROOM = Room(link="http://192.168.1.20:8765/sunny-otter")
"""A rehearsal has no link, and the real slides do."""


def steer(lesson, clips):
    """Let the class of a plan with no tablets watch two clips of every three."""
    run = Run(lesson.shown.place.slide.number)
    for clip in range(clips):
        moves = class_feed.moves(lesson.shown.survey, run)
        if len(moves) > 1:
            lesson.view.choose(str(moves[1 if clip % 3 == 0 else 0]))
            canvas.settle(lesson)


def save(lesson, screen, stars, full_size):
    state = lesson.shown
    room = ROOM if state.survey.bookmark.with_tablets else Room()
    screen.show_slide(shown(state.survey, state.setup, state.pupils, room).projector)
    screen.grab()  # painting asks for the pictures
    canvas.settle(lesson)
    path = thumbnail_of(state.place.slide, stars)
    path.parent.mkdir(exist_ok=True)
    screen.grab().save(str(path))
    with Image.open(path) as whole:
        if full_size:
            whole.save(full_size / path.name)
        small = whole.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)
    small.quantize(48, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def rehearse(stars, with_tablets, full_size):
    """Lesson runs alone, as a Print Kit would need the very pictures that are made here."""
    bench = Bench()
    lesson = bench.make(OWLesson, stars=stars, with_tablets=with_tablets)
    lesson.rehearse()
    canvas.settle(lesson)
    screen = Screen(lesson.pictures)
    screen.resize(WIDTH, HEIGHT)
    screen.show()
    while True:
        is_steering = lesson.view.slides.stack.view is View.STEERING
        if is_steering:
            steer(lesson, 10)
        save(lesson, screen, stars, full_size)
        if is_steering:
            steer(lesson, 10)
        if lesson.shown.place.beside(1) is None:
            break
        press_until_it_moves(lesson)
    screen.close()
    bench.close()


def main(folder=""):
    canvas.isolate()
    canvas.application().setStyle("Fusion")
    for stars in (False, True):
        for with_tablets in (False, True):  # a slide that both plans have is kept with tablets
            rehearse(stars, with_tablets, Path(folder) if folder else None)


if __name__ == "__main__":
    main(*sys.argv[1:])
