"""Write an imported exercise's YAML and its correction, as its teacher would have."""

from __future__ import annotations

import ast
import builtins
import copy
import re
import textwrap
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

import yaml

from grader.authoring.schema import UNSETTLED, Standing, ban
from grader.common.text import listed, readable
from grader.importing.draw.exercises import FoundExercise
from grader.importing.draw.inputs import Inputs
from grader.importing.draw.keyboard import keyboard_of
from grader.importing.draw.statement import Statement
from grader.importing.draw.types import Types
from grader.importing.read.definitions import FileStatement, needed_by, prose_of
from grader.importing.read.prose import (
    finished_definitions,
    with_drawings_fenced,
    without_private_notes,
    without_private_remarks,
)
from grader.importing.read.roles import Roles, libraries_of
from grader.importing.record.sessions import shown_and_hidden
from grader.kit.passages import SearchedText, SolutionCode, without_remarks
from grader.model.trees import name_of
from grader.submission.blanks import is_stub
from grader.submission.names import methods_of
from grader.submission.programs import as_a_function, unguarded

SCHEMA = "# yaml-language-server: $schema=exercice.schema.json\n"
_TO_SETTLE = """\
# Ces entrées ont les types de vos tests. Une copie qui n'échoue que sur elles est « non évaluée »,
# jusqu'à ce que vous répondiez à une question : grader trancher"""
_STANDINGS = {Standing.OPEN: UNSETTLED, Standing.GUARANTEED: "garantie", Standing.LIFTED: "levée"}
_BLOCK_OR_LINE = (
    r"(?ms)^[ \t]*```.*?^[ \t]*```[^\n]*\n"  # between fences
    r"|^[ \t]*def [^\n]*\n(?:[ \t][^\n]*\n)*"  # a function
    r"|[^\n]*\n"
)
_LONGEST_TITLE = 60
_A_SUBJECT = (
    r"(?:fonction|classe)(?: \w+)?\s+[`*]+(\w+)|(?:fonction|classe|def|>>>) (\w+)\("
    r"|la fonction (\w+),? qui"
)


def exercise_file(
    found: FoundExercise, roles: Roles, ids: Mapping[str, str], files: Sequence[str], statement: str
) -> str:
    """Return the YAML of a function or a class. `ids` gives each definition's exercise."""
    header = f"{found.name}({', '.join(found.parameters)})"
    noun = "classe" if found.is_a_class else "fonction"
    starter, forbidden = starter_of(found, roles), _bans_of(roles)
    shown, hidden = shown_and_hidden(found.sessions, has_public_tests=bool(roles.material.tests))
    leave_out = partial(roles.material.left_out, roles.material.path)
    fields = {
        "titre": title_of(found.name, roles, is_alone=len(ids) == 1),
        noun: header,
        "autres_noms": roles.working_names.get(found.name),
        "methodes": found.methods,
        "arguments": "" if found.is_a_class else found.arguments.value,
        "comparaison": "sans_ordre" if found.is_unordered else "",
        "utilise": [ids[name] for name in found.uses],
        "enonce": as_a_block(
            statement or f"{'Complète' if starter else 'Écris'} la {noun} {header}."
        ),
        "interdit": forbidden,
        "demarche": dict.fromkeys(found.techniques, UNSETTLED),
        "fichiers": list(files),
        "fourni": as_a_block(without_private_remarks(_source_of(roles.supplied), leave_out)),
        "depart": starter,
        "exemples": as_a_block(shown),
        "cas_limites": as_a_block(hidden),
    }
    return SCHEMA + to_yaml(fields) + _drawing_keys(found.inputs)


def correction_file(found: FoundExercise, roles: Roles, ids: Mapping[str, str]) -> str:
    """Return the solution of one exercise, with what it needs that is not supplied."""
    given = {each.name for each in roles.supplied} - {""}
    own = [
        x for x in roles.solution if x not in roles.supplied and x.name not in (*given, *found.uses)
    ]
    own = [x for x in own if x.name or x.is_an_import or not x.reads & set(roles.asked)]
    hidden = [each for each in roles.env if each not in roles.supplied]
    needed = needed_by([found.name, *found.helpers], [*hidden, *own])
    read = {name for each in needed for name in each.reads}
    imports = "".join(f"from {ids[name]} import {name}\n" for name in found.uses if name in read)
    return f"{imports}\n\n{_source_of(needed)}".lstrip("\n")


