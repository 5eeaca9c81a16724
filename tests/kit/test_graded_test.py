"""A graded test (`--controle`) holds the examples alone, and says only whether they pass."""

import json
import re

import pytest
from subject_files import pack_of
from support import (
    BARE,
    ROOT,
    WITH_A_BANK,
    default_pack,
    grade_code,
    grader_of,
    parts_of,
    run,
    slow_if,
    write,
)

from grader.cli import main
from grader.kit.contents import pupils_bank_files
from grader.kit.graded_test import GradedTest
from grader.model.case import Origin
from grader.model.exercise import Form
from grader.pack import banks
from grader.pack.compiled import Compiled, Pack
from grader.pack.full import FullPack
from grader.report import data, feedback, junit, markdown
from grader.site.build import pupils_page
from grader.site.build.document import Runtime
from grader.storage.archives import unzipped

HINT = "Un indice qui ne doit pas sortir"


def handed_out(pack, folder):
    files = pupils_bank_files(GradedTest(pack), list(pack.assignments.values()))
    folder = (write(folder, files) / next(iter(files))).parent
    return Pack(Compiled(folder, banks.load_index(banks.read(folder / banks.INDEX))))


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    return grader_of(handed_out(default_pack(), tmp_path_factory.mktemp("banques")))


def secrets_in(files, pack):
    """Return the hidden cases and the teacher's words that these files hold."""
    texts = [content.decode(errors="replace") for content in files.values()]
    text = "\n".join(texts).replace('\\"', '"')
    found = re.findall(rf'\["(?:limite|temoin|tirage|second)",|{HINT}', text)
    for id in pack.signatures:
        exercise = pack.exercise(id)
        said = [mistake.hint for mistake in pack.mistakes(id)]
        said += [exercise.cost.hint] if exercise.cost else []
        found += [words for words in said if words and words in text]
    return found


@pytest.mark.slow
def test_a_page_holds_the_examples_and_nothing_else():
    ours = default_pack()
    signatures = [each._replace(hints=[HINT]) for each in ours.index.signatures]
    compiled = Compiled(ours.folder, ours.index._replace(signatures=signatures))
    pack = FullPack(ours.root, compiled, ours.tools)
    arguments = (pack, list(pack.assignments.values()), Runtime("", {}, ""), 20)
    written = pupils_page.files(*arguments, is_a_test=True)
    parts = parts_of(written["index.html"])
    assert secrets_in(parts, pack) == []
    assert b'"demonstrations": []' in written["index.html"]
    assert "Le coût est noté" in written["index.html"].decode()
    assert "noté sur" not in unzipped(written["scorm.zip"])["imsmanifest.xml"].decode()
    practice = pupils_page.files(pack, [pack.assignments["ex5"]], *arguments[2:])["index.html"]
    assert {HINT, '["tirage",'} < set(secrets_in(parts_of(practice), pack))


def test_a_kit_written_over_practice_holds_no_hidden_case_and_gives_ci_no_mark(tmp_path):
    kit = ["kit", str(tmp_path), "--pack", str(ROOT), "--devoir", "ex5"]
    assert main([*kit, "ex6"]) == main([*kit, "--controle"]) == 0
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert secrets_in(files, default_pack()) == []
    outputs = {"GITHUB_OUTPUT": str(tmp_path / "sortie"), "PYTHONPATH": ""}
    done = run(tmp_path, "ci", python=BARE, **outputs)
    assert "à écrire" in done.stdout and not re.search(r"\d/\d|Note", done.stdout)
    assert not (tmp_path / "sortie").exists()


@pytest.mark.parametrize(
    ("body", "says", "line"),
    [
        ("return max(classes, key=classes.count)", "exemples réussis", None),
        ("return sorted(classes)[0] * 2", "attendu : ", None),
        ("x = 1\n    return classes[9]", "IndexError: list index out of range", 3),
        ("while True:\n        pass", "boucle infinie.", 2),
        ("if classes\n        return 1", "Erreur de syntaxe", 2),
    ],
)
def test_only_the_examples_and_pythons_errors_are_told(body, says, line, grader):
    code = f"def vote(classes):\n    {body}\n"
    result = grade_code(code, using=grader, exercises=["vote"], traces=True)
    [verdict] = data.as_data(result)["exercices"]
    assert says in feedback.render(result, traces=True)
    assert (verdict["lieu"] or {}).get("ligne") == line
    assert bool(verdict["explication"]) == bool(line)
    assert not any(verdict[key] for key in ("trace", "etourderies", "fondement", "erreur_connue"))
    assert not re.search(r'"(note|points|sur)": \d', data.render(result))
    for render in (feedback.render, markdown.render, junit.render):
        assert not re.search(r"\d/\d|[Nn]ote\b|\?$", render(result))


def test_no_untouched_assignment_of_ours_gets_a_mark_or_a_crash(grader):
    for name in grader.pack.assignments:
        result = grade_code("", using=grader, assignment=name)
        assert result.so_far is None and not result.crashes
        for verdict in result.verdicts:
            has_examples = bool(grader.pack.exercise(verdict.id).cases)
            assert feedback.score(verdict) == ("à écrire" if has_examples else "non vérifié ici")


@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=slow_if(id != "vote")) for id in WITH_A_BANK]
)
def test_a_solution_passes_the_examples_of_a_test(id, grader):
    files = {path.name: path.read_bytes() for path in (ROOT / "corrections").glob("*.py")}
    is_a_program = grader.pack.signatures[id].form is Form.PROGRAM
    code = files[f"{id}.py"] + f"\n{id}()\n".encode() * is_a_program
    result = grade_code(code, f"{id}.py", grader, files, exercises=[id])
    assert result.passed, feedback.render(result)


@pytest.mark.slow
def test_a_subject_keeps_only_the_answers_that_pupils_can_read(tmp_path):
    tests = "assert carre(3) == 9\nassert carre(17) > 0\nassert cube(5) != 15\n"
    code = "def carre(n):\n    {}\n\ndef cube(n):\n    {}\n\n" + tests
    solved = code.format("return n * n", "return n ** 3") + "assert carre(12) == 144\n"
    pack = pack_of(tmp_path, code.format("...", "..."), solved)
    id = pack.assignments["tp"].items[0].exercise
    assert sum(case.origin is Origin.EXAMPLE for case in pack.exercise(id).cases) == 2
    kit = handed_out(pack, tmp_path / "kit")
    assert [case.answers for case in kit.exercise(id).cases] == [[9]]
    assert "289" not in pupils_page.sheet_of(GradedTest(pack), pack.assignments["tp"])
    copy = code.format("return 9", "return 0")
    result = grade_code(copy, "code.py", grader_of(kit), assignment="tp")
    assert list(map(feedback.score, result.verdicts)) == ["exemples réussis", "non vérifié ici"]
    assert json.loads(data.render(result))["controle"] and result.passed


@pytest.mark.parametrize(
    "words", ["kit --classroom50", "site --professeur", "site --scorm --note-max 20"]
)
def test_what_gives_a_mark_is_refused(words, tmp_path, capsys):
    assert main([*words.split(), "--controle", str(tmp_path / "sortie")]) == 2
    assert "--controle" in capsys.readouterr().err and not (tmp_path / "sortie").exists()
