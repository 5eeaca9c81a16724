"""Work out a class's YAML: the methods and attributes that count, and their inputs."""

from __future__ import annotations

import ast
import re

from grader.authoring.scripts import SPECIAL_METHODS
from grader.importing import guessing
from grader.importing.exercises import Completer, Found
from grader.importing.guessing import Guess
from grader.importing.roles import Roles
from grader.importing.running import Run
from grader.importing.samples import ShapelessError
from grader.importing.shapes import Shaper
from grader.model.trees import name_of


class ClassCompleter(Completer):
    def __init__(self, found: Found, roles: Roles, run: Run, statement: str) -> None:
        super().__init__(found, roles, run, statement)
        self._objects: dict[str, str] = {}  # how to draw another one of its class

    def complete(self, node: ast.ClassDef) -> None:
        found, shaper = self._found, Shaper(self._hints)
        methods = {each.name: each for each in node.body if isinstance(each, ast.FunctionDef)}
        constructor = methods.pop("__init__", None)
        found.repr_stands_for_str = "__str__" not in methods and not self._needs_a_repr()
        parameters = self._header(constructor, found.name, skipped=1) if constructor else []
        found.parameters = [each.arg for each in parameters]
        calls = self._calls(found.name, len(found.parameters))
        if found.parameters and not calls:
            return
        made = guessing.guess(found.parameters, calls, shaper)
        lines, headers = dict(made.lines), []
        if all(type(value) in (int, float) for call in calls for value in call):
            self._objects[found.name] = f"{found.name}({', '.join(lines.values())})"
        for method in filter(self._is_asked, methods.values()):
            header = self._method(method, lines)
            if header:
                headers.append(header)
        found.methods = headers + self._attributes(methods)
        self._note_what_is_not_tried(methods)
        found.guess = Guess(lines, made.condition) if found.methods else None

    def _needs_a_repr(self) -> bool:
        """Say whether the statement or the starter names it, or a test calls it."""
        found = self._found
        starters = [x.piece.source for x in self._roles.handouts if x.name == found.name]
        texts = [self._hints.statement, *starters, *(each.text for each in found.sessions)]
        return any(re.search(r"(?:\b|__)repr(?:\b|__)|!r}", text) for text in texts)

    def _note_what_is_not_tried(self, methods: dict[str, ast.FunctionDef]) -> None:
        found = self._found
        for name, method in methods.items():
            is_private = name[0] == "_" and name not in SPECIAL_METHODS
            is_reached = self._run.samples.get(f"{found.name}.{name}")
            if not (is_private or is_reached or self._is_asked(method)):
                said = f"{name} n'a pas de test, et ne compte pas dans la note"
                self._roles.material.note(found.definition.path, method.lineno, said)

    def _is_asked(self, method: ast.FunctionDef) -> bool:
        name = method.name
        key = f"{self._found.name}.{name}"
        is_public = not name.startswith("_")
        is_tested = self._samples(key) and any(each.is_direct for each in self._run.samples[key])
        if is_tested and (is_public or name in SPECIAL_METHODS):
            return True
        return is_public and self._is_announced(method)

    def _is_announced(self, method: ast.FunctionDef) -> bool:
        """By the starter if there is one, or else by the statement or a docstring."""
        handouts = [each for each in self._roles.handouts if each.name == self._found.name]
        if handouts:
            return any(method.name in each.words for each in handouts)
        is_in_the_statement = method.name in re.findall(r"\w+", self._hints.statement)
        return is_in_the_statement or bool(ast.get_docstring(method))

    def _method(self, method: ast.FunctionDef, lines: dict[str, str]) -> str:
        """Its header, once its parameters have their lines. Nothing, if they cannot be drawn."""
        key = f"{self._found.name}.{method.name}"
        if method.name == "__repr__" and self._found.repr_stands_for_str:
            return "__str__()"
        if method.decorator_list:
            return method.name if "property" in map(name_of, method.decorator_list) else ""
        names = [each.arg for each in self._header(method, key, skipped=1)]
        calls, shaper = self._calls(key, len(names)), Shaper(self._hints, objects=self._objects)
        try:
            if not calls and not lines.keys() >= set(names):
                raise ShapelessError
            drawn = [
                shaper.named(name, [call[rank] for call in calls], is_an_item=True)
                for rank, name in enumerate(names)
                if calls
            ]
        except ShapelessError:
            said = f"{method.name} n'a pas d'entrées devinées : seuls vos tests la vérifient"
            self._roles.material.note(self._found.definition.path, method.lineno, said)
            return ""
        lines.update(shaper.lines)
        for rank, line in enumerate(drawn):
            while not _can_share(lines.setdefault(names[rank], line), line):
                names[rank] += "_"
        return f"{method.name}({', '.join(names)})"

    def _attributes(self, methods: dict[str, ast.FunctionDef]) -> list[str]:
        """Those that the tests read, which are therefore not free."""
        stored = {
            node.attr
            for node in ast.walk(self._found.definition.node)
            if isinstance(node, ast.Attribute) and name_of(node.value) == "self"
        }
        nodes = self._found.test_nodes
        read = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
        return [name for name in dict.fromkeys(read) if name in stored and name not in methods]


def _can_share(one: str, other: str) -> bool:
    """Two methods that take the same kind of value are given the same ones."""
    return one == other or (_draws_integers(one) and _draws_integers(other))


def _draws_integers(line: str) -> bool:
    return re.sub(r"parmi|[^a-z]", "", line).startswith("entier")
