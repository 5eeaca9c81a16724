"""Hints, one at a time, in a terminal, an editor's console and a journal."""

import json
import sys

import pytest
from support import BARE, EX5, ROOT, default_pack, grade_code, run, write

from grader.model.result import Status
from grader.report import hints

SLIP = (ROOT / "exemples/ex5.py").read_text("utf-8")
QUESTION, STEP, TEACHERS = "que compare max", "tout va bien jusqu'au return", "Dépouille à la main"


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert run(folder, "kit", ".", "--devoir", "ex5", "ex6").returncode == 0
    return folder


def in_the_kit(kit, code, *options):
    done = run(write(kit, {"ex5.py": code}), "ex5.py", *options, python=BARE, PYTHONPATH="")
    return " ".join((done.stdout + done.stderr).split())


def given(text):
    return [words for words in (QUESTION, STEP, TEACHERS) if words in text]


def test_a_pupil_gets_only_the_hints_that_they_ask_for(kit):
    report = in_the_kit(kit, SLIP)
    assert given(report) == [] and "ligne 12" in report and "ex5.py --indice " in report
    first = in_the_kit(kit, SLIP, "--indice")
    assert given(first) == [QUESTION] and "ex5.py --indice 2" in first
    last = in_the_kit(kit, SLIP, "--indice", "9")
    assert sorted(given(last), key=last.index) == [QUESTION, STEP, TEACHERS]
    assert "plus d'indice" in last and "--indice" not in last
    [_, vote] = json.loads(in_the_kit(kit, SLIP, "--format", "json"))["exercices"]
    assert QUESTION in vote["explication"]


def test_a_pupil_who_has_written_nothing_starts_with_the_teachers_hints(kit):
    assert "Indice 1 sur 3, pour distance2. Pour a = " in in_the_kit(kit, "", "--indice")
    assert given(in_the_kit(kit, SLIP.partition("def vote")[0], "--indice")) == [TEACHERS]


def test_a_file_that_answers_nothing_is_not_called_right(kit):
    said = run(write(kit, {"vide.py": ""}), "--indice", "vide.py", python=BARE, PYTHONPATH="")
    (kit / "vide.py").unlink()
    assert "le nom du devoir" in said.stdout and "réussissent" not in said.stdout


def test_an_exercise_that_waits_on_another_is_not_the_one_to_help_with():
    code = "def test_vote():\n    assert vote(['A']) == 'A'\n" + SLIP
    result = grade_code(code, assignment="assertions", hints=True)
    waiting = result.verdicts[1]._replace(status=Status.UNGRADED)
    assert hints.stuck_on(result._replace(verdicts=[waiting, result.verdicts[0]])).name == "vote"


def test_a_pupil_who_succeeds_is_offered_what_follows(kit):
    assert "« Exercice 6 » : python -m grader exercices ex6" in in_the_kit(kit, EX5)
    assert "grader exercices vote" in in_the_kit(kit, EX5, "--exercice", "distance2")
    assert "pas besoin d'indice" in in_the_kit(kit, EX5, "--indice")
    assert "La suite" not in in_the_kit(kit, SLIP)
    assert "à partir de 1" in in_the_kit(kit, SLIP, "--indice", "0")


def test_an_editors_console_gives_the_next_hint(kit):
    script = "import runpy; hint = runpy.run_path('corriger.py')['indice']; print('@'); hint(); "
    touch = "import os; os.utime('ex5.py', (0, 0))"
    python = (sys.executable, "-S", "-c", script + f"print('@'); hint(2); {touch}; hint()")
    said = run(write(kit, {"ex5.py": SLIP}), python=python, PYTHONPATH="").stdout
    parts = [" ".join(part.split()) for part in said.split("@")]
    assert "indice()" in parts[0] and list(map(given, parts)) == [[], [QUESTION], [STEP]]
    assert said.endswith("exécute de nouveau corriger.py.\n")


def test_a_graded_test_has_no_hint(tmp_path):
    run(tmp_path, "kit", ".", "--devoir", "ex5", "--controle")
    said = in_the_kit(tmp_path, SLIP, "--indice", "9")
    assert "pas d'indice pendant un contrôle" in said and given(said) == []


def test_the_journal_counts_each_functions_own_changes_and_each_hint_once():
    journal = hints.Journal()
    for code in ("", SLIP, SLIP, f"# ailleurs\n{SLIP}", SLIP.replace("max(", "min(")):
        result = grade_code(code, "ex5.py", assignment="ex5", hints=True)
        journal.count_tries(result)
        journal = hints.Journal(json.loads(json.dumps(journal.stored)))
    said = [journal.next_hint(result) for _ in range(8)]
    assert len(set(said)) == 7 and "plus d'indice" in said[-1]
    assert journal.efforts == [("distance2", 1, 0), ("vote", 2, 6)]


def test_every_exercise_of_the_courses_sheet_has_its_hints():
    pack = default_pack()
    items = [item for name in pack.index.handed_out for item in pack.assignments[name].items]
    assert all(len(pack.signatures[item.exercise].hints) > 1 for item in items)
