"""Say in one line why a wrong function earns what it does. Pupil and teacher read the same."""

from __future__ import annotations

from typing import Sequence

from grader.common.text import counted, listed, number
from grader.judge.techniques import phrase_of, share_of
from grader.marking.credit import Credit, WrongRun
from grader.marking.criteria import Checklist, NoCredit
from grader.marking.methods import sound_methods
from grader.marking.progress import MOST, NEXT_TO_NOTHING
from grader.model.exercise import Technique
from grader.model.result import Ground, Justification, Slip
from grader.model.trees import name_of

UNTOUCHED = Justification(
    Ground.STARTER, "Le code de départ n'a pas été modifié : il ne rapporte aucun point."
)
UNFINISHED = Justification(
    Ground.STARTER,
    "Tant qu'il reste du code à écrire, ce qui était fourni ne rapporte aucun point.",
)
UNFINISHED_ALONE = Justification(
    Ground.STARTER, "Un code dont une partie reste à écrire ne rapporte rien."
)
FORBIDDEN = Justification(
    Ground.CRITERIA, "Une fonction qui enfreint un interdit ne rapporte aucun point."
)
OMITTED = Justification(
    Ground.CRITERIA, "Une fonction qui n'emploie pas ce que l'énoncé exige ne rapporte aucun point."
)
_UNREADABLE = "Une fonction que Python ne peut pas lire ne rapporte aucun point."
_NO_CREDIT = {
    NoCredit.NEVER_RIGHT: (
        "Une fonction qui ne donne jamais le bon résultat ne rapporte aucun point."
    ),
    NoCredit.SELDOM_RETURNS: (
        "La plupart des essais n'ont donné aucun résultat, et les autres ne suffisent pas à "
        "rapporter des points."
    ),
    NoCredit.CONSTANT: "Une fonction qui renvoie toujours la même chose ne rapporte aucun point.",
    NoCredit.UNIFORM: (
        "Une fonction dont les résultats ne contiennent qu'une valeur ne rapporte aucun point."
    ),
    NoCredit.ARGUMENT: "Une fonction qui rend son argument tel quel ne rapporte aucun point.",
}
_WHATEVER_THE_SOLUTION = (Ground.TABLE, Ground.STARTER)
_MAX_ACHIEVED = 3
_WHATEVER_IT_RAISES = (NoCredit.CONSTANT, NoCredit.UNIFORM, NoCredit.ARGUMENT)


def justification_of(
    credit: Credit, checklist: Checklist | None, raises: bool, is_indicative: bool = False
) -> Justification:
    """Word the ground of a credit. `checklist` is None for code that does not parse."""
    sentence = _sentence(credit, checklist, raises)
    if is_indicative and credit.share < MOST and credit.ground not in _WHATEVER_THE_SOLUTION:
        sentence += " Comparée à la correction, que ce kit n'a pas, elle peut valoir plus."
    return Justification(credit.ground, sentence)


def of_another_way(technique: Technique) -> Justification:
    """Word the points of a right function that does not work as the statement asks."""
    share = share_of(technique)
    earned = f"rapporte {_percent(share)} des points" if share else "ne rapporte aucun point"
    sentence = f"Un résultat juste, obtenu autrement, {earned}."
    return Justification(Ground.CRITERIA, sentence)


def of_the_cost(checklist: Checklist) -> Justification:
    """Word the points of a function that fails only the criterion of cost."""
    sentence = f"Sans le critère du coût, il reste {_percent(checklist.share)} des points."
    return Justification(Ground.CRITERIA, sentence)


