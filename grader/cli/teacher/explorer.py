"""`python -m grader explorer`."""

from __future__ import annotations

import importlib.util
from argparse import Namespace
from pathlib import Path

from grader.cli.commands import open_submission
from grader.cli.teacher.progress import shown
from grader.cli.wiring import chosen_pack, engine_for
from grader.errors import GraderError
from grader.explorer.exploring import SIGNATURE, explore
from grader.files import read_bytes, write_whole
from grader.report.console import say


def run(options: Namespace) -> int:
    if importlib.util.find_spec("matplotlib") is None:
        raise GraderError(
            "Pour dessiner, il faut matplotlib. Dans le dossier du correcteur, la commande est : "
            'python -m pip install ".[explorer]"'
        )
    submission, page = open_submission(options.fichier), Path(options.sortie)
    if page.exists() and SIGNATURE.encode() not in read_bytes(page):
        raise GraderError(f"{page} existe déjà, et n'est pas une page de l'explorateur. Il faut une autre --sortie.")
    engine = engine_for(chosen_pack(options.pack), Path(options.fichier).parent)
    write_whole(page, explore(engine, submission, shown).encode())
    say(f"La page est prête : {page}\n")
    return 0
