"""A file's sections and inclusions are read as the theme reads them."""

import ast

import pytest
from support import write
from teacher_files import roles, sections

from grader.common.errors import GraderError
from grader.importing.read.sections import read_material

SITE = {
    "mkdocs.yml": "build:\n  extra_pyodide_sections:\n    - corr_2\n",
    "docs/index.md": "{{ IDE('exo') }}",
    "docs/snippets.py": sections(corps="return A", suite="## {{ [py]:corr_2 }}"),
    "docs/tout.py": sections(tests="x += 1", env="x = 1"),
    "docs/vieux.py": "y = 2\n# Tests\nassert y\n",
}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("def f():\n    ## {{ [md]snippets:corps | A -> B }}\n", "def f(): return B"),
        ("def f():\n  x = 1\n  ## {{ [md]snippets:corps }}\n  x = 2", "def f(): x=1;return A;x=2"),
        ("""## {{ :corr_2 | "z = 3" -> 'z = "a|b->c"' | z -> w }}""", "w = 'a|b->c'"),
        (r'## {{ :corr_2 | "3" -> "3\nu = 4" }}', "z = 3; u = 4"),
        ("## {{ [cwd]docs/tout:* }}", "x = 1; x += 1"),
        ("## {{ ../../tout.py:tests:env }}", "x += 1; x = 1"),
        ("## {{ [md]snippets:suite }}", "z = 3"),
        ("## {{ [md]vieux:code }}", "y = 2"),
        ("t = dict(\n    ## {{ :corr_2 }}\n)", "t = dict(z=3)"),
        ("u = 1", "u = 1"),
    ],
)
def test_an_inclusion_is_read_as_the_theme_reads_it(written, meant, tmp_path):
    write(tmp_path, {**SITE, "docs/scripts/index/exo.py": sections(corr=written, corr_2="z = 3")})
    parts = read_material(tmp_path / "docs/scripts/index/exo.py").corr
    statements = [node for part in parts for node in ast.parse(part.text).body]
    assert list(map(ast.dump, statements)) == list(map(ast.dump, ast.parse(meant).body))


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("## {{ :corr }}", "s'inclut elle-même"),
        ("## {{ absent:env }}", "introuvable"),
        ("## {{ :env }}", "n'a pas de section env"),
        ("## {{ :corr | a }}", "doit s'écrire comme"),
        ("# --- PMT:test --- #\nassert 1", "la section test est inconnue"),
    ],
)
def test_a_bad_inclusion_is_refused_at_its_line(written, cause, tmp_path):
    with pytest.raises(GraderError, match=f"a.py, ligne 3 : .*{cause}"):
        roles(tmp_path, {"a.py": sections(corr=f"x = 1\n{written}")})
