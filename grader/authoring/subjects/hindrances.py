"""Tell what keeps a function from being marked by running it. No code is run."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections.abc import Iterator

from grader.model.trees import called, name_of
from grader.submission.known_names import FOR_A_SCREEN
from grader.submission.linking import LinkedFunction, LoadingStep
from grader.submission.methods import is_special
from grader.submission.module import is_library
from grader.submission.names import modules_of
from grader.submission.pieces import Kind

THAT_DRAW = FOR_A_SCREEN | {"matplotlib", "mpl_toolkits", "pylab", "webbrowser", "folium"}
_IN_EVERY_CLASSROOM = {*sys.stdlib_module_names, "numpy", "pandas", "scipy", "sklearn"}
_CLOCKS = ("today", "now", "utcnow", "localtime", "ctime", "perf_counter", "monotonic")
_WRITERS = ("write_text", "write_bytes", "to_csv", "commit")


def hindrance_of(linked: LinkedFunction) -> tuple[LoadingStep, str] | None:
    """Return the first piece that is in the way, with the reason in French."""
    steps = [step for step in linked.steps if step.piece.kind is not Kind.IMPORT]
    made = {name for step in steps if not _is_implied(step, linked) for name in step.piece.calls}
    for step in sorted(steps, key=lambda step: step.piece is not linked.entry.piece):
        is_a_constructor = any(f"{kind}.__init__" in step.piece.binds for kind in made)
        if is_a_constructor or not _is_implied(step, linked):
            for reason in reasons_in(step):
                return step, reason
    return None


def _is_implied(step: LoadingStep, linked: LinkedFunction) -> bool:
    """Tell whether it is a special method that only comes with its class."""
    return step.piece is not linked.entry.piece and any(map(is_special, step.piece.binds))


def reasons_in(step: LoadingStep) -> Iterator[str]:
    for library in sorted(_libraries_of(step)):
        if library in THAT_DRAW:
            yield f"dessine ou ouvre une fenêtre ({library})"
        elif library in ("random", "secrets"):
            yield "dépend du hasard"
        elif library not in _IN_EVERY_CLASSROOM or not is_library(library):
            yield f"a besoin de la bibliothèque {library}"
    for node in step.piece.walk():
        if called(node) in _CLOCKS or (called(node) == "time" and not vars(node)["args"]):
            yield "dépend de la date ou de l'heure"
        elif called(node) in _WRITERS or _opens_to_write(node):
            yield "écrit un fichier"
        elif called(node) == "input":
            yield "attend le clavier"
        elif isinstance(node, ast.Global):
            yield f"modifie la variable globale {node.names[0]}"


def _libraries_of(step: LoadingStep) -> set[str]:
    module, piece = step.module, step.piece
    givers = [each for name in piece.reads for each in module.binding(name)]
    if any(not module.binding(name) and not hasattr(builtins, name) for name in piece.reads):
        givers += module.binding("*")
    imports = [node for each in givers if each.kind is Kind.IMPORT for node in each.imports]
    names = [name for node in (*imports, *piece.imports) for name in modules_of(node)]
    return {name.partition(".")[0] for name in names if not module.neighbours(name)}


def _opens_to_write(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call) or name_of(node.func) != "open":
        return False
    modes = [*node.args[1:2], *(each.value for each in node.keywords if each.arg == "mode")]
    return any(re.search("[wax+]", str(getattr(mode, "value", ""))) for mode in modes)
