import subprocess
import sys

from support import ROOT

NESTED = """
import os
from grader.authoring.parallel import each

def is_done_in_place(job):
    return set(each(lambda inner: os.getpid(), [1, 2])) == {os.getpid()}

print(list(each(is_done_in_place, [1, 2])))
"""


def test_a_child_starts_no_process_that_an_interruption_would_miss():
    said = subprocess.check_output([sys.executable, "-c", NESTED], cwd=ROOT, text=True)
    assert said.strip() == "[True, True]"
