from otter.test_files import test_case

OK_FORMAT = False
name = "distance"
points = 1


@test_case()
def test_1(distance):
    import math

    assert math.isclose(distance([0, 0], [3, 4]), 5.0, abs_tol=1e-9)


@test_case()
def test_2(distance):
    import math

    assert math.isclose(distance([1, 2], [1, 2]), 0.0, abs_tol=1e-9)


@test_case()
def test_3(distance):
    import math

    assert math.isclose(distance([1, 2, 3], [3, 5, 9]), 7.0, abs_tol=1e-9)


@test_case()
def test_4(distance):
    import math

    assert math.isclose(distance([4.7, 1.4], [5.5, 2.1]), 1.063014581273465, abs_tol=1e-9)
