"""An edit changes one thing in a pack, however its YAML was written."""

import shutil

import pytest
import yaml
from support import ROOT, write

from grader.authoring.sources import read_sources
from grader.importing.write import editing

TEXTS = [
    "# en tête\na: 1\n# sur b\nb: |\n  # du code\n  x\n\n# sur c\nc: [1, 2] # fin\n",
    "a: 1\r\nb:\r\n- x\r\n- y\r\nc: [1, 2]",
    "{a: 1, b: x, c: [1, 2]}",
    "  a: 1\n  c: [1, 2]\n# fin\n",
    "a: 1\nc: [1, 2]\nb: 'sur\n  deux lignes'\n",
]
VALUES = ["oui : #non", "deux\n  lignes\n", ["é", "- x", "'"], {"k": "v"}, "", []]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_one_key_changes_and_the_others_keep_their_values_and_comments(text, value):
    changed = editing.with_entry(text, ["b"], value)
    expected = {"a": "1", "c": ["1", "2"]} | ({"b": value} if value else {})
    assert yaml.load(changed, yaml.BaseLoader) == expected
    assert all(x in changed for x in ("# en tête", "# sur c", "# fin") if x in text)


@pytest.fixture
def root(tmp_path):
    for name in ("exercices", "corrections"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("banques"))
    shutil.copy(ROOT / "config.yml", tmp_path)
    return tmp_path


def assignments_in(root):
    sources = read_sources(root)
    assert not any(sources.unfinished)
    return {each.name: each for each in sources.assignments}


@pytest.mark.parametrize("name", ["ex5", "ex15", "ocr", "cartes"])
def test_points_and_a_title_leave_all_else_as_it_was(name, root):
    before = assignments_in(root)
    items = [item._replace(weight=rank + 1.5) for rank, item in enumerate(before[name].items)]
    editing.set_points(root, name, {item.exercise: item.weight for item in items})
    editing.set_title(root, name, "TP : #1")
    scale = sum(item.weight for item in items)
    changed = before[name]._replace(title="TP : #1", items=items, scale=scale)
    assert assignments_in(root) == before | {name: changed}


@pytest.mark.parametrize(
    "config",
    ["devoirs: {d: [vote], e: vote}", "Devoirs:\n  d: {Barème: 10, vote: 2}\n  e:\n  - vote"],
)
def test_short_forms_are_edited_too(config, root):
    write(root, {"config.yml": config})
    editing.set_points(root, "d", {"vote": 7.5})
    assert [each.scale for each in assignments_in(root).values()] == [7.5, None]


def test_a_removed_assignment_takes_only_what_nothing_else_needs(root):
    before = read_sources(root)
    for name in ("ex5", "distances"):
        editing.remove(root, read_sources(root), name)
    assert before.config.devoirs.keys() - assignments_in(root).keys() == {"ex5", "distances"}
    gone = before.exercises.keys() - read_sources(root).exercises.keys()
    assert "minkowski" in gone and gone.isdisjoint({"vote", "distance2", "hamming"})
    assert not (root / "corrections/minkowski.py").exists()
