"""Tell the results that lie among pupils' copies, and so may be a pupil's forgery.

A forgery can be the same as real results, byte for byte. Only its place gives it away.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from grader.classroom.history import Provenance
from grader.classroom.intake.files import Entry, Parts
from grader.classroom.intake.hand_ins import COMMON_WORDS
from grader.classroom.intake.sources.moodle import is_named_by_moodle
from grader.classroom.people.names import NameIndex, words
from grader.classroom.term.records import Results
from grader.pack import naming

_USUAL_FOLDER = "resultats"  # where `classe` writes by default
_NOBODYS = {word.rstrip("s") for word in [*COMMON_WORDS.split(), _USUAL_FOLDER]}


class Copies:
    """Where the pupils' work is, under the term's folder. That folder itself is the teacher's."""

    def __init__(self, folder: Path, entries: Iterable[Entry]) -> None:
        self._folder = folder
        self._programs = {entry.parts for entry in entries if entry.is_code and not entry.reason}
        self._worked = {above for parts in self._programs for above in _way_to(parts)}
        self._counts = Counter(parts[:-1] for parts in self._programs)
        # Each pupil's folder has its `ex5.py`.
        unnamed = [x for x in self._programs if x[1:] and not _personal(naming.stem(x[-1]))]
        uses = Counter((parts[:-2], parts[-1]) for parts in unnamed)
        self._alike = {parts[:-1] for parts in unnamed if uses[parts[:-2], parts[-1]] > 1}

    def around(self, found: Mapping[Parts, Results | None]) -> dict[Parts, Parts]:
        """Return the folder of copies that each of these files is in, for those that are in one.

        A forgery may name any pupil and any source. So it is judged by what it says, but the
        other files are not.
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
        """`sources` are where other results say that their copies were."""

        def was_graded(folder: Parts, beside: Parts) -> bool:
            place = self._place(folder)
            return any(x == place and at[: len(beside)] != beside for at, x in sources.items())

        way = _way_to(path)
        file = next(each for each in way if each == path or each[-1].lower().endswith(".zip"))
        if len(file) == 1 and was_graded((), beside=file):
            return (".",)
        pupils = NameIndex((name, name) for name in names)
        for folder in way[:-1]:
            if was_graded(folder, beside=folder) or self._is_a_pupils(folder, pupils):
                return folder
            is_where_we_write = path[len(folder)] == _USUAL_FOLDER
            if is_where_we_write and own and own.source == self._place(folder):
                continue
            is_one_of_a_pile = folder == file[:-1] and self._counts[folder] > 1
            if is_one_of_a_pile or self._holds_copies(folder, own, pupils):
                return folder
        return ()

    def _place(self, folder: Parts) -> str:
        return Provenance.of(self._folder.joinpath(*folder)).place

    def _is_a_pupils(self, path: Parts, pupils: NameIndex[str]) -> bool:
        if is_named_by_moodle(path[-1]) or path in self._alike:
            return True
        name = naming.stem(path[-1])
        personal = _personal(name)
        is_only_a_name = personal == " ".join(words(name))
        has_work = path in self._worked or (is_only_a_name and self._has_work(path[:-1]))
        return has_work and bool(pupils.partly(personal) or pupils.exactly(name))

    def _has_work(self, folder: Parts) -> bool:
        return folder in self._worked if folder else bool(self._worked)

    def _holds_copies(self, folder: Parts, own: Results | None, pupils: NameIndex[str]) -> bool:
        """A teacher's folder may hold a program too, but above the folder of the copies."""
        if folder not in self._worked:
            return False
        below = [x for x in self._worked if x[: len(folder)] == folder and x != folder]
        children = [path for path in below if path[:-1] == folder]
        if any(self._is_a_pupils(child, pupils) for child in children):
            return True
        names = [naming.stem(child[-1]) for child in children if child in self._programs]
        has_the_work = own is not None and naming.named(own.assignment, names) is not None
        return has_the_work and not any(self._is_a_pupils(path, pupils) for path in below)


def _way_to(path: Parts) -> list[Parts]:
    return [path[:depth] for depth in range(1, len(path) + 1)]


def _personal(name: str) -> str:
    """The words that could be a person's."""
    telling = [word for word in words(name) if word.isalpha() and len(word) > 1]
    return " ".join(word for word in telling if word.rstrip("s") not in _NOBODYS)


def _names(results: Results | None) -> set[str]:
    lines = results.lines if results else []
    return {_personal(name) for line in lines for name in (line.name, line.login)} - {""}
