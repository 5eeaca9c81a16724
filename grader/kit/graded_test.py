"""Turn a pack into a graded test, which holds the examples of its statements and nothing else."""

from __future__ import annotations

import re

from grader.common.files import text_of
from grader.judge.display import literal
from grader.model.case import Case, Origin, Script
from grader.model.exercise import Comparison, Exercise, Weights
from grader.model.mistakes import Mistake
from grader.pack.compiled import Compiled
from grader.pack.full import FullPack
from grader.pack.subjects import Subject
from grader.report import statements

_NEXT_PASSAGE = r"\n(?=\s*(?:\n|assert\b|def\b|>>>))"
_CONSTANT = r"'[^']*'|\b\d[\d.]*"


class GradedTest(FullPack):
    """A pack as a test shows it. Whatever is handed out from it is a test, as its index says."""

    def __init__(self, pack: FullPack) -> None:
        signatures = [each._replace(hints=()) for each in pack.index.signatures]
        index = pack.index._replace(signatures=signatures, is_a_test=True)
        super().__init__(pack.root, Compiled(pack.folder, index, pack.unfinished), pack.tools)

    def exercise(self, id: str) -> Exercise:
        exercise = super().exercise(id)
        examples = [case for case in exercise.cases if case.origin is Origin.EXAMPLE]
        if exercise.signature.subject:
            subject = self.subject(exercise.signature.subject)
            examples = [case for case in examples if _is_readable(exercise, case, subject)]
        return _with_only(exercise, examples)

    def mistakes(self, id: str) -> list[Mistake]:
        return []


def _with_only(exercise: Exercise, examples: list[Case]) -> Exercise:
    """Keep what it takes to state an exercise and to check these examples. The rest is left out."""
    deciding = exercise.properties if exercise.comparison is Comparison.PROPERTIES else []
    kept = Exercise(
        signature=exercise.signature,
        statement=exercise.statement,
        reminder="",
        forbidden=exercise.forbidden,
        comparison=exercise.comparison,
        tolerance=exercise.tolerance,
        points=Weights(1, 1, 1),
        properties=[each._replace(points=1) for each in deciding if each.pairs is None],
        inputs=[],
        condition="",
        cases=list(map(_without_messages, examples)),
        arguments=exercise.arguments,
        required=exercise.required,
        files=exercise.files,
        shared=exercise.shared,
        methods=exercise.methods,
        changes_its_tables=exercise.changes_its_tables,
        flaws=exercise.flaws,
    )
    # The teacher still marks the cost, say, so the statement must still tell of it.
    told = list(statements.rules(kept))
    untold = [rule for rule in statements.rules(exercise) if rule not in told]
    return kept._replace(statement="\n\n".join([exercise.statement.strip(), *untold]))


def _without_messages(case: Case) -> Case:
    script = Script(command._replace(message="") for command in case.script)
    return Case(case.origin, case.arguments, case.answers, script)


def _is_readable(exercise: Exercise, case: Case, subject: Subject) -> bool:
    """Tell whether pupils can read an example of a subject, with its answer, in their folder.

    Such an example is a call that they can read. But the correction gives its answer, of which
    `assert f(3) > 0` tells little, and may have worked its arguments out.
    """
    prose = f"{exercise.statement}\n\n{subject.code}"
    data = (text_of(file.data) or "" for file in subject.data)
    words = set(re.findall(r"\w+", _plain("\n".join([prose, *data]))))
    given = "\n".join(command.code for command in case.script) or literal(case.arguments)
    constants = " ".join(re.findall(_CONSTANT, _plain(given)))
    if not words.issuperset(re.findall(r"\w+", constants)):
        return False
    answers = case.answers[:1]
    if case.script and answers:
        steps = zip(case.script, answers[0].steps)
        answers = [step for command, step in steps if command.shows or step is not None]
    name = exercise.signature.name.removesuffix(".__init__").rpartition(".")[2]
    passages = [_squeezed(x) for x in re.split(_NEXT_PASSAGE, prose) if f"{name}(" in x]
    return any(all(_states(passage, answer) for answer in answers) for passage in passages)


def _states(passage: str, answer: object) -> bool:
    """Tell whether an assert, or an example as in a console, says that a call gives this."""
    if isinstance(answer, bool) and passage.startswith("assert"):
        return True
    text = re.escape(_squeezed(literal(answer)))
    return bool(re.search(rf"\)(==|is|[-,#])?{text}(?![\d.])|^assert{text}==", passage))


def _plain(code: str) -> str:
    """Write strings and whole numbers in one way."""
    return re.sub(r"(?<=\d)\.0\b", "", code.replace('"', "'"))


def _squeezed(code: str) -> str:
    return re.sub(r"\s|,(?=\s*[]})])", "", _plain(code))
