"""The entries of a kit that are scripts, not commands: an editor's Run button, and Classroom 50."""

from __future__ import annotations

import time
from pathlib import Path

from grader.cli.commands import open_submission
from grader.cli.wiring import chosen_pack, engine_for
from grader.errors import GraderError
from grader.forge.ci import run_classroom50
from grader.judge.selection import select
from grader.pack.opening import Pack
from grader.report import text
from grader.report.console import say
from grader.submission.reading import CODE_SUFFIXES
from grader.text import printable


def launch(kit: str) -> None:
    """Grade the file saved last, in the kit or in the working folder, where pupils of a read-only kit save."""
    try:
        pack = chosen_pack(None)
        files = {path for folder in (Path(kit), Path.cwd()) for path in folder.iterdir() if path.is_file()}
        newest_first = sorted(sorted(files), key=lambda path: -path.stat().st_mtime)
        path = next((path for path in newest_first if _is_work(pack, path)), None)
        if path is None:
            raise GraderError(f"Aucun exercice à corriger dans {kit}. As-tu enregistré ton fichier ?")
        saved = time.strftime("le %d/%m/%Y à %H:%M:%S", time.localtime(path.stat().st_mtime))
        say(printable(f"Fichier corrigé : {path}, enregistré {saved}.\n\n"))
        say(text.render(engine_for(pack, path.parent).grade(open_submission(str(path)))))
    except GraderError as error:
        say(printable(f"{error}\n"))


def _is_work(pack: Pack, path: Path) -> bool:
    if path.suffix.lower() not in CODE_SUFFIXES:
        return False
    try:
        return bool(pack.assignment_of(path.name) or select(pack, open_submission(str(path)), None, ()).tasks)
    except GraderError:
        return False


def classroom50() -> int:
    return run_classroom50(engine_for(chosen_pack(None), Path.cwd()), Path.cwd())
