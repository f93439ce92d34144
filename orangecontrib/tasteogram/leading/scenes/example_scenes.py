"""The scenes of the made-up examples, which need no class."""

from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.neighbors import EVERYONE, neighbors
from orangecontrib.tasteogram.explaining.cell_sums import average_sum, cells_used
from orangecontrib.tasteogram.explaining.fitted import ShownNames, fitted_by
from orangecontrib.tasteogram.explaining.profile_sums import short, squares_text
from orangecontrib.tasteogram.explaining.worked_example import neighbor_cards, worked_example
from orangecontrib.tasteogram.i18n import _, isolated, language
from orangecontrib.tasteogram.leading.pictures import (
    Grid,
    SlideCard,
    SlideRow,
    SlideRows,
    Tone,
    View,
)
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
    """Cache a scene.

    An example is the same for every class, and each new answer asks for it again.
    """
    made: dict[tuple[Slide, str], Scene] = {}

    def recall(context: SlideContext) -> Scene:
        key = (context.slide, language())
        if key not in made:
            made[key] = make(context)
        return made[key]

    return recall


@_made_once
def four(context: SlideContext) -> Scene:
    """Work out the first made-up pupil's list, with one more move on each slide."""
    move = context.slide.number
    fitted = fitted_by(examples.TWO_NEIGHBORS, examples.four_pupils(), "", context.progress)
    model = fitted.model
    ana = 0
    example = worked_example(fitted, ShownNames(model, False), ana, 5)
    neighbor_names = {each.name for each in example.neighbors}
    listed = example.tally[: example.listed]

    rows = [list_row(example.name, listed) if move == RECOMMENDED else own_row(example)]
    for place, classmate in enumerate(neighbors(model.data, EVERYONE).of(ana)):
        other = neighbor_cards(model, ana, classmate)
        is_neighbor = other.name in neighbor_names
        is_compared = move >= COMPARING or place < move  # move 1 compares only the first
        if move >= VOTING and is_neighbor:
            row = voting_row(other, {found.position for found in listed})
        elif move < VOTING and is_compared:
            row = compared_row(other)
        else:
            row = plain_row(other)
        rows.append(row._replace(is_faded=move >= NEIGHBORS and not is_neighbor))
    return context.scene(View.CARD_ROWS, SlideRows(model.data, rows))


@_made_once
def patterns(context: SlideContext) -> Scene:
    """Show the knitted monkey, beside the patterns that could come next."""
    data = examples.four_patterns().data
    monkey, *others = (SlideCard(item) for item in range(len(data.items)))
    cards = [
        monkey._replace(badge="✓", tone=Tone.SHARED),
        *(each._replace(badge="?") for each in others),
    ]
    return context.scene(View.CARD_ROWS, SlideRows(data, [SlideRow("", cards)]))


@_made_once
def ruler(context: SlideContext) -> Scene:
    return context.scene(View.RULER, examples.four_patterns())


@_made_once
def grid(context: SlideContext) -> Scene:
    filled, blanks = examples.small_grid()
    return context.scene(View.GRID, Grid(examples.unfilled(filled), used=frozenset(blanks)))


@_made_once
def cell(context: SlideContext) -> Scene:
    """Fill in one of the grid's blanks, and show which ratings went into it."""
    filled, blanks = examples.small_grid()
    person, item = blank = blanks[context.slide.number]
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
    return context.scene(View.GRID, shown, text=f"{raters}    {average}")


@_made_once
def product(context: SlideContext) -> Scene:
    """Show the profiles and their product.

    The first slide has the guess, and the second what is learned from it.
    """
    training = examples.by_hand()
    while context.slide.number > 0 and not training.state.finished:
        training.step()
    return context.scene(View.FACTORS, training.state, text=squares_text(training.state.model))
