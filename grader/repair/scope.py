"""The variables of a piece of code: where each has a value, and what each seems to be for."""

from __future__ import annotations

import ast
import re
from enum import Enum, auto
from typing import Sequence

from grader.common.record import NamedTuple
from grader.judge.outputs import Output
from grader.model.case import Origin
from grader.model.exercise import Arguments, Exercise
from grader.model.trees import called
from grader.model.values import Printed
from grader.repair.code import EditableCode, index_of, is_read, line_of, number_of
from grader.submission.names import LOOPS, parameters_of
from grader.submission.pieces import Piece

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (ast.FunctionDef, ast.Lambda, *_COMPREHENSIONS)
_COLLECTIONS = (ast.List, ast.Dict, ast.Tuple, ast.Set, *_COMPREHENSIONS)
_TAKE_A_COLLECTION = ("len", "sum", "sorted", "zip", "enumerate", "list", "set", "reversed")
_MAX_LINES = 30
_A_MEMBER = r"(?:\bself\.|[ \t]def )(\w+)"


class Role(Enum):
    """What a variable seems to be for, from how the code uses it."""

    COLLECTION = auto()
    COUNTER = auto()  # it runs over a range, starts as a number, or is an index
    OTHER = auto()


class _Binding(NamedTuple):
    name: str
    scope: ast.AST | None
    line: int  # the first where it may have a value: in a loop, that of the outermost one


class Asked(NamedTuple):
    """What the exercise asks for, beside a value."""

    prints: bool = False
    in_place: bool = False
    raises: Sequence[str] = ()
    methods: Sequence[str] = ()
    lines: Sequence[str] = ()  # the lines that its examples print
    reads_files: bool = False
    members: Sequence[str] = ()  # the attributes and methods of the classes that it supplies

    @classmethod
    def by(cls, exercise: Exercise) -> Asked:
        """Read what an exercise asks for from its cases."""
        return cls(
            prints=any(command.prints for case in exercise.cases for command in case.script),
            in_place=exercise.arguments is Arguments.IN_PLACE,
            raises=sorted({kind for case in exercise.cases for kind in case.exceptions}),
            methods=exercise.method_names,
            lines=_printed_by_the_examples(exercise),
            reads_files=bool(exercise.files),
            members=sorted(set(re.findall(_A_MEMBER, exercise.signature.supplied))),
        )


def _printed_by_the_examples(exercise: Exercise) -> list[str]:
    examples = [case for case in exercise.cases if case.script and case.origin is Origin.EXAMPLE]
    steps = [step for case in examples for answer in case.answers for step in answer.steps]
    texts = [step.text for step in steps if isinstance(step, Printed)]
    lines = [line for text in texts for line in Output.of(text).lines]
    return list(dict.fromkeys(lines))[:_MAX_LINES]


class Context(NamedTuple):
    """What is known from outside the piece."""

    variables: Sequence[str] = ()  # the global variables that the function uses
    defined: Sequence[str] = ()  # every global name
    bare_answers: Sequence[str] = ()  # what the bank expects of an empty argument, or of 0 or 1
    asked: Asked = Asked()


class ScopedCode(EditableCode):
    """Editable code that also knows its variables. Each kind of edit is given one."""

    def __init__(self, piece: Piece, context: Context) -> None:
        super().__init__(piece, with_checks=bool(context.asked.raises))
        self.context = context
        self._bindings = [each for node in self.nodes for each in self._bound_by(node)]
        self._names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self._roles: dict[str, Role] = {}
        for name in self._names:
            if self.role(name.id) is not Role.COLLECTION:
                self._roles[name.id] = self._role_at(name) or self.role(name.id)

    def _bound_by(self, node: ast.AST) -> list[_Binding]:
        if isinstance(node, (ast.FunctionDef, ast.Lambda)):
            return [_Binding(name, node, 0) for name in parameters_of(node)]
        if not isinstance(node, ast.Name) or is_read(node):
            return []
        scope = self.innermost(node, *_SCOPES)
        loops = self.around(node, *LOOPS)
        start = loops[-1] if loops else node
        line = 0 if isinstance(scope, _COMPREHENSIONS) else line_of(start)
        return [_Binding(node.id, scope, line)]

    def _role_at(self, name: ast.Name) -> Role | None:
        """Guess a variable's role from this one use of it."""
        parent = self.parent(name)
        if isinstance(parent, (ast.Subscript, ast.Attribute)) and parent.value is name:
            return Role.COLLECTION
        if self.is_an_index(name):
            return Role.COUNTER
        if called(parent) in _TAKE_A_COLLECTION and vars(parent)["func"] is not name:
            return Role.COLLECTION
        if isinstance(parent, (ast.For, ast.comprehension)):
            if parent.iter is name:
                return Role.COLLECTION
            return Role.COUNTER if called(parent.iter) == "range" else None
        if isinstance(parent, ast.Assign) and not is_read(name):
            if isinstance(parent.value, _COLLECTIONS):
                return Role.COLLECTION
            is_a_number = number_of(parent.value) is not None or called(parent.value) == "len"
            return Role.COUNTER if is_a_number else None
        return None

    def role(self, name: str) -> Role:
        return self._roles.get(name, Role.OTHER)

    def locals_at(self, node: ast.AST) -> list[str]:
        """Return the function's own variables that may have a value at this node."""
        scopes, line = self.around(node, *_SCOPES), line_of(node)
        visible = [each for each in self._bindings if each.scope in scopes and each.line <= line]
        return list(dict.fromkeys(each.name for each in visible))

    def variables_at(self, node: ast.AST) -> list[str]:
        """Return the local variables at this node, then the global ones."""
        return list(dict.fromkeys([*self.locals_at(node), *self.context.variables]))

    def with_role(self, role: Role, node: ast.AST) -> list[str]:
        return [name for name in self.variables_at(node) if self.role(name) is role]

    def without_role(self, role: Role, node: ast.AST) -> list[str]:
        return [name for name in self.variables_at(node) if self.role(name) is not role]

    def is_variable(self, name: str) -> bool:
        return name in self.context.variables or any(each.name == name for each in self._bindings)

    def uses(self, name: str) -> list[ast.Name]:
        return [each for each in self._names if each.id == name]

    def uses_in(self, name: str, statement: ast.AST) -> list[ast.Name]:
        return [use for use in self.uses(name) if statement in self.ancestors(use)]

    def is_never_read(self, name: str) -> bool:
        return not any(map(is_read, self.uses(name)))

    def is_after_its_loop(self, name: ast.Name) -> bool:
        """Tell whether it is a loop's variable, read after the loop."""
        binders = [self.statement(each) for each in self.uses(name.id) if not is_read(each)]
        if not binders or not all(isinstance(each, LOOPS) for each in binders):
            return False
        return not set(binders) & set(self.ancestors(name))

    def is_changed_in(self, name: str, statement: ast.AST) -> bool:
        return not all(map(is_read, self.uses_in(name, statement)))

    def is_an_index(self, node: ast.AST) -> bool:
        parent = self.parent(node)
        return isinstance(parent, ast.Subscript) and index_of(parent) is node

    def is_called(self, node: ast.AST) -> bool:
        parent = self.parent(node)
        return isinstance(parent, ast.Call) and parent.func is node

    def is_a_value(self, node: ast.AST) -> bool:
        """Tell whether a node is read, and is neither a function nor a module."""
        if not is_read(node) or self.is_called(node):
            return False
        return not isinstance(node, ast.Name) or self.is_variable(node.id)
