"""Run `grader nouveau`: start an exercise from a model, or import a teacher's own files."""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from grader.authoring.compiling import compile_pack
from grader.authoring.scaffold import copy_pack, new_exercise_files
from grader.authoring.sources import yaml_files
from grader.cli.packs import authors_root, named_root
from grader.cli.teacher.printing import say_lines, with_progress
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.common.files import write_whole
from grader.common.text import printable
from grader.importing import adding
from grader.importing.write.installing import NewAssignment, TargetPack
from grader.pack.full import open_pack
from grader.pack.layout import CONFIG, is_pack
from grader.pack.naming import named
from grader.report.terminal import say
from grader.runner.interface import Backend


def run(options: Namespace, backend: Backend) -> int:
    if options.depart or (options.depuis and _is_a_path(options.depuis, options.pack)):
        return _import(options, backend)
    pack = open_pack(authors_root(options.pack), LazyTools())
    files = new_exercise_files(pack, options.id, options.depuis)
    target = Path(options.pack or ".")
    if not is_pack(target):
        copy_pack(pack.root, target)
        named_root(str(target))
        say("Le pack d'origine a été copié dans ce dossier : vous pouvez l'adapter.\n")
    for path, text in files.items():
        write_whole(target / path, text.encode())
        say(f"Écrit : {target / path}\n")
    say(
        f"Modifiez ces deux fichiers, puis lancez : grader verifier {options.id}\n"
        f"Pour le donner à une classe, ajoutez-le à un devoir dans {CONFIG}.\n"
    )
    return 0


def _is_a_path(model: str, pack: str | None) -> bool:
    """Tell whether `--depuis` names a path. A bare word is an exercise, or else a folder."""
    if not model.isidentifier():
        return True
    if not Path(model).is_dir():
        return False
    root = Path(pack) if pack else authors_root(None)
    return not named(model, [path.stem for path in yaml_files(root)])


def _import(options: Namespace, backend: Backend) -> int:
    """Import into the pack. Until the summary is shown, the same command can be run again."""
    if not options.depuis:
        raise GraderError("--depart donne le sujet des élèves. Ajoutez --depuis, pour son corrigé.")
    root, source = Path(options.pack or "."), Path(options.depuis)
    target = TargetPack(root.resolve(), options.id)
    if options.depart:
        added = adding.subject(target, backend, options.id, source, Path(options.depart))
    elif source.is_dir():
        added = adding.folder(
            target, options.id, source, partial(with_progress, description="Import")
        )
    else:
        if sys.stderr.isatty():
            print(f"Import de {printable(source.name)}…", file=sys.stderr)
        added = adding.file(target, options.id, source)
    if not added.assignments:
        say_lines(added.summary)
        return 2
    with target.installing(added.assignments):
        compile_pack(named_root(str(target.root)))
        say_lines([*added.summary, "", *_next_steps(added.assignments[0], root)])
    return 1 if added.has_refusals else 0


def _next_steps(imported: NewAssignment, root: Path) -> list[str]:
    pack = "" if root.resolve() == Path.cwd().resolve() else f' --pack "{root}"'
    return [f"Pour le donner aux élèves : grader kit DOSSIER --devoir {imported.name}{pack}"]
