"""`python -m grader kit`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grader.cli.wiring import chosen_pack
from grader.errors import GraderError
from grader.kit.writing import write_kit
from grader.report.console import say
from grader.text import listed


def run(options: Namespace) -> int:
    pack = chosen_pack(options.pack)
    names = dict.fromkeys(pack.assignment_named(name).name for name in options.devoir or pack.index.handed_out)
    if not names:
        raise GraderError("Ce pack n'a aucun devoir. Ajoutez-en un dans config.yml.")
    folder = Path(options.dossier)
    delivery = write_kit(pack, [pack.assignments[name] for name in names], folder, options.classroom50)
    say(f"Kit écrit dans {folder}, pour {listed(names)}.\n")
    for name in delivery.kept:
        say(f"  {name} existait déjà, et n'a pas été touché.\n")
    for name, why in delivery.failed:
        say(f"  {name} n'a pas pu être écrit : {why}.\n")
    if options.classroom50:
        say("Déposez son contenu dans le dépôt classroom50, sous CLASSE/autograders/DEVOIR/.\n")
    else:
        say(f"Dans ce dossier, l'élève lance « python -m grader {next(iter(names))}.py », ou exécute corriger.py.\n")
    return 2 if delivery.failed else 0
