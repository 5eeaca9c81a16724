"""Find why a failing function cannot be marked here, through no fault of its own."""

from __future__ import annotations

import re
from typing import Collection, Iterable

from grader.common.text import listed
from grader.diagnosis.exceptions import is_typo, missing_name
from grader.diagnosis.syntax import too_recent
from grader.execution.endless import extent_of
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.marking.criteria import leaves
from grader.model.outcome import BY_A_CLOCK, Stop
from grader.submission.module import Function
from grader.submission.names import modules_of
from grader.submission.novelties import newer_library, newer_name, newer_syntax
from grader.submission.pieces import Kind, Piece
from grader.submission.programs import PROGRAM

TOO_SLOW = (
    "Ta fonction est juste sur les appels précédents, mais elle calcule encore sur celui-ci quand "
    "le correcteur s'arrête. Refait-elle plusieurs fois le même calcul ? La lenteur ne te coûte "
    "aucun point ici : rends ta fonction plus rapide, ou ton professeur la notera."
)
TIMED_OUT = (
    "Ta fonction n'a pas répondu à temps. Le correcteur ne sait pas si elle tourne sans fin, si "
    "elle attend, ou si elle est seulement lente : il ne la note pas. Qu'est-ce qui la retient ?"
)
_DEEP = 100  # calls, which a browser's stack may not hold
_WITH_AN_INSTALLED_PYTHON = (
    "Écris-la sans {}, ou fais-la noter par un Python installé : celui du kit, ou pour ton "
    "professeur, grader classe --confinement noyau (sous Linux) ou leger."
)
_NOT_IN_WEBASSEMBLY = ("turtle", "tkinter", "curses", "readline", "resource", "dbm")
_LIMITS_OF_WEBASSEMBLY = r"new thread|Pyodide|C ssize_t|C long|sys\.maxsize|bounds for int32"
_LARGE = 1000  # a product of three such numbers nears 2³¹
_WITH_A_NEWER_PYTHON = "Écris-le autrement, ou fais noter ta copie avec un Python plus récent."


def obstacle(
    runner: FunctionRunner, function: Function, run: FunctionRun | None, wrong: Collection[str]
) -> str:
    """Return the reason in French, or nothing if the function can be marked.

    It has no run if it does not parse. The `wrong` exercises have already lost points.
    """
    novelty = _needs_a_newer_python(function, run, is_here=not runner.workers.is_webassembly)
    if novelty or run is None:
        return novelty
    return (
        _of_this_machine(runner, run)
        or _helper_to_write(runner, run)
        or _helper_to_mend(runner, run, wrong)
        or _out_of_time(run)
        or ""
    )


def _of_this_machine(runner: FunctionRunner, run: FunctionRun) -> str | None:
    library = _missing_library(runner, run)
    in_webassembly = runner.workers.is_webassembly and _of_webassembly(run, library)
    if in_webassembly:
        return in_webassembly
    if library:
        return (
            f"Ta fonction semble avoir besoin de la bibliothèque {library}, qui n'est pas "
            "installée sur cette machine. Ce n'est pas ta faute : elle pourra être notée là où la "
            "bibliothèque est installée."
        )
    return None


def _out_of_time(run: FunctionRun) -> str | None:
    """Never let a clock decide a mark, nor slowness where the exercise sets no cost."""
    at_the_top = [failure.kind for failure in run.load_failures.values()]
    if any(stop in BY_A_CLOCK for stop in (run.stop, *at_the_top)):
        return TIMED_OUT
    if Stop.SLOW in at_the_top or (run.growth and run.growth.timed_out):
        return TIMED_OUT
    return TOO_SLOW if run.is_only_slow and not run.exercise.cost else None


def _of_webassembly(run: FunctionRun, missing: str | None) -> str | None:
    if missing:
        return (
            f"Ta fonction semble avoir besoin de la bibliothèque {missing}, qui manque à ce Python "
            f"en WebAssembly. Ce n'est pas ta faute. {_WITH_AN_INSTALLED_PYTHON.format(missing)}"
        )
    if _meets_a_limit(run) or _may_be_too_deep(run):
        return (
            "Ta fonction s'arrête sur une limite de ce Python en WebAssembly, qui n'a ni fils "
            "d'exécution, ni très grands indices, ni place pour certaines récursions profondes. "
            "Ce n'est peut-être pas ta faute. " + _WITH_AN_INSTALLED_PYTHON.format("cela")
        )
    if _may_overflow(run):
        return (
            "Ta fonction n'échoue que sur de grands nombres, et les entiers de numpy débordent "
            "plus tôt en WebAssembly. Ce n'est peut-être pas ta faute. "
            + _WITH_AN_INSTALLED_PYTHON.format("numpy")
        )
    return None


def _libraries_of(pieces: Iterable[Piece]) -> set[str]:
    imports = [node for piece in pieces for node in piece.imports]
    return {module.partition(".")[0] for node in imports for module in modules_of(node)}


def _missing_library(runner: FunctionRunner, run: FunctionRun) -> str | None:
    """Find a library that the pack allows, that the function needs, and that is not here."""
    needed = _libraries_of(_failed_imports(run))
    standard = _NOT_IN_WEBASSEMBLY if runner.workers.is_webassembly else ()
    allowed = [each for each in (*runner.pack.index.libraries, *standard) if each in needed]
    return next(filter(runner.lacks, allowed), None)


