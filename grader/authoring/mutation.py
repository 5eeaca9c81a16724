"""Make small wrong versions of a reference, to try a bank on."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

from grader.authoring.loading import parse
from grader.authoring.reference import Solution
from grader.authoring.solutions import Solutions
from grader.common.text import shorten
from grader.instrument.mutations import changes_of
from grader.model.trees import name_of


@dataclass(frozen=True)
class Mutant:
    """The reference with one small change, which `change` tells in French."""

    line: int
    change: str
    function: Solution


def mutants(solutions: Solutions) -> Iterator[Mutant]:
    """Yield each mutant of the reference that can be loaded."""
    tree = _reference(solutions.name, parse(solutions.path).body)
    for original in ast.walk(tree):
        for changed in changes_of(original):
            # Running a tree alters it, so each mutant is a copy, with `new` for its `original`.
            new = ast.copy_location(copy.deepcopy(changed), original)
            mutated = copy.deepcopy(tree, memo={id(original): new})
            change = f"« {_text(original)} » devient « {_text(new)} »"
            namespace = dict(solutions.runner.namespace)
            ast.fix_missing_locations(mutated)
            try:
                solutions.runner.folder.execute(mutated, solutions.path, namespace)
            except Exception:
                continue
            yield Mutant(getattr(original, "lineno", 1), change, namespace[solutions.name])


def _reference(own_name: str, body: list[ast.stmt]) -> ast.Module:
    """Return the reference, and the functions of its own file that it calls."""
    functions = {x.name: x for x in body if isinstance(x, (ast.FunctionDef, ast.ClassDef))}
    reached = [own_name] if own_name in functions else []
    for name in reached:
        used = set(map(name_of, ast.walk(functions[name])))
        reached += sorted(used & functions.keys() - set(reached))
    kept: list[ast.stmt] = [functions[name] for name in reached]
    kept.sort(key=lambda node: node.lineno if isinstance(node, ast.ClassDef) else 0)  # heirs last
    return ast.Module(kept, [])


def out_of_reach(solutions: Solutions) -> list[str]:
    """Return the functions that the written tests take from a copy, and the reference does not."""
    body = parse(solutions.path).body
    reached = {getattr(node, "name", "") for node in _reference(solutions.name, body).body}
    functions = [x.name for x in body if isinstance(x, ast.FunctionDef)]
    return [x for x in functions if x in solutions.exercise.shared and x not in reached]


def _text(node: ast.AST) -> str:
    return shorten(ast.unparse(node).split("\n")[0], 60)
