import knn
import pytest
import reference as ref
from hypothesis import given, settings
from hypothesis import strategies as st

cfg = settings(max_examples=100, derandomize=True, deadline=None, database=None)
classes = st.sampled_from("abc")
dims = st.shared(st.integers(1, 3), key="p")
points = dims.flatmap(lambda p: st.lists(st.integers(-10, 10), min_size=p, max_size=p))
tables = st.lists(st.tuples(points, classes), min_size=1, max_size=12)


@cfg
@given(points, points)
def test_distance(A, B):
    assert knn.distance(A, B) == pytest.approx(ref.distance(A, B))


@cfg
@given(tables, points, st.integers(1, 5))
def test_k_plus_proches(exemples, x, k):
    k = min(k, len(exemples))
    assert knn.k_plus_proches(exemples, x, k) == ref.k_plus_proches(exemples, x, k)


@cfg
@given(st.lists(classes, min_size=1, max_size=9))
def test_vote(cs):
    assert knn.vote(cs) == ref.vote(cs)


@cfg
@given(tables, tables, st.integers(1, 5))
def test_taux_reussite(train, test, k):
    k = min(k, len(train))
    assert knn.taux_reussite(train, test, k) == pytest.approx(ref.taux_reussite(train, test, k))


@cfg
@given(st.lists(points, min_size=2, max_size=12))
def test_normalisation(donnees):
    assert knn.normalisation(donnees) == [pytest.approx(r) for r in ref.normalisation(donnees)]
