"""Tell a file's tests from the definitions that they are about."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator, Sequence

from grader.authoring.reference import returns_a_value
from grader.authoring.scopes import names_bound, names_read
from grader.importing.definitions import (
    Statement,
    examples_of,
    needed_by,
)
from grader.importing.roles import Roles
from grader.model.trees import called, name_of
from grader.submission.names import IMPORTS, modules_of

_A_TEST = re.compile(r"(?i)^(les_)?test(s|e|er)?(_|\d|$)|_tests?$")
_HARNESS = re.compile(r"redirect_stdout\(|\bpatch\(|(sys\.std(in|out)|builtins\.\w+) *= ")


def is_a_test(statement: Statement) -> bool:
    """A function that holds tests."""
    node = statement.node
    if not isinstance(node, ast.FunctionDef) or returns_a_value(node):
        return False
    has_an_assert = any(isinstance(each, ast.Assert) for each in ast.walk(node))
    takes_nothing = not node.args.args
    if _A_TEST.search(node.name):
        return has_an_assert or takes_nothing
    return has_an_assert and takes_nothing


def _is_a_harness(statement: Statement) -> bool:
    """A function that types for the pupil's code, or reads what it prints."""
    body = statement.node.body if isinstance(statement.node, ast.FunctionDef) else []
    code = body[1:] if statement.docstring else body
    return any(_HARNESS.search(ast.unparse(each)) for each in code)


def may_be_asked(statement: Statement) -> bool:
    is_for_the_tests = is_a_test(statement) or _is_a_harness(statement)
    return bool(statement.name) and not (is_for_the_tests or statement.is_said_to_be_given)


def docstrings_of(statement: Statement) -> Iterator[ast.Constant]:
    for node in ast.walk(statement.node):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(node):
            yield vars(node.body[0])["value"]


def _doctest_trees(text: str) -> Iterator[ast.AST]:
    try:
        yield from (ast.parse(example.source) for example in examples_of(text))
    except (SyntaxError, ValueError):
        return  # running it says where


def _own_doctests(statement: Statement) -> list[ast.AST]:
    return [tree for text in docstrings_of(statement) for tree in _doctest_trees(str(text.value))]


def _test_trees(roles: Roles) -> list[ast.AST]:
    trials = [x for x in roles.solution if not x.name or is_a_test(x) or _is_a_harness(x)]
    trees: list[ast.AST] = [each.node for each in (*trials, *roles.tests)]
    if roles.material.is_plain:
        trees += _doctest_trees(roles.docstring)
        trees += [tree for each in roles.solution for tree in _own_doctests(each)]
    return trees


def read_by_tests(roles: Roles) -> set[str]:
    return set().union(*map(names_read, _test_trees(roles)))


def tested_names(roles: Roles) -> list[str]:
    """The definitions that tests are about, and not those that help to write them."""
    defined = {each.name: each for each in roles.solution if may_be_asked(each)}
    nodes = [node for tree in _test_trees(roles) for node in ast.walk(tree)]
    named = _named_but_as_oracles(nodes, defined) & defined.keys()
    documented = {name for name, each in defined.items() if each.docstring}
    with_doctests = {name for name, each in defined.items() if _tests_itself(each)}
    compared = {called(node.left) for node in nodes if isinstance(node, ast.Compare)}
    checks = [node.test for node in nodes if isinstance(node, ast.Assert)]
    checkers = {called(x) for x in checks if _is_about_a_result(x, defined)} - documented

    def is_tested(name: str) -> bool:
        if not isinstance(defined[name].node, ast.FunctionDef):
            return False
        is_a_tool = name in checkers or _draws(defined[name], roles)
        is_told = name in documented or not documented & named
        return name in compared or (is_told and not is_a_tool)

    tested = with_doctests | set(filter(is_tested, named)) or named
    tested |= _classes_tested_alone(_test_trees(roles), defined, tested)
    return [name for name in defined if name in tested]


def _classes_tested_alone(
    trees: list[ast.AST], defined: dict[str, Statement], tested: set[str]
) -> set[str]:
    """Find the classes whose methods are checked on an object that no tested function has met."""
    functions: list[ast.AST] = [each for each in trees if isinstance(each, ast.FunctionDef)]
    scopes = [[each for each in trees if each not in functions], *([each] for each in functions)]
    tried = {name for scope in scopes for name in _calls_checked_without(tested, scope)}
    classes = {name: x.node for name, x in defined.items() if isinstance(x.node, ast.ClassDef)}
    methods = {
        name: {getattr(x, "name", None) for x in node.body} for name, node in classes.items()
    }
    return {name for name in classes if methods[name] & tried}


def _calls_checked_without(tested: set[str], scope: Sequence[ast.AST]) -> Iterator[str]:
    """Yield what is called on the way to each check in which these functions have no part."""
    kinds = (ast.Assert, ast.Assign, ast.AugAssign, ast.Expr)
    steps = [node for tree in scope for node in ast.walk(tree) if isinstance(node, kinds)]
    history: dict[str, set[str]] = {}  # the calls that each variable has been through
    for step in sorted(steps, key=lambda node: node.lineno):
        calls = set(map(called, ast.walk(step)))
        variables = names_read(step) - calls
        calls = calls.union(*(history.get(name, ()) for name in variables))
        history.update(dict.fromkeys(variables | names_bound(step), calls))
        if isinstance(step, ast.Assert) and not calls & tested:
            yield from calls


def _named_but_as_oracles(nodes: list[ast.AST], defined: Collection[str]) -> set[str]:
    """In `f(x) == g(x)`, `g` only gives the answer."""
    compared = [x for x in nodes if isinstance(x, ast.Compare) and names_read(x.left) & {*defined}]
    oracles = {inner for node in compared for inner in ast.walk(node.comparators[0])}
    return {name_of(node) for node in nodes if node not in oracles}


def _tests_itself(statement: Statement) -> bool:
    trees = _own_doctests(statement)
    if isinstance(statement.node, ast.ClassDef):
        return bool(trees)
    return any(statement.name in names_read(tree) for tree in trees)


def _is_about_a_result(check: ast.expr, defined: Collection[str]) -> bool:
    arguments = check.args if isinstance(check, ast.Call) else []
    return any(isinstance(x, ast.Name) or called(x) in defined for x in arguments)


def _draws(statement: Statement, roles: Roles) -> bool:
    return any(
        "random" in libraries_of(each) for each in needed_by([statement.name], roles.solution)
    )


def libraries_of(statement: Statement) -> list[str]:
    imports = [node for node in ast.walk(statement.node) if isinstance(node, IMPORTS)]
    return [module.partition(".")[0] for node in imports for module in modules_of(node)]


def is_a_program(roles: Roles) -> bool:
    """It has no test, and asks or prints as soon as it is run."""
    nodes = [node for tree in _test_trees(roles) for node in ast.walk(tree)]
    if any(isinstance(node, ast.Assert) for node in nodes) or ">>>" in roles.material.corr[0].text:
        return False
    started = [each for each in roles.solution if not each.name]
    reached = [*started, *needed_by({x for each in started for x in each.reads}, roles.solution)]
    has_no_function = len(started) == len(roles.solution)
    return any("input" in x.reads or (has_no_function and "print" in x.reads) for x in reached)
