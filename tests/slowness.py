"""Copies of `vote` that are slow, endless or deep, and what each must get on any back end.

The limits are a fiftieth of the usual ones, so that they are soon reached. The clock stays long.
"""

import copy
import textwrap

from support import grade_code

from grader.model.exercise import Limits
from grader.model.result import Status

RIGHT = "return max(classes, key=classes.count)"
FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"
DOWN = "def down(n):\n    return n and down(n - 1)"
COUNT = (
    "def count(c, classes):\n    i = n = 0\n    while i < len(classes):\n"
    "        n += classes[i] == c\n        i += 1\n    return n"
)

# By name: the status, the mistake that is named, the start of the body, and what stands above.
COPIES = {
    "nested loops": ("reussi", None, "[[c == d for c in classes] for d in classes * 9]", ""),
    "short whiles, many times": ("reussi", None, "[count(c, classes) for c in classes * 9]", COUNT),
    "one long while": ("reussi", None, "while i < 10**6 * (classes == ['A']):\n    i += 1", ""),
    "one long while, with a break": (
        "reussi",
        None,
        "while classes == ['A']:\n    i += 1\n    if i > 10**6:\n        break",
        "",
    ),
    "a while that empties a list": (
        "reussi",
        None,
        "L = [0] * 300_000 * (classes == ['A'])\nwhile L:\n    L.pop()",
        "",
    ),
    "a while whose end does not show, on a large case": (
        "reussi",
        None,
        "steps = iter(range(1, 10**6 * (len(classes) > 400)))\nwhile next(steps, 0):\n    pass",
        "",
    ),
    "a slow call in a while": (
        "reussi",
        None,
        "while classes == ['A'] and not i:\n    i = fib(26)",
        FIB,
    ),
    "exponential": ("non_evalue", "trop_lent", "fib(len(classes) // 10)", FIB),
    "a very long for": ("non_evalue", "trop_lent", "for i in range(10**9):\n    pass", ""),
    "a very long while": ("non_evalue", "trop_lent", "while i < 10**9:\n    i += 1", ""),
    "slow at the top": ("non_evalue", "trop_lent", "TABLE", f"{FIB}\nTABLE = fib(60)"),
    "slow and wrong": (
        "partiel",
        None,
        "fib(60 * (len(classes) > 400))\nreturn min(classes, key=classes.count)",
        FIB,
    ),
    "a counter that runs away": ("partiel", "boucle_infinie", "while i >= 0:\n    i += 1", ""),
    "a counter that jumps over": ("partiel", "boucle_infinie", "while i != 5:\n    i += 2", ""),
    "a list that it lengthens": (
        "partiel",
        "boucle_infinie",
        "L = [0]\nfor x in L:\n    L.append(x)",
        "",
    ),
    "a list that it copies": (
        "partiel",
        "boucle_infinie",
        "L = [0]\nwhile len(L) > 0:\n    L = L + [0]",
        "",
    ),
    "an endless loop behind a try": (
        "partiel",
        "boucle_infinie",
        "while True:\n    try:\n        count(0, classes)\n    except:\n        pass",
        COUNT,
    ),
    "a test that nothing changes, and values that grow": (
        "partiel",
        "boucle_infinie",
        "a, b, L = 0, 1, []\nwhile i < len(classes):\n a, b = b, a + b\n L.append(L.count(a))",
        "",
    ),
    "a test that only an alias changes": (
        "reussi",
        None,
        "L = M = []\nwhile len(M) < 3000:\n    L.append(0)",
        "",
    ),
    "a test that only a callee changes, and seldom": (
        "reussi",
        None,
        "while not DONE:\n    step()",
        "DONE = N = 0\ndef step():\n    global DONE, N\n    N += 1\n    DONE = N > 5000",
    ),
    "a base that the file closes at its end": (
        "reussi",
        None,
        "base.execute('select 1')",
        "import sqlite3\nbase = sqlite3.connect(':memory:')\nbase.close()",
    ),
    "a screen that it clears": ("reussi", None, "os.system('cls')", "import os"),
    "as deep as a notebook goes": ("reussi", None, "down(2500 * (classes == ['A']))", DOWN),
    "deeper, as it asks": (
        "reussi",
        None,
        "down(9000 * (classes == ['A']))",
        f"import sys\nif __name__ == '__main__':\n    sys.setrecursionlimit(10000)\n{DOWN}",
    ),
    "memoised": ("reussi", None, "fib(900)", f"from functools import cache\n@cache\n{FIB}"),
    "a base in memory": (
        "reussi",
        None,
        "assert sqlite3.connect(':memory:').execute('select 7').fetchone() == (7,)",
        "import sqlite3",
    ),
}


class SoonReached(Limits):
    patience, turns, calls = 100_000, 6_000_000, 900_000


def with_limits(grader, limits):
    pack = copy.copy(grader.pack)
    pack.index = pack.index._replace(limits=limits)
    return grader._replace(pack=pack)


def verdict_of(grader, body, above="", limits=SoonReached()):  # noqa: B008
    code = f"{above}\ndef vote(classes):\n    i = 0\n{textwrap.indent(body, '    ')}\n    {RIGHT}\n"
    return grade_code(code, exercises=["vote"], using=with_limits(grader, limits)).verdicts[0]


def checked(grader, name):
    """Grade a copy and check it. An endless loop has a mark, whether or not it is repaired."""
    status, mistake, body, above = COPIES[name]
    verdict = verdict_of(grader, body, above)
    is_marked_wrong = verdict.status in (Status.PARTIAL, Status.FAILED)
    assert verdict.status.value == status or (is_marked_wrong and mistake == "boucle_infinie")
    assert (verdict.problem and verdict.problem.mistake) == mistake
    return verdict
