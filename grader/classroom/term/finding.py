"""Find the results under a folder by their contents, whether they are loose or in archives.

Those that lie among pupils' copies are left out. A pupil's forgery can be the same as real
results, byte for byte, and only its place gives it away.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.adjustments import reading
from grader.classroom.intake.files import RESULTS_MANIFEST, Entry, Parts, Reason, list_files, way_to
from grader.classroom.intake.hand_ins import COMMON_WORDS
from grader.classroom.intake.platforms import is_named_by_moodle
from grader.classroom.people.directory import Directory
from grader.classroom.people.names import personal, singular, words
from grader.classroom.results import MAX_RESULTS, RESULTS, USUAL_FOLDER, Provenance
from grader.classroom.term.records import Results, read_results
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.pack import naming
from grader.storage.outputs import SET_ASIDE

_KEYS = (rb'"version"\s*:', rb'"devoir"\s*:', rb'"copies"\s*:\s*\[')
_LEFT_OUT = "Ses notes manquent au bilan, et aux moyennes : corrigez de nouveau ces copies."
_NOT_NAMES = {singular(word) for word in [*COMMON_WORDS.split(), USUAL_FOLDER]}


@dataclass
class FoundResults:
    """The results that count, and what the teacher must know of the others."""

    results: list[Results] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # each with its cause
    warnings: list[str] = field(default_factory=list)


def results_under(folder: Path) -> FoundResults:
    """Read the teacher's results under a folder, and refuse one that has none."""
    if not folder.is_dir():
        why = "il faut un dossier" if folder.exists() else "dossier introuvable"
        raise GraderError(f"{folder} : {why}.")
    entries = [entry for entry in list_files(folder) if SET_ASIDE not in entry.parts]
    read = _read_all(folder, entries)
    legible = {path: each if isinstance(each, Results) else None for path, each in read.items()}
    handed_in = _CopyFolders(folder, entries).around(legible)
    found = FoundResults()
    for path, results in read.items():
        if path in handed_in:
            is_telling = isinstance(results, Results) or path[-1] == RESULTS
            found.warnings += [_handed_in(folder, path, handed_in[path])] if is_telling else []
        elif isinstance(results, Results):
            found.results.append(results)
            found.warnings += _of_new_adjustments(folder.joinpath(*path[:-1]), results)
        else:
            found.unread.append(results)
    if not found.results:
        raise GraderError(
            "\n".join([*found.unread, *found.warnings])
            or f"{folder} : aucun {RESULTS} dans ce dossier, ni dans ses sous-dossiers. "
            "Corrigez d'abord une classe."
        )
    return found


def _read_all(folder: Path, entries: list[Entry]) -> dict[Parts, Results | str]:
    """Map each file that may hold results to them, or to why they could not be read."""
    ours = {entry.parts[:-1] for entry in entries if entry.name in (RESULTS, RESULTS_MANIFEST)}
    read: dict[Parts, Results | str] = {}
    for entry in entries:
        name, is_among_ours = entry.name.lower(), entry.parts[:-1] in ours
        if entry.name == RESULTS_MANIFEST:
            path = (*entry.parts[:-1], RESULTS)
            read.setdefault(path, f"{folder.joinpath(*path)} : fichier introuvable. {_LEFT_OUT}")
        elif entry.name == RESULTS or (not is_among_ours and _is_renamed(entry)):
            read[entry.parts] = _read(folder, entry)
        elif entry.reason is Reason.UNREADABLE and (not name or name.endswith(".zip")):
            read[entry.parts] = (
                f"{folder / entry.origin} : {entry.why}. S'il y a là des résultats, ils manquent "
                "au bilan."
            )
    return read


def _is_renamed(entry: Entry) -> bool:
    """Tell whether a JSON file of another name has the keys of results."""
    if entry.reason or not entry.name.lower().endswith(".json"):
        return False
    try:
        data = entry.read()
    except GraderError:
        return False
    return all(re.search(key, data) for key in _KEYS)


def _read(folder: Path, entry: Entry) -> Results | str:
    file = folder / entry.origin
    above = entry.parts[:-1] if entry.name == RESULTS else (*entry.parts[:-1], file.stem)
    try:
        if entry.reason and not file.is_file():
            raise GraderError(f"{file} : {entry.why}.")
        data = read_bytes(file, MAX_RESULTS) if file.is_file() else entry.read()
        return read_results("/".join(above) or ".", str(file), data)
    except GraderError as error:
        return f"{error} {_LEFT_OUT}"


def _handed_in(folder: Path, path: Parts, copies: Parts) -> str:
    return (
        f"{folder.joinpath(*path)} ne compte pas : il est parmi les copies, et un élève a pu "
        f"l'écrire. Si ce sont vos résultats, sortez-les de « {folder.joinpath(*copies)} »."
    )


