"""What is worth saying beside the one problem: how the function was run, and what was not.

Each `of_…` function returns its remarks, of which there is most often none.
"""

from __future__ import annotations

import re
from typing import Collection, Iterator, Sequence

from grader.common.text import listed
from grader.diagnosis.syntax import explain_syntax
from grader.judge.constraints import FORMAT, RECURSION, Breach
from grader.judge.techniques import BY_BEHAVIOUR, phrase_of
from grader.marking.criteria import Checklist
from grader.model.exercise import Exercise, Form, Technique
from grader.model.outcome import Outcome
from grader.model.result import Place, Problem, Verdict
from grader.model.values import Printed, Transcript
from grader.submission.blanks import shape
from grader.submission.blocks import Paste
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function, Module
from grader.submission.pieces import Kind, Piece

_MAX_SYNTAX_ERRORS = 3
_FEW_CASES = 20
_PASTES = {
    Paste.FENCES: "des balises ```",
    Paste.LINE_NUMBERS: "des numéros de ligne",
    Paste.PROMPTS: "des marques en début de ligne (>>>, In [1]:…)",
    Paste.TRACEBACK: "un message d'erreur de Python",
    Paste.SPACES: "des espaces insécables",
    Paste.QUOTES: "des guillemets typographiques",
    Paste.SIGNS: "des tirets ou des signes typographiques",
    Paste.MARGIN: "une indentation en trop",
}
_NOUNS = {Form.CLASS: "classe", Form.PROGRAM: "solution"}  # feminine, as « fonction » is
_THE_FUNCTION = r"\b([Tt]a|[Cc]ette|Une(?= fonction (?:qu|dont))) fonction\b"


def addressed(verdict: Verdict, form: Form) -> Verdict:
    """Reword a verdict for a class, a program or a method: our sentences speak of a function."""
    noun = "méthode" if "." in verdict.name else _NOUNS.get(form)
    if noun is None:
        return verdict

    def worded(text: str) -> str:
        return re.sub(_THE_FUNCTION, rf"\1 {noun}", text)

    problem, justification = verdict.problem, verdict.justification
    if problem:
        problem = problem._replace(
            explanation=worded(problem.explanation),
            questions=list(map(worded, problem.questions)),
        )
    return verdict._replace(
        problem=problem,
        justification=justification
        and justification._replace(sentence=worded(justification.sentence)),
        remarks=list(map(worded, verdict.remarks)),
    )


def of_the_name(spelt: str, accepted: Sequence[str]) -> list[str]:
    """Remark on a name that is not spelt as the exercise asks."""
    if spelt in accepted:
        return []
    return [f"Ta fonction s'appelle {spelt} : l'énoncé demande exactement {accepted[0]}."]


def of_other_versions(function: Function) -> list[str]:
    """Say which version is marked, where the function is defined several times."""
    module, name = function.module, function.name
    versions = [
        piece for piece in module.binding(name) if piece.kind in (Kind.DEFINITION, Kind.BROKEN)
    ]
    if len(versions) < 2:
        return []
    if versions[-1] is not function.piece and function.piece.kind is Kind.DEFINITION:
        later = _position(versions[-1].block.place(versions[-1].first))
        return [
            f"Plus bas ({later}), une version de {name} qui reste à écrire remplace la tienne "
            "quand Python exécute le fichier : efface-la. C'est la tienne qui est notée."
        ]
    written = {shape(piece) for piece in module.definitions(name) if piece in versions}
    if len(written) < 2 or module.extended_by(function.piece):
        return []
    last = _position(function.place)
    return [f"{name} est écrite plusieurs fois : seule la dernière version ({last}) est notée."]


def _position(place: Place) -> str:
    """Write a place without its file's name."""
    return str(place)[len(place.file) + len(", ") :]


def of_supplied_helpers(linked: LinkedFunction, replaced: Collection[str]) -> list[str]:
    """Name the helpers for which a reference stood in."""
    return [
        f"Testée avec une version juste de {name}, pour que la même erreur ne compte pas deux fois."
        if name in replaced
        else f"{name} n'est pas écrite dans ta copie : le correcteur a fourni la sienne."
        for name in sorted({missing.name for missing in linked.missing_helpers})
    ]


def of_borrowed_and_hidden_names(linked: LinkedFunction) -> list[str]:
    """Remark on helpers taken from another file, and on variables that hide Python's functions."""
    borrowed = [
        f"{function.name} a été prise dans ton fichier {function.module.file}. "
        "Pour que ton programme marche seul, importe-la ou recopie-la ici."
        for function in linked.borrowed
    ]
    shadows = [
        f"Ligne {shadow.piece.first}, ta variable {shadow.name} masque la fonction {shadow.name} "
        "de Python : donne-lui un autre nom."
        for shadow in linked.shadows
    ]
    return list(dict.fromkeys(borrowed + shadows))


