from pedal import MAIN_REPORT, ensure_function, suppress, unit_test  # noqa: F401 (Pedal looks for MAIN_REPORT here)

suppress("algorithmic", "unused_variable")  # otherwise it fires on the correct solution

IRIS = [
    ([1.4, 0.2], "setosa"),
    ([1.5, 0.2], "setosa"),
    ([4.5, 1.5], "versicolor"),
    ([4.9, 1.5], "versicolor"),
    ([5.5, 2.1], "virginica"),
    ([5.8, 2.2], "virginica"),
]

ensure_function("distance")
unit_test(
    "distance",
    ([[0, 0], [3, 4]], 5.0),
    ([[1, 2], [1, 2]], 0.0),
    ([[1, 2, 3], [3, 5, 9]], 7.0),
    ([[4.7, 1.4], [5.5, 2.1]], 1.063014581273465),
    score="+20%",
)

ensure_function("k_plus_proches")
unit_test(
    "k_plus_proches",
    ([IRIS, [4.7, 1.4], 1], ["versicolor"]),
    ([IRIS, [4.7, 1.4], 3], ["versicolor", "versicolor", "virginica"]),
    ([IRIS, [1.0, 0.1], 2], ["setosa", "setosa"]),
    ([IRIS, [6.0, 2.3], 3], ["virginica", "virginica", "versicolor"]),
    score="+20%",
)

ensure_function("vote")
unit_test(
    "vote",
    ([["setosa"]], "setosa"),
    ([["versicolor", "versicolor", "virginica"]], "versicolor"),
    ([["a", "b", "b"]], "b"),
    ([["c", "a", "b", "a", "a"]], "a"),
    score="+20%",
)

ensure_function("taux_reussite")
unit_test(
    "taux_reussite",
    ([IRIS, IRIS, 1], 1.0),
    ([IRIS, [([1.3, 0.3], "virginica")], 1], 0.0),
    ([IRIS, [([1.3, 0.3], "setosa"), ([4.6, 1.4], "virginica")], 3], 0.5),
    ([IRIS, [([4.7, 1.4], "versicolor"), ([6.0, 2.3], "virginica")], 3], 1.0),
    score="+20%",
)

ensure_function("normalisation")
unit_test(
    "normalisation",
    ([[[0], [10]]], [[0.0], [1.0]]),
    ([[[0, 10], [5, 20], [10, 30]]], [[0.0, 0.0], [0.5, 0.5], [1.0, 1.0]]),
    ([[[-2, 8], [2, 0], [0, 2]]], [[0.0, 1.0], [1.0, 0.0], [0.5, 0.25]]),
    ([[[1, 100], [5, 300], [2, 500]]], [[0.0, 0.0], [1.0, 0.5], [0.25, 1.0]]),
    score="+20%",
)
