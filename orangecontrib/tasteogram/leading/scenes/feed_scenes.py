"""The scenes of the feed. Taps are private, so strips have no names, and never stand alone."""

from collections.abc import Sequence

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.remote import Choice, ChoiceKind
from orangecontrib.tasteogram.experiments.feed import (
    AIMS_OF_RUN,
    SHORT_LENGTH,
    SPAN,
    Aim,
    Feed,
    Run,
    Tap,
    Topic,
    feed_in,
    history,
    scrolled,
)
from orangecontrib.tasteogram.experiments.feed_results import Outcome, Taps, outcome_of
from orangecontrib.tasteogram.explaining.feed_sentences import (
    aim_name,
    aim_text,
    topic_name,
    verdict,
    why_text,
)
from orangecontrib.tasteogram.explaining.public_figures import FEWEST_SHOWN
from orangecontrib.tasteogram.i18n import _, aside
from orangecontrib.tasteogram.leading import class_feed, notes
from orangecontrib.tasteogram.leading.pictures import Button, Figure, Steering, StripGroup, View
from orangecontrib.tasteogram.leading.scenes.scene import Scene, SlideContext, stand_in
from orangecontrib.tasteogram.leading.scenes.survey_scenes import on_tablets
from orangecontrib.tasteogram.teaching.script import TABLETS


def scrolling(context: SlideContext) -> Scene:
    """Send pupils to their feeds. Only the teacher is told how far they are."""
    survey = context.survey
    return on_tablets(
        context, status=notes.feed_status(survey), notices=notes.still_scrolling(survey)
    )


def steering(context: SlideContext) -> Scene:
    """Show the class's own feed, with the buttons for what the hands say."""
    survey = context.survey
    run = Run(context.slide.number)
    moves = class_feed.moves(survey, run)
    options = {str(move): _move_text(move) for move in moves}
    choice = Choice(ChoiceKind.STEER, aside("What most hands say"), options, chosen="")
    picture = Steering({move.key: Button(_move_text(move), str(move)) for move in moves})

    feed = class_feed.feed_of_class(survey, run)
    if feed is None:
        text = "\n".join(f"{aim_name(run, aim)}: {aim_text(run, aim)}" for aim in AIMS_OF_RUN[run])
        return context.scene(View.STEERING, picture, text=text, choice=choice)
    picture = picture._replace(taps=feed.taps, length=feed.length)
    if feed.is_over:
        heading = _("That was our feed.")
        say = aside("Next shows its strip.")
        return context.scene(View.STEERING, picture, heading=heading, choice=choice, say=say)
    clip = class_feed.clip_of_class(survey, feed)
    place = _("{picked} of {wanted}").format(picked=len(feed.taps) + 1, wanted=feed.length)
    return context.scene(
        View.STEERING,
        picture._replace(clip=(clip.topic, clip.picture)),
        heading=_("Hands up if you want to watch this."),
        text=why_text(clip),
        choice=choice,
        status=f"{place}: {topic_name(clip.topic)}",
    )


def _move_text(move: class_feed.Move) -> str:
    words = {class_feed.WATCH: _("Watch"), class_feed.SKIP: _("Skip"), class_feed.UNDO: _("Undo")}
    return words.get(move.word) or aim_name(move.run, Aim(move.word))


def strips(context: SlideContext) -> Scene:
    """Show what came of a run: of everyone's feeds, or of the one that the class steered."""
    run = Run(context.slide.number)
    if TABLETS not in context.slide.needs:
        return _strips_of_class(context, run)
    if run is Run.FIRST:
        return _two_halves(context)
    return _chosen_aims(context, run)


def _two_halves(context: SlideContext) -> Scene:
    """Compare the recommender's half with chance's."""
    feeds = _first_feeds(context.survey)
    # A short strip among long ones would tell who was slow or shared a tablet.
    are_cut = len({len(feed.taps) for feed in feeds}) > 1
    if are_cut:
        feeds = [feed._replace(taps=_both_ends(feed.taps)) for feed in feeds]
    halves = [[feed.taps for feed in feeds if feed.aim is aim] for aim in AIMS_OF_RUN[Run.FIRST]]
    if min(map(len, halves)) < FEWEST_SHOWN:
        return _too_few()
    recommended, by_chance = map(outcome_of, halves)
    groups = [
        _group(aim_name(Run.FIRST, Aim.WATCHING), recommended),
        _group(aim_name(Run.FIRST, Aim.CHANCE), by_chance),
    ]
    sentences = [context.slide.heading, _("The big numbers are averages.")]
    if are_cut:
        cut = _("Each strip has a feed's first {first} clips and its last {last}.")
        sentences.append(cut.format(first=len(Topic), last=SPAN))
    text = " ".join(sentences)
    return context.scene(View.STRIPS, groups, heading=verdict(recommended, by_chance), text=text)


