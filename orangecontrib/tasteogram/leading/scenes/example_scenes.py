"""The scenes of the made-up examples, which need no class."""

from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.neighbors import EVERYONE, neighbors
from orangecontrib.tasteogram.explaining.cell_sums import average_sum, cells_used
from orangecontrib.tasteogram.explaining.fitted import ShownNames, fitted_by
from orangecontrib.tasteogram.explaining.profile_sums import short, squares_text
from orangecontrib.tasteogram.explaining.worked_example import neighbor_cards, worked_example
from orangecontrib.tasteogram.i18n import _, isolated, language
from orangecontrib.tasteogram.leading.pictures import Grid, SlideRows, View
from orangecontrib.tasteogram.leading.scenes.rows import (
    compared_row,
    list_row,
    own_row,
    plain_row,
    voting_row,
)
from orangecontrib.tasteogram.leading.scenes.scene import Scene, SceneMaker, SlideContext
from orangecontrib.tasteogram.teaching import examples
from orangecontrib.tasteogram.teaching.script import Slide

COMPARING, NEIGHBORS, VOTING, RECOMMENDED = 2, 3, 4, 5
"""The moves of the four pupils at which all are compared, the neighbors are chosen, and so on."""


def _made_once(make: SceneMaker) -> SceneMaker:
    """An example is the same for every class, and each answer that arrives asks for it again."""
    made: dict[tuple[Slide, str], Scene] = {}

    def recall(now: SlideContext) -> Scene:
        key = (now.slide, language())
        if key not in made:
            made[key] = make(now)
        return made[key]

    return recall


@_made_once
def four(now: SlideContext) -> Scene:
    fitted = fitted_by(examples.TWO_NEIGHBORS, examples.four_pupils(), "", now.progress)
    model, move = fitted.model, now.slide.number
    example = worked_example(fitted, ShownNames(model, False), 0, 5)
    chosen, listed = {each.name for each in example.neighbors}, example.tally[: example.listed]
    rows = [own_row(example)]
    if move == RECOMMENDED:
        rows = [list_row(example.name, listed)]
    for place, each in enumerate(neighbors(model.data, EVERYONE).of(0)):
        other = neighbor_cards(model, 0, each)
        if move >= VOTING and other.name in chosen:
            row = voting_row(other, {found.position for found in listed})
        elif move < VOTING and (move >= COMPARING or place < move):
            row = compared_row(other)
        else:
            row = plain_row(other)
        rows.append(row._replace(is_faded=move >= NEIGHBORS and other.name not in chosen))
    return now.scene(View.CARD_ROWS, SlideRows(model.data, rows))


@_made_once
def ruler(now: SlideContext) -> Scene:
    return now.scene(View.RULER, examples.four_patterns())


@_made_once
def grid(now: SlideContext) -> Scene:
    return now.scene(View.GRID, Grid(examples.unfilled(examples.small_grid()[0])))


@_made_once
def cell(now: SlideContext) -> Scene:
    filled, blanks = examples.small_grid()
    person, item = blank = blanks[now.slide.number]
    nearest = filled.model.cell_neighbors(person, item)
    values = np.where(filled.given, filled.values, np.nan)
    values[blank] = filled.values[blank]
    raters = " ".join(
        _("{name} is {distance} away.").format(
            name=isolated(each.name), distance=short(each.distance)
        )
        for each in nearest
    )
    shown = Grid(
        replace(filled, values=values),
        blank,
        frozenset(cells_used(filled.model, person, item, nearest)),
    )
    average = isolated(average_sum(nearest, values[blank]))
    return now.scene(View.GRID, shown, text=f"{raters}    {average}")


@_made_once
def product(now: SlideContext) -> Scene:
    training = examples.by_hand()
    while now.slide.number and not training.state.finished:
        training.step()
    return now.scene(View.FACTORS, training.state, text=squares_text(training.state.model))