def of_the_arguments(checklist: Checklist) -> list[str]:
    """Remark on a change to the arguments, where that is not the main problem."""
    if checklist.passed and checklist.reorders:
        return [
            "Ta fonction change l'ordre d'une liste qu'elle reçoit : "
            "mieux vaut travailler sur une copie."
        ]
    if checklist.wrong and checklist.altering:
        return ["Ta fonction modifie aussi ce qu'elle reçoit : travaille sur une copie."]
    return []


def of_needless_decimals(exercise: Exercise, outcomes: Sequence[Outcome]) -> list[str]:
    """Remark on `3.0` where every answer is an integer, although it passes for `3`."""
    wanted = (pair for case in exercise.cases for x in case.answers[:1] for pair in _numbers(x))
    given = [pair for outcome in outcomes[:_FEW_CASES] for pair in _numbers(outcome.value)]
    suspects = {place for place, is_a_decimal in given if is_a_decimal}
    integers = set()
    for place, is_a_decimal in wanted:
        if not suspects:
            break
        integers.add(place)
        if is_a_decimal:
            suspects.discard(place)
    if not suspects & integers:
        return []
    return [
        "Ta fonction donne un nombre à virgule (comme 3.0) là où l'on attend un entier (3). "
        "Cela ne te coûte aucun point, mais vient-il d'un float ou d'un / ?"
    ]


def _numbers(value: object) -> Iterator[tuple[str, bool]]:
    """Yield, for each number, the words printed before it and whether it is a decimal."""
    if isinstance(value, Printed):
        for words, decimals in re.findall(r"([^\d\n\0]*)\d+(\.\d+)?", value.text):
            yield f">{words.strip()}", bool(decimals)
    elif isinstance(value, (int, float)):
        yield "", isinstance(value, float)
    elif isinstance(value, Transcript):
        yield from _numbers(value.steps)
    elif isinstance(value, (list, tuple, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)


def explain_breach(breach: Breach) -> Problem:
    """Say which forbidden word the function uses, or which required one it lacks."""
    if breach.is_missing:
        what = "une récursion" if breach.word == RECURSION else f"« {breach.word} »"
        explanation = f"L'énoncé exige {what}, que ta fonction n'emploie pas."
        return Problem(explanation, "exige", place=breach.place)
    lead = "L'énoncé interdit"
    if breach.is_detour:
        lead = "Comme l'énoncé a des interdits, il exclut aussi"
    also = ", y compris dans une f-string ou avec %" if breach.word == FORMAT else ""
    explanation = f"{lead} « {breach.word} »{also} : l'exercice consiste à s'en passer."
    return Problem(explanation, "interdit", place=breach.place)


def explain_another_way(technique: Technique, place: Place) -> Problem:
    """Say that a right function does not work as the statement asks."""
    verb = "semble s'y prendre" if technique.word in BY_BEHAVIOUR else "s'y prend"
    explanation = (
        f"Ta fonction donne les bons résultats, mais l'énoncé demande {phrase_of(technique.word)}, "
        f"et elle {verb} autrement."
    )
    if technique.share is None:
        explanation += " Reprends-la, ou ton professeur dira ce qu'elle vaut."
    return Problem(explanation, "demarche", place=place)


def of_pasting(modules: Sequence[Module]) -> list[str]:
    """Name the traces of copying and pasting that were removed from each file."""
    remarks = []
    for module in modules:
        found = dict.fromkeys(paste for block in module.blocks for paste in block.mended)
        if found:
            traces = listed(_PASTES[paste] for paste in found)
            remarks.append(
                f"{module.file} contient {traces}, peut-être à cause d'un copier-coller. Cela ne "
                "te coûte aucun point, mais Python peut refuser ce fichier tel quel."
            )
    return remarks


def of_what_was_not_run(not_run: list[Piece], told: Collection[Problem | None]) -> list[str]:
    """Remark on the pieces that were not run. A syntax error already `told` is not repeated."""
    broken = [piece for piece in not_run if piece.kind is Kind.BROKEN]
    broken = [piece for piece in broken if piece.binds or not piece.block.may_hold_prose]
    problems = map(explain_syntax, broken[:_MAX_SYNTAX_ERRORS])
    remarks = [f"{each.place} : {each.explanation}" for each in problems if each not in told]
    if any(piece.kind is Kind.STATEMENT for piece in not_run):
        remarks.append(
            "Seules tes fonctions ont été exécutées : "
            "le reste du fichier (essais, print, input…) ne l'a pas été."
        )
    return remarks
