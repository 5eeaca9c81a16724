"""Decide what the pupil writes, what is supplied, and what only the solution or the tests use.

A file that has a starter says so itself. In a plain file, the pupil writes what the tests are
about, and what the teacher's words ask for.
"""

from __future__ import annotations

import ast
import doctest
import os
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from grader.authoring.doctests import names_bound, names_read
from grader.authoring.reference import returns_a_value
from grader.importing.read.definitions import (
    Definition,
    FileStatement,
    StarterStatement,
    needed_by,
    prose_of,
    starter_statements,
    statements_of,
    tree_of,
)
from grader.importing.read.figures import Figure
from grader.importing.read.prose import (
    StatementPage,
    asks_for,
    is_marked_as_to_write,
    without_header,
    without_private_notes,
)
from grader.importing.read.sections import COMPANIONS, FilePart, Material, read_material, refusal
from grader.model.trees import called, name_of
from grader.submission.known_names import FOR_A_SCREEN
from grader.submission.lexing import STRING_OR_COMMENT
from grader.submission.names import IMPORTS, modules_of
from grader.submission.splitting import parse

_A_TEST = re.compile(r"(?i)^(les_)?test(s|e|er)?(_|\d|$)|_tests?$")
_REPLACES_A_STREAM = re.compile(r"redirect_stdout\(|\bpatch\(|(sys\.std(in|out)|builtins\.\w+) *= ")


@dataclass
class Roles:
    """The statements of a teacher's file, each with its role: asked for, supplied, or a test."""

    material: Material
    page: StatementPage
    docstring: str = ""  # the file's own
    solution: list[FileStatement] = field(default_factory=list)
    env: list[FileStatement] = field(default_factory=list)
    tests: list[FileStatement] = field(default_factory=list)
    starter: list[StarterStatement] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    supplied: list[FileStatement] = field(default_factory=list)
    working_names: dict[str, str] = field(default_factory=dict)  # the solution's, if it differs
    files: dict[str, bytes] = field(default_factory=dict)  # the data beside it, by name
    figures: dict[str, Figure] = field(default_factory=dict)  # by their link

    def definition(self, name: str) -> FileStatement:
        """Return the solution's last definition of this name."""
        return [each for each in self.solution if each.name == name][-1]

    @property
    def answering(self) -> list[str]:
        """Return the functions that are asked for, and that return something."""
        nodes = [self.definition(name).node for name in self.asked]
        return [x.name for x in nodes if isinstance(x, ast.FunctionDef) and returns_a_value(x)]

    def for_pupils(self, text: str, may_be_a_header: bool = False) -> str:
        """Return a docstring or a comment without its examples and its private notes."""
        kept, notes = without_private_notes(prose_of(text))
        if may_be_a_header:
            whole, kept = kept, without_header(kept, {each.name for each in self.solution})
            notes += [line for line in whole.split("\n") if line.strip() not in kept][:1]
        for start in notes:
            self.material.left_out(self.material.path, start)
        return kept

    @property
    def introduction(self) -> str:
        """Return what the file's own docstring says to pupils."""
        return self.for_pupils(self.docstring, may_be_a_header=True)

    @property
    def prose(self) -> str:
        """Return the page's text, the file's docstring, and the docstrings of what is asked."""
        docstrings = [self.definition(name).docstring for name in self.asked]
        docstrings = [without_private_notes(each)[0] for each in docstrings]
        return " ".join([self.page.whole_prose, self.introduction, *docstrings])

    @property
    def supplied_names(self) -> set[str]:
        return {name for each in self.supplied for name in each.binds}

    @property
    def program(self) -> list[FileStatement]:
        """Return all that is run, in order. Supplied code replaces the solution's copies of it."""
        given = {each.name for each in self.supplied} - {""}
        handed_out = [each for each in self.supplied if each not in (*self.env, *self.solution)]
        own = [each for each in self.solution if each in self.supplied or each.name not in given]
        return [*self.env, *handed_out, *own, *self.tests]