def program_statement(roles: Roles) -> str:
    """Return the statement of a whole program, or nothing if the file has none."""
    own = roles.page.prose or with_drawings_fenced(
        roles.introduction or _comment_above(roles.solution[0], roles)
    )
    return without_solutions(own, SolutionCode([_as_a_function("programme", roles)]), roles)


def _as_a_function(id: str, roles: Roles) -> ast.stmt:
    imported = {name for each in roles.solution if each.is_an_import for name in each.binds}
    return as_a_function(id, list(unguarded([each.node for each in roles.solution])), imported)


def program_files(
    roles: Roles, id: str, title: str, files: list[str], statement: str
) -> tuple[str, str]:
    """Return the YAML and the correction of a whole program."""
    solution = roles.solution
    imports = [each for each in solution if each.is_an_import]
    for each in imports:
        if "random" in libraries_of(each):
            cause = "ce programme dépend du hasard : son affichage ne peut pas être comparé"
            raise each.refusal(cause)
    code = [each.node for each in solution]
    inputs = keyboard_of(Types(Statement(statement, names=sorted(_variables_of(code))), code))
    starter = "\n".join(part.text for part in roles.material.code)
    fields = {
        "titre": title,
        "programme": id,
        "enonce": as_a_block(statement or "Écris ce programme."),
        "interdit": _bans_of(roles),
        "fichiers": files,
        "fourni": _source_of([] if roles.material.is_plain else roles.env),
        "depart": as_a_block(starter) if roles.starter else "",
        "cas_limites": "" if inputs else f"{id}()",
    }
    if not statement:
        said = "ce programme n'a pas d'énoncé : écrivez-le dans son fichier .yml"
        roles.material.note(solution[0].path, solution[0].line, said)
    if inputs:
        said = "ce programme n'a pas de test : ajoutez un exemple, qui montre son affichage"
        roles.material.note(solution[0].path, solution[0].line, said)
    correction = f"{_source_of(imports)}\n\n{ast.unparse(_as_a_function(id, roles))}\n".lstrip("\n")
    return SCHEMA + to_yaml(fields) + _drawing_keys(inputs), correction


def _variables_of(code: Sequence[ast.stmt]) -> set[str]:
    """Return the variables that hold what is typed."""
    asking = [node for tree in code for node in ast.walk(tree) if isinstance(node, ast.Assign)]
    targets = [x.targets[0] for x in asking if "input(" in ast.unparse(x.value)]
    return {name_of(node) for target in targets for node in ast.walk(target)} - {""}


def statement_of(found: FoundExercise, roles: Roles, is_alone: bool) -> str:
    """Return an exercise's statement, or nothing if the file has none."""
    if part := roles.page.parts.get(found.name):
        own = with_drawings_fenced(roles.for_pupils(part.docstring))
        return without_solutions(f"{part.prose}\n\n{own}".strip(), solution_of(roles), roles)
    begun = [x for x in roles.starter if x.name == found.name and x.piece.node]
    own = (begun[0].statement.docstring if begun else "") or found.definition.docstring
    own = roles.for_pupils(own)
    if not own and roles.material.is_plain:
        own = _comment_above(found.definition, roles)
    own = with_drawings_fenced(own)
    if roles.page.prose:
        parts = [roles.page.prose, "" if begun else own]
    else:
        parts = [with_drawings_fenced(roles.introduction) if is_alone or not own else "", own]
    return without_solutions("\n\n".join(filter(None, parts)), solution_of(roles), roles)


def _comment_above(statement: FileStatement, roles: Roles) -> str:
    """Return the comment on a statement, or else an earlier one that sets it as work."""
    if statement.comment:
        return roles.for_pupils(statement.comment, may_be_a_header=statement is roles.solution[0])
    earlier = [each for each in roles.solution if each.line <= statement.line]
    naming = [x for x in earlier if statement.name in re.findall(r"\w+", x.heading)]
    return roles.for_pupils((naming or [statement])[-1].heading, may_be_a_header=True)


