"""Decide what the pupil writes, what is supplied, and what only the solution or the tests use."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from grader.authoring.doctests import names_read
from grader.authoring.workshop import returns_a_value
from grader.files import MEGABYTE, read_text
from grader.importing.definitions import (
    Handout,
    Statement,
    examples_of,
    handouts_of,
    needed_by,
    statements_of,
    tree_of,
)
from grader.importing.formats import COMPANIONS, Material, Part, refusal
from grader.importing.pages import Page
from grader.submission.names import IMPORTS, called, modules_of, name_of

_A_TEST = re.compile(r"(?i)^(les_)?test(s|e|er)?(_|\d|$)|_tests?$")
_HARNESS = re.compile(r"redirect_stdout\(|\bpatch\(|(sys\.std(in|out)|builtins\.\w+) *= ")
_FOR_A_SCREEN = {"turtle", "tkinter", "pygame", "pyxel", "p5", "js", "pyodide", "kandinsky"}


@dataclass
class Roles:
    material: Material
    page: Page
    introduction: str = ""  # the file's own docstring
    solution: list[Statement] = field(default_factory=list)
    env: list[Statement] = field(default_factory=list)
    tests: list[Statement] = field(default_factory=list)
    handouts: list[Handout] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    supplied: list[Statement] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)  # finished in the starter, but otherwise
    working_names: dict[str, str] = field(default_factory=dict)  # the solution's, if it differs

    def definition(self, name: str) -> Statement:
        return [each for each in self.solution if each.name == name][-1]

    @property
    def answering(self) -> list[str]:
        """The functions that are asked for, and return something."""
        nodes = [self.definition(name).node for name in self.asked]
        return [x.name for x in nodes if isinstance(x, ast.FunctionDef) and returns_a_value(x)]

    @property
    def supplied_names(self) -> set[str]:
        return {name for each in self.supplied for name in each.binds}

    @property
    def program(self) -> list[Statement]:
        """All that is run, in order. The solution's copies of supplied code give way to it."""
        given = {each.name for each in self.supplied} - {""}
        handed_out = [each for each in self.supplied if each not in (*self.env, *self.solution)]
        own = [each for each in self.solution if each in self.supplied or each.name not in given]
        return [*self.env, *handed_out, *own, *self.tests]

    def also_asking(self, names: Collection[str]) -> Roles:
        supplied = [each for each in self.supplied if each.name not in names]
        asked = [x.name for x in self.handouts if x.name in (*self.asked, *names)]
        return replace(self, asked=list(dict.fromkeys(asked)), supplied=supplied)


def roles_of(material: Material, page: Page) -> Roles:
    roles = Roles(material, page, handouts=handouts_of(material.code))
    roles.solution = statements_of(_named_as_in_the_starter(roles))
    roles.env = statements_of(material.env)
    roles.tests = statements_of(material.tests, is_public=True) + statements_of(material.secrets)
    for part in (material.corr if material.is_plain else [])[:1]:
        roles.introduction = ast.get_docstring(tree_of(part)) or ""
    _take_neighbours_in(roles)
    if material.is_plain:
        _cast_a_plain_file(roles)
    else:
        _cast_by_the_starter(roles)
    for statement in (*roles.supplied, *needed_by(roles.asked, roles.solution)):
        for library in _FOR_A_SCREEN.intersection(_libraries(statement)):
            raise statement.refusal(f"{library} dessine, et un dessin ne peut pas être noté")
    return roles


def _libraries(statement: Statement) -> list[str]:
    imports = [node for node in ast.walk(statement.node) if isinstance(node, IMPORTS)]
    return [module.partition(".")[0] for node in imports for module in modules_of(node)]


def _named_as_in_the_starter(roles: Roles) -> list[Part]:
    """The solution, where it has kept a working name, such as `Carre2`."""
    parts = roles.material.corr
    defined = [each for each in statements_of(parts) if each.name]
    handed_out = {each.name for each in roles.handouts}
    missing = [x for x in roles.handouts if x.name and x.is_unfinished]
    missing = [x for x in missing if x.name not in [each.name for each in defined]]
    used = {name for each in defined for name in each.reads - each.binds}
    spare = [each for each in defined if each.name not in (*handed_out, *used)]
    if not missing:
        return parts
    name = missing[0].name
    if len(missing) > 1 or len(spare) != 1:
        cause = f"le code de départ demande {name}, que la solution ne définit pas"
        raise refusal(missing[0].path, missing[0].piece.first, cause)
    roles.material.note(spare[0].path, spare[0].line, f"{spare[0].name} est pris pour {name}")
    roles.working_names[name] = spare[0].name
    return [x._replace(text=re.sub(rf"\b{spare[0].name}\b", name, x.text)) for x in parts]


