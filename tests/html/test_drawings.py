import re
from xml.etree import ElementTree

import pytest
from support import default_pack

from grader.html.drawings import drawing, drawings_of
from grader.model.case import Case, Command, Origin, Script
from grader.model.values import Instance

TREE = (1, (2, None, (3, None, None)), (4, None, None))
CODE = "Noeud(1, Noeud(2, None, Noeud(3)), Noeud(4))"
SQUARE = {0: [1, 3], 1: [0, 2], 2: [1, 3], 3: [0, 2]}


def places(value):
    """Return where each label is drawn."""
    texts = ElementTree.fromstring(drawing(value)).iter("text")
    return {each.text: (int(each.get("x")), int(each.get("y"))) for each in texts}


def title(value):
    return ElementTree.fromstring(drawing(value)).get("aria-label")


def node(label, left=None, right=None):
    return Instance("Noeud", {"droit": right, "valeur": label, "gauche": left})


def session(*lines):
    """Return the drawings of a session whose last command is observed."""
    script = Script([*map(Command, lines[:-1]), Command(lines[-1], shows=True)])
    return drawings_of(Case(Origin.EXAMPLE, [], [], script))


def comb(size):
    return (size, comb(size - 1), None) if size else None


@pytest.mark.parametrize(
    "value",
    [
        ((None, 2, (None, 3, None)), 1, (None, 4, None)),
        (((), ((), (), 3), 2), ((), (), 4), 1),
        [1, [2, [], [3, [], []]], [4, [], []]],
        node(1, node(2, None, node(3)), node(4)),
        {"4": ["", ""], "1": ["2", "4"], "2": ["", "3"], "3": ["", ""]},
        {1: (2, 4), 2: (None, 3), 3: (None, None), 4: (None, None)},
    ],
)
def test_a_binary_tree_looks_the_same_however_it_is_written(value):
    assert title(value) == "Arbre binaire de 4 nœuds"
    assert drawing(value) == drawing(TREE)


def test_an_only_child_leans_to_its_side():
    left, right = places((1, (2, None, None), None)), places((1, None, (2, None, None)))
    assert left["2"][0] < left["1"][0]
    assert right["2"][0] > right["1"][0]


def test_a_node_may_have_any_number_of_children():
    found = places(("a", [("b", []), ("c", [("e", [])]), ("d", [])]))
    assert sorted("bcd", key=found.get) == ["b", "c", "d"]
    assert found["a"][1] < found["b"][1] == found["d"][1] < found["e"][1]


@pytest.mark.parametrize(
    "value",
    [
        list(SQUARE.values()),
        {name: set(ends) for name, ends in SQUARE.items()},
        [[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 1, 0]],
    ],
)
def test_a_graph_looks_the_same_however_it_is_written(value):
    assert drawing(value) == drawing(SQUARE)
    assert title(value) == "Graphe de 4 sommets"
    assert drawing(value).count("<path") == 4


def test_an_arrow_points_to_the_successor():
    graph = {"A": [], "B": ["A"]}
    tail, head, _, tip, _ = map(int, re.findall(r"(-?\d+),", drawing(graph)))
    assert places(graph)["A"][0] < tip == head < tail
    assert title(graph) == "Graphe orienté de 2 sommets"


def test_weights_are_shown():
    graph = {"A": {"B": 0}, "B": {"A": 2.5, "B": 7}}
    assert set(places(graph)) == {"A", "B", "0", "2.5", "7"}
    assert drawing({name: list(ends.items()) for name, ends in graph.items()}) == drawing(graph)


@pytest.mark.parametrize(
    "value",
    [
        None,
        "abc",
        (1, 2, 3),
        ("Ana", None, None),
        (1, (2, (3, None))),
        [1, [2, 3], [4, [5]]],
        [[0, 1], [1, 0]],
        [[0, 1, 0], [1, 0, 1], [0, 1, 0]],
        [[0, 1, 1, 0], [0, 0, 1, 0], [1, 0, 0, 1], [0, 0, 0, 0]],
        [[1], [1, 1], [1, 2, 1]],
        [[1, 2], [2, 0], [0, 3], [1, 2]],
        {"Ana": [12, 15], "Léo": [8, 9]},
        {"a": [], "b": []},
        {"A": ["B", "Z"], "B": []},
        {"A": ["B", "B"], "B": ["", ""]},
        {"A": ["", ""], "B": ["C", ""], "C": ["B", ""]},
        {0: (0, 1), 1: (1, 0)},
        Instance("Cellule", {"valeur": 1, "suite": Instance("Cellule", {"valeur": 2})}),
        comb(32),
        {rank: [0] for rank in range(16)},
    ],
)
def test_a_doubtful_or_large_value_is_not_drawn(value):
    assert drawing(value) == ""


def test_nothing_is_drawn_in_a_pack_without_graphs():
    for id in ("vote", "distance"):
        assert not any(map(drawings_of, default_pack().exercise(id).cases))


def test_labels_are_escaped_and_shortened():
    graph = {"<script>alert(1)</script>": ['"&\0'], '"&\0': []}
    assert max(map(len, places(graph))) <= 9
    assert not re.search(r"<script| id=|href|url\(", drawing(graph))


def test_each_argument_of_a_call_has_its_drawing():
    case = Case(Origin.DRAWN, [TREE, 3, SQUARE], [])
    assert drawings_of(case) == [drawing(TREE), drawing(SQUARE)]


@pytest.mark.parametrize(
    "lines",
    [
        [f"hauteur({CODE})"],
        [f"a = {CODE}", "a.taille()"],
        ["b = Noeud(2, droit=Noeud(valeur=3))", "a = Noeud(1, b, Noeud(4))", "print(f(0, x=a))"],
        ["f(Noeud(Noeud(None, 2, Noeud(None, 3, None)), 1, Noeud(Noeud(), 4, Noeud())))"],
        [f"a = {TREE}", "f(a)"],
        ["b = N(2, None, None)", "a = N(1, droit=N(4))", "a.gauche = b", "b.droit = N(3)", "f(a)"],
    ],
)
def test_the_objects_of_a_session_are_read_from_its_code(lines):
    assert session(*lines) == [drawing(TREE)]


@pytest.mark.parametrize(
    "lines",
    [
        [f"a = {CODE}", "a.inserer(5)", "f(a)"],
        [f"a = {CODE}", "a.gauche = None", "f(a)"],
        [f"a = {CODE}", "a = miroir(a)", "f(a)"],
        [f"a = {CODE}", "f(a.gauche)"],
        ["a = Noeud(1, Noeud(2))", "a.gauche = None", "f(a)"],
        ["a = Noeud(1)", "a.gauche = a", "f(a)"],
        [f"f(Noeud(0, {CODE}, inconnu))"],
        ["f(Noeud(1, Noeud(2, Noeud(3, None))))"],
        ["f(Noeud(1, None, parent=Noeud(2)))"],
        ["a = Noeud(1)", *["a = Noeud(1, a, a)"] * 60, "f(a)"],
        ["f(", "f({[]: 1}, *x, **y)"],
    ],
)
def test_a_tree_that_the_code_does_not_spell_out_is_not_drawn(lines):
    assert session(*lines) == []
