from otter.test_files import test_case

OK_FORMAT = False
name = "k_plus_proches"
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
def test_1(k_plus_proches):
    assert k_plus_proches(IRIS, [4.7, 1.4], 1) == ["versicolor"]


@test_case()
def test_2(k_plus_proches):
    assert k_plus_proches(IRIS, [4.7, 1.4], 3) == ["versicolor", "versicolor", "virginica"]


@test_case()
def test_3(k_plus_proches):
    assert k_plus_proches(IRIS, [1.0, 0.1], 2) == ["setosa", "setosa"]


@test_case()
def test_4(k_plus_proches):
    assert k_plus_proches(IRIS, [6.0, 2.3], 3) == ["virginica", "virginica", "versicolor"]
