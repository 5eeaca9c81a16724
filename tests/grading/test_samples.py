import pytest
from support import check_sample, grade, samples, write_sample

from grader.report import data, text


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample["name"])
def test_a_sample_gets_its_expected_result(sample, tmp_path):
    result = grade(write_sample(sample, tmp_path))
    check_sample(sample, data.as_data(result))
    for words in sample.get("says", []):
        assert words in " ".join(text.render(result).lower().split())