def _sentence(credit: Credit, checklist: Checklist | None, raises: bool) -> str:
    ground, worth = credit.ground, _percent(credit.worth)
    if credit.missed:
        lead = f"Elle est fausse, et l'énoncé demande {phrase_of(credit.missed.word)}"
        return f"{lead} : il reste {_percent(credit.share)} des points."
    if ground is Ground.REPAIR:
        return _of_a_repair(credit)
    if ground is Ground.BORROWING:
        others = f", en plus de {_slips(credit.slips[1:])}" if credit.slips[1:] else ""
        lead = f"Tout est juste, sauf une étape, fausse ou absente{others}"
        return f"{lead} : il reste {_percent(credit.share)} des points."
    if ground is Ground.PROGRESS and credit.run:
        return _of_the_progress(credit.run, credit.share)
    if ground is Ground.STARTER and not credit.share:
        return "Ce code n'est pas plus près d'être juste que celui de départ : aucun point."
    if ground is Ground.STEP:
        lead = "Le travail n'aboutit pas, mais l'une de ses étapes est faite"
        return f"{lead} : {_percent(credit.share)} des points."
    less = f", moins {_percent(credit.cost)} pour {_slips(credit.slips)}" if credit.slips else ""
    if ground is Ground.STARTER:
        return f"Le chemin fait depuis le code de départ rapporte {worth} des points{less}."
    if ground is Ground.MISTAKE:
        return f"Cette erreur connue laisse {worth} des points{less}."
    if ground is Ground.METHODS and credit.run:
        run = credit.run
        sound = listed(sound_methods(run.exercise, run.linked, run.outcomes))
        lead = f"Tant qu'on n'appelle que {sound}, ta classe est juste"
        return f"{lead} : cela vaut {worth} des points{less}."
    if ground is Ground.GUESS:
        lead = "Elle ignore un de ses paramètres, et ses bonnes réponses tiennent donc du hasard"
        return f"{lead} : elles ne rapportent que {worth} des points{less}."
    if ground is Ground.TABLE:
        lead = "Elle réussit les cas connus d'avance, et presque aucun autre"
        return f"{lead} : cela ne rapporte que {worth} des points{less}."
    if credit.run and credit.worth < credit.run.checklist.share:
        lead = "Elle est trop rarement juste pour que ses critères rapportent"
        return f"{lead} plus de {worth} des points{less}."
    if credit.share:
        return f"Les critères réussis rapportent {worth} des points{less}."
    return _why_no_points(checklist, raises) if checklist else _UNREADABLE


def _of_the_progress(run: WrongRun, share: float) -> str:
    """Name what is achieved, in the pupil's own code."""
    if share <= NEXT_TO_NOTHING or run.progress is None:
        return f"Le travail est à peine commencé : {_percent(share)} des points."
    names = [name_of(term) for term in run.progress.achieved if name_of(term)][:_MAX_ACHIEVED]
    lines = sorted({term.lineno for term in run.progress.achieved})[:_MAX_ACHIEVED]
    if names:
        verb = "prennent" if names[1:] else "prend"
        done = f"{listed(names)} {verb} les bonnes valeurs"
    elif lines:
        done = f"tu calcules ce qu'il faut {'aux lignes' if lines[1:] else 'à la ligne'} "
        done += listed(map(str, lines))
    elif run.progress.answers > run.progress.structure:
        done = "tes résultats sont en partie justes"
    else:
        done = "ton code a en partie la forme qu'il faut"
    estimate = f"Le correcteur l'estime à {_percent(share)} des points"
    return f"Une partie du travail est faite : {done}. {estimate}, sauf avis de ton professeur."


def _of_a_repair(credit: Credit) -> str:
    slips = _slips(credit.slips)
    if not credit.share:
        return f"Il y a {slips} : au barème de ce devoir, il ne reste aucun point."
    of_logic = sum(not slip.nature.is_of_form for slip in credit.slips)
    lead = "Presque juste" if len(credit.slips) == 1 or not of_logic else "À reprendre"
    if credit.worth < 1:
        slips += ", et trop d'étapes"
    return f"{lead} : {slips}, soit {_percent(1 - credit.share)} des points en moins."


def _slips(slips: Sequence[Slip]) -> str:
    """Count the slips of form and those of logic, in French."""
    of_form = sum(slip.nature.is_of_form for slip in slips)
    counts = {"de forme": of_form, "de logique": len(slips) - of_form}
    return listed(f"{counted(n, 'étourderie')} {kind}" for kind, n in counts.items() if n)


def _why_no_points(checklist: Checklist, raises: bool) -> str:
    reason = checklist.no_credit
    if reason is None:
        return "Aucun des critères qui rapportent des points n'est réussi."
    if raises and reason in _WHATEVER_IT_RAISES:
        return f"{_NO_CREDIT[reason][:-1]}, même si elle s'arrête parfois sur une erreur."
    return _NO_CREDIT[reason]


def _percent(share: float) -> str:
    return f"{number(round(100 * share, 1))} %"
