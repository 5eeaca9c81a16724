"""Run `grader kit`: write the folder that pupils work in."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grader.cli.packs import full_pack
from grader.cli.teacher.handouts import (
    chosen_assignments,
    say_what_a_test_checks,
    say_what_was_left,
)
from grader.common.errors import GraderError
from grader.common.text import listed
from grader.kit.contents import write_kit
from grader.kit.graded_test import GradedTest
from grader.kit.notebooks import MODULE, write_notebooks
from grader.report.terminal import say
from grader.runner.interface import Backend


def run(options: Namespace, backend: Backend) -> int:
    if options.controle and options.classroom50:
        raise GraderError(
            "--controle et --classroom50 ne vont pas ensemble : Classroom 50 montre une note à "
            "l'élève, et un contrôle n'en donne pas."
        )
    pack = full_pack(options.pack, strict=True)
    if options.controle:
        pack = GradedTest(pack)
    folder = Path(options.dossier)
    assignments = chosen_assignments(pack, options.devoir or pack.index.handed_out)
    if options.notebook:
        delivery = write_notebooks(pack, assignments, folder)
    else:
        delivery = write_kit(pack, assignments, folder, options.classroom50)
    say(f"Kit écrit dans {folder}, pour {listed(each.name for each in assignments)}.\n")
    say_what_was_left(delivery)
    say_what_a_test_checks(pack, assignments)
    if options.notebook:
        say(f"Donnez un notebook, et joignez-lui {MODULE}.py : l'élève y appelle corriger().\n")
    elif options.classroom50:
        say("Déposez son contenu dans le dépôt classroom50, sous CLASSE/autograders/DEVOIR/.\n")
    else:
        say("Dans ce dossier, l'élève exécute corriger.py. Son README.md lui dit le reste.\n")
    return 2 if delivery.failed else 0