def _take_neighbours_in(roles: Roles) -> None:
    """`from pile import Pile` brings supplied code. A test's import of the exercise is no need."""
    main = roles.material.path
    own = {main.stem, *(main.stem + suffix for suffix in COMPANIONS)}
    handed_out = [each.statement for each in roles.handouts if isinstance(each.piece.node, IMPORTS)]
    pending, gone = [*roles.env, *roles.solution, *roles.tests, *handed_out], set()
    for statement in pending:
        for module in _libraries(statement) if statement.is_an_import else ():
            path = main.with_name(f"{module}.py")
            if module in sys.stdlib_module_names or not path.is_file():
                continue
            if not isinstance(statement.node, ast.ImportFrom):
                raise statement.refusal(
                    f"écrivez « from {module} import … », pour qu'il soit fourni"
                )
            gone.add((statement.path, statement.line))
            if module not in own:
                taken = statements_of([Part(path, read_text(path, MEGABYTE))])
                taken = [x for x in taken if x.gives and not isinstance(x.node, ast.If)]
                read = {name for each in pending for name in each.reads}
                taken = needed_by(read if "*" in statement.binds else statement.binds, taken)
                known = {(each.path, each.line) for each in pending}
                taken = [each for each in taken if (each.path, each.line) not in known]
                roles.env[:0] = taken
                pending += taken
    for statements in (roles.env, roles.solution, roles.tests):
        statements[:] = [each for each in statements if (each.path, each.line) not in gone]
    roles.handouts = [each for each in roles.handouts if (each.path, each.piece.first) not in gone]


def _cast_by_the_starter(roles: Roles) -> None:
    defined = {each.name: each for each in roles.solution if each.name}
    named = [each for each in roles.handouts if each.name in defined]
    roles.asked = list(dict.fromkeys(each.name for each in named if each.is_unfinished))
    finished = [each for each in roles.handouts if not each.is_unfinished]
    roles.doubtful = [
        each.name
        for each in finished
        if each in named and not each.is_the_same_as(defined[each.name])
    ]
    if not (roles.asked or roles.doubtful):  # the starter is empty, or only a comment
        roles.asked = [name for name in _tested(roles) if name not in {x.name for x in named}]
    given = [each.statement for each in finished if each.name not in roles.asked]
    trials = _trials(given, [*roles.asked, *roles.doubtful])
    roles.tests[:0] = trials
    given = [each for each in given if each not in trials]
    wanted = {
        name for each in (*given, *needed_by(roles.asked, roles.solution)) for name in each.reads
    }
    wanted |= _words(roles.page.prose).union(*(each.words for each in roles.handouts))
    wanted |= {each.name for each in roles.env if isinstance(each.node, ast.ClassDef)} & _in_tests(
        roles
    )
    hidden = [each for each in roles.env if each.name not in roles.asked]
    roles.supplied = [*needed_by(wanted, hidden), *given]
    _supply_what_the_starter_reads(roles)
    used = needed_by(_in_tests(roles), hidden)
    for each in hidden:
        if each.name and each not in (*roles.supplied, *used):
            roles.material.note(
                each.path, each.line, f"rien ne se sert de {each.name} : non repris"
            )


def _trials(statements: list[Statement], asked: list[str]) -> list[Statement]:
    """Those of a starter that try the pupil's code, or are tests."""
    reaching, trials = set(asked), []
    for each in statements:
        is_a_trial = not (each.name or each.gives) or (not each.name and each.reads & reaching)
        if is_a_trial or is_a_test(each):
            trials.append(each)
        if is_a_trial or each.reads & reaching:
            reaching |= each.binds
    return trials


def _supply_what_the_starter_reads(roles: Roles) -> None:
    """A table that only the solution defines, though the starter or the statement names it."""
    begun = [each for each in roles.handouts if each.name in roles.asked]
    named = _words(roles.page.prose).union(*(each.words for each in begun))
    read = {name for each in needed_by(roles.asked, roles.solution) for name in each.reads}
    left_blank = {name for x in roles.handouts if x.is_unfinished for name in x.piece.binds}
    variables = [x for x in _set_up(roles) if not (x.name or x.is_an_import)]
    wanted = (named & read) - left_blank - roles.supplied_names
    wanted &= {name for each in variables for name in each.binds}
    roles.supplied += needed_by(wanted, _set_up(roles), but=roles.supplied_names)


def _set_up(roles: Roles) -> list[Statement]:
    """The solution's statements that can be run without the pupil's code."""
    others = [each for each in roles.solution if each.name not in roles.asked]
    trials = _trials(others, roles.asked)
    return [each for each in others if each not in trials]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _named_as_code(text: str) -> set[str]:
    """« Le produit des entiers » does not speak of the function `produit`."""
    patterns = (r"(\w+)\(", r"`(\w+)`", r"(?:fonction|classe|aide de|utilis\w+) (\w+)")
    found = {name for pattern in patterns for name in re.findall(pattern, text)}
    return found | {word for word in _words(text) if "_" in word or not word.islower()}


