import ast
import re
import shutil
import sys

import pytest
from support import BARE, EX5, RIGHT, ROOT, WITH_A_BANK, default_pack, grade_code, run, write

from grader.authoring.solutions import Solutions
from grader.judge.mistakes import matches
from grader.kit.thinning import thin
from grader.marking.criteria import check

NEAREST = "def plus_proche(e, x):\n    return min(e, key=lambda v: distance2(v[0], x))[1]\n"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert run(folder, "kit", ".", "--devoir", *default_pack().assignments).returncode == 0
    return folder


@pytest.fixture
def kit(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "kit")


def squeezed(text):
    return re.sub(r"\\n|[\s\\\"']", "", text)


def solutions_in(folder):
    """The functions of `corrections/` of which a whole body, or two lines running, is there."""
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    everything = squeezed("".join(path.read_text("utf-8") for path in files))
    pack = default_pack()
    starters = [item.starter for each in pack.assignments.values() for item in each.items]
    given = squeezed("".join([*starters, *(each.starter for each in pack.signatures.values())]))
    found = set()
    for path in (ROOT / "corrections").glob("*.py"):
        source = path.read_text("utf-8")
        for node in ast.parse(source).body:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                body = node.body[1:] if ast.get_docstring(node) else node.body
                lines = source.split("\n")[body[0].lineno - 1 : node.end_lineno]
                runs = [squeezed("".join(lines[n : n + 2])) for n in range(max(1, len(lines) - 1))]
                if any(
                    len(each) > 24 and each in everything and each not in given for each in runs
                ):
                    found.add(node.name)
    return found


def test_a_kit_holds_no_solution(whole):
    assert solutions_in(whole) == set()


def test_that_search_would_find_every_reference(tmp_path):
    shutil.copytree(ROOT / "corrections", tmp_path / "corrections")
    assert solutions_in(tmp_path) >= {each.name for each in default_pack().signatures.values()}


def test_a_kit_holds_nothing_of_the_teachers_half(whole):
    names = {path.name for path in (whole / "grader").rglob("*")}
    assert not names & {"authoring", "classroom", "importing", "teacher", "default", "corrections"}
    assert not (whole / "grader/storage/outputs.py").exists()
    assert "correcteur complet" in run(whole, "verifier", python=BARE).stderr


@pytest.mark.slow
def test_a_kit_that_cannot_be_written_to_keeps_its_bytecode_in_the_users_cache(kit, tmp_path):
    for module in list(kit.rglob("__init__.py")):
        shutil.rmtree(module.parent / "__pycache__", ignore_errors=True)
        (module.parent / "__pycache__").touch()
    write(kit, {"ex5.py": EX5})
    write(tmp_path, {"blocked": ""})
    for cache in ("blocked", "cache", "cache"):
        variables = dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(tmp_path / cache))
        done = run(kit, "ex5.py", python=BARE, PYTHONDONTWRITEBYTECODE="", **variables)
        assert "20/20" in done.stdout
    cached = {path.name.partition(".")[0] for path in (tmp_path / "cache").rglob("*.pyc")}
    assert {"engine", "child", "md"} <= cached and "argparse" not in cached


@pytest.mark.slow
def test_its_starters_earn_nothing_and_are_not_handed_in(kit, tmp_path):
    log = run(kit, "ci", python=BARE).stdout
    assert log.count("Note indicative : 0/20") == len(default_pack().assignments)
    write(tmp_path, {"kit/.git/HEAD": "", "autre/.git/HEAD": "", "autre/ex7.py": RIGHT["classer"]})
    said = run(tmp_path, "classe", ".", "--devoir", "ex7", "--sortie", "out").stdout
    assert "1 note, 0 à vérifier, 1 non rendu" in said


@pytest.mark.parametrize("imports", ["", "from ex5 import distance2\n"])
def test_a_missing_helper_is_asked_for_with_its_place(imports, kit):
    said = run(write(kit, {"ex6.py": imports + NEAREST}), "ex6.py", python=BARE).stdout
    assert "Écris d'abord distance2(a, b) dans ex5.py" in said and "Pas de note" in said


@pytest.mark.parametrize("file", ["ex5.py", "outils.py"])
def test_the_pupils_own_helper_from_another_file_stands_in(file, kit):
    said = run(write(kit, {file: EX5, "ex6.py": NEAREST}), "ex6.py", python=BARE).stdout
    assert "20/20" in said and f"distance2 a été prise dans ton fichier {file}" in said


def test_a_starter_does_not_stand_in_and_a_misspelt_name_does(kit):
    rate = (
        "def taux_reussite(a, b, k):\n"
        "    return sum(classer(a, x, k) == c for x, c in b) / len(b)\n"
    )
    write(kit, {"ex5.py": EX5.replace("distance2", "Distance2"), "ex14.py": rate})
    assert "Écris d'abord classer" in run(kit, "ex14.py", python=BARE).stdout
    write(kit, {"ex7.py": RIGHT["distance"] + RIGHT["k_plus_proches"] + RIGHT["classer"]})
    assert "20/20" in run(kit, "ex14.py", python=BARE).stdout


def test_a_function_of_the_same_name_for_another_exercise_does_not(kit):
    squared = RIGHT["distance2"].replace("distance2", "distance")
    write(kit, {"ocr.py": squared, "ex6.py": NEAREST.replace("distance2", "distance")})
    assert "distance(A, B) dans knn.py" in run(kit, "ex6.py", python=BARE).stdout
    write(kit, {"knn.py": RIGHT["distance"]})
    assert "20/20" in run(kit, "ex6.py", python=BARE).stdout


def test_the_launcher_grades_the_file_saved_last_and_an_update_keeps_it(kit, tmp_path):
    write(kit, {"ex5.py": EX5, "random.py": "1 / 0"})
    said = run(tmp_path, python=(sys.executable, "-S", kit / "corriger.py")).stdout
    assert "ex5.py, enregistré le" in said and "20/20" in said
    assert "ex5.py existait déjà" in run(tmp_path, "kit", "kit").stdout
    assert (kit / "ex5.py").read_text() == EX5


@pytest.mark.slow
@pytest.mark.parametrize("id", WITH_A_BANK)
def test_a_kits_cases_still_catch_and_name_every_mistake(id):
    whole = default_pack().exercise(id)
    exercise, mistakes = thin(whole, default_pack().mistakes(id))
    assert len(exercise.cases) < len(whole.cases) / 2
    solutions = Solutions(ROOT, exercise)
    for mistake in solutions.mistakes():
        for variant in mistake.variants:
            outcomes = [solutions.outcome(variant, case) for case in exercise.cases]
            checklist = check(exercise, outcomes)
            [found] = matches(exercise, mistakes, outcomes, checklist.right)
            assert checklist.share < 1 and found.mistake.id == mistake.id


@pytest.mark.slow
def test_memorising_a_kit_fails_the_teachers_run(kit):
    exercise, _ = thin(default_pack().exercise("vote"), default_pack().mistakes("vote"))
    table = {repr(case.arguments[0]): case.answers[0] for case in exercise.cases}
    code = f"T = {table}\ndef vote(classes):\n    return T.get(repr(classes))\n"
    assert "✓ vote" in run(write(kit, {"ex5.py": code}), "ex5.py", python=BARE).stdout
    assert grade_code(code).mark < 20