def assign_roles(material: Material, page: StatementPage) -> Roles:
    """Give each statement its role, or refuse a file that cannot be marked. No code is run."""
    roles = Roles(material, page, starter=starter_statements(material.code))
    roles.solution = statements_of(_named_as_in_the_starter(roles))
    roles.env = statements_of(material.env)
    roles.tests = statements_of(material.tests, is_public=True) + statements_of(material.secrets)
    if material.is_plain and material.corr:
        roles.docstring = ast.get_docstring(tree_of(material.corr[0])) or ""
    _supply_imported_modules(roles)
    if material.is_plain:
        _assign_a_plain_file(roles)
    else:
        _assign_by_the_starter(roles)
    for statement in (*roles.supplied, *needed_by(roles.asked, roles.solution)):
        if statement.name in roles.asked and isinstance(statement.node, ast.AsyncFunctionDef):
            raise statement.refusal("une fonction async ne peut pas être notée")
        for library in FOR_A_SCREEN.intersection(libraries_of(statement)):
            raise statement.refusal(f"{library} dessine, et un dessin ne peut pas être noté")
    return roles


def _named_as_in_the_starter(roles: Roles) -> list[FilePart]:
    """Return the solution, with the starter's name in the place of a working one, like `Carre2`."""
    parts = roles.material.corr
    defined = [each for each in statements_of(parts) if each.name]
    handed_out = {each.name for each in roles.starter}
    missing = [x for x in roles.starter if x.name and x.is_unfinished]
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


def _supply_imported_modules(roles: Roles) -> None:
    """Supply what `from pile import Pile` brings, and drop a test's import of the exercise."""
    main = roles.material.path
    own = {main.stem, *(main.stem + suffix for suffix in COMPANIONS)}
    handed_out = [each.statement for each in roles.starter if isinstance(each.piece.node, IMPORTS)]
    pending, gone = [*roles.env, *roles.solution, *roles.tests, *handed_out], set()
    for statement in pending:
        for module in libraries_of(statement) if statement.is_an_import else ():
            path = main.with_name(f"{module}.py")
            if module in sys.stdlib_module_names or not os.path.isfile(path):
                continue
            if not isinstance(statement.node, ast.ImportFrom):
                raise statement.refusal(
                    f"écrivez « from {module} import … », pour qu'il soit fourni"
                )
            gone.add((statement.path, statement.line))
            if module not in own:
                neighbour = read_material(path)
                taken = statements_of([*neighbour.env, *neighbour.corr])
                taken = [x for x in taken if x.gives and not isinstance(x.node, ast.If)]
                read = {name for each in pending for name in each.reads}
                taken = needed_by(read if "*" in statement.binds else statement.binds, taken)
                _refuse_what_is_left_to_write(statement, neighbour, taken)
                known = {(each.path, each.line) for each in pending}
                taken = [each for each in taken if (each.path, each.line) not in known]
                roles.env[:0] = taken
                pending += taken
    for statements in (roles.env, roles.solution, roles.tests):
        statements[:] = [each for each in statements if (each.path, each.line) not in gone]
    roles.starter = [each for each in roles.starter if (each.path, each.piece.first) not in gone]


def _refuse_what_is_left_to_write(
    statement: FileStatement, neighbour: Material, taken: list[FileStatement]
) -> None:
    """Stop at a module that is itself an exercise: only its teacher may hand its solution out."""
    defined = {each.name: each for each in taken if each.name}
    begun = starter_statements(neighbour.code or neighbour.corr)
    for each in (each for each in begun if each.name in defined):
        name, file, solution = each.name, neighbour.path.name, defined[each.name]
        if neighbour.is_plain and each.is_unfinished and isinstance(solution.node, ast.FunctionDef):
            cause = f"{name} reste à écrire dans {file}. Copiez sa solution dans ce fichier-ci"
            raise statement.refusal(f"{cause}, sous « # Fonction fournie » si elle est donnée")
        if not neighbour.is_plain and not each.is_the_same_as(solution):
            raise statement.refusal(
                f"{name} est un exercice de {file}, et l'importer donnerait aux élèves sa "
                f"solution, écrite dans {solution.path.name}. Copiez-la dans ce fichier-ci, à la "
                "place de cet import : sous « # Fonction fournie » si elle est donnée"
            )


