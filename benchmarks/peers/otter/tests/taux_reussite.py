from otter.test_files import test_case

OK_FORMAT = False
name = "taux_reussite"
points = 1

IRIS = [
    ([1.4, 0.2], "setosa"),
    ([1.5, 0.2], "setosa"),
    ([4.5, 1.5], "versicolor"),
    ([4.9, 1.5], "versicolor"),
    ([5.5, 2.1], "virginica"),
    ([5.8, 2.2], "virginica"),
]


@test_case()
def test_1(taux_reussite):
    import math

    assert math.isclose(taux_reussite(IRIS, IRIS, 1), 1.0, abs_tol=1e-9)


@test_case()
def test_2(taux_reussite):
    import math

    assert math.isclose(taux_reussite(IRIS, [([1.3, 0.3], "virginica")], 1), 0.0, abs_tol=1e-9)


@test_case()
def test_3(taux_reussite):
    import math

    assert math.isclose(
        taux_reussite(IRIS, [([1.3, 0.3], "setosa"), ([4.6, 1.4], "virginica")], 3),
        0.5,
        abs_tol=1e-9,
    )


@test_case()
def test_4(taux_reussite):
    import math

    assert math.isclose(
        taux_reussite(IRIS, [([4.7, 1.4], "versicolor"), ([6.0, 2.3], "virginica")], 3),
        1.0,
        abs_tol=1e-9,
    )
