"""Find the data files of a teacher's file: those that it names, and those that it reads."""

from __future__ import annotations

import os
import re
from pathlib import Path

from grader.authoring.outline import MAX_FILES_SIZE
from grader.importing.formats import Part, refusal
from grader.importing.roles import Roles
from grader.importing.watching import Watcher

_FILE_NAME = re.compile(r"[\w-]+(?:/[\w-]+)*\.[A-Za-z]\w{0,5}")
_NO_DATA = (".py", ".md", ".png", ".jpg", ".jpeg", ".svg", ".gif", ".pdf", ".ipynb")


def is_named(file: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(file)}(?![\w-])", text))


def files_beside(roles: Roles) -> dict[str, bytes]:
    """The data files that the file or its statement names."""
    material = roles.material
    parts = [*material.env, *material.code, *material.corr, *material.tests, *material.secrets]
    code = [re.sub(r"(?m)(^|\s)#[^\n\"']*$", "", part.text) for part in parts]
    text = "\n".join([roles.page.prose, *code])
    folder = material.path.absolute().parent
    near = [name for name in os.listdir(folder) if "." in name[1:] and is_named(name, text)]
    names = [x for x in [*near, *_FILE_NAME.findall(text)] if not x.lower().endswith(_NO_DATA)]
    found = {name: folder / name for name in names if os.path.isfile(folder / name)}
    for name, path in found.items():
        if not path.resolve().is_relative_to(folder.resolve()):
            cause = f"{name} est un lien vers un autre dossier : mettez le fichier lui-même ici"
            raise refusal(material.path, _first_line_with(name, parts), cause)
        if path.stat().st_size > MAX_FILES_SIZE:
            line = _first_line_with(name, parts)
            raise refusal(material.path, line, f"{name} dépasse {MAX_FILES_SIZE // 2**20} Mo")
    return {name: path.read_bytes() for name, path in found.items()}


def _first_line_with(name: str, parts: list[Part]) -> int:
    for part in parts:
        if name in part.text:
            return part.text.count("\n", 0, part.text.index(name)) + 1
    return 1  # only the statement names it


def files_read(roles: Roles, watcher: Watcher) -> dict[str, bytes]:
    """Some may have been written by the tests."""
    first = roles.definition(roles.asked[0]) if roles.asked else roles.solution[0]
    if watcher.written:
        name = watcher.written[0]
        raise first.refusal(f"la solution écrit le fichier {name}, ce qui ne peut pas être noté")
    for name, contents in watcher.files.items():
        if os.path.isabs(name) or ".." in Path(name).parts:
            raise first.refusal(f"{name} doit être dans le dossier du fichier, et nommé depuis là")
        if len(contents) > 1:
            raise first.refusal(f"le contenu de {name} change d'un test à l'autre")
    return {Path(name).as_posix(): min(contents) for name, contents in watcher.files.items()}
