import json
import random

import pytest
from support import EX5, RIGHT, WRONG_EX5, grade_code, run, write

from grader.diagnosis import ordering
from grader.grading import repairing, running
from grader.model.result import Status
from grader.report import feedback
from grader.runner.channel import Channel
from grader.runner.process.backend import ProcessBackend


def test_an_unknown_mistake_is_shrunk_to_a_call_that_shows_it_without_changing_the_mark(tmp_path):
    """In a process of its own, as Hypothesis draws on the constants of whatever is imported."""
    code = "def distance2(a, b):\n    return sum((u - v) ** 2 for u, v in zip(a, b) if u < 700)\n"
    said = run(write(tmp_path, {"copie.py": code}), "copie.py", "--format", "json").stdout
    shrunk = json.loads(said)
    call, expected, got = shrunk["exercices"][0]["contre_exemple"].values()
    scope = {}
    exec(code, scope)
    assert repr(eval(call, scope)) == got != expected
    assert call == "distance2([700], [0])"
    assert shrunk["note"] == grade_code(code).mark


def test_a_reference_never_enters_the_process_judged_on_it(monkeypatch):
    seen, original = [], Channel.run

    def spy(channel, program, *rest):
        seen.append((program.exercise, channel.references | program.references))
        return original(channel, program, *rest)

    monkeypatch.setattr(Channel, "run", spy)
    code = "def vote(c):\n    return c[distance2([0], [0])]\n" + RIGHT["classer"]
    code += "def k_plus_proches(e, x, k):\n    return [e[distance2(x, x)][1]]\n"
    assert "vient de" in feedback.render(grade_code(code, "ex15.py"))
    assert any({"vote", "k_plus_proches"} <= held for _, held in seen)
    assert {"vote", "k_plus_proches"} <= {exercise for exercise, _ in seen}
    assert all(exercise not in held for exercise, held in seen)


def test_a_limit_is_paid_once_and_one_worker_serves_a_sound_copy(monkeypatch):
    started, start = [], ProcessBackend.start

    def counted(backend, policy):
        started.append(policy)
        return start(backend, policy)

    monkeypatch.setattr(ProcessBackend, "start", counted)
    monkeypatch.setattr(repairing, "needs_an_estimate", lambda *arguments: False)
    grade_code(EX5)
    assert len(started) == 1
    grade_code(RIGHT["vote"] + "def distance2(a, b):\n    while True: pass\n")
    assert len(started) == 2  # that loop is shown to be endless, and nothing is stopped
    grade_code(RIGHT["vote"] + "def distance2(a, b):\n    n = 1\n    while n: n += 1\n")
    assert len(started) == 5  # one is stopped, and what borrows is tried in its own


def test_our_own_fault_gives_no_mark_and_keeps_its_traceback(monkeypatch):
    monkeypatch.setattr(running._Running, "_best_run", lambda *arguments: 1 / 0)
    result = grade_code(EX5)
    assert result.mark is None
    assert {verdict.status for verdict in result.verdicts} == {Status.UNGRADED}
    assert "ZeroDivisionError" in result.crashes[0] and "running.py" in result.crashes[0]


def test_a_rule_that_crashes_costs_the_hint_and_not_the_mark(monkeypatch):
    monkeypatch.setattr(ordering, "RULES", [lambda evidence: 1 / 0])
    result = grade_code(WRONG_EX5)
    assert result.mark == 11 and "ZeroDivisionError" in result.crashes[0]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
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
        code = (
            code[:at]
            + chance.choice(junk)
            + code[min(at + chance.choice([0, 1, 8]), len(code) - 1) :]
        )
    result = grade_code("".join({**functions, victim: code}.values()))
    statuses = {verdict.id: verdict.status for verdict in result.verdicts}
    assert statuses.pop(victim) is not Status.UNGRADED
    assert list(statuses.values()) == [Status.PASSED] * 2, code
