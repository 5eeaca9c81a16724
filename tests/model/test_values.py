import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.values import encode, pack, revive, unpack
from grader.runner.protocol import MALFORMED

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
ATOMS |= st.dates() | st.times() | st.datetimes() | st.timedeltas()
ATOMS |= st.fractions() | st.decimals(-(10**9), 10**9)
VALUES = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner) | st.tuples(inner, inner) | st.sets(ATOMS) | st.dictionaries(ATOMS, inner)
    ),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(VALUES)
def test_a_plain_value_crosses_the_pipe_unchanged(value):
    assert json.loads(encode(value), object_hook=revive) == value
    assert unpack(pack(value)) == value


@pytest.mark.parametrize("text", ["sNaN", "-Infinity", "1e999999"])
def test_a_decimal_that_is_no_usual_number_becomes_a_float(text):
    assert type(json.loads(encode(Decimal(text)), object_hook=revive)) is float


@pytest.mark.parametrize(
    "fields",
    [
        ["Fraction", 1, 0],
        ["Fraction", "1e999999999"],
        ["Decimal", "sNaN"],
        ["Decimal", "x"],
        ["date", "2026-13-01"],
        ["timedelta", 10**20],
        ["os"],
        [],
    ],
)
def test_a_quantity_that_does_not_exist_is_malformed(fields):
    with pytest.raises(MALFORMED):
        revive({"q": fields})
