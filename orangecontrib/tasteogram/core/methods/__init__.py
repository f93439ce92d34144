"""Every way of recommending, by the name that `--method` takes."""

from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.bayesian import Bayesian
from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople

METHODS: dict[str, type[Method]] = {
    "similar-people": SimilarPeople,
    "rating-neighbors": RatingNeighbors,
    "factorization": Factorization,
    "bayesian": Bayesian,
}
