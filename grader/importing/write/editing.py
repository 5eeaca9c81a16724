"""Change one thing in a pack's files, for the teacher's page. The rest stays as it was typed."""

from __future__ import annotations

import json
import re
import shutil
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from grader.authoring.documents import compose, entry_of
from grader.authoring.schema import key, long_assignment, long_items
from grader.authoring.sources import ExerciseSource, PackSources
from grader.common.files import read_text, write_whole
from grader.common.text import number
from grader.importing.write.writing import to_yaml
from grader.pack import banks
from grader.pack.layout import BANKS, CONFIG, CORRECTIONS, FILES

_ASSIGNMENTS = "devoirs"


def set_key(source: ExerciseSource, name: str, value: object) -> None:
    """Give a key of an exercise this value, or remove it if that is empty."""
    _rewrite(source.document.path, [name], value)


def drop_technique(source: ExerciseSource, word: str) -> None:
    written = _plain(_held(compose(read_text(source.document.path)), "demarche"))
    pairs = zip(source.spec.demarche, written.items())
    set_key(source, "demarche", dict(entry for meant, entry in pairs if meant != word))


def corrections_of(source: ExerciseSource) -> list[Path]:
    """Return the files that hold an exercise's solution."""
    signature, folder = source.signature, source.root / CORRECTIONS
    if signature.subject:
        return sorted((folder / signature.subject).glob("*.py"))
    return list(folder.glob(f"{signature.id}.py"))


def set_title(root: Path, assignment: str, title: str) -> None:
    others = {name: x for name, x in _fields_of(root, assignment).items() if name != "titre"}
    _set_assignment(root, assignment, {"titre": title, **others} if title else others)


def set_points(root: Path, assignment: str, points: Mapping[str, float]) -> None:
    """Give each exercise its points. Their sum becomes the assignment's scale."""
    fields = _fields_of(root, assignment)
    for id, item in fields["exercices"].items():
        item["poids"] = number(points[id])
    fields["bareme"] = number(sum(points.values()))
    _set_assignment(root, assignment, fields)


def _set_assignment(root: Path, assignment: str, fields: dict[str, Any]) -> None:
    """Write it, in the short form for an exercise of which only the weight is said."""
    items = fields["exercices"].items()
    short = {id: x.get("poids", "1") if x.keys() <= {"poids"} else x for id, x in items}
    _rewrite(root / CONFIG, [_ASSIGNMENTS, assignment], fields | {"exercices": short})


def remove(root: Path, sources: PackSources, assignment: str) -> None:
    """Remove an assignment, with those of its exercises that nothing else needs."""
    config = sources.config
    _rewrite(root / CONFIG, [_ASSIGNMENTS, assignment], None)
    _rewrite(root / CONFIG, ["kit"], [name for name in config.kit if name != assignment])
    exercises = sources.exercises
    own = {id for id in config.devoirs[assignment].exercices if id in exercises}
    own |= {helper for id in own for helper in exercises[id].signature.uses}
    asked = {id for name, x in config.devoirs.items() if name != assignment for id in x.exercices}
    kept = {id for id in exercises if id in asked or id not in own}
    kept |= {helper for id in kept for helper in exercises[id].signature.uses}
    for id in own - kept:
        stored = [root / BANKS / name for name in (banks.cases_file(id), banks.mistakes_file(id))]
        for path in (exercises[id].document.path, root / CORRECTIONS / f"{id}.py", *stored):
            path.unlink(missing_ok=True)
    subjects = {exercises[id].signature.subject for id in own - kept}
    for subject in subjects - {"", *(exercises[id].signature.subject for id in kept)}:
        shutil.rmtree(root / FILES / subject)
        shutil.rmtree(root / CORRECTIONS / subject, ignore_errors=True)


def _fields_of(root: Path, assignment: str) -> dict[str, Any]:
    """Return what `config.yml` says of an assignment, in its longest form."""
    stated = _held(_held(compose(read_text(root / CONFIG)), _ASSIGNMENTS), assignment)
    fields = {key(name): value for name, value in long_assignment(_plain(stated)).items()}
    items = long_items(fields["exercices"]).items()
    said = {id: {key(name): x for name, x in item.items() if x != ""} for id, item in items}
    return fields | {"exercices": said}


def _held(mapping: Any, name: str) -> Any:
    return entry_of(mapping, name)[1]


def _plain(node: Any) -> Any:
    return yaml.constructor.BaseConstructor().construct_document(node)


def _rewrite(path: Path, keys: list[str], value: object) -> None:
    write_whole(path, with_entry(read_text(path), keys, value).encode())


def with_entry(text: str, keys: list[str], value: object) -> str:
    """Return the same YAML with another value under these keys, or with none if it is empty."""
    text = text.replace("\r\n", "\n").rstrip("\n") + "\n"
    *above, name = keys
    mapping: Any = compose(text)
    for each in above:
        mapping = _held(mapping, each)
    if mapping.flow_style:
        fields = {name if key(x) == key(name) else x: held for x, held in _plain(mapping).items()}
        fields[name] = value
        if not value:
            del fields[name]
        written = json.dumps(fields, ensure_ascii=False)
        return text[: mapping.start_mark.index] + written + text[mapping.end_mark.index :]
    margin = mapping.value[0][0].start_mark.column
    marks = [*(its_key.start_mark for its_key, _ in mapping.value), mapping.end_mark]
    starts = [mark.index - mark.column for mark in marks]
    names = [key(its_key.value) for its_key, _ in mapping.value]
    rank = names.index(key(name)) if key(name) in names else None
    next_key = starts[-1 if rank is None else rank + 1]
    about_the_next_key = rf"(?m)(?:^(?: {{0,{margin}}}#.*| *)\n)*\Z"
    end = len(re.sub(about_the_next_key, "", text[:next_key]))
    start = end if rank is None else starts[rank]
    return text[:start] + textwrap.indent(to_yaml({name: value}), " " * margin) + text[end:]