def _assign_by_the_starter(roles: Roles) -> None:
    """Ask for what the solution writes otherwise than the starter, and supply the rest."""
    defined = {each.name: each for each in roles.solution if each.name}
    named = [each for each in roles.starter if each.name in defined]
    differing = [x for x in named if x.is_unfinished or not x.is_the_same_as(defined[x.name])]
    roles.asked = list(dict.fromkeys(each.name for each in differing))
    finished = [each for each in roles.starter if not each.is_unfinished]
    if not roles.asked:  # the starter is empty, or only a comment
        roles.asked = [name for name in _tested_names(roles) if name not in {x.name for x in named}]
    given = [each.statement for each in finished if each.name not in roles.asked]
    trials = _trials(given, roles.asked)
    roles.tests[:0] = trials
    given = [each for each in given if each not in trials]
    read_by_tests = _read_by_tests(roles)
    wanted = {
        name for each in (*given, *needed_by(roles.asked, roles.solution)) for name in each.reads
    }
    wanted |= _words(roles.page.prose).union(*(each.words for each in roles.starter))
    wanted |= {x.name for x in roles.env if isinstance(x.node, ast.ClassDef)} & read_by_tests
    hidden = [each for each in roles.env if each.name not in roles.asked]
    roles.supplied = [*needed_by(wanted, hidden), *given]
    _supply_what_the_starter_reads(roles)
    used = needed_by(read_by_tests, hidden)
    for each in hidden:
        if each.name and each not in (*roles.supplied, *used):
            roles.material.note(
                each.path, each.line, f"rien ne se sert de {each.name} : non repris"
            )


def _supply_what_the_starter_reads(roles: Roles) -> None:
    """Supply a table that only the solution defines, if the starter or the statement names it."""
    begun = [each for each in roles.starter if each.name in roles.asked]
    named = _words(roles.page.prose).union(*(each.words for each in begun))
    read = {name for each in needed_by(roles.asked, roles.solution) for name in each.reads}
    left_blank = {name for x in roles.starter if x.is_unfinished for name in x.piece.binds}
    variables = [x for x in _set_up(roles) if not (x.name or x.is_an_import)]
    wanted = (named & read) - left_blank - roles.supplied_names
    wanted &= {name for each in variables for name in each.binds}
    roles.supplied += needed_by(wanted, _set_up(roles), but=roles.supplied_names)


def _assign_a_plain_file(roles: Roles) -> None:
    defined = [each for each in roles.solution if each.name and not is_a_test(each)]
    roles.asked = list(roles.material.asked) or _tested_names(roles)
    if not roles.asked:
        used = {name for each in defined for name in each.reads - each.binds}
        candidates = filter(_may_be_asked, defined)
        roles.asked = [each.name for each in candidates if each.docstring or each.name not in used]
    _supply_a_plain_file(roles)
    while to_write := [each.name for each in roles.supplied if _is_to_write(each, roles)]:
        roles.asked = list(
            dict.fromkeys(x.name for x in defined if x.name in roles.asked + to_write)
        )
        _supply_a_plain_file(roles)
    used = {x.name for x in needed_by({*roles.asked, *_read_by_tests(roles)}, roles.solution)}
    for each in (x for x in defined if x.name not in used and x not in roles.supplied):
        roles.material.note(each.path, each.line, f"{each.name} n'a pas de test : non repris")


