from xml.etree import ElementTree

import pytest
from support import grade_code

from grader.report import data, feedback, junit, markdown

HOSTILE = (
    "def vote(c):\n    print('\\x1b[2J\\ud800\\n```\\n<b>')\n"
    "    raise OSError('<img src=x> [a](http://b) @c \\x07')\n"
)


@pytest.mark.parametrize("render", [feedback.render, markdown.render, junit.render, data.render])
def test_no_report_carries_a_control_character(render, tmp_path):
    assert not set(render(grade_code(HOSTILE)).encode().decode()) & set("\x1b\x07")


def test_markup_stays_text(tmp_path):
    result = grade_code(HOSTILE)
    assert "<b>" in ElementTree.fromstring(junit.render(result)).find(".//failure").text
    before, _, after = markdown.render(result).split("````")
    assert "\\<img" in after and "http://" not in after and "@c" not in before + after
