"""Import a whole program: one that has no test, and that asks or prints when it is run."""

from __future__ import annotations

import ast
import re
from itertools import groupby

from grader.importing import drafting
from grader.importing.guessing import Guess
from grader.importing.hints import Hints
from grader.importing.roles import Roles
from grader.importing.samples import among
from grader.importing.subjects import libraries_of
from grader.importing.yaml_text import block, dumped
from grader.kit.leaks import Solution
from grader.model.trees import called, name_of
from grader.submission.programs import as_a_function, unguarded

_KEYS = {"int": "entier(1, 9)", "float": "decimal(1, 9)", "str": 'texte(1, 5, "abc")'}
_CONVERSIONS = ("int", "float", "eval")
_LONGEST_WORD = 20
_LINES_TO_SPARE, _MAX_TURNS = 12, 60
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp)
_REPEATS = (ast.For, ast.While, ast.FunctionDef, *_COMPREHENSIONS)


def program_files(roles: Roles, id: str, files: list[str]) -> tuple[str, str]:
    """Its YAML and its correction."""
    solution = roles.solution
    imports = [each for each in solution if each.is_an_import]
    for each in imports:
        if "random" in libraries_of(each):
            cause = "ce programme dépend du hasard : son affichage ne peut pas être comparé"
            raise each.refusal(cause)
    imported = {name for each in imports for name in each.binds}
    function = as_a_function(id, list(unguarded([each.node for each in solution])), imported)
    statement = roles.page.prose or roles.introduction or drafting.comment_above(solution[0], roles)
    statement = drafting.without_solutions(statement, Solution([function]), roles)
    guess = _Typist([each.node for each in solution]).guess()
    starter = "\n".join(part.text for part in roles.material.code)
    fields = {
        "titre": drafting.title_of(id, roles, is_alone=True),
        "programme": id,
        "enonce": block(statement or "Écris ce programme."),
        "interdit": drafting.bans_of(roles),
        "fichiers": files,
        "fourni": drafting.joined([] if roles.material.is_plain else roles.env),
        "depart": block(starter) if roles.handouts else "",
        "cas_limites": "" if guess else f"{id}()",
    }
    if not statement:
        said = "ce programme n'a pas d'énoncé : écrivez-le dans son fichier .yml"
        roles.material.note(solution[0].path, solution[0].line, said)
    if guess:
        said = "ce programme n'a pas de test : ajoutez un exemple, qui montre son affichage"
        roles.material.note(solution[0].path, solution[0].line, said)
    correction = f"{drafting.joined(imports)}\n\n{ast.unparse(function)}\n".lstrip("\n")
    return drafting.SCHEMA + dumped(fields) + drafting.guessed_keys(guess), correction