def _meets_a_limit(run: FunctionRun) -> bool:
    own = [each for each in run.failures if each.kind != "ModuleNotFoundError"]
    return any(re.search(_LIMITS_OF_WEBASSEMBLY, failure.message) for failure in own)


def _may_be_too_deep(run: FunctionRun) -> bool:
    """Tell whether Python has died on a case that a right recursion would go deep into."""
    if run.stop is not Stop.CRASH or len(run.checklist.wrong) > 1:
        return False
    extent = extent_of(run.exercise.cases[len(run.outcomes) - 1])
    return max(extent.items, extent.largest) >= _DEEP


def _may_overflow(run: FunctionRun) -> bool:
    """Tell whether it uses NumPy, and every case that it gets wrong has a large integer."""
    if "numpy" not in _libraries_of(run.linked.pieces):
        return False
    cases = [run.exercise.cases[rank] for rank in run.checklist.wrong]
    numbers = [leaves([case.arguments, case.answers]) for case in cases]
    is_large = [any(type(x) is int and abs(x) >= _LARGE for x in each) for each in numbers]
    return bool(cases) and all(is_large) and not run.checklist.altering


def _failed_imports(run: FunctionRun) -> list[Piece]:
    """Return the pieces whose imports may be why the calls fail."""
    linked = run.linked
    at_the_top = [linked.steps[rank].piece for rank in run.load_failures]
    kinds = {outcome.failure.kind for outcome in run.outcomes if outcome.failure}
    if kinds & {"ModuleNotFoundError", "ImportError"}:
        return at_the_top + [piece for piece in linked.pieces if piece.kind is not Kind.IMPORT]
    return at_the_top if at_the_top and (run.stopped or _lacks_a_name(run)) else []


def _lacks_a_name(run: FunctionRun) -> bool:
    """Tell whether it lacks a name that an import would have brought, and is no typing slip."""
    linked = run.linked
    names = {missing_name(outcome.failure) for outcome in run.outcomes if outcome.failure}
    return any(
        linked.entry.module.binding(name) or not is_typo(linked, name) for name in names if name
    )


def _helper_to_write(runner: FunctionRunner, run: FunctionRun) -> str | None:
    names = sorted(
        {
            missing.name
            for missing in run.linked.missing_helpers
            if not runner.can_supply(missing.name)
        }
    )
    if not names:
        return None
    wanted = listed(_what_and_where(runner, run, name) for name in names)
    return f"Écris d'abord {wanted} : ta fonction en a besoin."


def _what_and_where(runner: FunctionRunner, run: FunctionRun, name: str) -> str:
    id = runner.names[name]
    signature, module = runner.pack.signatures[id], run.linked.entry.module
    homes = [
        f"{assignment.name}.py"
        for assignment in runner.pack.assignments.values()
        if any((item.exercise, item.name) == (id, name) for item in assignment.items)
    ]
    is_begun_here = any(piece.kind is Kind.DEFINITION for piece in module.binding(name))
    file = module.file if is_begun_here or not homes else homes[0]
    return f"{signature.spelt(name)} dans {signature.home or file}"


def _helper_to_mend(runner: FunctionRunner, run: FunctionRun, wrong: Collection[str]) -> str | None:
    linked = run.linked
    own = linked.helpers.keys() - {function.name for function in linked.borrowed}
    names = sorted(x for x in own if runner.names[x] in wrong and not runner.can_supply(x))
    return f"Corrige d'abord {listed(names)} : ta fonction en a besoin." if names else None


def _needs_a_newer_python(function: Function, run: FunctionRun | None, is_here: bool) -> str:
    """Say which feature of a newer Python the code uses, if any: it may well be right.

    `is_here` says that the code runs in the same Python as the grader.
    """
    for piece in _unread_pieces(function, run):
        novelty = newer_syntax(piece.source)
        if novelty:
            place = piece.block.place(piece.first + novelty.line - 1)
            return f"{place} : {too_recent(novelty)} {_WITH_A_NEWER_PYTHON}"
    source = "\n".join(x.source for x in (run.linked.pieces if run else [function.piece]))
    found = [newer_library(failure, source) for failure in run.failures] if run else []
    if is_here:
        imports = "\n".join(piece.source for piece in function.module.of_kind(Kind.IMPORT))
        found.append(newer_name(source, f"{imports}\n{source}"))
    return next(
        (f"{too_recent(novelty)} {_WITH_A_NEWER_PYTHON}" for novelty in found if novelty), ""
    )


def _unread_pieces(function: Function, run: FunctionRun | None) -> list[Piece]:
    """Return the pieces that do not parse, and that the function may need."""
    broken = function.module.of_kind(Kind.BROKEN)
    if run is None:
        return broken if function.name == PROGRAM else [function.piece]
    names = set(map(missing_name, run.failures))
    giving = [x for x in broken if not x.binds and names & set(re.findall(r"\w+", x.source))]
    return [*(helper.piece for helper in run.linked.broken), *giving]
