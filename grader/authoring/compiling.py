"""Keep a pack's banks in step with its sources, redoing as little as possible."""

from __future__ import annotations

import dataclasses
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grader.authoring.building import build
from grader.authoring.drawing import VOCABULARY
from grader.authoring.parallel import each
from grader.authoring.solutions import ANSWERS
from grader.authoring.sources import Source, read_sources
from grader.errors import GraderError
from grader.files import read_bytes, write_whole
from grader.model import Exercise, Limits, Mistake, Origin
from grader.pack import banks
from grader.pack.opening import CORRECTIONS, EXERCISES, Pack, bank_folders, digest, fingerprint
from grader.submission.linking import Step, link
from grader.submission.module import Function, Module, Neighbours, beside, resolve
from grader.submission.pieces import modules_of


def compile_pack(root: Path, announce: Callable[[str], object] = str) -> Path:
    """Rebuild what is stale, and give the folder that holds the banks. `announce` is told of each slow step."""
    current = fingerprint(root)
    pack = read_sources(root)
    folder = next((folder for folder in bank_folders(root) if _is_writable(folder)), None)
    if folder is None:
        raise GraderError(f"{root} : le pack a changé, et ses banques ne peuvent être écrites ni là, ni dans le cache.")
    corrections, shared = beside(root / CORRECTIONS), beside(root / EXERCISES)
    stamps = {id: _stamps(source, pack.exercises, corrections, shared) for id, source in pack.exercises.items()}
    stale = [(pack.exercises[id], stamps[id]) for id in stamps if not _is_fresh(folder, id, stamps[id]["stamp"])]
    for _ in each(partial(_compile, folder, announce), stale):
        pass
    config, limits = pack.config, pack.config.limites
    index = banks.Index(
        current,
        config.bareme,
        config.arrondi,
        config.graine,
        Limits(limits.appel, limits.exercice, limits.attente, limits.memoire),
        config.bibliotheques,
        config.kit or list(config.devoirs),
        pack.assignments,
        [source.signature for source in pack.exercises.values()],
        [[id, stamps[id]["stamp"]] for id in stamps],
    )
    write_whole(folder / banks.INDEX, banks.dump_index(index))
    return folder


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _is_fresh(folder: Path, id: str, stamp: str) -> bool:
    files = (banks.cases_file(id), banks.mistakes_file(id))
    return all(banks.read(folder / file).get("stamp") == stamp for file in files)


def _compile(folder: Path, announce: Callable[[str], object], job: tuple[Source, dict[str, str]]) -> None:
    source, stamps = job
    id = source.signature.id
    candidates = (banks.read(place / banks.cases_file(id)) for place in (folder, *bank_folders(source.root)))
    old = next((fields for fields in candidates if fields.get("drawn") == stamps["drawn"]), {})
    prove = old.get("proved") != stamps["proved"]
    if prove:
        announce(id)
    exercise, mistakes = build(source, banks.load_cases(old), prove)
    write_whole(folder / banks.mistakes_file(id), banks.dump_mistakes(mistakes, stamps["stamp"]))
    write_whole(folder / banks.cases_file(id), banks.dump_exercise(exercise, stamps))


def _stamps(source: Source, all: dict[str, Source], corrections: Neighbours, shared: Neighbours) -> dict[str, str]:
    """Fingerprints of what the inputs depend on, of what their proof does, and of everything."""
    spec, signature = source.spec, source.signature
    path = source.root / CORRECTIONS / f"{signature.id}.py"
    read_bytes(path)
    correction = corrections(signature.id)
    if correction is None:
        raise GraderError(f"{path} : il faut ici un programme Python, et non un lien ou un autre type de fichier.")
    vocabulary = shared(VOCABULARY)
    words = sorted(set(re.findall(r"\w+", " ".join([*spec.entrees.values(), spec.condition]))))
    drawn = [repr((spec.entrees, spec.condition, spec.cas, signature.parameters, source.seed))]
    drawn += [_meaning(step) for step in _steps(vocabulary, words)]
    reference = _steps(correction, [signature.name])
    for step in reference:
        used = Path(step.module.file).stem
        if used in all and used != signature.id and used not in signature.uses:
            raise source.document.error(f"la correction se sert de {used} : ajoutez-le à cette liste", "utilise")
    proved = [*drawn, *(_meaning(step) for step in reference + _steps(correction, [ANSWERS]))]
    proved.append(
        repr((spec.exemples, spec.cas_limites, spec.comparaison.value, spec.tolerance.relative, spec.tolerance.absolue))
    )
    modules = [*_imported(correction, {}).values(), *([vocabulary] if vocabulary else [])]
    whole = [*proved, spec.model_dump_json(), *("\n".join(module.blocks[0].lines) for module in modules)]
    parts = {"stamp": whole, "drawn": drawn, "proved": proved}
    return {name: digest(text.encode() for text in texts) for name, texts in parts.items()}


def _steps(module: Module | None, names: list[str]) -> list[Step]:
    """The code that these names depend on: the rest of the file may change freely."""
    if module is None:
        return []
    found = (
        resolve(module, name) or Function(module, name, module.binding(name)[0])
        for name in names
        if module.binding(name)
    )
    return [step for function in found for step in link(function).steps]


def _meaning(step: Step) -> str:
    """The code without its layout or comments, and the same on every Python, which `ast.dump` is not."""
    fields = ("id", "attr", "arg", "name", "module", "value")
    return repr(
        [
            (
                type(node).__name__,
                [held for name in fields if isinstance(held := getattr(node, name, None), (str, int, float))],
            )
            for node in step.piece.walk()
        ]
    )


def _imported(module: Module, found: dict[str, Module]) -> dict[str, Module]:
    found[module.file] = module
    for name in [name for piece in module.pieces for node in piece.imports for name in modules_of(node)]:
        neighbour = module.neighbours(name)
        if neighbour and neighbour.file not in found:
            _imported(neighbour, found)
    return found


class RedrawnPack(Pack):
    """The pack with cases freshly drawn from another seed, and its witnesses. Nothing is written."""

    def __init__(self, pack: Pack, seed: int) -> None:
        super().__init__(pack.root, pack.folder, pack.index, compile_pack)
        assert pack.root
        self._sources = read_sources(pack.root).exercises
        self._seed = seed
        self._built: dict[str, tuple[Exercise, list[Mistake]]] = {}

    def exercise(self, id: str) -> Exercise:
        if id not in self._built:
            witnesses = [case for case in super().exercise(id).cases if case.origin is Origin.WITNESS]
            source = dataclasses.replace(self._sources[id], seed=self._seed)
            self._built[id] = build(source, witnesses, prove=False, fresh=True)
        return self._built[id][0]

    def mistakes(self, id: str) -> list[Mistake]:
        self.exercise(id)
        return self._built[id][1]
