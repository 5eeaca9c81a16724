"""Keep a pack's banks in step with its sources, redoing as little as possible."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grader.authoring.bank import Effort, build
from grader.authoring.parallel import each
from grader.authoring.sources import Source, Sources, read_sources
from grader.authoring.stamps import Stamper, Stamps
from grader.errors import GraderError
from grader.files import write_whole
from grader.model.case import Origin
from grader.model.exercise import Exercise, Limits
from grader.model.mistake import Mistake
from grader.model.slip import Rates
from grader.pack import banks
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack
from grader.pack.layout import BANKS, fingerprint
from grader.user_folders import cache_folder

Announce = Callable[[str], object]


def compile_pack(root: Path, announce: Announce = str) -> Compiled:
    """Rebuild what is stale. `announce` is told of each exercise that will take a while.

    An exercise that cannot be built is left out, with all that uses it. The index is then not
    stored, so that the next command tries again.
    """
    current = fingerprint(root)
    sources = read_sources(root)
    folder = _bank_folder(root)
    stamps, faults = _stamps(root, sources)
    sources = sources.without(faults)
    stale = [id for id in sources.exercises if not _is_fresh(folder, id, stamps[id])]
    jobs = [(sources.exercises[id], stamps[id]) for id in stale]
    reasons = each(partial(_compile, folder, announce), jobs)
    sources = sources.without({id: reason for id, reason in zip(stale, reasons) if reason})
    unfinished = sources.unfinished
    if not sources.exercises:
        raise GraderError("\n".join(dict.fromkeys(unfinished.exercises.values())))
    index = _index(current, sources, stamps)
    if not (unfinished.exercises or unfinished.assignments):
        write_whole(folder / banks.INDEX, banks.dump_index(index))
    return Compiled(folder, index, unfinished)


def _stamps(root: Path, sources: Sources) -> tuple[dict[str, Stamps], dict[str, str]]:
    """Each exercise's stamps, or why it has none."""
    stamper = Stamper(root, [*sources.exercises, *sources.unfinished.exercises])
    stamps, faults = {}, {}
    for id, source in sources.exercises.items():
        try:
            stamps[id] = stamper.stamps(source)
        except GraderError as error:
            faults[id] = str(error)
    return stamps, faults


def _index(current: str, sources: Sources, stamps: dict[str, Stamps]) -> banks.Index:
    config, limits = sources.config, sources.config.limites
    return banks.Index(
        fingerprint=current,
        scale=config.bareme,
        rounding=config.arrondi,
        seed=config.graine,
        limits=Limits(limits.appel, limits.exercice, limits.attente, limits.memoire),
        libraries=config.bibliotheques,
        handed_out=config.kit or list(config.devoirs),
        assignments=sources.assignments,
        signatures=[source.signature for source in sources.exercises.values()],
        stamps={id: stamps[id].stamp for id in sources.exercises},
        rates=config.over(Rates()),
    )


def _bank_folder(root: Path) -> Path:
    for folder in (root / BANKS, cache_folder(root)):
        if _is_writable(folder):
            return folder
    raise GraderError(
        f"{root} : le pack a changé, "
        "et ses banques ne peuvent être écrites ni là, ni dans le cache."
    )


def _is_writable(folder: Path) -> bool:
    """Not with `tempfile`, which retries almost without end on Windows' read-only shares."""
    probe = folder / f".{os.urandom(6).hex()}.tmp"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


def _is_fresh(folder: Path, id: str, stamps: Stamps) -> bool:
    files = (banks.cases_file(id), banks.mistakes_file(id))
    return all(banks.read(folder / file).get("stamp") == stamps.stamp for file in files)


def _compile(folder: Path, announce: Announce, job: tuple[Source, Stamps]) -> str | None:
    """Write one exercise's bank, or say why it cannot be built."""
    source, stamps = job
    id = source.signature.id
    places = (folder, source.root / BANKS, cache_folder(source.root))
    stored = (banks.read(place / banks.cases_file(id)) for place in places)
    old = next((fields for fields in stored if fields.get("drawn") == stamps.drawn), {})
    effort = Effort.REFRESH if old.get("proved") == stamps.proved else Effort.PROVE
    if effort is Effort.PROVE:
        announce(id)
    try:
        exercise, mistakes = build(source, banks.load_cases(old), effort)
    except GraderError as error:
        return str(error)
    write_whole(folder / banks.mistakes_file(id), banks.dump_mistakes(mistakes, stamps.stamp))
    write_whole(folder / banks.cases_file(id), banks.dump_exercise(exercise, stamps._asdict()))
    return None


class RedrawnPack(FullPack):
    """The pack with its witnesses, and cases drawn from another seed. Nothing is written."""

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
        if id not in self._built:
            stored = super().exercise(id).cases
            witnesses = [case for case in stored if case.origin is Origin.WITNESS]
            source = dataclasses.replace(self._sources[id], seed=self._seed)
            self._built[id] = build(source, witnesses, Effort.REDRAW)
        return self._built[id]
