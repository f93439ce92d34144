from orangecontrib.tasteogram import METHODS
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.experiments.evaluation import (
    Evaluation,
    EvaluationSettings,
    Extent,
    Measures,
    MethodScores,
)
from orangecontrib.tasteogram.explaining.evaluation_sentences import caveats
from orangecontrib.tasteogram.explaining.pseudonyms import pseudonyms
from orangecontrib.tasteogram.explaining.sentences import decimal_text


def tried(name, hits, unscored=0.0):
    tries = [Measures(count, 0, 0, 0, 0, unscored=unscored) for count in hits]
    return MethodScores(METHODS[name](), name, 0, tries=tries)


def said(*results):
    results, extent = [tried("popular", [5, 5, 5]), *results], Extent(False, False, 20, 20, 0, 0, 0)
    return " ".join(
        caveats(Evaluation(results, EvaluationSettings(), Names(), Names(), None, extent))
    )


def test_unpredicted_ratings_are_mentioned_only_if_there_are_some():
    found = ["cannot be predicted" in said(tried("ease", [1, 2, 3], share)) for share in (0, 0.1)]
    assert found == [False, True]


def test_the_spread_is_the_samples_standard_deviation():
    assert tried("ease", [4, 6, 8]).spread.hits == 2


def test_halves_are_rounded_up_as_at_school():
    assert [decimal_text(*pair) for pair in ((1, 8), (1, 3), (7, 7))] == ["0.13", "0.33", "1.00"]


def test_pupils_keep_their_animals_when_another_joins():
    names = ["Bo", "Cene", "Dana"]
    assert pseudonyms(Names(["Ana", *names]), "4b")[1:] == pseudonyms(Names(names), "4b")
