"""Keep a pack's banks in step with its sources, redoing as little as possible."""

from __future__ import annotations

import ast
import dataclasses
import os
import re
from collections.abc import Callable, Collection
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from grader.authoring.bank import Effort, build
from grader.authoring.boundary import Boundary, StoppedError, map_in_boundaries, sources_of
from grader.authoring.drawing import VOCABULARY
from grader.authoring.scripts import may_stop_reading
from grader.authoring.solutions import ANSWERS
from grader.authoring.sources import (
    ExerciseSource,
    PackSources,
    files_of,
    outline,
    read_sources,
    shared_names,
)
from grader.authoring.subjects.bank import build as build_a_question
from grader.common.errors import GraderError
from grader.common.files import FolderFiles, read_bytes, write_whole
from grader.model.case import Case, Origin
from grader.model.exercise import Arguments, Exercise, Form, Limits
from grader.model.mistakes import Mistake, Rates
from grader.pack import banks
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack
from grader.pack.layout import (
    BANKS,
    CORRECTIONS,
    EXERCISES,
    FILES,
    REVISION,
    digest,
    files_under,
    fingerprint,
)
from grader.runner.interface import Policy
from grader.runner.protocol import MALFORMED, decode
from grader.storage.user_folders import cache_folder
from grader.submission.folder import Submission
from grader.submission.linking import LoadingStep, link
from grader.submission.module import Function, Module, resolve
from grader.submission.names import modules_of

Announce = Callable[[str], object]
_TAMPERED = "son code a altéré les cas que le correcteur préparait"
_MEANINGFUL_FIELDS = ("id", "attr", "arg", "name", "module", "value")


class _Stamps(NamedTuple):
    """The fingerprints of an exercise's sources, which say how much of its bank to make again."""

    stamp: str  # of everything
    drawn: str  # of what the inputs depend on
    proved: str  # of what the proof by mutants depends on


def compile_pack(root: Path, announce: Announce = str) -> Compiled:
    """Rebuild what is stale. `announce` is told of each exercise that will take a while.

    An exercise that cannot be built is left out, with all that uses it. The index is then not
    stored, so that the next command tries again.
    """
    root = root.absolute()
    current = fingerprint(root)
    sources = read_sources(root)
    folder = _bank_folder(root)
    stamps, faults = _stamps(root, sources)
    sources = sources.without(faults)
    stale = [id for id, x in sources.exercises.items() if not _is_fresh(folder, x, stamps[id])]
    jobs = [(sources.exercises[id], stamps[id]) for id in stale]
    work = partial(_compile_exercise, folder, announce)
    reasons = list(map_in_boundaries(work, jobs, lambda: _boundary(jobs[0][0])))
    sources = sources.without({id: reason for id, reason in zip(stale, reasons) if reason})
    unfinished = sources.unfinished
    if not sources.exercises:
        raise GraderError("\n".join(dict.fromkeys(unfinished.exercises.values())))
    index = _index(current, sources, stamps)
    if not (unfinished.exercises or unfinished.assignments):
        write_whole(folder / banks.INDEX, banks.dump_index(index))
    return Compiled(folder, index, unfinished)


def _stamps(root: Path, sources: PackSources) -> tuple[dict[str, _Stamps], dict[str, str]]:
    """Return each exercise's stamps, and for the others why they have none."""
    stamper = _Stamper(root, [*sources.exercises, *sources.unfinished.exercises])
    stamps, faults = {}, {}
    for id, source in sources.exercises.items():
        try:
            stamps[id] = stamper.stamps(source)
        except GraderError as error:
            faults[id] = str(error)
    return stamps, faults


def _bank_folder(root: Path) -> Path:
    for folder in (root / BANKS, cache_folder(root)):
        if _is_writable(folder):
            return folder
    raise GraderError(
        f"{root} : le pack a changé, "
        "et ses banques ne peuvent être écrites ni là, ni dans le cache."
    )


def _is_writable(folder: Path) -> bool:
    """Tell whether a file can be made in this folder.

    `tempfile` will not do: it retries almost without end on Windows' read-only shares.
    """
    probe = folder / f".{os.urandom(6).hex()}.tmp"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


def _is_fresh(folder: Path, source: ExerciseSource, stamps: _Stamps) -> bool:
    id = source.signature.id
    cases = banks.read(folder / banks.cases_file(id))
    mistakes = banks.read(folder / banks.mistakes_file(id))
    is_stamped = cases.get("stamp") == mistakes.get("stamp") == stamps.stamp
    return is_stamped and _is_faithful(cases, source)


def _is_faithful(fields: dict[str, Any], source: ExerciseSource) -> bool:
    """Tell whether a bank has the properties and the files of its YAML, and no others.

    The code that made it was contained, but properties are worked out here, and files written.
    """
    try:
        stored, written = banks.load_exercise(fields, source.signature), outline(source)
    except (GraderError, *MALFORMED):
        return False
    expressions = [[each.expression for each in x.properties] for x in (stored, written)]
    return expressions[0] == expressions[1] and stored.files == written.files


