"""For each kind of slide, the function that makes its `Scene`.

Such a function takes a `SlideContext`, and gives the picture, the teacher's notes and the buttons
together. It names the `View` that shows its picture. A wrapper such as `needing_a_class` puts a
stand-in on the screen while the slide cannot be shown.
"""

from orangecontrib.tasteogram.leading.scenes import (
    class_scenes,
    example_scenes,
    feed_scenes,
    list_scenes,
    period_scenes,
    survey_scenes,
)
from orangecontrib.tasteogram.leading.scenes.scene import SceneMaker, needing_a_class, words_only
from orangecontrib.tasteogram.teaching.script import SceneName

SCENES: dict[SceneName, SceneMaker] = {
    SceneName.OPENING: words_only,
    SceneName.FOUR: example_scenes.four,
    SceneName.CODE: survey_scenes.code,
    SceneName.PICKING: survey_scenes.picking,
    SceneName.REGISTER: survey_scenes.register,
    SceneName.COUNTING: needing_a_class(class_scenes.counting),
    SceneName.TABLE: needing_a_class(class_scenes.table),
    SceneName.ANSWER_KEY: needing_a_class(class_scenes.answer_key),
    SceneName.CHANGED: needing_a_class(class_scenes.changed),
    SceneName.CLASS: needing_a_class(class_scenes.whole_class),
    SceneName.TEST: survey_scenes.needing_an_open_test(survey_scenes.test),
    SceneName.SLIPS: survey_scenes.needing_an_open_test(words_only),
    SceneName.TALLIES: survey_scenes.needing_an_open_test(survey_scenes.tallies),
    SceneName.GUESS: survey_scenes.needing_an_open_test(survey_scenes.guess),
    SceneName.REVEAL: survey_scenes.reveal,
    SceneName.VOTING: list_scenes.voting,
    SceneName.OWN_LISTS: needing_a_class(list_scenes.own_lists),
    SceneName.LIST_SLIPS: needing_a_class(list_scenes.list_slips),
    SceneName.ARROWS: list_scenes.needing_a_volunteer(list_scenes.arrows),
    SceneName.WHY: list_scenes.needing_a_volunteer(list_scenes.why),
    SceneName.WHAT_IF: list_scenes.needing_a_volunteer(list_scenes.what_if),
    SceneName.PREDICTED: list_scenes.needing_a_volunteer(list_scenes.predicted),
    SceneName.CARD: needing_a_class(class_scenes.card),
    SceneName.TOP_TEN: needing_a_class(class_scenes.top_ten),
    SceneName.TASTE_MAP: needing_a_class(class_scenes.taste_map),
    SceneName.FEED: needing_a_class(feed_scenes.scrolling),
    SceneName.BURST: needing_a_class(feed_scenes.scrolling),
    SceneName.AIMS: needing_a_class(feed_scenes.scrolling),
    SceneName.CLASS_FEED: feed_scenes.steering,
    SceneName.CLASS_BURST: feed_scenes.steering,
    SceneName.CLASS_AIMS: feed_scenes.steering,
    SceneName.STRIPS: feed_scenes.strips,
    SceneName.BURST_STRIPS: feed_scenes.strips,
    SceneName.AIMS_STRIPS: feed_scenes.strips,
    SceneName.BREAK: period_scenes.end_of_first,
    SceneName.PAPER_BREAK: period_scenes.end_of_first,
    SceneName.RECAP: period_scenes.recap,
    SceneName.REJOIN: survey_scenes.rejoining,
    SceneName.PAPER_RECAP: period_scenes.recap,
    SceneName.MEASURING: example_scenes.patterns,
    SceneName.RULER: example_scenes.ruler,
    SceneName.GRID: example_scenes.grid,
    SceneName.CELL: example_scenes.cell,
    SceneName.PROFILES: words_only,
    SceneName.PRODUCT: example_scenes.product,
    SceneName.ASKING: survey_scenes.asking,
    SceneName.HANDS: survey_scenes.hands,
    SceneName.TOTALS: survey_scenes.totals,
    SceneName.DELETING: survey_scenes.deleting,
    SceneName.END: period_scenes.end,
}
