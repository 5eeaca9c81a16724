"""What a pack's `explorateur.py` can do with a pupil's file, on a script that draws nothing."""

import textwrap
from pathlib import Path

import pytest
from support import EX5, RIGHT, quick_grader, write

from grader.common.errors import GraderError
from grader.explorer import Exploration, explore

SCRIPT = """EXERCICE = "vote"
class Figure:
    def savefig(self, file, **options):
        file.write(b"image")
def explorer(page):
"""


def explored(root, body, copy=EX5, data=None):
    write(root, {"exercices/explorateur.py": SCRIPT + textwrap.indent(body, "    ")})
    exploration = Exploration({"copie.py": copy.encode()}, "copie.py", data)
    return explore(quick_grader(), root, exploration, lambda steps, count, title: steps)


def test_the_page_has_the_pupils_answers_in_order_and_as_text(tmp_path):
    body = (
        "votes = page.appeler('Votes', [[[f'<{n}>']] for n in range(60)])\n"
        "page.ajouter('Votes', ''.join(votes), Figure())"
    )
    assert "".join(f"&lt;{n}&gt;" for n in range(60)) in explored(tmp_path, body)


@pytest.mark.parametrize(
    "distance, said",
    [(RIGHT["distance2"], "True"), (RIGHT["distance2"].replace("** 2", "** 3"), "False")],
)
def test_the_script_can_ask_whether_another_function_is_right(tmp_path, distance, said):
    body = "page.ajouter('Distance', f\"juste={page.est_juste('distance2')}\", Figure())"
    assert f"juste={said}" in explored(tmp_path, body, distance + RIGHT["vote"])


@pytest.mark.parametrize(
    "body, options, said",
    [
        ("pass", {"copy": "def vote(classes):\n    ...\n"}, "d'abord une fonction qui marche"),
        ("page.appeler('Vides', [[[]]])", {}, "Vides : ta fonction échoue sur ces données"),
        ("1 / 0", {}, r"explorateur\.py.*6.* le dessin a échoué"),
        ("pass", {"data": Path("lettres.gz")}, "lettres.gz : .* ne lit pas de --donnees"),
        ("page.refuser('trop court')", {"data": Path("lettres.gz")}, "lettres.gz : trop court"),
    ],
)
def test_a_failure_names_its_cause(tmp_path, body, options, said):
    with pytest.raises(GraderError, match=said):
        explored(tmp_path, body, **options)
