"""The code that pupils start from: the teacher's own, or else the solution's headers."""

from __future__ import annotations

import ast
import re
import textwrap

from grader.importing.definitions import needed_by, prose_of
from grader.importing.exercises import Found
from grader.importing.prose import without_private_notes
from grader.importing.roles import Roles
from grader.importing.yaml_text import block
from grader.submission.blanks import is_stub


def starter_of(found: Found, roles: Roles) -> str:
    """Nothing for an empty function, which the pack writes itself."""
    node = found.definition.node
    read = {name for x in needed_by([found.name], roles.solution, found.uses) for name in x.binds}
    handouts = [
        each
        for each in roles.handouts
        if each.name in (found.name, *found.helpers)
        or (not each.name and (each.piece.binds & read) - roles.supplied_names)
    ]
    is_bare = len(handouts) == 1 and is_stub(handouts[0].piece) and _is_bare(handouts[0].piece.node)
    if any(each.name == found.name for each in handouts):
        sources = [each.piece.source.rstrip() for each in handouts]
        return "" if is_bare else block("\n\n\n".join(sources))
    if not found.helpers and _is_bare(node):
        return ""
    definitions = [roles.definition(name).node for name in (*found.helpers, found.name)]
    return block("\n\n\n".join(_emptied(each, found) for each in definitions))


def _is_bare(node: ast.AST | None) -> bool:
    """Whether its header has nothing but its parameters' names."""
    if not isinstance(node, ast.FunctionDef):
        return False
    return not node.returns and bool(re.fullmatch(r"[\w, ]*", ast.unparse(node.args)))


def _emptied(node: ast.stmt, found: Found) -> str:
    if isinstance(node, ast.ClassDef):
        used = " ".join([*found.methods, *(each.text for each in found.sessions)])
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        kept = [x for x in methods if x.name.startswith("__") or x.name in re.findall(r"\w+", used)]
        body = "\n\n".join(_emptied(each, found) for each in kept) or "..."
        return f"class {node.name}:\n{textwrap.indent(body, '    ')}"
    assert isinstance(node, ast.FunctionDef)
    result = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    prose = prose_of(ast.get_docstring(node) or "") if node is not found.definition.node else ""
    prose = without_private_notes(prose)[0]
    docstring = f'"""{prose}"""\n' if prose and not set(prose) & set('\\"') else ""
    decorators = "".join(
        f"@{ast.unparse(x)}\n" for x in node.decorator_list if "cache" not in ast.unparse(x)
    )
    name = "__str__" if node.name == "__repr__" and found.repr_stands_for_str else node.name
    header = f"{decorators}def {name}({ast.unparse(node.args)}){result}:"
    return f"{header}\n{textwrap.indent(f'{docstring}...', '    ')}"
