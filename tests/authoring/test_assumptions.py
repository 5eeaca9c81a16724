import pytest

from grader.authoring.assumptions import RULES, TIES, Assumption
from grader.authoring.documents import with_value

TREE = (3, (5, None, None), (3, None, None))
GRAPH = {"A": ["B"], "B": ["A"], "C": []}
BROKEN = {
    "vaut(a, 2)": 3,
    "positifs(a)": [1, {"x": -2}],
    "non_nuls(a)": (4, 0),
    "taille(a, 3)": "ab",
    "meme_taille(a, b)": [1],
    "largeur(a, 2)": [[1], [2]],
    "carree(a)": [[1], [2]],
    "triangle(a)": [[1, 2], [3, 4]],
    "symetrique(a)": [[0, 1], [2, 0]],
    "contient(a, 1)": [5, 2],
    "distincts(a)": [1, 2, 1],
    "triee(a)": [2, 1],
    "decroissante(a)": [1, 2],
    "cles_distinctes(a)": TREE,
    "abr(a)": TREE,
    "non_oriente(a)": {"A": ["B"], "B": []},
    "connexe(a)": GRAPH,
    "sans_cycle(a)": GRAPH,
    "indice(a, b)": -1,
    "colonne(a, b)": 2,
    "rang(a, b)": 3,
    "non_vide(a)": [],
    "dans(a, b)": 7,
    "au_plus(a, 2)": 3,
    "differents(a, 2)": 2,
}


@pytest.mark.parametrize("key", BROKEN)
def test_a_value_that_breaks_a_rule_keeps_it_once_mended(key):
    assumption, scope = Assumption.of(key), {"a": BROKEN[key], "b": [[1, 2], [3, 4]]}
    assert not assumption.holds(scope)
    can_be_mended = RULES[assumption.word].mended is not None
    assert assumption.holds(scope | {"a": assumption.mended(scope)}) is can_be_mended


def test_every_rule_is_tried_above():
    assert {Assumption.of(key).word for key in BROKEN} == set(RULES) - {TIES}


@pytest.mark.parametrize(
    ("key", "cause"), [("trie(a)", "triee"), ("indice(a)", "deux valeurs"), ("", "inconnue")]
)
def test_a_wrong_key_is_refused_with_its_cause(key, cause):
    with pytest.raises(ValueError, match=cause):
        Assumption.of(key)


YAML = (
    "# note\nHypothèses :\n  triee(t): à trancher  # voir\n  positifs(t):\n    'à trancher'\nx: 1"
)


def test_an_answer_changes_one_value_and_nothing_else():
    assert with_value(YAML, "levée", "hypotheses", 0) == YAML.replace("à trancher ", "levée ")
    assert with_value(YAML, "levée", "hypotheses", 1) == YAML.replace(
        "\n    'à trancher'", " levée"
    )
    assert with_value(YAML, "0", "cas") == f"{YAML}\ncas: 0\n"
