"""Every way of recommending, by the name that `--method` takes."""

from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople

METHODS: dict[str, type[Method]] = {
    "similar-people": SimilarPeople,
}
