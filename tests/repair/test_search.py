import ast
import copy
import random
import re

import pytest
from slips import planted
from support import RIGHT, default_pack, grade_code, grader_of, notebook

from grader.diagnosis import questions
from grader.model.exercise import Limits
from grader.model.mistakes import Nature
from grader.repair import search
from grader.repair.edits import edits_of
from grader.repair.patches import PatchedCopy
from grader.repair.scope import Context, ScopedCode
from grader.repair.switches import SwitchedCode
from grader.report import data, feedback, junit, markdown
from grader.runner.workers import Workers
from grader.submission.folder import Submission
from grader.submission.linking import link
from grader.submission.module import resolve

PLANTED = list(planted())
EARLY_RETURN = RIGHT["distance2"].replace("    return", "        return")


@pytest.mark.parametrize("slip", PLANTED, ids=lambda slip: slip.id)
def test_a_slip_is_found_at_its_line_and_its_patch_is_not_shown(slip):
    result = grade_code(slip.code, exercises=[slip.exercise], traces=True)
    slip.check(data.as_data(result))
    [verdict] = result.verdicts
    assert sum(criterion.points for criterion in verdict.criteria) == pytest.approx(result.mark)
    shown = "".join(each.render(result) for each in (feedback, markdown, junit, data))
    for line in (line[1:].strip() for line in verdict.patch if line.startswith("+")):
        assert line in slip.code or line not in shown or line.startswith("from math")


def test_every_nature_has_an_example_a_question_and_a_label():
    planted = {Nature(nature) for each in PLANTED for _, nature in each.slips}
    assert planted | {Nature.CALCULATION, Nature.MISSING_LINE} == set(Nature)  # see test_loans
    assert set(questions._QUESTIONS) == set(Nature)


# Written apart from the edits, as typing slips: a pattern, and what is typed in its place.
TYPOS = {
    r" > ": " < ",
    r" == ": " != ",
    r" - ": " + ",
    r" \*\* 2": " * 2",
    r" \+= ": " = ",
    r" / ": " // ",
    r"\[0\]": "[1]",
    r"\[1\]": "[0]",
    r"= 0$": "= 1",
    r":k\]": ":k - 1]",
    r"\(len\((\S+)\)\)": r"(len(\1) - 1)",
    r"\bmin\(": "max(",
    r"\((\w+) - (\w+)\)": r"\1 - \2",
    r":$": "",
    r"\)$": "",
    r"return (\w+)\b(?![(\[])": r"return \1e",
    r"^    return (.*)": r"    print(\1)",
    r"^    (return \w+.*)": r"        \1",
}


def typos(seed, count):
    found = []
    for name, code in RIGHT.items():
        lines = code.split("\n")
        for rank, line in enumerate(lines):
            for pattern, typed in TYPOS.items():
                if re.search(pattern, line):
                    slip = re.sub(pattern, typed, line, count=1)
                    found.append((name, rank + 1, [*lines[:rank], slip, *lines[rank + 1 :]]))
    return random.Random(seed).sample(found, count)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_slips_planted_in_right_solutions_are_repaired_and_nearly_all_at_their_line(seed):
    hits = []
    for name, line, lines in typos(seed, 12):
        [verdict] = grade_code("\n".join(lines), exercises=[name]).verdicts
        assert verdict.points in (14, 16), lines
        hits.append(verdict.problem.place.line == line)
    assert sum(hits) >= 0.85 * len(hits)


VARIED = '''\
def f(t, n=2):
    """Doc."""
    global total
    vus = {}; é = "à" + 'b'
    for i, x in enumerate(t):  # tour
        if x in vus and not n: continue
        elif x > t[i - 1] * (n +
                             1) / 2:
            vus[x], t[i] = -x, [y ** 2 for y in t[1:i] if y]
        else:
            try:
                t.sort(key=lambda y: y % n)
            except TypeError:
                break
    while n > 0:
        n -= 1
    else:
        print(f"{n}", *t)
    return max(vus) if vus else None
'''


def test_every_edit_of_varied_code_compiles_both_behind_its_switch_and_as_text():
    submission = Submission({"f.py": VARIED.encode()})
    function = resolve(submission.module("f.py"), "f")
    edits = list(edits_of(ScopedCode(function.piece, Context())))
    switched = SwitchedCode(link(function), edits)
    assert len(switched.edits) > 500 and switched.linked.steps
    for edit in switched.edits[::3]:
        [rewriting] = PatchedCopy(submission).with_edits([edit]).rewritings.values()
        compile(ast.parse("\n".join(rewriting.lines)), "f#0", "exec")
        assert len(rewriting.origins) == len(rewriting.lines)


