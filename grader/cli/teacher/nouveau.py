"""`grader nouveau`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grader.authoring.scaffold import copy_pack, draft
from grader.cli.packs import authors_root, named_root
from grader.cli.teacher.importation import import_files
from grader.cli.tools import LazyTools
from grader.common.files import write_whole
from grader.pack.full import open_pack
from grader.pack.layout import CONFIG, EXERCISES, is_pack, sources
from grader.pack.naming import named
from grader.report.terminal import say
from grader.runner.interface import Backend


def run(options: Namespace, backend: Backend) -> int:
    if options.depuis and _is_a_path(options.depuis, options.pack):
        return import_files(options.id, Path(options.depuis), Path(options.pack or "."))
    pack = open_pack(authors_root(options.pack), LazyTools())
    files = draft(pack, options.id, options.depuis)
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
    """A bare word is an exercise of the pack, or else a folder."""
    if not model.isidentifier():
        return True
    if not Path(model).is_dir():
        return False
    root = Path(pack) if pack else authors_root(None)
    return not named(model, [path.stem for path in sources(root / EXERCISES, ".yml", ".yaml")])
