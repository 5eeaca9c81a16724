"""Read the calls that a teacher writes: examples, edge cases, a property's second call."""

from __future__ import annotations

import ast
import doctest
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.authoring.loading import describe
from grader.authoring.solutions import Solutions, plain
from grader.authoring.sources import Source
from grader.errors import GraderError
from grader.judge.comparison import is_right
from grader.judge.display import literal
from grader.model.case import Case, Origin
from grader.submission.names import name_of

_ORIGINS = {"exemples": Origin.EXAMPLE, "cas_limites": Origin.EDGE}


class _Written(NamedTuple):
    key: str
    line: int  # in the key's block
    code: str
    result: str


def written_cases(source: Source, solutions: Solutions, words: dict[str, Any]) -> Iterator[Case]:
    scope = dict(words)
    for key in _ORIGINS:
        cases = (_case(source, solutions, written, scope) for written in _calls(source, key))
        yield from filter(None, cases)


def _case(
    source: Source, solutions: Solutions, written: _Written, scope: dict[str, Any]
) -> Case | None:
    def fault(cause: str) -> GraderError:
        return source.document.error(cause, written.key, below=written.line)

    try:
        arguments = arguments_of(source, written.code, scope)
        announced = plain(eval(written.result, scope)) if written.result else None
    except Exception as error:
        raise fault(f"appel ou résultat illisible ({describe(error)})") from None
    if arguments is None:
        return None
    case = solutions.case(_ORIGINS[written.key], arguments)
    if case is None:
        raise fault("la fonction reponses écarte cet appel")
    if written.result and not is_right(solutions.exercise, case, announced):
        found = "une propriété le refuse"
        if case.answers:
            found = f"la correction donne {literal(case.answers[0])}"
        raise fault(f"l'exemple annonce {written.result}, mais {found}")
    return case


def _calls(source: Source, key: str) -> list[_Written]:
    text: str = getattr(source.spec, key)
    if ">>>" not in text and key == "cas_limites":
        lines = enumerate(map(str.strip, text.split("\n")), 1)
        return [_Written(key, n, line, "") for n, line in lines if line and line[0] != "#"]
    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError:
        examples = []
    if text and not examples:
        cause = "il faut des lignes « >>> appel », chacune suivie de son résultat"
        raise source.document.error(cause, key)
    return [_Written(key, each.lineno + 1, each.source, each.want.strip()) for each in examples]


def arguments_of(source: Source, code: str, scope: dict[str, Any]) -> list[Any] | None:
    """The arguments of a call to the exercise's function. An assignment is run, and gives None."""
    [statement] = ast.parse(code).body
    if isinstance(statement, ast.Assign):
        exec(code, scope)
        return None
    call, signature = getattr(statement, "value", None), source.signature
    if isinstance(call, ast.Call) and name_of(call.func) == signature.name and not call.keywords:
        collect = {signature.name: lambda *values: list(values)}
        arguments: list[Any] = plain(eval(code, {**scope, **collect}))
        if len(arguments) == len(signature.parameters):
            return arguments
    raise ValueError(f"il faut un appel de la forme {signature.spelt()}")