def _supply_a_plain_file(roles: Roles) -> None:
    defined = [each for each in roles.solution if each.name and not is_a_test(each)]
    told = named_as_code(roles.prose)
    reached = needed_by(roles.asked, _set_up(roles) + list(map(roles.definition, roles.asked)))
    wanted = {name for x in reached if not (x.name or x.is_an_import) for name in x.binds}
    wanted |= {x.name for x in reached if x.name in told or _is_a_record(x)}
    wanted |= {each.name for each in defined if each.is_said_to_be_given}
    wanted |= {x.name for x in defined if isinstance(x.node, ast.ClassDef)} & _read_by_tests(roles)
    wanted |= {name for each in roles.env for name in each.binds}
    roles.supplied = needed_by(
        wanted - set(roles.asked), [*roles.env, *_set_up(roles)], roles.asked
    )


def _is_to_write(statement: FileStatement, roles: Roles) -> bool:
    """Tell whether the teacher's words ask for this definition, or for one of its methods."""
    if statement not in roles.solution or not statement.name or is_a_test(statement):
        return False
    if statement.name in roles.asked:
        return False
    names = [x.name for x in ast.walk(statement.node) if isinstance(x, Definition)]
    remarks = [statement.comment, *re.findall(STRING_OR_COMMENT, statement.source)]
    text = "\n".join([roles.prose, *remarks])
    is_marked = any(map(is_marked_as_to_write, remarks)) and not statement.is_said_to_be_given
    return is_marked or any(asks_for(name, text) for name in names)


def _is_a_record(statement: FileStatement) -> bool:
    """Tell whether it is a class that only stores what it is given, and so gives nothing away."""
    node = statement.node
    methods = [each.name for each in ast.walk(node) if isinstance(each, ast.FunctionDef)]
    return isinstance(node, ast.ClassDef) and set(methods) <= {"__init__", "__repr__", "__str__"}


def named_as_code(text: str) -> set[str]:
    """Return the words that a text uses as names: « Le produit des entiers » has no `produit`."""
    patterns = (r"(\w+)\(", r"`(\w+)`", r"(?:fonction|classe|aide de|utilis\w+) (\w+)")
    found = {name for pattern in patterns for name in re.findall(pattern, text)}
    return found | {word for word in _words(text) if "_" in word or not word.islower()}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _set_up(roles: Roles) -> list[FileStatement]:
    """Return the solution's statements that can be run without the pupil's code."""
    others = [each for each in roles.solution if each.name not in roles.asked]
    trials = _trials(others, roles.asked)
    return [each for each in others if each not in trials]


def _trials(statements: list[FileStatement], asked: list[str]) -> list[FileStatement]:
    """Return the statements that try the pupil's code, or that are tests."""
    reaching, trials = set(asked), []
    for each in statements:
        sets_up = each.gives or each.sets_the_recursion_limit
        is_a_trial = not each.name and (not sets_up or each.reads & reaching)
        if is_a_trial or is_a_test(each):
            trials.append(each)
        if is_a_trial or each.reads & reaching:
            reaching |= each.binds
    return trials


def is_a_program(roles: Roles) -> bool:
    """Tell whether the file has no test, and asks or prints as soon as it is run."""
    if roles.material.asked:
        return False
    nodes = [node for tree in _test_trees(roles) for node in ast.walk(tree)]
    if any(isinstance(node, ast.Assert) for node in nodes) or ">>>" in roles.material.corr[0].text:
        return False
    started = [each for each in roles.solution if not each.name]
    reached = [*started, *needed_by({x for each in started for x in each.reads}, roles.solution)]
    has_no_function = len(started) == len(roles.solution)
    return any("input" in x.reads or (has_no_function and "print" in x.reads) for x in reached)


def _tested_names(roles: Roles) -> list[str]:
    """Return the definitions that the tests are about, and not those that help to write them."""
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
        is_a_tool = name in checkers or _uses_random(defined[name], roles)
        is_told = name in documented or not documented & named
        return name in compared or (is_told and not is_a_tool)

    tested = with_doctests | set(filter(is_tested, named)) or named
    tested |= _classes_tested_alone(_test_trees(roles), defined, tested)
    return [name for name in defined if name in tested]


