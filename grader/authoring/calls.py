"""Read the calls that a teacher writes in an exercise: examples, edge cases, a property's second call."""

from __future__ import annotations

import ast
import doctest
from collections.abc import Iterator
from typing import Any

from grader.authoring.running import describe
from grader.authoring.solutions import Solutions, plain
from grader.authoring.sources import Source
from grader.judge.comparison import is_right
from grader.judge.display import literal
from grader.model import Case, Origin


def written_cases(source: Source, solutions: Solutions, words: dict[str, Any]) -> Iterator[Case]:
    scope = dict(words)
    for key, origin in (("exemples", Origin.EXAMPLE), ("cas_limites", Origin.EDGE)):
        for line, code, wanted in _calls(source, key):
            try:
                arguments = arguments_of(source, code, scope)
                expected = [plain(eval(wanted, scope))] if wanted else []
            except Exception as error:
                raise source.document.error(
                    f"appel ou résultat illisible ({describe(error)})", key, below=line
                ) from None
            if arguments is None:
                continue
            case = solutions.case(origin, arguments)
            if case is None:
                raise source.document.error("la fonction reponses écarte cet appel", key, below=line)
            if expected and not is_right(solutions.exercise, case, expected[0]):
                found = f"la correction donne {literal(case.answers[0])}" if case.answers else "une propriété le refuse"
                raise source.document.error(f"l'exemple annonce {wanted}, mais {found}", key, below=line)
            yield case


def _calls(source: Source, key: str) -> list[tuple[int, str, str]]:
    """Each call's line in the block, its code, and the result written under it."""
    text: str = getattr(source.spec, key)
    if ">>>" not in text and key == "cas_limites":
        lines = enumerate(text.split("\n"), 1)
        return [(rank, line.strip(), "") for rank, line in lines if line.strip() and not line.strip().startswith("#")]
    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError:
        examples = []
    if text and not examples:
        raise source.document.error("il faut des lignes « >>> appel », chacune suivie de son résultat", key)
    return [(example.lineno + 1, example.source, example.want.strip()) for example in examples]


def arguments_of(source: Source, code: str, scope: dict[str, Any]) -> list[Any] | None:
    """The arguments of a call to the exercise's function. An assignment is run, and gives None."""
    [statement] = ast.parse(code).body
    if isinstance(statement, ast.Assign):
        exec(code, scope)
        return None
    call, signature = getattr(statement, "value", None), source.signature
    if isinstance(call, ast.Call) and getattr(call.func, "id", "") == signature.name and not call.keywords:
        arguments: list[Any] = plain(eval(code, {**scope, signature.name: lambda *values: list(values)}))
        if len(arguments) == len(signature.parameters):
            return arguments
    raise ValueError(f"il faut un appel de la forme {signature.spelt()}")
