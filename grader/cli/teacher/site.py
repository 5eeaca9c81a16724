"""`grader site`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grader.cli.packs import full_pack
from grader.cli.teacher.handouts import chosen_assignments, say_what_was_left
from grader.report.console import say
from grader.runner.interface import Backend
from grader.text import listed
from grader.web import pupils_page, teachers_page
from grader.web.document import PAGE


def run(options: Namespace, backend: Backend) -> int:
    pack = full_pack(options.pack, strict=True)
    folder = Path(options.dossier)
    if options.professeur:
        assignments = chosen_assignments(pack, options.devoir or list(pack.assignments))
        delivery = teachers_page.write(pack, assignments, folder)
        advice = "Elle contient les corrections : ne la publiez pas, et ne la donnez à aucun élève."
    else:
        assignments = chosen_assignments(pack, options.devoir or pack.index.handed_out)
        delivery = pupils_page.write(pack, assignments, folder, options.scorm)
        advice = "Ce fichier suffit : donnez-le aux élèves, ou mettez-le en ligne."
    say(f"Page écrite dans {folder / PAGE}, pour {listed(each.name for each in assignments)}.\n")
    say_what_was_left(delivery)
    say(f"{advice}\n")
    if options.scorm:
        say(f"Pour Moodle ou Éléa, déposez {folder / pupils_page.SCORM} dans un paquetage SCORM.\n")
    return 2 if delivery.failed or delivery.kept else 0
