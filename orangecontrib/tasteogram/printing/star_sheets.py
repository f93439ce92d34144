"""The three worksheets of the track with stars, and their key: the same sheets, filled in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.core.neighbors import EVERYONE
from orangecontrib.tasteogram.explaining.filled_grid import fill
from orangecontrib.tasteogram.explaining.profile_sums import short
from orangecontrib.tasteogram.explaining.ruler import length_text
from orangecontrib.tasteogram.i18n import _, isolated, speaking
from orangecontrib.tasteogram.printing.paper import ACCENT, FAINT, GREY, Box, Paper, check_pages
from orangecontrib.tasteogram.printing.printout import Printout
from orangecontrib.tasteogram.printing.sheet_parts import heading, step
from orangecontrib.tasteogram.teaching import examples

UNIT = 50
"""The millimetres that make a distance of 1 on the ruler's grid."""
ROW_HEIGHT = 8
SHEETS = ("ruler", "ratings", "factors")
"""The keys of the steps that have a sheet."""


class Blank(str):
    """A cell that pupils fill in. Only the key shows it."""


def star_sheets(
    size: str,
    language: str,
    with_key: bool = True,
    steps: Sequence[str] = SHEETS,
    secrets: Mapping[str, str] | None = None,
) -> Printout:
    """Make the sheets of these steps, to be copied.

    With the pupils' `secrets`, by name, each gets a first sheet of their own that has the number.
    """
    secrets = secrets or {}
    check_pages(len(secrets))
    with speaking(language):
        paper = Paper(size, _("Worksheets"))
        blank = StarSheets(paper, is_key=False)
        if steps:
            names = sorted(secrets, key=name_key) or [""]  # or one nameless sheet, to be copied
            for name in names:
                blank.write_first(steps[0], name, secrets.get(name, ""))
        blank.write(steps[1:])
        if with_key:
            StarSheets(paper, is_key=True).write(steps)
    nameless_sheets = steps[1:] if secrets else steps
    note = _("Copy each worksheet that has no name for every pupil.")
    return paper.finished([note] if nameless_sheets else [])


