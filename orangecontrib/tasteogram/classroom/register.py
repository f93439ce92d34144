"""The register: each pupil's cards as a line of numbers, typed from their sheet of paper."""

from orangecontrib.tasteogram.classroom.contents import Contents, Picks
from orangecontrib.tasteogram.classroom.rules import MOST_STARS, Rules
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.card_numbers import typed_cards


def lines_of(survey: Contents) -> dict[str, Picks]:
    """Each line's picks, by name: the class list in its order, and then the others who count."""
    answered = {survey.names[answer.id]: answer.picks for answer in survey.counted}
    return {name: {} for name in survey.pupils} | answered


def as_line(picks: Picks, rules: Rules) -> str:
    """Write picks as the teacher would type them: "3 6 9", or with stars "3=5 6=2"."""
    if rules.stars:
        return " ".join(f"{number}={stars}" for number, stars in picks.items())
    return " ".join(map(str, picks))


def typed_picks(line: str, survey: Contents) -> Picks:
    """Read a line that the teacher has typed.

    Refuses stars where there are none, and the reverse.
    """
    picks = {}
    for number, stars in typed_cards(line, len(survey.cards)).items():
        if stars is not None and not survey.rules.stars:
            raise Refusal(_("This survey has no stars. Type only the cards' numbers."))
        if survey.rules.stars and not 1 <= (stars or 0) <= MOST_STARS:
            message = _("Give card {number} from 1 to 5 stars, as in {number}=4.")
            raise Refusal(message.format(number=number))
        picks[number] = stars or 1
    return picks


def wrong_count(count: int, rules: Rules) -> str:
    """Say what is wrong with so many cards; "" if the rules allow them."""
    if rules.least <= count <= rules.most:
        return ""
    text = ngettext(
        "{count} card instead of {wanted}.", "{count} cards instead of {wanted}.", count
    )
    return text.format(count=count, wanted=rules.wanted)
