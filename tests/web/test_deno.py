"""`--confinement wasm`: the same marks as natively, within limits that count work."""

import pytest
from support import (
    check_sample,
    grade,
    quick_grader,
    samples,
    write_sample,
)

from grader.report import data


@pytest.fixture(scope="session")
def grader(deno):
    return quick_grader()._replace(backend=deno)


def points(result):
    return {verdict.id: (verdict.status, verdict.points) for verdict in result.verdicts}


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample["name"])
def test_a_sample_gets_its_native_mark(sample, grader, tmp_path):
    path = write_sample(sample, tmp_path)
    result = grade(path, grader)
    assert points(result) == points(grade(path, quick_grader()))
    check_sample(sample, data.as_data(result))
