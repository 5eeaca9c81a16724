import pytest
from support import write

from grader.common.errors import GraderError
from grader.site.build.demonstrations import demonstrations_of


def read(call, folder):
    script = f"def demonstrations(page):\n    page.{call}\n"
    return demonstrations_of(write(folder, {"exercices/demonstrations.py": script}))


def test_a_pack_without_the_script_has_no_demonstration(tmp_path):
    assert demonstrations_of(tmp_path) == []


def test_arguments_become_json_that_tells_tuples_from_lists(tmp_path):
    arguments = "[[(1, [2])], page.saisie, page.curseur('k', 1, 9, 3)]"
    [found] = read(f"placer('T', 'P', 'f', {arguments}, [((1, 2), 'a')], ('x', 'y'))", tmp_path)
    assert (found["kind"], found["exercise"], found["points"]) == ("cloud", "f", [[1, 2, "a"]])
    assert found["arguments"] == [
        {"kind": "fixed", "value": [{"tuple": [1, [2]]}]},
        {"kind": "input"},
        {"kind": "slider", "name": "k", "low": 1, "high": 9, "value": 3},
    ]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("placer('', '', 'f', [], [], 'xy')", "au moins un point"),
        ("placer('', '', 'f', [], [((float('inf'), 0), 'a')], 'xy')", "finies"),
        ("dessiner('', '', 'f', [], 65)", "au plus 64"),
        ("dessiner('', '', 'f', [], 8, marge=4)", "deux fois la marge"),
        ("dessiner('', '', 'f', [{}], 8)", "listes et de tuples"),
        ("dessiner('', '', 'f', [float('nan')], 8)", "a échoué"),
    ],
)
def test_a_faulty_demonstration_names_its_line(call, said, tmp_path):
    with pytest.raises(GraderError, match=f"demonstrations.py, ligne 2 .*{said}"):
        read(call, tmp_path)
