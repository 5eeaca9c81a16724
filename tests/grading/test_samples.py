import sys

import pytest
from support import BACKENDS, check_sample, default_grader, grade, samples, slow_if, write_sample

from grader.report import data, feedback

RUNS = [
    pytest.param(
        sample,
        backend,
        id=f"{sample['name']}-{backend}",
        marks=slow_if(backend == "inline" or rank % 3),
    )
    for rank, sample in enumerate(samples())
    for backend in BACKENDS
    if backend == "process" or not sample.get("containment")
]


@pytest.mark.parametrize(("sample", "backend"), RUNS)
def test_a_sample_gets_its_expected_result(sample, backend, tmp_path):
    if backend == "inline" and sample.get("only_tries") and sys.version_info < (3, 11):
        pytest.skip("this Python never leaves such a loop for another thread")
    result = grade(write_sample(sample, tmp_path), default_grader(backend))
    check_sample(sample, data.as_data(result))
    report = " ".join(feedback.render(result).lower().split())
    for words in sample.get("says", []):
        assert words in report
    for words in sample.get("never", []):
        assert words not in report
