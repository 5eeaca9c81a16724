"""Run `grader trancher`: ask a pack's open questions one at a time, and keep the answers."""

from __future__ import annotations

import re
import sys
from argparse import Namespace

from grader.authoring import settling
from grader.authoring.questions import CHOICES, ONLY_THE_TESTS, WRONG, YES, foreseen
from grader.authoring.sources import ExerciseSource, read_sources
from grader.cli.packs import authors_root
from grader.cli.teacher.printing import say_lines
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.common.text import counted, fold, listed, printable, shorten
from grader.judge.techniques import share_of
from grader.model.exercise import DRAWN_INPUTS
from grader.pack.full import FullPack, open_pack
from grader.pack.layout import CORRECTIONS
from grader.report.terminal import say
from grader.runner.interface import Backend
from grader.storage.raised_questions import RaisedQuestion, raised_on


def run(options: Namespace, backend: Backend) -> int:
    pack = open_pack(authors_root(options.pack), LazyTools())
    ids = [id for name in options.ids for id in _ids_of(pack, name)] or list(pack.signatures)
    sources = read_sources(pack.root).exercises
    raised = [each for each in raised_on(pack.root) if each.exercise in ids]
    questions = [each for each in raised if settling.is_open(sources[each.exercise], each.key)]
    if not questions:
        questions = [each for id in ids for each in foreseen(pack.exercise(id))]
        say(
            "Aucune copie corrigée ici n'attend de réponse. "
            + ("Voici ce qui pourrait en faire attendre une.\n" if questions else "\n")
        )
    kept = 0
    for rank, question in enumerate(questions, 1):
        source = read_sources(pack.root).exercises[question.exercise]
        if settling.is_open(source, question.key):  # an earlier answer may have closed it
            say(f"\nQuestion {rank} sur {len(questions)} · {printable(source.signature.name)}\n")
            try:
                kept += _ask(pack, source, question)
            except EOFError:
                break
    if kept:
        say(f"\n{counted(kept, 'réponse gardée')} dans le pack. Relancez votre correction.\n")
        say("Un kit ou une page déjà donnés aux élèves n'en savent rien : refaites-les.\n")
    return 0


def _ids_of(pack: FullPack, name: str) -> list[str]:
    """Return the exercise of that name, or those of the assignment."""
    if name in pack.assignments:
        return [item.exercise for item in pack.assignments[name].items]
    return [pack.signature_named(name).id]


def _ask(pack: FullPack, source: ExerciseSource, question: RaisedQuestion) -> bool:
    """Ask one question, and tell whether an answer was kept."""
    say_lines([question.calls[0].text])
    for each in question.calls:
        say(_indented(each.call) + _indented(each.expected, "votre solution : "))
        say(_indented(each.got, "une copie      : "))
    say_lines(filter(None, [question.remark]))
    techniques = {each.word: each for each in pack.exercise(question.exercise).techniques}
    try:
        if question.key in techniques:
            return _ask_for_a_share(source, question.key, share_of(techniques[question.key]))
        return _ask_about_inputs(source, question.key)
    except GraderError as error:
        say(f"{printable(str(error))}\n")
        return False


def _indented(text: str, lead: str = "") -> str:
    lines = f"{lead}{printable(text)}".split("\n")
    return "    " + f"\n    {' ' * len(lead)}".join(lines) + "\n" if text else ""


def _ask_about_inputs(source: ExerciseSource, key: str) -> bool:
    say_lines(f"  {word:10} {meaning}" for word, meaning in CHOICES.items())
    say_lines([ONLY_THE_TESTS] if key == DRAWN_INPUTS else [])
    words = "|".join(f"{word}|{word[0]}" for word in CHOICES)
    answer = _answer(words, listed(CHOICES, "ou"))
    if answer and WRONG.startswith(answer):
        path = source.root / CORRECTIONS / (source.signature.subject or f"{source.signature.id}.py")
        say_lines(
            [f"Corrigez {path}, puis relancez votre correction. D'ici là, ces copies attendent."]
        )
        return False
    if answer:
        _say_where(source, settling.settle_inputs(source, key, YES.startswith(answer)))
    return bool(answer)


def _say_where(source: ExerciseSource, to_put_back: str) -> None:
    say_lines(
        [f"C'est gardé. Pour y revenir, remettez « {to_put_back} » dans {source.document.path}."]
    )


def _ask_for_a_share(source: ExerciseSource, word: str, proposed: float) -> bool:
    answer = _answer(r"o|oui|(100|0|[1-9]\d?) ?%?", "oui, ou un pourcentage entier de 0 à 100")
    if answer:
        share = proposed if YES.startswith(answer) else int(answer.rstrip("% ")) / 100
        _say_where(source, settling.settle_technique(source, word, share))
    return bool(answer)


def _answer(pattern: str, allowed: str) -> str:
    """Read lines until one is allowed. An empty one leaves the question open."""
    while True:
        say(f"Votre réponse ({allowed} ; Entrée pour passer) : ")
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            say("\n")
        if not line:
            raise EOFError
        answer = " ".join(fold(line).split())
        if not answer or re.fullmatch(pattern, answer):
            return answer
        say_lines([f"« {shorten(line.strip(), 40)} » n'est pas une des réponses possibles."])
