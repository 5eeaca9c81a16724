import json
import re
import runpy
from collections import Counter

import jsonschema
import pytest
import yaml
from scipy.spatial import distance as scipy_distance
from scipy.stats import spearmanr
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler
from support import ROOT, WITH_A_BANK, default_pack, run

from grader.authoring.compiling import _stamps
from grader.authoring.loading import CodeFolder
from grader.authoring.schema import json_schema
from grader.authoring.sources import read_sources
from grader.judge.comparison import is_right
from grader.judge.display import identity

pytestmark = pytest.mark.slow

PETALS = [[1.4, 0.2], [1.5, 0.2], [4.5, 1.5], [4.9, 1.5], [5.5, 2.1], [5.8, 2.2]]
IRISES = list(zip(PETALS, ["setosa"] * 2 + ["versicolor"] * 2 + ["virginica"] * 2))
SIZES = [[180, 75], [178, 72], [192, 88], [195, 90], [170, 65], [173, 68]]
PLAYERS = list(zip(SIZES, ["milieu"] * 2 + ["défenseur"] * 2 + ["attaquant"] * 2))


def reference(id, name=None):
    return CodeFolder(ROOT / "corrections").load(id)[name or id]


def test_the_references_give_the_courses_worked_values():
    x = [4.7, 1.4]
    assert [reference("distance2")(p, x) for p in PETALS] == pytest.approx(
        [12.33, 11.68, 0.05, 0.05, 1.13, 1.85]
    )
    assert [reference("distance2")(p, [176, 70]) for p in SIZES] == [41, 8, 580, 761, 61, 13]
    assert reference("distance")([1, 2, 2], [4, 2, 6]) == 5
    assert reference("vote_departage")(list("ABBAC")) == "B"
    for k in (1, 3):
        assert reference("classer")(IRISES, x, k) == "versicolor"
        assert reference("classer")(PLAYERS, [176, 70], k) == "milieu"
    for k in (4, 5, 6):
        assert len(reference("classer", "reponses")(IRISES, x, k)) > 1
        assert (
            reference("vote_departage")(reference("k_plus_proches")(IRISES, x, k)) == "versicolor"
        )


def fitted(examples, k, model=KNeighborsClassifier):
    return model(k, algorithm="kd_tree").fit(*map(list, zip(*examples)))


OUTSIDE = {
    "distance": scipy_distance.euclidean,
    "distance2": scipy_distance.sqeuclidean,
    "manhattan": scipy_distance.cityblock,
    "minkowski": scipy_distance.minkowski,
    "spearman": lambda a, b: 1 - spearmanr(a, b).statistic,
    "distance_ponderee": lambda a, b, weights: scipy_distance.minkowski(a, b, 2, weights),
    "dictionnaire_occurrences": lambda classes: dict(Counter(classes)),
    "pearson": scipy_distance.correlation,
    "plus_proche": lambda examples, x: fitted(examples, 1).predict([x])[0],
    "k_plus_proches": lambda examples, x, k: [
        examples[n][1] for n in fitted(examples, k).kneighbors([x])[1][0]
    ],
    "classer": lambda examples, x, k: fitted(examples, k).predict([x])[0],
    "regression": lambda examples, x, k: fitted(examples, k, KNeighborsRegressor).predict([x])[0],
    "taux_reussite": lambda train, test, k: fitted(train, k).score(*map(list, zip(*test))),
    "normalisation": lambda table: MinMaxScaler().fit_transform(table).tolist(),
    "matrice_confusion": lambda true, said, classes: confusion_matrix(
        true, said, labels=classes
    ).tolist(),
    "validation_croisee": lambda examples, k, n: cross_val_score(
        KNeighborsClassifier(k, algorithm="kd_tree"), *map(list, zip(*examples)), cv=KFold(n)
    ).mean(),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("id", OUTSIDE)
def test_the_banks_admit_what_scikit_learn_and_scipy_answer(id):
    exercise = default_pack().exercise(id)
    for case in exercise.cases[:: 4 if id == "validation_croisee" else 1]:
        assert is_right(exercise, case, OUTSIDE[id](*case.arguments)), case


def test_every_bank_has_200_distinct_cases():
    for id in WITH_A_BANK:
        assert len(set(map(identity, default_pack().exercise(id).cases))) >= 200


def test_the_published_schema_is_current_and_accepts_the_pack():
    published = json.loads((ROOT / "exercices/exercice.schema.json").read_text("utf-8"))
    assert published["properties"].keys() == json.loads(json_schema())["properties"].keys()
    descriptions = re.findall(r'"description": "(.*)"', json_schema())
    assert not [text for text in descriptions if re.search(r"\b(the|its|is|of)\b", text)]
    for path in (ROOT / "exercices").glob("*.yml"):
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), published)


def test_the_explorers_rates_are_scikit_learns_but_for_ties():
    script = runpy.run_path(str(ROOT / "exercices/explorateur.py"))
    corrections = CodeFolder(ROOT / "corrections")
    classer, possible = (
        corrections.load("classer")["classer"],
        corrections.load("commun")["bonnes_reponses"],
    )

    class Page:
        def appeler(self, title, calls):
            return [classer(*arguments) for arguments in calls]

    for train, test in (script["partager"](script["iris"]()), *script["mal_mesures"]()):
        for k in script["VALEURS_DE_K"]:
            corrections.turn_limit = 10**9
            [rate], counts = (
                script["reussite"](Page(), "", train, test, [k]),
                possible(train, test, k),
            )
            theirs = 100 * fitted(train, k).score(*map(list, zip(*test)))
            assert abs(rate - theirs) <= 100 * (counts[-1] - counts[0]) / len(test) + 1e-9


def test_the_explorer_refuses_a_function_that_does_not_work_and_a_page_that_is_not_its_own(
    tmp_path,
):
    (tmp_path / "ex7.py").write_text("def classer(exemples, x, k):\n    ...\n")
    assert "reste à écrire" in run(tmp_path, "explorer", "ex7.py", "--sortie", "page.html").stderr
    assert "existe déjà" in run(tmp_path, "explorer", "ex7.py", "--sortie", "ex7.py").stderr


def test_a_first_edit_of_our_pack_rebuilds_no_other_bank():
    """If a new key has changed every stamp, delete `_index.json` alone, and run any command."""
    stamps, _ = _stamps(ROOT, read_sources(ROOT))
    assert {id: each.stamp for id, each in stamps.items()} == default_pack().index.stamps
