"""Add imported assignments to a pack, or start an empty one. Nothing that is there is changed."""

from __future__ import annotations

import contextlib
import json
import keyword
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from grader.authoring.documents import compose, entry_of, read_document
from grader.authoring.scaffold import already_taken, refuse_a_partial_pack, taken_ids
from grader.authoring.schema import ConfigSpec, json_schema
from grader.authoring.sources import read_sources, yaml_files
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_text, write_whole
from grader.common.text import fold
from grader.importing.write.writing import to_yaml
from grader.marking.points import apportion
from grader.pack import banks
from grader.pack.layout import BANKS, CONFIG, CORRECTIONS, EXERCISES, FILES, digest, is_pack
from grader.pack.naming import named
from grader.report.data import tidy

_JOURNAL = ".import-en-cours.json"
_TEMPORARY = r"\.[0-9a-f]{12}\.tmp"  # of `write_whole`
_EMPTY_CONFIG = """\
bareme: 20

# Si l'une manque sur la machine, la fonction qui en a besoin est « non évaluée », et non fausse.
bibliotheques: [numpy, scipy, pandas, sklearn, matplotlib]

devoirs:
"""


@dataclass
class NewAssignment:
    name: str
    title: str
    functions: dict[str, str]  # by exercise
    files: dict[Path, bytes]  # by their path in the pack

    def points(self, scale: float) -> dict[str, float]:
        return dict(zip(self.functions, round_shares(scale, [1] * len(self.functions))))

    def take_its_banks(self, root: Path) -> None:
        """Add to its files the banks that were built in the pack where it was tried."""
        for id in self.functions:
            for file in (banks.cases_file(id), banks.mistakes_file(id)):
                self.files[BANKS / file] = (root / BANKS / file).read_bytes()


def round_shares(total: float, weights: list[float]) -> list[float]:
    """Share points out whole, or else in the largest parts that leave none at 0."""
    for unit in (each for each in (1, 0.5, 0.25) if total % each == 0):
        shares = apportion(total, weights, unit)
        if all(shares):
            return [tidy(share) or 0 for share in shares]
    return [round(total * weight / sum(weights), 6) for weight in weights]


class TargetPack:
    """The pack to add to, which may not exist yet."""

    def __init__(self, root: Path, name: str = "") -> None:
        """Read the pack, once an unfinished import is undone. `name` is the import's own."""
        _undo_what_was_cut_short(root, name)
        self.root = root
        self._name = name
        self.is_new = not is_pack(root)
        self.settings: dict[str, Any] = {}
        self.scale: float = 20
        self._assignments: list[str] = []
        self._ids: list[str] = []
        self._functions: dict[str, str] = {}  # the exercise behind each name
        self._loose: set[str] = set()  # those in no assignment, which a namesake would shut out
        if self.is_new:
            refuse_a_partial_pack(root)
        else:
            self._read()

    def _read(self) -> None:
        config = read_document(self.root / CONFIG, ConfigSpec).spec
        self.settings = {"graine": config.graine, "limites": config.limites.model_dump()}
        self.scale = config.bareme
        self._assignments = list(config.devoirs)
        self._ids = taken_ids(self.root)
        asked = {id for spec in config.devoirs.values() for id in spec.exercices}
        exercises = read_sources(self.root).exercises if yaml_files(self.root) else {}
        for id, source in exercises.items():
            if source.signature.subject:  # its names are its own
                continue
            names = [source.signature.name, *source.signature.aliases]
            self._functions.update(dict.fromkeys(names, id))
            self._loose.update(name for name in names if id not in asked and id != names[0])

    def lay_out_a_trial(self, root: Path, new: NewAssignment, asked: list[str]) -> None:
        """Write a pack of one assignment with these settings, so that its banks are the same."""
        for path, data in new.files.items():
            write_whole(root / path, data)
        assignments = {"devoirs": {new.name: asked}}
        (root / CONFIG).write_text(to_yaml(self.settings | assignments), "utf-8")

    def refuse_taken_names(self, name: str, functions: Mapping[str, str]) -> None:
        """Refuse an assignment whose name, exercises or functions would clash with the pack's."""
        if not re.fullmatch(r"[^\W_][\w-]{0,79}", name):
            raise GraderError(
                f"« {name} » sera un nom de fichier : lettres, chiffres, - et _ seulement."
            )
        taken = [
            x
            for x in functions
            if named(x, self._ids) or (x in self._functions and x != functions[x])
        ]
        if named(name, self._assignments) or taken:
            raise already_taken(name)
        for function in self._loose.intersection(functions.values()):
            raise GraderError(
                f"{function} est déjà la fonction de l'exercice {self._functions[function]}. "
                "Mettez-le d'abord dans un devoir, pour que les deux se distinguent."
            )

    def reserve(self, assignment: NewAssignment) -> None:
        """Count an assignment's names as taken, though it is not written yet, or refuse it."""
        self.refuse_taken_names(assignment.name, assignment.functions)
        self._assignments.append(assignment.name)
        self._ids += assignment.functions

    def _items(self, assignment: NewAssignment) -> object:
        """Return its exercises, with their points unless these are all alike."""
        points = assignment.points(self.scale)
        return points if len(set(points.values())) > 1 else list(points)

    @contextlib.contextmanager
    def installing(self, assignments: Sequence[NewAssignment]) -> Iterator[None]:
        """Write their files, then `config.yml`. The import can be redone until the block ends."""
        path = self.root / CONFIG
        files = {self.root / name: data for x in assignments for name, data in x.files.items()}
        if self.is_new:
            files[self.root / EXERCISES / "exercice.schema.json"] = json_schema().encode()
        entries = {x.name: {"titre": x.title, "exercices": self._items(x)} for x in assignments}
        config = with_assignments(
            _EMPTY_CONFIG if self.is_new else read_text(path, MEGABYTE), entries
        )
        new = [file for file in files if not file.exists()]
        for file in files.keys() - new:
            if self.root / FILES in file.parents and file.read_bytes() != files[file]:
                raise GraderError(f"{file} existe déjà : changez de nom. Rien n'a été modifié.")
        files[path] = config.encode()
        journal = _Journal(
            self._name,
            [id for each in assignments for id in each.functions],
            {x.relative_to(self.root).as_posix(): digest([files[x]]) for x in (*new, path)},
            None if self.is_new else path.read_bytes().hex(),
        )
        write_whole(self.root / _JOURNAL, json.dumps(journal).encode())
        try:
            for file, data in files.items():
                write_whole(file, data)
        except BaseException:
            _undo_what_was_cut_short(self.root, self._name)
            raise
        yield
        (self.root / _JOURNAL).unlink()


