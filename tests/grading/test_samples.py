import pytest
from support import check_sample, grade, samples, slow_if, write_sample

from grader.report import data, feedback

SAMPLES = [
    pytest.param(sample, id=sample["name"], marks=slow_if(rank % 3))
    for rank, sample in enumerate(samples())
]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_gets_its_expected_result(sample, tmp_path):
    result = grade(write_sample(sample, tmp_path))
    assert not result.crashes, result.crashes[0]
    check_sample(sample, data.as_data(result))
    report = " ".join(feedback.render(result).lower().split())
    for words in sample.get("says", []):
        assert words in report
    for words in sample.get("never", []):
        assert words not in report
