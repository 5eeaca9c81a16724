"""`grader kit`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grader.cli.packs import full_pack
from grader.errors import GraderError
from grader.kit.contents import write_kit
from grader.report.console import say
from grader.runner.interface import Backend
from grader.text import listed


def run(options: Namespace, backend: Backend) -> int:
    pack = full_pack(options.pack, strict=True)
    asked = options.devoir or pack.index.handed_out
    names = list(dict.fromkeys(pack.assignment_named(name).name for name in asked))
    if not names:
        raise GraderError("Ce pack n'a aucun devoir. Ajoutez-en un dans config.yml.")
    folder = Path(options.dossier)
    assignments = [pack.assignments[name] for name in names]
    delivery = write_kit(pack, assignments, folder, options.classroom50)
    say(f"Kit écrit dans {folder}, pour {listed(names)}.\n")
    for name in delivery.kept:
        say(f"  {name} existait déjà, et n'a pas été touché.\n")
    for name, why in delivery.failed.items():
        say(f"  {name} n'a pas pu être écrit : {why}.\n")
    if options.classroom50:
        say("Déposez son contenu dans le dépôt classroom50, sous CLASSE/autograders/DEVOIR/.\n")
    else:
        say("Dans ce dossier, l'élève exécute corriger.py. Son README.md lui dit le reste.\n")
    return 2 if delivery.failed else 0