def _compile_exercise(
    folder: Path, announce: Announce, boundary: Boundary, job: tuple[ExerciseSource, _Stamps]
) -> str | None:
    """Write one exercise's bank, or return why it cannot be built."""
    source, stamps = job
    id = source.signature.id
    places = (folder, source.root / BANKS, cache_folder(source.root))
    found = (banks.read(place / banks.cases_file(id)) for place in places)
    old = next((fields for fields in found if fields.get("drawn") == stamps.drawn), {})
    effort = Effort.REFRESH if old.get("proved") == stamps.proved else Effort.PROVE
    stored = banks.every_case(old)
    is_long = effort is Effort.PROVE or not any(case.is_telling for case in stored)
    if is_long and source.signature.form.has_cases:
        announce(id)
    try:
        cases, mistakes = _build_inside(boundary, source, stored, effort, stamps._asdict())
    except GraderError as error:
        return str(error)
    write_whole(folder / banks.mistakes_file(id), mistakes.encode())
    write_whole(folder / banks.cases_file(id), cases.encode())
    return None


def _boundary(source: ExerciseSource) -> Boundary:
    return Boundary(sources_of(source.root), Policy(source.limits))


def _build_inside(
    boundary: Boundary,
    source: ExerciseSource,
    stored: list[Case],
    effort: Effort,
    stamps: dict[str, str],
) -> tuple[str, str]:
    """Build a bank inside a boundary, and return the texts of its cases and of its mistakes."""
    cause = _TAMPERED
    try:
        cases, mistakes = boundary.run(_dumped_bank, source, stored, effort, stamps)
        banks.load_mistakes(_fields(mistakes))
        if _is_faithful(_fields(cases), source):
            return cases, mistakes
    except StoppedError as error:
        cause = str(error)
    except MALFORMED:
        pass
    raise GraderError(f"{source.root / CORRECTIONS / source.signature.id}.py : {cause}.")


def _dumped_bank(
    source: ExerciseSource, stored: list[Case], effort: Effort, stamps: dict[str, str]
) -> list[str]:
    exercise, mistakes = outline(source), list[Mistake]()
    if source.signature.is_drawn:
        exercise, mistakes = build(source, stored, effort)
    elif source.signature.form.has_cases:
        exercise = build_a_question(source)
    files = banks.dump_exercise(exercise, stamps), banks.dump_mistakes(mistakes, stamps["stamp"])
    return [data.decode() for data in files]


def _fields(text: str) -> dict[str, Any]:
    return dict(decode(text))


def _index(current: str, sources: PackSources, stamps: dict[str, _Stamps]) -> banks.Index:
    config = sources.config
    return banks.Index(
        fingerprint=current,
        scale=config.bareme,
        rounding=config.arrondi,
        seed=config.graine,
        limits=next(iter(sources.exercises.values())).limits,
        libraries=config.bibliotheques,
        handed_out=config.kit or list(config.devoirs),
        assignments=sources.assignments,
        signatures=[source.signature for source in sources.exercises.values()],
        stamps={id: stamps[id].stamp for id in sources.exercises},
        rates=config.over(Rates()),
    )


class RedrawnPack(FullPack):
    """A pack with its witnesses, and with cases drawn from another seed. Nothing is written."""

    def __init__(self, pack: FullPack, seed: int) -> None:
        super().__init__(pack.root, Compiled(pack.folder, pack.index, pack.unfinished), pack.tools)
        self._sources = read_sources(pack.root).exercises
        self._seed = seed
        self._built: dict[str, tuple[Exercise, list[Mistake]]] = {}

    def exercise(self, id: str) -> Exercise:
        return self._redrawn(id)[0]

    def mistakes(self, id: str) -> list[Mistake]:
        return self._redrawn(id)[1]

    def _redrawn(self, id: str) -> tuple[Exercise, list[Mistake]]:
        if not self.signatures[id].is_drawn:
            return super().exercise(id), []
        if id not in self._built:
            stored = super().exercise(id).cases
            witnesses = [case for case in stored if case.origin is Origin.WITNESS]
            source = dataclasses.replace(self._sources[id], seed=self._seed)
            with closing(_boundary(source)) as boundary:
                cases, mistakes = _build_inside(
                    boundary, source, witnesses, Effort.REDRAW, {"stamp": ""}
                )
            exercise = banks.load_exercise(_fields(cases), source.signature)
            exercise = exercise._replace(flaws=super().exercise(id).flaws)
            self._built[id] = exercise, banks.load_mistakes(_fields(mistakes))
        return self._built[id]


