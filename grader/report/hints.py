"""Give a pupil their hints one at a time, and count their tries and their hints."""

from __future__ import annotations

import zlib
from typing import Any, Mapping, Sequence

from grader.common.record import NamedTuple
from grader.common.text import printable
from grader.model.efforts import Effort
from grader.model.result import Result, Status, Verdict

_NONE_IN_A_TEST = "Il n'y a pas d'indice pendant un contrôle."
_NONE_NEEDED = "Tous les essais réussissent : tu n'as pas besoin d'indice."
_NO_EXERCISE = "Pour un indice, donne à ton fichier le nom du devoir, ou à ta fonction le sien."
_NONE_LEFT = "Déroule un exemple à la main, puis appelle ton professeur."


def held_back(result: Result) -> Result:
    """Take out of the explanations the questions that are hints."""
    return result._replace(verdicts=list(map(_without_its_questions, result.verdicts)))


def _without_its_questions(verdict: Verdict) -> Verdict:
    if verdict.problem is None:
        return verdict
    explanation = verdict.problem.explanation
    for question in (each for each in verdict.problem.questions if each in verdict.hints):
        explanation = explanation.replace(question, "")
    return verdict._replace(problem=verdict.problem._replace(explanation=explanation.strip()))


def stuck_on(result: Result) -> Verdict | None:
    """Return the first exercise that is begun and not right, or else the first that is to do."""
    left = [verdict for verdict in result.verdicts if verdict.status is not Status.PASSED]
    left = [verdict for verdict in left if verdict.hints or not verdict.by_hand]
    return min(left, key=_remoteness, default=None)


def _remoteness(verdict: Verdict) -> tuple[bool, ...]:
    waits = verdict.status is Status.UNGRADED and not verdict.questions  # on another exercise
    return verdict.by_hand, waits, not verdict.attempted, not verdict.hints


def told(result: Result, count: int) -> list[str]:
    """Return the first hints for the exercise that the pupil is stuck on, or why there is none."""
    verdict = stuck_on(result)
    if verdict is None:
        return [why_no_hint(result)]
    total = len(verdict.hints)
    said = [
        f"Indice {rank} sur {total}, pour {verdict.name}. {hint}"
        for rank, hint in enumerate(verdict.hints[:count], 1)
    ]
    return [*said, why_no_hint(result)] if count > total else said


def invitation(result: Result, how: str) -> str:
    """Return the line that says how to get a hint, or else what comes next."""
    verdict = stuck_on(result)
    if verdict and verdict.hints:
        return f"Pour un indice, {how}.\n"
    if result.passed and result.next_up:
        return f"La suite, c'est « {printable(result.next_up.title)} ».\n"
    return ""


def why_no_hint(result: Result) -> str:
    verdict = stuck_on(result)
    if result.is_a_test:
        return _NONE_IN_A_TEST
    if verdict is None:
        return _NONE_NEEDED if result.verdicts else _NO_EXERCISE
    return (
        f"Il n'y a {'plus' if verdict.hints else 'pas'} d'indice pour {verdict.name}. {_NONE_LEFT}"
    )


class _Entry(NamedTuple):
    """What the journal knows of one exercise. A page stores it, as a JSON object."""

    tries: int = 0
    fingerprint: int = 0  # of the code that was graded last
    opened: Sequence[int] = ()  # a number for each hint


class Journal:
    """A pupil's tries and hints on one assignment, by the name of each exercise."""

    def __init__(self, stored: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        self._entries = {name: _Entry(**fields) for name, fields in (stored or {}).items()}

    @property
    def stored(self) -> dict[str, dict[str, Any]]:
        return {name: entry._asdict() for name, entry in self._entries.items()}

    @property
    def efforts(self) -> list[Effort]:
        return [Effort(name, each.tries, len(each.opened)) for name, each in self._entries.items()]

    def count_tries(self, result: Result) -> None:
        """Count a try for each function that is written, and has changed since its last one."""
        for verdict in result.marked:
            entry = self._entry(verdict)
            if verdict.attempted and verdict.fingerprint != entry.fingerprint:
                self._entries[verdict.name] = _Entry(
                    entry.tries + 1, verdict.fingerprint, entry.opened
                )

    def opened(self, verdict: Verdict) -> list[str]:
        """Return those of its hints that the pupil has already asked for."""
        return [hint for hint in verdict.hints if _number_of(hint) in self._entry(verdict).opened]

    def open_the_next(self, verdict: Verdict) -> int:
        """Open the first hint that is still closed. Return its rank, or 0 if there is none."""
        entry, opened = self._entry(verdict), self.opened(verdict)
        for rank, hint in enumerate(verdict.hints, 1):
            if hint not in opened:
                numbers = [*entry.opened, _number_of(hint)]
                self._entries[verdict.name] = entry._replace(opened=numbers)
                return rank
        return 0

    def next_hint(self, result: Result) -> str:
        """Open the next hint for the exercise that the pupil is stuck on, and word it."""
        verdict = stuck_on(result)
        rank = self.open_the_next(verdict) if verdict else 0
        return told(result, rank)[-1] if rank else why_no_hint(result)

    def _entry(self, verdict: Verdict) -> _Entry:
        return self._entries.get(verdict.name, _Entry())


def _number_of(hint: str) -> int:
    return zlib.crc32(hint.encode("utf-8", "replace"))
