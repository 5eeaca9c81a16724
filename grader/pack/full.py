"""A pack with its sources: it supplies references, draws new cases, and rebuilds its banks."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Iterator, Protocol

from grader.common.errors import GraderError
from grader.common.files import FolderFiles
from grader.model.case import Case
from grader.model.exercise import Exercise, Signature
from grader.pack import banks
from grader.pack.compiled import Compiled, Fails, Pack
from grader.pack.layout import BANKS, CORRECTIONS, FILES, files_under, fingerprint
from grader.pack.subjects import Subject, answer_among, places_in
from grader.submission.folder import Submission
from grader.submission.module import Function, Module, resolve


class Tools(Protocol):
    """What a full pack needs of the teacher's half, which is slow to load and may be missing."""

    def cache_folder(self, root: Path) -> Path:
        """Return the folder where the banks of a read-only pack are kept."""

    def compile(self, root: Path) -> Compiled:
        """Rebuild what is stale."""

    def shrink(self, root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
        """Feed `fails` smaller and smaller cases."""


class NoTools:
    """Tools that do nothing, for fresh banks whose counterexamples need not be the smallest."""

    def cache_folder(self, root: Path) -> Path:
        return root

    def compile(self, root: Path) -> Compiled:
        raise GraderError(f"{root} : ce pack a changé pendant la commande. Relancez-la.")

    def shrink(self, root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
        pass


class FullPack(Pack):
    """A pack with its sources: it supplies references, draws new cases, and rebuilds its banks."""

    is_indicative = False
    hands_files_out = False

    def __init__(self, root: Path, compiled: Compiled, tools: Tools) -> None:
        super().__init__(compiled)
        self.root = root
        self.tools = tools
        self._corrections = Submission(FolderFiles(root / CORRECTIONS))
        self._corrected: dict[str, Submission] = {}

    @property
    def secrets(self) -> list[Path]:
        return [self.folder, self.root]

    def contents(self) -> Iterator[bytes]:
        yield from super().contents()
        for folder in (CORRECTIONS, FILES):
            for name, data in files_under(self.root / folder).items():
                yield from (os.fsencode(name), data)

    def reference(self, id: str) -> Function | None:
        signature = self.signatures[id]
        modules = self.corrections(signature)
        if signature.subject:
            return answer_among(modules, signature)
        return resolve(modules[0], signature.name) if modules else None

    def corrections(self, signature: Signature) -> list[Module]:
        if signature.subject:
            return places_in(self.corrected(signature.subject), signature.home)
        return list(filter(None, [self._corrections.importable("", signature.id)]))

    def corrected(self, name: str) -> Submission:
        """Return a subject's correction, which is read as a copy is."""
        with self._reading:
            if name not in self._corrected:
                files = files_under(self.root / CORRECTIONS / name)
                self._corrected[name] = self.subject(name).copy_of(files, files)
        return self._corrected[name]

    def _read_subject(self, name: str) -> Subject:
        return Subject(files_under(self.root / FILES / name))

    def shrink(self, exercise: Exercise, failed: Case, fails: Fails) -> None:
        if not exercise.signature.subject:  # whose inputs are not drawn
            self.tools.shrink(self.root, exercise, failed, fails)

    def _mend(self) -> None:
        self.folder = self.tools.compile(self.root).folder


def open_pack(root: Path, tools: Tools) -> FullPack:
    """Open a teacher's pack, and compile it first if its banks are stale."""
    current = fingerprint(root)
    compiled = _if_fresh(root / BANKS, current) or _if_fresh(tools.cache_folder(root), current)
    return FullPack(root, compiled or tools.compile(root), tools)


def _if_fresh(folder: Path, current: str) -> Compiled | None:
    fields = banks.read(folder / banks.INDEX)
    if fields.get("fingerprint") != current:
        return None
    return Compiled(folder, banks.load_index(fields))