def without_solutions(statement: str, solution: SolutionCode, roles: Roles) -> str:
    """Take out of a statement each line, or block of code, that would give the solution away."""
    code = [*(x.source for x in roles.supplied), *(x.piece.source for x in roles.starter)]
    given = SearchedText(without_remarks("\n".join(code)))
    path = roles.page.path or roles.material.path
    starter = "\n".join(each.piece.source for each in roles.starter)
    for name in roles.asked:
        found = list(finished_definitions(statement, roles.definition(name).node, starter))
        for lines in found:
            header = statement.split("\n")[lines.start - 1]
            roles.material.left_out(path, header, f", car {name} y est écrite en entier")
        if found:
            statement = _without_lines(statement, [n for lines in found for n in lines])
    while passage := solution.passage_in(text := SearchedText(statement), given):
        statement = _without_lines(statement, [text.numbers[each.start] for each in passage])
        roles.material.left_out(path, passage[-1].line.code, ", car c'est la solution")
    return statement


def _without_lines(statement: str, numbers: Collection[int]) -> str:
    """Take out these lines, each with the block of code that it is in."""
    kept, first = [], 1
    for part in re.findall(_BLOCK_OR_LINE, statement + "\n"):
        last = first + part.count("\n")
        kept += [] if any(first <= each < last for each in numbers) else [part]
        first = last
    return re.sub(r"\n{3,}", "\n\n", "".join(kept)).strip()


def solution_of(roles: Roles) -> SolutionCode:
    """Return the code that pupils must not be shown."""
    needed = needed_by(roles.asked, roles.solution)
    return SolutionCode(each.node for each in needed if each.name not in roles.supplied_names)


def other_subjects(found: FoundExercise, roles: Roles, statement: str) -> list[str]:
    """Return the functions that a statement is about, if it never names this one."""
    text = roles.page.prose or statement
    if re.search(rf"(?<![\w']){found.name}(?:[(`]|$)|(?:fonction|classe) {found.name}\b", text):
        return []
    named = [name for groups in re.findall(_A_SUBJECT, text) for name in groups if name]
    known = {found.name, *vars(builtins), *(each.name for each in roles.program)}
    return [name for name in named if name not in known]


def title_of(name: str, roles: Roles, is_alone: bool) -> str:
    """Return an exercise's title: its heading, or its file's if it is alone, or else its name."""
    part = roles.page.parts.get(name)
    heading = without_solutions(part.title, solution_of(roles), roles) if part else ""
    return heading or (_file_title(roles) if is_alone else "") or readable(name)


def assignment_title(name: str, roles: Roles, asked: Sequence[str] = ()) -> str:
    """Return the file's title, or those of its few exercises, or else the name as it was typed."""
    titles = [title_of(each, roles, is_alone=False) for each in asked]
    together = listed(titles) if titles else ""
    return _file_title(roles) or (together if len(together) < _LONGEST_TITLE else "") or name


def _file_title(roles: Roles) -> str:
    first = roles.introduction.split("\n")[0].rstrip(". ")
    is_a_title = len(first) < _LONGEST_TITLE and ">>>" not in first
    title = roles.page.title or (first if is_a_title else "")
    return without_solutions(title, solution_of(roles), roles)


def _bans_of(roles: Roles) -> list[str]:
    """Return what the page forbids, and tell the teacher of what cannot be forbidden."""
    kept = []
    for word in roles.page.bans:
        try:
            kept.append(ban({"f-str": "fstring", "for_comp": "comprehension"}.get(word, word)))
        except ValueError:
            said = f"« {word} » ne peut pas être interdit, et ne l'est donc pas"
            roles.material.note(roles.page.path or roles.material.path, roles.page.line, said)
    return kept


def _drawing_keys(inputs: Inputs | None) -> str:
    """Return the YAML that draws these inputs, or that draws none."""
    if inputs is None:
        return to_yaml({"cas": 0})
    fields = {
        "a_confirmer": True,
        "hypotheses": {key: _STANDINGS[each] for key, each in inputs.assumptions.items()},
        "entrees": inputs.lines,
        "clavier": inputs.keyboard,
        "ecarter_les_echecs": True,
    }
    return f"\n{_TO_SETTLE}\n{to_yaml(fields)}"


