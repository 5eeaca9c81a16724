import random

import pytest
from support import EX5, RIGHT, engine, grade_code

from grader.grading import examiner
from grader.report import text
from grader.result import Status
from grader.sandbox.process import Process
from grader.sandbox.session import Sandbox

CLASSER = "def classer(exemples, x, k):\n    print(vote.__code__.co_names)\n    return exemples[0][1]\n"


def test_an_unknown_mistake_is_shrunk_to_a_call_that_shows_it_without_changing_the_mark(tmp_path):
    code = "def distance2(a, b):\n    return sum((u - v) ** 2 for u, v in zip(a, b) if u < 700)\n"
    shrunk = grade_code(tmp_path, code)
    stored = grade_code(tmp_path, code, using=engine()._replace(shrink=None))
    call, expected, got = shrunk.verdicts[0].problem.counterexample
    scope = {}
    exec(code, scope)
    assert repr(eval(call, scope)) == got != expected
    assert call == "distance2([700], [0])"
    assert shrunk.mark == stored.mark


def test_what_a_process_holding_a_reference_prints_is_not_quoted(tmp_path):
    assert "affiché" not in text.render(grade_code(tmp_path, CLASSER))
    assert "affiché" in text.render(grade_code(tmp_path, RIGHT["vote"] + CLASSER))


def test_a_reference_never_enters_the_process_judged_on_it(tmp_path, monkeypatch):
    seen, send = [], Sandbox._send

    def spy(sandbox, request):
        send(sandbox, request)
        seen.append((request[0][0][1], set(sandbox._held)))

    monkeypatch.setattr(Sandbox, "_send", spy)
    code = "def vote(c):\n    return c[0]\n" + RIGHT["classer"]
    assert "vient de vote" in text.render(grade_code(tmp_path, code, "ex15.py"))
    assert [name for name, _ in seen][:3] == ["classer", "classer", "vote"]  # as it is, healed, then the helper alone
    assert all(name not in held for name, held in seen)


def test_a_limit_is_paid_once_and_one_worker_serves_a_sound_copy(tmp_path, monkeypatch):
    started, start = [], Process.__init__
    monkeypatch.setattr(Process, "__init__", lambda process: started.append(start(process)))
    grade_code(tmp_path, EX5)
    assert len(started) == 1
    grade_code(tmp_path, RIGHT["vote"] + "def distance2(a, b):\n    while True: pass\n")
    assert len(started) == 3


def test_our_own_fault_gives_no_mark(tmp_path, monkeypatch):
    monkeypatch.setattr(examiner.Examiner, "_judge", lambda *arguments: 1 / 0)
    result = grade_code(tmp_path, EX5)
    assert result.mark is None and {verdict.status for verdict in result.verdicts} == {Status.UNGRADED}


@pytest.mark.parametrize("seed", range(40))
def test_damage_to_one_function_spares_those_that_do_not_use_it(seed, tmp_path):
    chance = random.Random(seed)
    functions = {name: RIGHT[name] for name in ("distance2", "vote", "normalisation")}
    victim = chance.choice(list(functions))
    code = functions[victim]
    junk = [
        "",
        "(",
        ")",
        "[",
        '"""',
        "'",
        "\n",
        "\t",
        ":",
        "\\",
        " ",
        "\u00a0",
        "“",
        "\0",
        "=",
        "def ",
        "\n@",
        "#",
        "\f",
    ]
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(code.index("("), len(code) - 1)
        code = code[:at] + chance.choice(junk) + code[min(at + chance.choice([0, 1, 8]), len(code) - 1) :]
    result = grade_code(tmp_path, "".join({**functions, victim: code}.values()), using=engine()._replace(shrink=None))
    statuses = {verdict.id: verdict.status for verdict in result.verdicts}
    assert statuses.pop(victim) is not Status.UNGRADED
    assert list(statuses.values()) == [Status.PASSED] * 2, code