def _of_new_adjustments(folder: Path, results: Results) -> list[str]:
    """Return a warning if the folder's adjustments have changed since it was graded."""
    if not (results.adjustments and (folder / RESULTS).is_file()):
        return []
    try:
        has_changed = reading.fingerprint(folder) not in (results.adjustments, "")
    except GraderError:
        has_changed = True
    warning = (
        f"Les ajustements de {folder} ont changé depuis sa correction. "
        "Corrigez de nouveau ces copies, pour que le bilan en tienne compte."
    )
    return [warning] if has_changed else []


class _CopyFolders:
    """The folders of pupils' work, under the term's folder, which is itself the teacher's."""

    def __init__(self, folder: Path, entries: Iterable[Entry]) -> None:
        self._folder = folder
        self._programs = {entry.parts for entry in entries if entry.is_code and not entry.reason}
        self._with_programs = {above for parts in self._programs for above in way_to(parts)}
        self._program_counts = Counter(parts[:-1] for parts in self._programs)
        # Sibling folders that each have a file such as `ex5.py` are pupils' folders.
        unnamed = [x for x in self._programs if x[1:] and not _persons_name(naming.stem(x[-1]))]
        uses = Counter((parts[:-2], parts[-1]) for parts in unnamed)
        self._laid_out_alike = {parts[:-1] for parts in unnamed if uses[parts[:-2], parts[-1]] > 1}

    def around(self, found: Mapping[Parts, Results | None]) -> dict[Parts, Parts]:
        """Return the folder of copies that each of these files is in, for those that are in one.

        A forgery may name any pupil and any source. So what a file says is held against it, but
        against the others only once that file is known to be outside the copies.
        """
        names = {path: _names(own) for path, own in found.items()}
        alone = {path: self._around(path, own, names[path], {}) for path, own in found.items()}
        sources = {path: own.source for path, own in found.items() if own and not alone[path]}
        known = set().union(*(names[path] for path in sources))
        judged = {
            path: alone[path] or self._around(path, own, known | names[path], sources)
            for path, own in found.items()
        }
        return {path: folder for path, folder in judged.items() if folder}

    def _around(
        self, path: Parts, own: Results | None, names: set[str], sources: Mapping[Parts, str]
    ) -> Parts:
        """Return the folder of copies that this file is in, or an empty path.

        `sources` are where other results say that their copies were.
        """

        def was_graded(folder: Parts, beside: Parts) -> bool:
            place = self._place(folder)
            return any(x == place and at[: len(beside)] != beside for at, x in sources.items())

        way = way_to(path)
        file = next(each for each in way if each == path or each[-1].lower().endswith(".zip"))
        if len(file) == 1 and was_graded((), beside=file):
            return (".",)
        pupils = Directory({name: [name] for name in names})
        for folder in way[:-1]:
            if was_graded(folder, beside=folder) or self._is_a_pupils(folder, pupils):
                return folder
            is_where_we_write = path[len(folder)] == USUAL_FOLDER
            if is_where_we_write and own and own.source == self._place(folder):
                continue
            is_beside_programs = folder == file[:-1] and self._program_counts[folder] > 1
            if is_beside_programs or self._holds_copies(folder, own, pupils):
                return folder
        return ()

    def _place(self, folder: Parts) -> str:
        return Provenance.of(self._folder.joinpath(*folder)).place

    def _is_a_pupils(self, path: Parts, pupils: Directory[str]) -> bool:
        if is_named_by_moodle(path[-1]) or path in self._laid_out_alike:
            return True
        name = naming.stem(path[-1])
        person = _persons_name(name)
        is_only_a_name = person == " ".join(words(name))
        has_work = path in self._with_programs or (is_only_a_name and self._has_work(path[:-1]))
        return has_work and bool(pupils.partial(person) or pupils.same(name))

    def _has_work(self, folder: Parts) -> bool:
        return folder in self._with_programs if folder else bool(self._with_programs)

    def _holds_copies(self, folder: Parts, own: Results | None, pupils: Directory[str]) -> bool:
        """Tell whether a folder has copies right in it. The teacher's own program is above them."""
        if folder not in self._with_programs:
            return False
        below = [x for x in self._with_programs if x[: len(folder)] == folder and x != folder]
        children = [path for path in below if path[:-1] == folder]
        if any(self._is_a_pupils(child, pupils) for child in children):
            return True
        names = [naming.stem(child[-1]) for child in children if child in self._programs]
        has_the_work = own is not None and naming.named(own.assignment, names) is not None
        return has_the_work and not any(self._is_a_pupils(path, pupils) for path in below)


def _persons_name(name: str) -> str:
    """Return the words of a name that could be a person's."""
    return " ".join(word for word in personal(words(name)) if singular(word) not in _NOT_NAMES)


def _names(results: Results | None) -> set[str]:
    lines = results.lines if results else []
    return {_persons_name(name) for line in lines for name in (line.name, line.login)} - {""}