class _Typist:
    """Guesses what to type: a line for each `input`, and for each turn of a loop that counts."""

    def __init__(self, statements: list[ast.stmt]) -> None:
        hints = Hints(code=statements)
        self._nodes, self._constants = hints.nodes, hints.compared_constants
        self._parents = {x: node for node in self._nodes for x in ast.iter_child_nodes(node)}
        self._inputs = [node for node in self._nodes if called(node) == "input"]
        self._inputs.sort(key=lambda node: (vars(node)["lineno"], vars(node)["col_offset"]))
        ranges = [node for node in self._nodes if called(node) == "range"]
        self._in_ranges = {name_of(each) for node in ranges for each in ast.walk(node)}
        self._counts: dict[str, str] = {}  # the line of `entrees` that each count is typed from

    def guess(self) -> Guess | None:
        lines: dict[str, str] = {}
        typed, is_exact = [], True
        for repeats, group in groupby(self._inputs, self._repeats_around):
            turns = self._turns(repeats[0]) if len(repeats) == 1 else ""
            is_exact &= bool(turns) or not repeats
            if turns:
                name, keys = f"saisies_{len(lines) + 1}", list(map(self._line, group))
                lines[name] = f"liste(uplet({', '.join(keys)}), {turns}, {turns})"
                typed.append(f"*sum({name}, ())")
                continue
            for node in group:
                name, variable = f"saisie_{len(lines) + 1}", self._variable_of(node)
                lines[name] = self._line(node)
                typed.append(name)
                if self._is_a_count(node) and not repeats:
                    lines[name], self._counts[variable] = _KEYS["int"], name
        if not is_exact:
            last = self._line(self._inputs[-1])
            numbers = [x.value for x in self._nodes if isinstance(x, ast.Constant)]
            counts = [each for each in numbers if type(each) is int and each <= _MAX_TURNS]
            spare = max([_LINES_TO_SPARE, *counts])
            lines["suivantes"] = f"liste({last}, {spare}, {spare})"
            typed.append("*suivantes")
        return Guess(lines, keyboard=f"[{', '.join(typed)}]") if lines else None

    def _around(self, node: ast.AST) -> list[ast.AST]:
        """Return what holds this node, from the innermost."""
        parent = self._parents.get(node)
        return [parent, *self._around(parent)] if parent else []

    def _statement_of(self, node: ast.AST) -> ast.AST:
        return next(each for each in self._around(node) if isinstance(each, ast.stmt))

    def _repeats_around(self, node: ast.AST) -> list[ast.AST]:
        loops = [each for each in self._around(node) if isinstance(each, _REPEATS)]
        return [each for each in loops if node not in ast.walk(_source_of(each))]

    def _variable_of(self, node: ast.AST) -> str:
        return name_of(getattr(self._statement_of(node), "targets", [None])[0])

    def _is_a_count(self, node: ast.AST) -> bool:
        variable = self._variable_of(node)
        is_named_so = re.fullmatch(r"n|nb\w*|taille", variable.lower())
        has_more = node is not self._inputs[-1] and called(self._parents[node]) == "int"
        return bool(variable and has_more and (variable in self._in_ranges or is_named_so))

    def _turns(self, loop: ast.AST) -> str:
        """Return how often it turns, if that is written out or has been typed."""
        source = ast.unparse(_source_of(loop))
        turns = re.sub(r"\w+", lambda word: self._counts.get(word[0], word[0]), source)
        is_known = re.fullmatch(r"range\((saisie_\d+|[\d\s,+-])+\)", turns)
        is_short = all(int(each) <= _MAX_TURNS for each in re.findall(r"\d+", turns))
        return f"len({turns})" if is_known and is_short else ""

    def _line(self, node: ast.AST) -> str:
        """Return the words of `entrees` that draw what this `input` reads."""
        split = self._split_of(node)
        key = _with_thresholds(self._kind_of(split or node), self._constants)
        if split is None:
            return key
        separator = getattr(split.args[0], "value", " ") if split.args else " "
        target = getattr(self._statement_of(split), "targets", [None])[0]
        count = str(len(target.elts)) if isinstance(target, ast.Tuple) else ""
        count = count or next(reversed(self._counts.values()), "")
        sizes = f"{count}, {count}" if count else "1, 6"
        return f"liste({key}, {sizes}).map(lambda t: {separator or ' '!r}.join(map(str, t)))"

    def _split_of(self, node: ast.AST) -> ast.Call | None:
        """Find the call that cuts this line into values, at once or through its variable."""
        variable = self._variable_of(node)
        for call in self._nodes:
            if isinstance(call, ast.Call) and called(call) == "split":
                parts = list(ast.walk(call.func))
                if node in parts or (variable and variable in map(name_of, parts)):
                    return call
        return None

    def _kind_of(self, node: ast.AST) -> str:
        """Say what it is converted to. Converted later, it is an integer, which `float` reads."""
        if self._conversion_of(node):
            return self._conversion_of(node)
        targets = getattr(self._statement_of(node), "targets", [])
        variables = {name_of(each) for target in targets for each in ast.walk(target)} - {""}
        is_converted = any(self._conversion_of(x) for x in self._nodes if name_of(x) in variables)
        converts = any(name_of(each) in _CONVERSIONS for each in self._nodes)
        converts_at_once = any(map(self._conversion_of, self._inputs))
        return "int" if is_converted or (converts and not converts_at_once) else "str"

    def _conversion_of(self, node: ast.AST) -> str:
        """Find the `int` of `int(x)`, `map(int, x)` or `[int(v) for v in x]`."""
        for holder in (each for each in self._around(node) if isinstance(each, ast.expr)):
            if called(holder) in ("len", "ord"):  # these take a text
                break
            names = [called(holder), called(getattr(holder, "elt", None))]
            names += map(name_of, vars(holder)["args"][:1]) if called(holder) == "map" else ()
            for name in (each for each in names if each in _CONVERSIONS):
                return "int" if name == "eval" else name
        return ""


def _source_of(loop: ast.AST) -> ast.AST:
    """Return what a `for` goes through, which is worked out only once."""
    header = loop.generators[0] if isinstance(loop, _COMPREHENSIONS) else loop
    return getattr(header, "iter", ast.Pass())


def _with_thresholds(kind: str, constants: list[object]) -> str:
    """What is typed must fall on each side of what the program compares it with."""
    words = [each for each in constants if isinstance(each, str) and len(each) <= _LONGEST_WORD]
    numbers = [each for each in constants if isinstance(each, (int, float))]
    edges = [int(x) if kind == "int" else float(x) for x in numbers if abs(x) < 10**6]
    near = sorted({edge + step for edge in edges for step in (-1, 0, 1)})
    telling = words if kind == "str" else near
    return f"parmi({_KEYS[kind]}, {among(telling)})" if telling else _KEYS[kind]