def _both_ends(taps: Taps) -> tuple[Tap, ...]:
    """Cut a feed to the form of the shortest: each topic once, and then its last span."""
    return (*taps[: len(Topic)], *taps[-SPAN:])


def _first_feeds(survey: Contents) -> list[Feed]:
    """The first feeds that went far enough for the recommender to have had its turn."""
    feeds = (feed_in(answer.feeds, Run.FIRST) for answer in survey.counted)
    return [feed for feed in feeds if feed is not None and len(feed.taps) >= SHORT_LENGTH]


def _chosen_aims(context: SlideContext, run: Run) -> Scene:
    """Compare the aims that pupils chose. For bursting, the bubble itself stands beside them."""
    feeds = _later_feeds(context.survey, run)
    groups = [
        _group_if_public(aim_name(run, aim), [feed.taps for feed in feeds if feed.aim is aim])
        for aim in AIMS_OF_RUN[run]
    ]
    if not any(group.strips for group in groups):
        return _too_few()
    if run is Run.BURSTING:
        in_bubble = [feed for feed in _first_feeds(context.survey) if feed.aim is Aim.WATCHING]
        before = _group_if_public(
            _("Before, with the recommender"), [feed.taps[-SPAN:] for feed in in_bubble]
        )
        groups.insert(0, before)
    return context.scene(View.STRIPS, groups)


def _later_feeds(survey: Contents, run: Run) -> list[Feed]:
    """The finished feeds of a later run. One that was still trying topics out says nothing."""
    found = []
    for answer in survey.counted:
        feed = feed_in(answer.feeds, run)
        if feed is not None and feed.is_over:
            earlier = history(answer.feeds, run)[: -feed.length]
            if len(earlier) >= len(Topic):
                found.append(feed)
    return found


def _too_few() -> Scene:
    say = aside("Strips are shown for three pupils or more of a kind. Go back to let more finish.")
    return stand_in(_("Too few of us have finished for the feeds to be compared."), say)


def _group_if_public(title: str, feeds: Sequence[Taps]) -> StripGroup:
    if len(feeds) < FEWEST_SHOWN:  # the same words for none, one and two
        return StripGroup(title, note=_("Too few of us for this to be shown."))
    return _group(title, outcome_of(feeds))


def _group(title: str, outcome: Outcome) -> StripGroup:
    watched = Figure(outcome.watched, _("watched, of {count} clips").format(count=outcome.length))
    return StripGroup(title, outcome.strips, [watched, _topics_figure(outcome)])


def _topics_figure(outcome: Outcome) -> Figure:
    caption = _("of {topics} topics in the last {count} clips").format(
        topics=len(Topic), count=SPAN
    )
    return Figure(outcome.topics, caption)


def _strips_of_class(context: SlideContext, run: Run) -> Scene:
    """Show the class's feed: the first beside one by chance, and a later one beside the first."""
    survey = context.survey
    first = feed_in(survey.bookmark.class_feeds, Run.FIRST)
    feed = feed_in(survey.bookmark.class_feeds, run)
    if not (first and first.is_over and feed and feed.is_over):
        return stand_in(_("Our feed is not over yet."), aside("Go back to finish it, or go on."))
    if run is not Run.FIRST:
        before = _group(_("Before"), outcome_of([first.taps[-SPAN:]]))
        now = _group(aim_name(run, feed.aim), outcome_of([feed.taps]))
        return context.scene(View.STRIPS, [before, now])

    # Chance pays no heed to taps, so its clips are known without any. How many the class would
    # have watched is not, and that figure is left out.
    unwatched = dict.fromkeys(Topic, 0.0)
    (drawn,) = scrolled((), Feed(run, Aim.CHANCE, feed.length), survey.token, unwatched)
    by_chance = outcome_of([drawn.taps])
    groups = [
        _group(aim_name(run, Aim.WATCHING), outcome_of([feed.taps])),
        StripGroup(_("What chance would show"), by_chance.strips, [_topics_figure(by_chance)]),
    ]
    text = _(
        "While it tried each topic, we watched {early} of {topics}. After that, {late} of {count}."
    ).format(
        early=sum(tap.watched for tap in feed.taps[: len(Topic)]),
        topics=len(Topic),
        late=sum(tap.watched for tap in feed.taps[len(Topic) :]),
        count=SPAN,
    )
    return context.scene(View.STRIPS, groups, text=text)