def is_a_test(statement: Statement) -> bool:
    """A function that holds tests."""
    node = statement.node
    if not isinstance(node, ast.FunctionDef) or returns_a_value(node):
        return False
    has_an_assert = any(isinstance(each, ast.Assert) for each in ast.walk(node))
    is_named_so = bool(_A_TEST.search(node.name))
    return (is_named_so and (has_an_assert or not node.args.args)) or (
        has_an_assert and not node.args.args
    )


def _is_a_harness(statement: Statement) -> bool:
    """A function that types for the pupil's code, or reads what it prints."""
    body = statement.node.body if isinstance(statement.node, ast.FunctionDef) else []
    return any(_HARNESS.search(ast.unparse(each)) for each in body[bool(statement.docstring) :])


def _may_be_asked(statement: Statement) -> bool:
    is_for_the_tests = is_a_test(statement) or _is_a_harness(statement)
    return bool(statement.name) and not (is_for_the_tests or statement.is_said_to_be_given)


def _is_a_record(statement: Statement) -> bool:
    """A class that only stores what it is given, and so gives nothing away."""
    node = statement.node
    methods = [each.name for each in ast.walk(node) if isinstance(each, ast.FunctionDef)]
    return isinstance(node, ast.ClassDef) and set(methods) <= {"__init__", "__repr__", "__str__"}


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
        trees += _doctest_trees(roles.introduction)
        trees += [tree for each in roles.solution for tree in _own_doctests(each)]
    return trees


def _in_tests(roles: Roles) -> set[str]:
    return set().union(*map(names_read, _test_trees(roles)))


def _tested(roles: Roles) -> list[str]:
    """The definitions that tests are about, and not those that help to write them."""
    defined = {each.name: each for each in roles.solution if _may_be_asked(each)}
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
    tested |= _classes_tested_first(nodes, defined, tested)
    return [name for name in defined if name in tested]


def _classes_tested_first(
    nodes: list[ast.AST], defined: dict[str, Statement], tested: set[str]
) -> set[str]:
    """A check that comes after a function's call may be about what that did to the object."""
    calls = [vars(node)["lineno"] for node in nodes if called(node) in tested]
    checks = [x for x in nodes if isinstance(x, ast.Assert) and x.lineno < min(calls, default=0)]
    tried = {called(node) for check in checks for node in ast.walk(check)}
    classes = {name: x.node for name, x in defined.items() if isinstance(x.node, ast.ClassDef)}
    methods = {
        name: {getattr(x, "name", None) for x in node.body} for name, node in classes.items()
    }
    return {name for name in classes if methods[name] & tried}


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
    return any("random" in _libraries(each) for each in needed_by([statement.name], roles.solution))


def is_a_program(roles: Roles) -> bool:
    """It has no test, and asks or prints as soon as it is run."""
    nodes = [node for tree in _test_trees(roles) for node in ast.walk(tree)]
    if any(isinstance(node, ast.Assert) for node in nodes) or ">>>" in roles.material.corr[0].text:
        return False
    started = [each for each in roles.solution if not each.name]
    reached = [*started, *needed_by({x for each in started for x in each.reads}, roles.solution)]
    has_no_function = len(started) == len(roles.solution)
    return any("input" in x.reads or (has_no_function and "print" in x.reads) for x in reached)


def _cast_a_plain_file(roles: Roles) -> None:
    defined = [each for each in roles.solution if each.name and not is_a_test(each)]
    roles.asked = _tested(roles)
    if not roles.asked:
        used = {name for each in defined for name in each.reads - each.binds}
        candidates = filter(_may_be_asked, defined)
        roles.asked = [each.name for each in candidates if each.docstring or each.name not in used]
    docstrings = [roles.definition(name).docstring for name in roles.asked]
    told = _named_as_code(" ".join([roles.page.prose, roles.introduction, *docstrings]))
    reached = needed_by(roles.asked, _set_up(roles) + list(map(roles.definition, roles.asked)))
    wanted = {name for x in reached if not (x.name or x.is_an_import) for name in x.binds}
    wanted |= {x.name for x in reached if x.name in told or _is_a_record(x)}
    wanted |= {each.name for each in defined if each.is_said_to_be_given}
    wanted |= {x.name for x in defined if isinstance(x.node, ast.ClassDef)} & _in_tests(roles)
    wanted |= {name for each in roles.env for name in each.binds}
    roles.supplied = needed_by(
        wanted - set(roles.asked), [*roles.env, *_set_up(roles)], roles.asked
    )
    used = {x.name for x in needed_by({*roles.asked, *_in_tests(roles)}, roles.solution)}
    for each in (x for x in defined if x.name not in used and x not in roles.supplied):
        roles.material.note(each.path, each.line, f"{each.name} n'a pas de test : non repris")