class StarSheets:
    """Draws the sheets: blank for pupils or, if it `is_key`, filled in."""

    def __init__(self, paper: Paper, is_key: bool) -> None:
        self.paper = paper
        self.is_key = is_key
        self._sheets = {
            "ruler": (_("By ruler"), self._ruler),
            "ratings": (_("Fill in the ratings"), self._ratings),
            "factors": (_("Hidden tastes"), self._profiles),
        }

    def write(self, steps: Sequence[str]) -> None:
        """Write a page for each of these steps."""
        whose = _("Answer key") if self.is_key else _("Name: ____________")
        for key in steps:
            title, draw = self._sheets[key]
            draw(heading(self.paper, whose, _("The examples are made up."), title))
            self.paper.turn()

    def write_first(self, key: str, name: str, secret: str) -> None:
        """Write a pupil's first page, with their secret number and room for their stars."""
        paper = self.paper
        title, draw = self._sheets[key]
        number = _("Your secret number: {number}").format(number=secret or "________")
        room = heading(paper, name or _("Name: ____________"), number, title)
        stars = _("No tablets? First write the cards that you know, with stars, such as 3=5 6=2.")
        line, room = room.cut_top(7)
        paper.text(line, stars, 9.5, color=GREY)
        own, room = room.cut_top(14)
        paper.frame(own, radius=2)
        line, room = room.cut_top(7)
        paper.text(line, _("The examples are made up."), 9.5, color=GREY)
        draw(room)
        paper.turn()

    def _table(self, room: Box, rows: Sequence[Sequence[str]], head: float = ROW_HEIGHT) -> Box:
        """Draw a table whose first row and column are headings, and return the room under it."""
        table, rest = room.cut_top(head + ROW_HEIGHT * (len(rows) - 1))
        top, body = table.cut_top(head)
        lines = [top, *body.grid(1, len(rows) - 1)]
        for row, (line, texts) in enumerate(zip(lines, rows)):
            for column, (cell, text) in enumerate(zip(line.grid(len(texts), 1), texts)):
                is_heading = row == 0 or column == 0
                self.paper.frame(cell, fill=FAINT if is_heading else None)
                inside = cell.inset(0.8, 0.3)
                if not isinstance(text, Blank):
                    self.paper.text(inside, text, 8.5 if row == 0 else 10, centred=True)
                elif self.is_key:
                    figures = isolated(text)  # they run from the left in every language
                    self.paper.text(inside, figures, 10, bold=True, color=ACCENT, centred=True)
        return rest.below(3)

    def _ruler(self, room: Box) -> None:
        """Pupils draw four patterns as points, and measure from the first to the others."""
        paper = self.paper
        features = examples.four_patterns()
        titles = features.data.items
        across, up = features.attributes
        points = np.column_stack([features.data.attributes[name] for name in (across, up)])

        room = step(paper, room.below(3), 1, _("Draw each knitting pattern as a point."))
        rows = [[title, f"{x:g}", f"{y:g}"] for title, (x, y) in zip(titles, points)]
        room = self._table(room, [["", across, up], *rows])
        grid, room = room.cut_top(UNIT + 36)
        with paper.unmirrored(grid):
            self._grid(grid, points, titles, across, up)

        measure = _("Measure from {title} to each. {unit} cm on the ruler is a distance of 1.")
        room = step(paper, room, 2, measure.format(title=isolated(titles[0]), unit=UNIT // 10))
        rows = []
        for title, (x, y) in zip(titles[1:], points[1:] - points[0]):
            plain = length_text(float(np.hypot(x, y)))
            with_up_doubled = length_text(float(np.hypot(x, 2 * y)))
            rows.append([title, Blank(plain), Blank(with_up_doubled)])
        room = self._table(room, [["", _("Distance"), _("Step 3")], *rows])
        double = _("Now let “{attribute}” count double. Work out the distances. Which is nearest?")
        step(paper, room, 3, double.format(attribute=isolated(up)))

    def _grid(
        self, box: Box, points: np.ndarray, titles: Sequence[str], across: str, up: str
    ) -> None:
        """Draw a square of one unit, with the two attributes as its axes.

        The key has the points.
        """
        paper = self.paper
        lowest_x, lowest_y = lowest = points.min(axis=0)
        square = Box(box.centre[0] - UNIT / 2, box.top + 10, UNIT, UNIT)
        for units, (x, y) in enumerate(((square.left, square.bottom), (square.right, square.top))):
            paper.line((x, square.top - 8), (x, square.bottom + 8), dashed=True)
            paper.line((square.left - 8, y), (square.right + 8, y), dashed=True)
            paper.text(
                Box(x - 5, square.bottom + 9, 10, 5), f"{lowest_x + units:g}", 10, centred=True
            )
            paper.text(Box(square.left - 14, y - 2.5, 6, 5), f"{lowest_y + units:g}", 10)
        paper.text(
            Box(square.left, square.bottom + 14, UNIT, 6), across, 10, bold=True, centred=True
        )
        paper.text(Box(square.left - 48, square.centre[1] - 5, 38, 10), up, 10, bold=True)
        if not self.is_key:
            return
        for title, (x, y) in zip(titles, (points - lowest) * UNIT):
            dot = Box(square.left + x - 1.5, square.bottom - y - 1.5, 3, 3)
            paper.frame(dot, line=None, fill=ACCENT, radius=1.5)
            paper.text(Box(dot.right + 1, dot.top - 4, 30, 5), title, 10, bold=True, color=ACCENT)

    def _ratings(self, room: Box) -> None:
        """Pupils predict two blanks of a small grid, each from the two nearest raters."""
        filled, blanks = examples.small_grid()
        data = filled.model.data
        rows = [
            [name, *(f"{value:g}" if given else "" for value, given in zip(values, known))]
            for name, values, known in zip(data.people, filled.values, filled.given)
        ]
        for person, item in blanks:
            rows[person][1 + item] = "?"
        with self.paper.unmirrored(room):
            room = self._table(room.below(3), [["", *data.items], *rows], head=13)
        how = _(
            "To find the distance between two people, take the films that both have rated, and "
            "add up the differences. For 5 and 4, and for 1 and 3, it is 1 + 2 = 3."
        )
        line, room = room.cut_top(13)
        self.paper.text(line, how, 10)
        everyone = fill(data, replace(examples.TWO_RATERS, k=EVERYONE)).model
        for number, (person, item) in enumerate(blanks, 1):
            task = _(
                "How would {name} rate {title}? Find the distance to each who has rated it. "
                "Circle the two nearest, and take the average of their ratings."
            ).format(name=isolated(data.people[person]), title=isolated(data.items[item]))
            raters = sorted(everyone.cell_neighbors(person, item), key=lambda each: each.position)
            rows = [
                ["", *(each.name for each in raters)],
                [_("Distance"), *(Blank(short(each.distance)) for each in raters)],
                [_("Rating"), *(Blank(short(each.rating)) for each in raters)],
                [_("Prediction"), Blank(short(filled.values[person, item]))],
            ]
            room = step(self.paper, room, number, task, height=12)
            room = self._table(room, rows).below(6)

    def _profiles(self, room: Box) -> None:
        """Pupils multiply profiles into predictions, add up the error, and try to lower it."""
        paper = self.paper
        model = examples.by_hand().state.model
        data = model.data
        left, right = room.below(3).grid(2, 1)
        self._profile_table(right, model.factor_names, data.items, model.items)
        under_people = self._profile_table(left, model.factor_names, data.people, model.people)
        room = room.below(under_people.top - room.top)

        people, items = rows_of(data.values), data.values.indices
        ratings = data.values.data
        predictions = model.pair_scores(people, items)
        misses = ratings - predictions
        given = [
            [f"{isolated(data.people[person])} – {isolated(data.items[item])}", short(rating)]
            for person, item, rating in zip(people, items, ratings)
        ]
        heads = ["", _("Rating"), _("Prediction"), _("Miss"), _("Miss × miss")]
        total = _("The error: the sum of the last column")

        first = _(
            "To predict a rating, multiply the person's and the film's romance, then their "
            "action, and add the two. The miss is the rating minus the prediction."
        )
        rows = [
            [*cells, *(Blank(short(value, 4)) for value in (prediction, miss, miss**2))]
            for cells, prediction, miss in zip(given, predictions, misses)
        ]
        room = step(paper, room, 1, first, height=12)
        room = self._table(room, [heads, *rows, [total, Blank(short(misses @ misses, 4))]])

        second = _("Change one number in one profile, so that the error falls. Work it out again.")
        rows = [[*cells, "", "", ""] for cells in given]
        room = step(paper, room, 2, second)
        room = self._table(room, [heads, *rows, [total, ""]])

        third = _("Dev has rated nothing. Can the ratings improve Dev's profile?")
        room = step(paper, room, 3, third)
        if self.is_key:
            answer = _("No. A profile is learned only from ratings, so a newcomer's is a guess.")
            paper.text(room.top_part(8).inset(8, 0), answer, 10, bold=True, color=ACCENT)

    def _profile_table(
        self, room: Box, factors: Sequence[str], names: Sequence[str], profiles: np.ndarray
    ) -> Box:
        rows = [[name, *map(short, profile)] for name, profile in zip(names, profiles)]
        return self._table(room.inset(2, 0), [["", *factors], *rows])
