"""A kit that would give a solution away is refused, at the line that does."""

import io
import json
import zipfile

import pytest
from support import write

from grader.cli import main

SQUARES = "def carres(n):\n    return [i * i for i in range(n)]\n"


def exercise(name, example, **more):
    fields = {"fonction": f"{name}(n)", "enonce": f"Écris {name}.", "cas": 0, **more}
    fields |= {"titre": name, "exemples": f">>> {name}(3)\n{example}\n>>> {name}(1)\n"}
    fields["exemples"] += {"carres": "[0]\n", "total": "0\n"}[name]
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())


def pack(folder, carres=(), total=(), files=(), together=False):
    devoirs = "  un: [carres, total]\n" if together else "  un: [carres]\n  deux: [total]\n"
    contents = {
        "config.yml": f"devoirs:\n{devoirs}",
        "exercices/carres.yml": exercise("carres", [0, 1, 4], **dict(carres)),
        "exercices/total.yml": exercise("total", 5, **dict(total)),
        "corrections/carres.py": SQUARES,
        "corrections/total.py": "def total(n):\n    return (n - 1) * n * (2 * n - 1) // 6\n",
    }
    return str(write(folder / "pack", contents | dict(files)))


def document(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f"<text:p>{text}</text:p>")
    return data.getvalue()


MISTAKE = 'def erreur_un(n):\n    """Écris [i * i for i in range(n)]."""\n    return [0] * n\n'
HELPED = {"fourni": SQUARES, "enonce": "Additionne carres(n)."}
LEAKY = {
    "carres.yml, ligne 2 : l'énoncé": {"carres": {"enonce": f"<!-- {SQUARES} -->"}},
    "carres.yml, ligne 4 : le code de départ": {
        "carres": {"depart": "def carres(n):\n    ...  # [i * i for i in range(n)]\n"}
    },
    "carres.yml, ligne 4 : un indice (clé « indices »)": {"carres": {"indices": ["Lis.", SQUARES]}},
    "ligne 4 : le code de départ donnerait": {"carres": {"depart": SQUARES}},
    "carres.yml, ligne 4 : le code fourni": {"carres": {"fourni": SQUARES.replace("carres", "f")}},
    "carres.py, ligne 4 : le conseil": {"files": {"corrections/carres.py": SQUARES + MISTAKE}},
    "aide.odt, ligne 1 : le fichier": {
        "carres": {"fichiers": ["aide.odt"]},
        "files": {"exercices/fichiers/aide.odt": document(SQUARES)},
    },
    "total.yml, ligne 2 : l'énoncé": {"total": {"enonce": f"Rappel :\n{SQUARES}"}},
    "total.yml, ligne 4 : le code fourni": {"total": HELPED, "together": True},
}


@pytest.mark.slow
@pytest.mark.parametrize("place", LEAKY)
def test_a_leak_is_refused_where_it_was_written(place, tmp_path, capsys):
    assert main(["kit", str(tmp_path / "kit"), "--pack", pack(tmp_path, **LEAKY[place])]) == 2
    said = capsys.readouterr().err
    assert place in said and "la solution de carres" in said, said
    assert not (tmp_path / "kit").exists()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["kit --notebook", "kit --classroom50"])
def test_every_kind_of_kit_is_checked(command, tmp_path, capsys):
    root = pack(tmp_path, carres={"enonce": SQUARES})
    assert main([*command.split(), str(tmp_path / "eleves"), "--pack", root]) == 2
    assert "la solution de carres" in capsys.readouterr().err
    assert not (tmp_path / "eleves").exists()


@pytest.mark.slow
def test_a_helper_may_be_supplied_and_a_hidden_test_stays_home(tmp_path):
    hidden = ">>> n = 5\n>>> attendu = [i * i for i in range(n)]\n>>> carres(n) == attendu\nTrue\n"
    root = pack(tmp_path, carres={"cas_limites": hidden}, total=HELPED)
    assert main(["kit", str(tmp_path / "kit"), "--pack", root]) == 0
    assert "attendu" not in next((tmp_path / "kit").rglob("carres.json")).read_text("utf-8")
