import math

import check50
import check50.py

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


def run(name):
    f = getattr(check50.py.import_("knn.py"), name)
    for args, expected in CASES[name]:
        got = f(*args)
        ok = (
            math.isclose(got, expected, abs_tol=1e-9)
            if isinstance(expected, float)
            else got == expected
        )
        if not ok:
            raise check50.Mismatch(repr(expected), repr(got))


@check50.check(timeout=3)  # default: 60 s
def distance():
    """distance"""
    run("distance")


@check50.check(timeout=3)  # default: 60 s
def k_plus_proches():
    """k_plus_proches"""
    run("k_plus_proches")


@check50.check(timeout=3)  # default: 60 s
def vote():
    """vote"""
    run("vote")


@check50.check(timeout=3)  # default: 60 s
def taux_reussite():
    """taux_reussite"""
    run("taux_reussite")


@check50.check(timeout=3)  # default: 60 s
def normalisation():
    """normalisation"""
    run("normalisation")
