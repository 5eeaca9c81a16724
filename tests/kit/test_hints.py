"""The teacher's hints: in the index, and never in a stamp nor on paper."""

import pytest
from subject_files import pack_of
from support import write
from teacher_files import CORRECTION, EXERCISE, PYTHON, YAML

from grader.authoring.compiling import compile_pack
from grader.common.errors import GraderError
from grader.kit.contents import pupils_bank_files
from grader.kit.statements import statement_files
from grader.pack.full import FullPack, NoTools
from grader.site.build.pupils_page import sheet_of

SQUARES = "def carres(n):\n    return [i * i for i in range(n)]\n"
TEST = "assert carres(3) == [0, 1, 4]\n"


def compiled(root):
    pack = FullPack(root, compile_pack(root), NoTools())
    return pack, list(pack.assignments.values())


def banks_of(root):
    return {path.name: path.read_bytes() for path in root.glob("exercices/banques/[!_]*")}


def test_hints_rebuild_no_bank_and_are_in_no_statement(tmp_path):
    files = {"config.yml": "devoirs:\n  pic: [sommet]\n", YAML: EXERCISE, PYTHON: CORRECTION}
    compiled(write(tmp_path, files))
    before = banks_of(tmp_path)
    hints = "indices: |\n  Garde un `champion`.\n  Compare <b.\n"
    pack, assignments = compiled(write(tmp_path, {YAML: EXERCISE + hints}))
    assert banks_of(tmp_path) == before
    assert pack.signatures["sommet"].hints == ["Garde un `champion`.", "Compare <b."]
    assert "champion" not in sheet_of(pack, assignments[0])
    assert b"champion" not in statement_files(pack, assignments)["enonces.html"]


def test_a_subjects_hints_are_handed_out_and_searched_for_solutions(tmp_path):
    statement = "# Carrés\n\n## Question 1\n\nÉcrire `carres`.\n"
    starter = f"def carres(n):\n    ...\n{TEST}"
    root = pack_of(tmp_path, starter, SQUARES + TEST, sujet_md=statement).root
    [path] = root.glob("exercices/*.yml")
    yaml = path.read_text("utf-8")
    path.write_text(f"{yaml}indices: [Une boucle suffit.]\n", "utf-8")
    pack, assignments = compiled(root)
    assert b"suffit" in b"".join(pupils_bank_files(pack, assignments).values())
    path.write_text(f"{yaml}indices: Écris [i * i for i in range(n)].\n", "utf-8")
    with pytest.raises(GraderError, match=r"carres.yml, ligne \d+ : un indice \(clé « indices »"):
        pupils_bank_files(*compiled(root))
