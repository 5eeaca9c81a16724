"""A pack's banks, and the look-ups by name."""

from __future__ import annotations

import json
import threading
from pathlib import Path
from typing import Any, Callable, Iterable, Iterator, Mapping, Optional

from grader.common.errors import GraderError
from grader.common.installation import COMMAND, KIT_BANKS
from grader.common.record import NamedTuple
from grader.common.text import listed, suggestion
from grader.model.case import Case
from grader.model.exercise import Assignment, Exercise, Signature
from grader.model.mistakes import Mistake
from grader.pack import banks, naming
from grader.pack.layout import CONFIG, digest
from grader.pack.subjects import Subject
from grader.submission.module import Function, Module

# It tells whether a case shows the fault. None asks to stop trying.
Fails = Callable[[Case], Optional[bool]]


class Unfinished(NamedTuple):
    """What a pack holds that cannot be used yet, each with the message that says why."""

    exercises: Mapping[str, str] = {}
    assignments: Mapping[str, str] = {}
    functions: Mapping[str, str] = {}  # by the name that those exercises ask for


class Compiled(NamedTuple):
    """The folder of a pack's banks, and their index."""

    folder: Path
    contents: banks.Index
    unfinished: Unfinished = Unfinished()


class Pack:
    """Exercises and assignments, whose banks are read on first use. This is all that a kit has."""

    is_indicative = True  # it has only part of the cases
    hands_files_out = True  # so a file that bears an assignment's name is that assignment's

    def __init__(self, compiled: Compiled) -> None:
        self.folder, self.index, self.unfinished = compiled
        self.signatures = {signature.id: signature for signature in self.index.signatures}
        self.assignments = {assignment.name: assignment for assignment in self.index.assignments}
        self._exercises: dict[str, Exercise] = {}
        self._ahead: dict[str, dict[str, Any]] = {}  # by file
        self._reading = threading.RLock()
        self._mistakes: dict[str, list[Mistake]] = {}
        self._subjects: dict[str, Subject] = {}

    @property
    def secrets(self) -> list[Path]:
        """Return the folders that pupils' code must not read."""
        return [self.folder]

    @property
    def assignment_names(self) -> list[str]:
        return [*self.assignments, *self.unfinished.assignments]

    def contents(self) -> Iterator[bytes]:
        """Yield all that its marks depend on. The index on disk is stale beside a draft."""
        yield banks.dump_index(self.index)
        yield from map(Path.read_bytes, sorted(self.folder.glob("*.json")))

    def exercise(self, id: str) -> Exercise:
        with self._reading:
            if id not in self._exercises:
                fields = self._read(id, banks.cases_file(id))
                exercise = banks.load_exercise(fields, self.signatures[id])
                subject = exercise.signature.subject
                files = self.subject(subject).data if subject else exercise.files
                self._exercises[id] = exercise._replace(files=files)
        return self._exercises[id]

    def read_ahead(self, id: str) -> None:
        """Read a bank that is soon to be needed. It is brief, as it rebuilds nothing."""
        if id not in self._exercises:
            self._ahead[banks.cases_file(id)] = banks.read(self.folder / banks.cases_file(id))

    def subject(self, name: str) -> Subject:
        with self._reading:
            if name not in self._subjects:
                self._subjects[name] = self._read_subject(name)
        return self._subjects[name]

    def _read_subject(self, name: str) -> Subject:
        path = self.folder / banks.subject_file(name)
        files = banks.load_files(banks.read(path))
        if not files:
            raise GraderError(f"{path} : fichier absent ou abîmé. Il faut récupérer le kit.")
        return Subject({file.name: file.data for file in files})

    def signatures_for(self, assignment: Assignment | None) -> dict[str, Signature]:
        """Return the exercises that a copy may hold. A subject's names are its own."""
        subject = assignment.subject if assignment else ""
        return {id: each for id, each in self.signatures.items() if each.subject == subject}

    def mistakes(self, id: str) -> list[Mistake]:
        if id not in self._mistakes:
            self._mistakes[id] = banks.load_mistakes(self._read(id, banks.mistakes_file(id)))
        return self._mistakes[id]

    def load(self, ids: Iterable[str]) -> None:
        """Read these banks now. Before work is shared out, it has a damaged one rebuilt once."""
        for id in ids:
            self.exercise(id)
            self.mistakes(id)

    def reference(self, id: str) -> Function | None:
        """Return the teacher's solution. A kit has none."""
        return None

    def corrections(self, signature: Signature) -> list[Module]:
        """Return the files that may hold the teacher's answer. A kit has none."""
        return []

    def shrink(self, exercise: Exercise, failed: Case, fails: Fails) -> None:
        """Feed `fails` smaller and smaller cases. A kit cannot draw any."""

    def scale_of(self, assignment: Assignment | None) -> float:
        return (assignment and assignment.scale) or self.index.scale

    def version_of(self, assignment: Assignment) -> str:
        """Return a digest that changes whenever the assignment's marks may."""
        asked = [item.exercise for item in assignment.items]
        ids = sorted({*asked, *(helper for id in asked for helper in self.signatures[id].uses)})
        stamps = [self.index.stamps[id] for id in ids]
        settings = (assignment, self.scale_of(assignment), self.index.rounding, stamps)
        return digest([json.dumps(settings).encode()])

    def function_names(self, assignment: Assignment | None) -> dict[str, str]:
        """Return the exercise behind each function's name. An assignment may change some."""
        names = {}
        for signature in self.signatures_for(assignment).values():
            names.update(dict.fromkeys([signature.name, *signature.aliases], signature.id))
        for item in assignment.items if assignment else []:
            names[item.name] = item.exercise
        return names

    def signature_named(self, name: str, file: str = "") -> Signature:
        """Find an exercise by its id, or by its function's name in the assignment of `file`."""
        assignment = self.assignment_of(file)
        ids = {**{id: id for id in self.signatures}, **self.function_names(assignment)}
        is_settled = assignment and any(item.name == name for item in assignment.items)
        if len(self.namesakes(name)) > 1 and not is_settled:
            if name not in self.signatures:
                raise self.ambiguous(name)
            ids[name] = name
        found = naming.named(name, ids)
        if found is None:
            _refuse_unfinished(name, {**self.unfinished.functions, **self.unfinished.exercises})
            raise GraderError(
                f"Exercice inconnu : « {name} ».{suggestion(name, self.signatures)} "
                f"La commande « {COMMAND} exercices » en donne la liste."
            )
        return self.signatures[ids[found]]

    def namesakes(self, name: str) -> list[str]:
        """Return the ids of the exercises whose function has that name."""
        signatures = self.signatures_for(None).items()
        return [id for id, each in signatures if name in (each.name, *each.aliases)]

    def ambiguous(self, name: str) -> GraderError:
        """Return the error for a name that several exercises ask for."""
        ids = self.namesakes(name)
        homes = [
            x.name for x in self.assignments.values() if any(i.exercise in ids for i in x.items)
        ]
        return GraderError(
            f"Plusieurs exercices demandent « {name} » : {listed(ids)}. "
            f"L'option --devoir dit lequel est à noter : {listed(homes, 'ou')}."
        )

    def assignment_named(self, name: str) -> Assignment:
        found = naming.named(name, self.assignments)
        if found:
            return self.assignments[found]
        _refuse_unfinished(name, self.unfinished.assignments)
        known = f"{CONFIG} n'en a aucun."
        if self.assignments:
            known = f"Les devoirs sont : {listed(self.assignments)}."
        raise GraderError(
            f"Devoir inconnu : « {name} ».{suggestion(name, self.assignments)} {known}"
        )

    def assignment_of(self, file: str) -> Assignment | None:
        """Return the assignment that a file's name mentions, if there is one."""
        return self.assignments.get(naming.mentioned(file, self.assignment_names) or "")

    def _read(self, id: str, file: str) -> dict[str, Any]:
        stamp = self.index.stamps[id]
        fields = self._ahead.pop(file, None) or banks.read(self.folder / file)
        if fields.get("stamp") != stamp:
            self._mend()
            fields = banks.read(self.folder / file)
        if fields.get("stamp") != stamp:
            raise GraderError(
                f"{self.folder / file} : fichier absent ou abîmé. "
                "Il faut réinstaller le correcteur."
            )
        return fields

    def _mend(self) -> None:
        """Rebuild a damaged bank. A kit cannot."""


def _refuse_unfinished(name: str, reasons: Mapping[str, str]) -> None:
    found = naming.named(name, reasons)
    if found:
        raise GraderError(reasons[found])


def open_kit() -> Pack:
    """Open the banks that a kit has inside this very package."""
    fields = banks.read(KIT_BANKS / banks.INDEX)
    if not fields:
        raise GraderError(f"{KIT_BANKS} : le kit est abîmé. Il faut le récupérer de nouveau.")
    return Pack(Compiled(KIT_BANKS, banks.load_index(fields)))
