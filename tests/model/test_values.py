import json

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.values import encode, revive

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner) | st.tuples(inner, inner) | st.sets(ATOMS) | st.dictionaries(ATOMS, inner)
    ),
)


@settings(derandomize=True, database=None, deadline=None)
@given(VALUES)
def test_a_plain_value_crosses_the_pipe_unchanged(value):
    assert json.loads(encode(value), object_hook=revive) == value
