"""A browser's stack is shallow. Deep recursion costs no point there."""

import pytest
from screens import Pupil, without_jspi
from support import RIGHT

VOTE = (
    "def vote(classes):\n    down(2 * len(classes))\n    return max(classes, key=classes.count)\n"
)
MEMOISED = "import functools\n@functools.cache\ndef down(n):\n    return n and down(n - 1)\n"
THROUGH_C = "def down(n):\n    return n and max(map(down, [n - 1]))\n"


@pytest.mark.parametrize("has_jspi", [True, False])
def test_deep_recursion_gets_everything_or_is_not_evaluated(has_jspi, context, pupils_page):
    if not has_jspi:
        without_jspi(context)
    pupil = Pupil.at(context, pupils_page.as_uri())
    assert "20/20" in pupil.grade(RIGHT["distance2"] + MEMOISED + VOTE)
    report = pupil.grade(RIGHT["distance2"] + THROUGH_C + VOTE)
    assert "20/20" in report or "peut-être pas ta faute" in report
