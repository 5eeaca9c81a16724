import knn
import pytest

IRIS = [
    ([1.4, 0.2], "setosa"),
    ([1.5, 0.2], "setosa"),
    ([4.5, 1.5], "versicolor"),
    ([4.9, 1.5], "versicolor"),
    ([5.5, 2.1], "virginica"),
    ([5.8, 2.2], "virginica"),
]

CASES = {
    "distance": [
        ([[0, 0], [3, 4]], 5.0),
        ([[1, 2], [1, 2]], 0.0),
        ([[1, 2, 3], [3, 5, 9]], 7.0),
        ([[4.7, 1.4], [5.5, 2.1]], 1.063014581273465),
    ],
    "k_plus_proches": [
        ([IRIS, [4.7, 1.4], 1], ["versicolor"]),
        ([IRIS, [4.7, 1.4], 3], ["versicolor", "versicolor", "virginica"]),
        ([IRIS, [1.0, 0.1], 2], ["setosa", "setosa"]),
        ([IRIS, [6.0, 2.3], 3], ["virginica", "virginica", "versicolor"]),
    ],
    "vote": [
        ([["setosa"]], "setosa"),
        ([["versicolor", "versicolor", "virginica"]], "versicolor"),
        ([["a", "b", "b"]], "b"),
        ([["c", "a", "b", "a", "a"]], "a"),
    ],
    "taux_reussite": [
        ([IRIS, IRIS, 1], 1.0),
        ([IRIS, [([1.3, 0.3], "virginica")], 1], 0.0),
        ([IRIS, [([1.3, 0.3], "setosa"), ([4.6, 1.4], "virginica")], 3], 0.5),
        ([IRIS, [([4.7, 1.4], "versicolor"), ([6.0, 2.3], "virginica")], 3], 1.0),
    ],
    "normalisation": [
        ([[[0], [10]]], [[0.0], [1.0]]),
        ([[[0, 10], [5, 20], [10, 30]]], [[0.0, 0.0], [0.5, 0.5], [1.0, 1.0]]),
        ([[[-2, 8], [2, 0], [0, 2]]], [[0.0, 1.0], [1.0, 0.0], [0.5, 0.25]]),
        ([[[1, 100], [5, 300], [2, 500]]], [[0.0, 0.0], [1.0, 0.5], [0.25, 1.0]]),
    ],
}


@pytest.mark.parametrize("args, expected", CASES["distance"])
def test_distance(args, expected):
    assert knn.distance(*args) == pytest.approx(expected)


@pytest.mark.parametrize("args, expected", CASES["k_plus_proches"])
def test_k_plus_proches(args, expected):
    assert knn.k_plus_proches(*args) == expected


@pytest.mark.parametrize("args, expected", CASES["vote"])
def test_vote(args, expected):
    assert knn.vote(*args) == expected


@pytest.mark.parametrize("args, expected", CASES["taux_reussite"])
def test_taux_reussite(args, expected):
    assert knn.taux_reussite(*args) == pytest.approx(expected)


@pytest.mark.parametrize("args, expected", CASES["normalisation"])
def test_normalisation(args, expected):
    assert knn.normalisation(*args) == expected