EXPLOSIVE = """\
def distance2(a, b):
    t, n, s = [1], 2, 3
    while n < 4:
        t += [n] * 2
        t.extend(a)
        s = s * 2 + n ** 2 + pow(n, 2)
        n += 1
    b.append(t)
    return s + len(t) + a[0]
"""


def test_candidates_that_loop_or_explode_never_cost_a_worker(monkeypatch):
    tried, try_out = [], Workers.try_out

    def spy(runner, trials):
        tried.append(try_out(runner, trials))
        return tried[-1]

    monkeypatch.setattr(Workers, "try_out", spy)
    assert grade_code(EXPLOSIVE).mark <= 2
    errors = {each.failure.kind for run in tried for each in run.outcomes if each.failure}
    assert errors >= {"Endless", "TooBigError"}
    assert all(run.stop is None for run in tried)


@pytest.mark.slow
def test_a_candidate_that_hangs_inside_python_is_passed_over():
    code = "from itertools import repeat\ndef distance2(a, b):\n    any(repeat(True))\n"
    code += "    return sum((u + v) ** 2 for u, v in zip(a, b))\n"
    pack = copy.copy(default_pack())
    pack.index = pack.index._replace(limits=Limits(call=0.05))
    assert grade_code(code, using=grader_of(pack)).mark == 14


def test_with_no_budget_there_is_no_repair_and_still_a_mark(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 0)
    result = grade_code(EARLY_RETURN)
    assert (result.mark, result.verdicts[0].slips, result.crashes) == (4, (), [])


def test_a_slip_is_found_in_its_cell_and_in_a_neighbour():
    [verdict] = grade_code(notebook("x = 1", EARLY_RETURN), "copie.ipynb").verdicts
    assert (verdict.points, verdict.problem.place[1:3]) == (14, (2, 5))
    caller = "from outils import *\ndef plus_proche(t, x):\n"
    caller += "    return min(t, key=lambda e: distance2(e[0], x))[1]\n"
    [verdict] = grade_code(caller, beside={"outils.py": EARLY_RETURN}).verdicts
    assert (verdict.points, str(verdict.problem.place)) == (14, "outils.py, ligne 5")


def test_a_helper_that_is_marked_costs_its_slip_once():
    nearest = "def plus_proche(t, x):\n    return min(t, key=lambda e: distance2(e[0], x))[1]\n"
    assert [each.points for each in grade_code(EARLY_RETURN + nearest).verdicts] == [7, 10]


def test_a_list_that_holds_itself_is_no_endless_loop():
    code = "def vote(c):\n    c.append(c)\n    c.append(c)\n    return c[0]\n"
    assert grade_code(code).verdicts[0].problem.mistake != "boucle_infinie"


HAMMING = """\
def hamming(a, b):
    n = 1
    for i in range(len(a)):
        if a[i] != b[i]:
            n += 1;
{}
    return n
"""


@pytest.mark.parametrize(
    "harmless",
    [
        "    else: pass",
        "    z = [y for x in a if (y := x)]",
        "    if n < 0: return a[:, 0]",
        "    if len(a) != len(b): return erreur",
        "    try: pass\n    except (A, B): pass",
        "    def f():\n        global c\n        c += 1",
        "    z = 0x" + "f" * 4000,
    ],
    ids=lambda code: code[:30],
)
def test_unusual_code_beside_a_slip_changes_nothing(harmless):
    [verdict] = grade_code(HAMMING.format(harmless)).verdicts
    assert (verdict.points, verdict.problem.place.line) == (14, 2)


def test_comments_cost_no_budget():
    assert grade_code("# rien\n" * 3000 + HAMMING.format("").replace("a)):", "a))")).mark == 10


@pytest.mark.parametrize("excess", ["+".join("1" * 300), repr("x" * 20_000)], ids=["deep", "long"])
def test_code_past_the_limits_is_marked_with_no_search(excess, monkeypatch):
    monkeypatch.delattr(search, "set_up")
    result = grade_code(HAMMING.format(f"    z = {excess}"))
    assert result.mark <= 12 and not (result.crashes or result.verdicts[0].slips)
