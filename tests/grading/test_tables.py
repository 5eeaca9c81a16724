"""What pupils can read in their kit earns no more than a guess."""

import pytest
from support import default_pack, grade_code

from grader.kit.thinning import thin

pytestmark = pytest.mark.slow

FALLBACKS = {
    "vote": ["classes[0]", "max(classes, key=classes[:4].count)"],
    "distance2": ["0", "sum((x - y) ** 2 for x, y in zip(a[:2], b))"],
    "hamming": ["1"],
}


@pytest.mark.parametrize("id", FALLBACKS)
def test_a_table_of_the_kits_cases_is_a_guess(id):
    pack = default_pack()
    exercise, _ = thin(pack.exercise(id), pack.mistakes(id))
    given = f"[{', '.join(exercise.signature.parameters)}]"
    table = {repr(case.arguments): case.answers[0] for case in exercise.cases}
    chain = "".join(f"    if {given} == {x}: return {y!r}\n" for x, y in table.items())
    looked_up = f"    t = {table}\n    if repr({given}) in t: return t[repr({given})]\n"
    for body in (chain, looked_up):
        for fallback in FALLBACKS[id]:
            code = f"{exercise.signature.header()}\n{body}    return {fallback}\n"
            [verdict] = grade_code(code, exercises=[id]).verdicts
            assert verdict.points <= 2 or verdict.slips, fallback
