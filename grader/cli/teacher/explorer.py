"""`grader explorer` draws what a pupil's function does on real data."""

from __future__ import annotations

import importlib.util
from argparse import Namespace
from pathlib import Path

from grader.api import Grader
from grader.cli.confinement import confined
from grader.cli.copies import files_around
from grader.cli.packs import full_pack
from grader.cli.teacher.printing import with_progress
from grader.common.errors import GraderError
from grader.common.files import read_bytes, write_whole
from grader.explorer import SIGNATURE, Exploration, explore
from grader.report.terminal import say
from grader.runner.interface import Backend


def run(options: Namespace, backend: Backend) -> int:
    if importlib.util.find_spec("matplotlib") is None:
        raise GraderError(
            "Pour dessiner, il faut matplotlib : le correcteur doit être réinstallé "
            'avec ".[explorer]" à la place de ".", dans un Python 64 bits.'
        )
    files = files_around(options.fichier)
    copy, page = Path(options.fichier), Path(options.sortie)
    if page.exists() and SIGNATURE.encode() not in read_bytes(page):
        raise GraderError(
            f"{page} existe déjà, et n'est pas une page de l'explorateur. "
            "Il faut une autre --sortie."
        )
    data = Path(options.donnees) if options.donnees else None
    if data and not data.is_file():
        raise GraderError(f"{data} : fichier introuvable.")
    pack = full_pack(options.pack)
    grader = Grader(pack, backend, [copy.parent])
    with confined(grader, options.confinement, is_own_code=True) as grader:
        html = explore(grader, pack.root, Exploration(files, copy.name, data), with_progress)
    write_whole(page, html.encode())
    say(f"La page est prête : {page}\n")
    return 0
