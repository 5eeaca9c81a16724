import sys

import pytest

from grader.submission.novelties import newer_name

pytestmark = pytest.mark.skipif(sys.version_info >= (3, 13), reason="these names are not new here")


@pytest.mark.parametrize(
    "code",
    [
        "copy = s\ncopy = copy.replace(' ', '')",
        "def f(copy):\n    return copy.replace(' ', '')",
        "self.copy = s\nself.copy.replace(' ', '')",
        "date = datetime.now()\ndate.strptime(s, '%Y')",
        "import time\ntime.strptime(s)",
        "from time import strptime\nstrptime(s)",
    ],
)
def test_a_namesake_of_a_library_needs_no_newer_python(code):
    assert newer_name(code, code) is None


@pytest.mark.parametrize(
    "code",
    [
        "import os, copy\ncopy.replace(p, x=1)",
        "from copy import replace\nreplace(p, x=1)",
        "from copy import replace\ncopy = replace(p, x=1)",
        "copy.replace(p, x=1)",
        "from datetime import time\ntime.strptime(s, '%H')",
        "x: float = float.from_number(1)",
    ],
)
def test_the_library_itself_does(code):
    assert newer_name(code, code)
