"""Import a whole program: one that has no test, and that asks or prints when it is run."""

from __future__ import annotations

import ast

from grader.importing import drafting
from grader.importing.definitions import prose_of
from grader.importing.guessing import Guess
from grader.importing.hints import Hints
from grader.importing.roles import Roles
from grader.importing.samples import among
from grader.importing.subjects import libraries_of
from grader.importing.yaml_text import block, dumped
from grader.submission.names import called
from grader.submission.programs import as_a_function, unguarded

_KEYS = {"int": "entier(1, 9)", "float": "decimal(1, 9)", "str": 'texte(1, 5, "abc")'}
_CONVERSIONS = ("int", "float")
_LONGEST_WORD = 20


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
    statement = roles.page.prose or prose_of(roles.introduction) or solution[0].comment
    guess = _keyboard([each.node for each in solution])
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
    if guess:
        said = "ce programme n'a pas de test : ajoutez un exemple, qui montre son affichage"
        roles.material.note(solution[0].path, solution[0].line, said)
    correction = f"{drafting.joined(imports)}\n\n{ast.unparse(function)}\n".lstrip("\n")
    return drafting.SCHEMA + dumped(fields) + drafting.guessed_keys(guess), correction


def _keyboard(statements: list[ast.stmt]) -> Guess | None:
    """A line for each `input`. Those in a loop are all of the last one's kind."""
    hints = Hints(code=statements)
    kinds = _kinds_of_input(hints.nodes)
    if not kinds:
        return None
    keys = {kind: _with_thresholds(kind, hints.compared_constants) for kind in kinds}
    lines = {f"saisie_{rank}": keys[kind] for rank, kind in enumerate(kinds, 1)}
    keyboard = f"[{', '.join(lines)}, *suivantes]"
    return Guess({**lines, "suivantes": f"liste({keys[kinds[-1]]}, 12, 12)"}, keyboard=keyboard)


def _kinds_of_input(nodes: list[ast.AST]) -> list[str]:
    """What each `input` is converted to, in the order of the lines."""
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    inputs = [node for node in nodes if called(node) == "input"]
    inputs.sort(key=lambda node: vars(node)["lineno"])
    wrappers = [called(parents[node]) for node in inputs]
    converts_at_once = any(wrapper in _CONVERSIONS for wrapper in wrappers)
    converts = any(called(node) in _CONVERSIONS for node in nodes)
    # A program that converts on a later line is given integers, which `float` reads too.
    usual = "int" if converts and not converts_at_once else "str"
    return [wrapper if wrapper in _CONVERSIONS else usual for wrapper in wrappers]


def _with_thresholds(kind: str, constants: list[object]) -> str:
    """What is typed must fall on each side of what the program compares it with."""
    words = [each for each in constants if isinstance(each, str) and len(each) <= _LONGEST_WORD]
    numbers = [each for each in constants if isinstance(each, (int, float))]
    edges = [int(x) if kind == "int" else float(x) for x in numbers if abs(x) < 10**6]
    near = sorted({edge + step for edge in edges for step in (-1, 0, 1)})
    telling = words if kind == "str" else near
    return f"parmi({_KEYS[kind]}, {among(telling)})" if telling else _KEYS[kind]