class _Stamper:
    def __init__(self, root: Path, ids: Collection[str]) -> None:
        self._ids = ids
        self._corrections = Submission(FolderFiles(root / CORRECTIONS))
        self._vocabulary = Submission(FolderFiles(root / EXERCISES)).importable("", VOCABULARY)

    def stamps(self, source: ExerciseSource) -> _Stamps:
        if not source.signature.is_drawn:
            return self._of_a_question(source)
        correction = self._correction(source)
        drawn = self._drawing(source)
        whole_file = ast.Module([piece.node for piece in correction.pieces if piece.node], [])
        if source.spec.clavier and may_stop_reading(whole_file):
            drawn.append("tout le clavier")  # an earlier bank has lost the unread lines
        proved = [*drawn, *self._proof(source, correction)]
        modules = [*_with_its_imports(correction, {}).values(), *filter(None, [self._vocabulary])]
        whole = [*proved, _spec_of(source), *(each.blocks[0].text for each in modules)]
        whole += [*shared_names(source), *map(repr, source.items), REVISION]
        if source.limits != Limits():  # the correction is held to them
            whole.append(repr(tuple(source.limits)))
        return _Stamps(*(digest(map(str.encode, texts)) for texts in (whole, drawn, proved)))

    def _of_a_question(self, source: ExerciseSource) -> _Stamps:
        """Stamp an exercise that draws nothing: any change has its bank made anew."""
        signature = source.signature
        if signature.form is Form.TESTS and not signature.subject:
            self._correction(source)
        folders = [source.root / top / signature.subject for top in (FILES, CORRECTIONS)]
        files = (
            [x for folder in folders for x in files_under(folder).items()]
            if signature.subject
            else []
        )
        parts = [_spec_of(source), REVISION, *signature.uses]
        stamp = digest([*map(str.encode, parts), *(data for _, data in files)])
        return _Stamps(stamp, stamp, stamp)

    def _correction(self, source: ExerciseSource) -> Module:
        path = source.root / CORRECTIONS / f"{source.signature.id}.py"
        read_bytes(path)
        correction = self._corrections.importable("", source.signature.id)
        if correction is None:
            raise GraderError(
                f"{path} : il faut ici un programme Python, "
                "et non un lien ou un autre type de fichier."
            )
        return correction

    def _drawing(self, source: ExerciseSource) -> list[str]:
        """Return the texts that the drawn inputs depend on."""
        spec = source.spec
        words = set(re.findall(r"\w+", " ".join([*spec.entrees.values(), spec.condition])))
        settings = (
            spec.entrees,
            spec.condition,
            spec.cas,
            source.signature.parameters,
            source.seed,
        )
        drawn = [repr(settings), *map(_meaning, _code_needed_by(self._vocabulary, sorted(words)))]
        drawn += filter(None, [*spec.methodes, spec.clavier, *spec.hypotheses])
        if spec.arguments is Arguments.IN_PLACE:
            drawn.append("en_place")
        return drawn

    def _proof(self, source: ExerciseSource, correction: Module) -> list[str]:
        """Return the other texts that the proof by mutants depends on."""
        spec, signature = source.spec, source.signature
        reference = _code_needed_by(correction, [signature.name])
        for used in (Path(step.module.file).stem for step in reference):
            if used in self._ids and used not in (signature.id, *signature.uses):
                cause = f"la correction se sert de {used} : ajoutez-le à cette liste"
                raise source.document.error(cause, "utilise")
        tolerance = (spec.tolerance.relative, spec.tolerance.absolue)
        settings = (spec.exemples, spec.cas_limites, spec.comparaison.value, *tolerance)
        proof = [*map(_meaning, reference + _code_needed_by(correction, [ANSWERS])), repr(settings)]
        if signature.supplied:
            proof.append(signature.supplied)
        proof += [digest([file.name.encode(), file.data]) for file in files_of(source)]
        if spec.arguments is Arguments.FREE:
            proof.append("libres")
        if spec.ecarter_les_echecs:
            proof.append("ecarter")
        return proof


def _spec_of(source: ExerciseSource) -> str:
    """Return what a bank depends on in an exercise's YAML. Its hints are in the index alone."""
    return source.spec.model_dump_json(exclude={"indices"})


def _code_needed_by(module: Module | None, names: list[str]) -> list[LoadingStep]:
    """Return the code that these names depend on: the rest of the file may change freely."""
    steps = []
    for name in names:
        if module and module.binding(name):
            function = resolve(module, name) or Function(module, name, module.binding(name)[0])
            steps += link(function).steps
    return steps


def _meaning(step: LoadingStep) -> str:
    """Describe code without layout or comments, and alike on every Python, unlike `ast.dump`."""
    return repr([(type(node).__name__, _words_of(node)) for node in step.piece.walk()])


def _words_of(node: ast.AST) -> list[object]:
    held = [getattr(node, field, None) for field in _MEANINGFUL_FIELDS]
    return [value for value in held if isinstance(value, (str, int, float))]


def _with_its_imports(module: Module, found: dict[str, Module]) -> dict[str, Module]:
    found[module.file] = module
    for node in (node for piece in module.pieces for node in piece.imports):
        for neighbour in filter(None, map(module.neighbours, modules_of(node))):
            if neighbour.file not in found:
                _with_its_imports(neighbour, found)
    return found