def starter_of(found: FoundExercise, roles: Roles) -> str:
    """Return the teacher's own starter, or else the solution's headers.

    For an empty function it is nothing, since the pack writes that itself.
    """
    node = _without_its_own_parameters(found)
    read = {name for x in needed_by([found.name], roles.solution, found.uses) for name in x.binds}
    begun = [
        each
        for each in roles.starter
        if each.name in (found.name, *found.helpers)
        or (not each.name and (each.piece.binds & read) - roles.supplied_names)
    ]
    is_bare = len(begun) == 1 and is_stub(begun[0].piece) and _is_bare(begun[0].piece.node)
    if any(each.name == found.name for each in begun):
        sources = [each.piece.source.rstrip() for each in begun]
        return "" if is_bare else as_a_block("\n\n\n".join(sources))
    if not found.helpers and _is_bare(node):
        return ""
    definitions = [*(roles.definition(name).node for name in found.helpers), node]
    return as_a_block("\n\n\n".join(_emptied(each, found) for each in definitions))


def _without_its_own_parameters(found: FoundExercise) -> ast.stmt:
    """Return its definition, without the parameters that would give the solution's idea away."""
    node, count = found.definition.node, found.own_parameters
    if isinstance(node, ast.FunctionDef) and count:
        node = copy.deepcopy(node)
        del node.args.args[-count:], node.args.defaults[-count:]
    return node


def _is_bare(node: ast.AST | None) -> bool:
    """Tell whether a function's header has nothing but its parameters' names."""
    if not isinstance(node, ast.FunctionDef):
        return False
    return not node.returns and bool(re.fullmatch(r"[\w, ]*", ast.unparse(node.args)))


def _emptied(node: ast.stmt, found: FoundExercise) -> str:
    """Return a definition with `...` in the place of its code."""
    if isinstance(node, ast.ClassDef):
        used = " ".join([*found.methods, *(each.text for each in found.sessions)])
        methods = methods_of(node)
        kept = [x for x in methods if x.name.startswith("__") or x.name in re.findall(r"\w+", used)]
        body = "\n\n".join(_emptied(each, found) for each in kept) or "..."
        return f"class {node.name}:\n{textwrap.indent(body, '    ')}"
    assert isinstance(node, ast.FunctionDef)
    result = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    is_the_exercise = node.name == found.name and not found.is_a_class
    prose = "" if is_the_exercise else prose_of(ast.get_docstring(node) or "")
    prose = without_private_notes(prose)[0]
    docstring = f'"""{prose}"""\n' if prose and not set(prose) & set('\\"') else ""
    decorators = "".join(
        f"@{ast.unparse(x)}\n" for x in node.decorator_list if "cache" not in ast.unparse(x)
    )
    name = "__str__" if node.name == "__repr__" and found.repr_stands_for_str else node.name
    header = f"{decorators}def {name}({ast.unparse(node.args)}){result}:"
    return f"{header}\n{textwrap.indent(f'{docstring}...', '    ')}"


def _source_of(statements: Sequence[FileStatement]) -> str:
    text = ""
    for before, statement in zip([None, *statements], statements):
        is_apart = before is not None and (before.name or statement.name)
        text += ("\n\n\n" if is_apart else "\n") + statement.source
    return as_a_block(text)


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def to_yaml(fields: Mapping[str, Any], is_inline: bool = False) -> str:
    """Write YAML as a teacher would: text in blocks, keys in order, and none that is empty."""
    said = {key: value for key, value in fields.items() if value or value == 0}
    style = None if is_inline else False
    options: Any = {"allow_unicode": True, "sort_keys": False, "width": 10**6}
    return str(yaml.dump(said, Dumper=_Dumper, default_flow_style=style, **options)) if said else ""


def as_a_block(text: str) -> str:
    """Return a text as YAML shows it best: with neither tabs nor trailing spaces."""
    lines = [
        re.sub(r"^\s+", lambda x: x[0].expandtabs(4), line).rstrip() for line in text.split("\n")
    ]
    return "\n".join(lines).strip("\n") + "\n" if text.strip() else ""