def _named_but_as_oracles(nodes: list[ast.AST], defined: Collection[str]) -> set[str]:
    """Return the names that tests use, except the `g` of `f(x) == g(x)`, which only answers."""
    compared = [x for x in nodes if isinstance(x, ast.Compare) and names_read(x.left) & {*defined}]
    oracles = {inner for node in compared for inner in ast.walk(node.comparators[0])}
    return {name_of(node) for node in nodes if node not in oracles}


def _tests_itself(statement: FileStatement) -> bool:
    """Tell whether a definition has doctests about itself."""
    trees = _own_doctests(statement)
    if isinstance(statement.node, ast.ClassDef):
        return bool(trees)
    return any(statement.name in names_read(tree) for tree in trees)


def _is_about_a_result(check: ast.expr, defined: Collection[str]) -> bool:
    """Tell whether a check is a call that is given a variable, or what a definition returns."""
    arguments = check.args if isinstance(check, ast.Call) else []
    return any(isinstance(x, ast.Name) or called(x) in defined for x in arguments)


def _uses_random(statement: FileStatement, roles: Roles) -> bool:
    return any(
        "random" in libraries_of(each) for each in needed_by([statement.name], roles.solution)
    )


def _classes_tested_alone(
    trees: list[ast.AST], defined: dict[str, FileStatement], tested: set[str]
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


def _read_by_tests(roles: Roles) -> set[str]:
    """Return the names that the tests and the doctests read."""
    return set().union(*map(names_read, _test_trees(roles)))


def _test_trees(roles: Roles) -> list[ast.AST]:
    trials = [
        x for x in roles.solution if not x.name or is_a_test(x) or _replaces_input_or_output(x)
    ]
    trees: list[ast.AST] = [each.node for each in (*trials, *roles.tests)]
    if roles.material.is_plain:
        trees += _doctest_trees(roles.docstring)
        trees += [tree for each in roles.solution for tree in _own_doctests(each)]
    return trees


def is_a_test(statement: FileStatement) -> bool:
    """Tell whether it is a function that holds tests."""
    node = statement.node
    if not isinstance(node, ast.FunctionDef) or returns_a_value(node):
        return False
    has_an_assert = any(isinstance(each, ast.Assert) for each in ast.walk(node))
    takes_nothing = not node.args.args
    if _A_TEST.search(node.name):
        return has_an_assert or takes_nothing
    return has_an_assert and takes_nothing


def _replaces_input_or_output(statement: FileStatement) -> bool:
    """Tell whether it is a function that types for the pupil's code, or reads what it prints."""
    body = statement.node.body if isinstance(statement.node, ast.FunctionDef) else []
    code = body[1:] if statement.docstring else body
    return any(_REPLACES_A_STREAM.search(ast.unparse(each)) for each in code)


def _may_be_asked(statement: FileStatement) -> bool:
    is_for_the_tests = is_a_test(statement) or _replaces_input_or_output(statement)
    return bool(statement.name) and not (is_for_the_tests or statement.is_said_to_be_given)


def docstrings_of(statement: FileStatement) -> Iterator[ast.Constant]:
    for node in ast.walk(statement.node):
        if isinstance(node, Definition) and ast.get_docstring(node):
            yield vars(node.body[0])["value"]


def _doctest_trees(text: str) -> Iterator[ast.AST]:
    try:
        for example in doctest.DocTestParser().get_examples(text):
            yield parse(example.source)
    except (SyntaxError, ValueError):
        return  # running it says where


def _own_doctests(statement: FileStatement) -> list[ast.AST]:
    return [tree for text in docstrings_of(statement) for tree in _doctest_trees(str(text.value))]


def libraries_of(statement: FileStatement) -> list[str]:
    """Return the top-level modules that a statement imports, at any depth."""
    imports = [node for node in ast.walk(statement.node) if isinstance(node, IMPORTS)]
    return [module.partition(".")[0] for node in imports for module in modules_of(node)]