def exercise_id(name: str) -> str:
    """Turn an assignment's name into one that Python can import, and that hides no module."""
    id = re.sub(r"\W+", "_", fold(name), flags=re.ASCII).strip("_")
    is_usable = id[:1].isalpha() and not keyword.iskeyword(id) and id not in sys.stdlib_module_names
    return id if is_usable else f"exercice_{id}"


class _Journal(NamedTuple):
    """What an import is about to write. It stays in the pack if the import is cut short."""

    name: str
    exercises: list[str]
    digests: dict[str, str]  # of the new files and of the new `config.yml`, by their path
    config: str | None  # the old one, in hexadecimal


def _undo_what_was_cut_short(root: Path, name: str) -> None:
    """Remove an earlier import's files, except those that were edited since.

    An import whose assignments are in `config.yml` may be in use: only the same command undoes it.
    """
    if not (root / _JOURNAL).is_file():
        return
    try:
        journal = _Journal(*json.loads(read_text(root / _JOURNAL)))
    except (ValueError, TypeError):
        raise GraderError(f"{root / _JOURNAL} : ce fichier est abîmé. Supprimez-le.") from None
    config = root / CONFIG
    paths = [x for top in (EXERCISES, CORRECTIONS) for x in (root / top, *(root / top).rglob("*"))]
    digests = {root / name: each for name, each in journal.digests.items()}
    untouched = [x for x in (config, *paths) if x in digests and _digest_of(x) == digests[x]]
    if journal.name == name and len(untouched) == len(digests):
        if journal.config is None:
            config.unlink()
        else:
            write_whole(config, bytes.fromhex(journal.config))
    devoirs = read_document(config, ConfigSpec).spec.devoirs if config.is_file() else {}
    if not any(id in each.exercices for each in devoirs.values() for id in journal.exercises):
        for path in sorted(paths, reverse=True):
            if path in untouched or path.name == banks.INDEX or re.fullmatch(_TEMPORARY, path.name):
                path.unlink()
            elif path.is_dir() and not any(path.iterdir()) and _is_ours(path, root, digests):
                path.rmdir()
    (root / _JOURNAL).unlink()


def _is_ours(folder: Path, root: Path, written: Iterable[Path]) -> bool:
    """Tell whether an import has made this folder: with the pack, or for a subject."""
    is_a_subjects = folder.parent != root and any(folder in path.parents for path in written)
    return is_a_subjects or not (root / CONFIG).is_file()


def _digest_of(path: Path) -> str:
    return digest([path.read_bytes()]) if path.is_file() else ""


def with_assignments(config: str, entries: Mapping[str, Any]) -> str:
    """Return the text of `config.yml` with more entries under `devoirs`, and its comments kept."""
    config = config.rstrip("\n") + "\n"
    root = compose(config)
    found = entry_of(root, "devoirs")
    if getattr(root, "flow_style", False) and not found:
        return _before_its_brace(config, root, {"devoirs": entries})
    if not found:
        return f"{config}\ndevoirs:\n{textwrap.indent(to_yaml(entries, is_inline=True), '  ')}"
    name, held = found
    if getattr(held, "flow_style", False):
        return _before_its_brace(config, held, entries)
    if isinstance(held, yaml.MappingNode):
        margin, end = held.start_mark.column, _after_its_last_entry(config, held)
    else:  # no assignment yet
        config = config[: held.start_mark.index] + config[held.end_mark.index :]
        margin, end = name.start_mark.column + 2, config.index("\n", name.end_mark.index) + 1
    added = textwrap.indent(to_yaml(entries, is_inline=True), " " * margin)
    return config[:end] + added + config[end:]


def _after_its_last_entry(config: str, mapping: yaml.MappingNode) -> int:
    """Return where a mapping ends. Comments that follow, in the margin, are about the next key."""
    up_to_the_next_key = config[: config.rfind("\n", 0, mapping.end_mark.index) + 1]
    return len(re.sub(r"(?m)(?:^(?:#.*)?\n)*\Z", "", up_to_the_next_key))


def _before_its_brace(config: str, mapping: Any, entries: Mapping[str, Any]) -> str:
    """Add entries at the start of a mapping in braces, where no comma can be in the way."""
    text = yaml.safe_dump(dict(entries), default_flow_style=True, allow_unicode=True, width=10**6)
    start = mapping.start_mark.index + 1
    return f"{config[:start]}{text.strip()[1:-1]}, {config[start:]}"
