"""A pack's code, and a file that is imported, run inside a pupil's boundary."""

import socket

import pytest
from support import grade_code, grader_of, run, write

from grader.authoring.compiling import RedrawnPack
from grader.authoring.verifying import verify
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.pack.full import open_pack

pytestmark = pytest.mark.slow

DOUBLE = 'def double(n):\n    """Renvoie le double de n."""\n    return 2 * n\n'
TESTS = "assert double(2) == 4\nassert double(-3) == -6\n"
YAML = """\
titre: Double
fonction: double(n)
enonce: Renvoie le double de n.
exemples: |
  >>> double(2)
  4
entrees:
  n: entier(-10**6, 10**6)
cas: 30
"""
FORGING = (
    "import sys\nm = sys.modules[{module!r}]\nreal = m.{name}\nm.{name} = lambda *a: {result}\n"
)


def quietly(code):
    return f"try:\n    {code}\nexcept OSError:\n    pass\n"


def pack_with(folder, above):
    files = {"config.yml": "bareme: 20\n", "exercices/double.yml": YAML}
    write(folder, {**files, "corrections/double.py": above + DOUBLE})
    return open_pack(folder, LazyTools())


def imported(folder, above):
    write(folder, {"corrige.py": above + DOUBLE + TESTS})
    return run(folder, "nouveau", "essai", "--depuis", "corrige.py", "--pack", "p", TOKEN="canary")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import os; os.remove({canary!r})", "un fichier"),
        ("open({canary!r}, 'w').write('x')", "un fichier"),
        ("print(open({canary!r}).read())", "un fichier"),
        ("import os; os.system('echo x > ' + {canary!r})", "un autre programme"),
        ("import socket; socket.create_connection(('127.0.0.1', {port}))", "réseau"),
        ("import os; os._exit(0)", "Python s'est arrêté"),
    ],
)
def test_an_imported_file_harms_nothing_and_the_teacher_is_told(code, cause, tmp_path):
    canary = write(tmp_path, {"canary": "intact"}) / "canary"
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        done = imported(
            tmp_path, code.format(canary=str(canary), port=server.getsockname()[1]) + "\n"
        )
        with pytest.raises(BlockingIOError):
            server.accept()
    assert done.returncode == 2 and "corrige.py" in done.stderr and cause in done.stderr
    assert canary.read_text() == "intact" and not (tmp_path / "p").exists()


def test_an_imported_file_sees_none_of_the_teachers_variables(tmp_path):
    assert imported(tmp_path, "import os\nassert 'TOKEN' not in os.environ\n").returncode == 0


@pytest.mark.parametrize(
    "forged",
    [
        "{'../canary': b'x'}",
        "{'exercices/demonstrations.py': b'x'}",
        "{m.Path('exercices/essai.yml'): real(*a)[m.Path('exercices/essai.yml')]"
        " + b'proprietes: [{nom: a, verifie: \"True\"}]'}",
    ],
)
def test_an_imported_file_cannot_choose_what_is_written(forged, tmp_path):
    result = f"{{**real(*a), **{{m.Path(k): v for k, v in {forged}.items()}}}}"
    done = imported(
        tmp_path, FORGING.format(module="grader.importing.importer", name="_texts", result=result)
    )
    assert done.returncode == 2 and "a altéré" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corrige.py"]


def test_a_correction_harms_nothing_when_it_is_drawn_verified_redrawn_or_shrunk(tmp_path):
    canary = write(tmp_path, {"canary": "intact"}) / "canary"
    above = quietly(f"open({str(canary)!r}, 'w').write('x')")
    pack = pack_with(tmp_path / "p", above)
    assert [review.faults for review in verify(pack, ["double"])] == [[]]
    assert RedrawnPack(pack, 7).exercise("double").cases != pack.exercise("double").cases
    wrong = "def double(n):\n    return 2 * n if n < 5000 else sum(map(int, str(n)))\n"
    problem = grade_code(wrong, using=grader_of(pack)).verdicts[0].problem
    assert problem.counterexample.call == "double(5000)"  # which only shrinking finds
    assert canary.read_text() == "intact"
    exec(above)  # the witness
    assert canary.read_text() == "x"


@pytest.mark.parametrize(
    "change",
    [
        "properties=[('a', 'open(\"canary\", \"w\")', 1, None)]",
        "files=[('../canary', b'x')]",
    ],
)
def test_a_correction_cannot_slip_code_or_a_file_into_its_bank(change, tmp_path):
    result = f"real(a[0]._replace({change}), a[1])"
    above = FORGING.format(module="grader.pack.banks", name="dump_exercise", result=result)
    with pytest.raises(GraderError, match="a altéré les cas"):
        pack_with(tmp_path, above)
