"""`python -m grader nouveau`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grader.authoring.scaffold import copy_pack, draft
from grader.cli.wiring import chosen_pack
from grader.files import write_whole
from grader.pack.opening import CONFIG, is_pack
from grader.report.console import say


def run(options: Namespace) -> int:
    pack = chosen_pack(options.pack)
    files = draft(pack, options.id, options.depuis)
    target = Path(options.pack or ".")
    if pack.root and not is_pack(target):
        copy_pack(pack.root, target)
        say("Le pack d'origine a été copié dans ce dossier : vous pouvez l'adapter.\n")
    for path, text in files.items():
        write_whole(target / path, text.encode())
        say(f"Écrit : {target / path}\n")
    say(
        f"Modifiez ces deux fichiers, puis lancez : python -m grader verifier {options.id}\n"
        f"Pour le donner à une classe, ajoutez-le à un devoir dans {CONFIG}.\n"
    )
    return 0
