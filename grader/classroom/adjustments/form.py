"""The fields that the teacher's page has for each pupil, and the line that their facts make."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from grader.classroom.adjustments.arithmetic import rescaled
from grader.classroom.adjustments.facts import (
    ACCEPTED,
    Fact,
    PupilFacts,
    Who,
    as_classmates,
    facts_by_pupil,
)
from grader.classroom.adjustments.lines import (
    CODES,
    Adjustment,
    FieldFault,
    TypedField,
    amount_of,
    code_of,
    confirmed,
    signed,
    with_numbers,
)
from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Row
from grader.classroom.tables import tidy
from grader.common.errors import GraderError
from grader.common.text import listed, number
from grader.model.result import Verdict

_LABELS = {"mark": "note", "comment": "commentaire", "bonus": "bonus", "attempt": "essai"}
_NEW_COPY = "Sa copie a changé depuis votre saisie, qui est gardée."


class Form:
    """The fields of one graded class. `place` names them where a table gives a file and a line."""

    def __init__(self, book: Gradebook, place: str) -> None:
        self.pupils = as_classmates([_who(row, book) for row in book.rows])
        self.labels = dict(_LABELS)
        for item in book.assignment.items:
            self.labels[f"points {item.exercise}"] = f"points de {item.name}"
            self.labels[f"comment {item.exercise}"] = f"commentaire sur {item.name}"
        self._book, self._place = book, place
        self._tops = {"mark": book.scale, "bonus": book.scale}  # of the fields that are numbers
        self._tops |= {f"points {id}": top for id, top in book.tops.items()}

    def line(self, who: Who, found: PupilFacts) -> Adjustment:
        """Return the line of adjustments that a pupil's fields show."""
        texts = {}
        for key, facts in self.shown(found).items():
            texts[key] = tidy(self.text(facts))
            if key in self._tops and key != "bonus" and any(fact.is_confirmed for fact in facts):
                texts[key] = confirmed(texts[key], self._tops[key])
        comment = self._whole_comment(texts)
        line = Adjustment(self._place, who.name, comment=comment, attempt=texts["attempt"])
        mark, bonus = TypedField(texts["mark"]), TypedField(texts["bonus"])
        points = {id: TypedField(texts[f"points {id}"]) for id in self._book.tops}
        return with_numbers(line, mark, bonus, points, _explain)

    def _whole_comment(self, texts: dict[str, str]) -> str:
        """Join the comment on the copy, and those on its exercises."""
        items = self._book.assignment.items
        own = {item.name: texts[f"comment {item.exercise}"] for item in items}
        named = [f"{name} : {x}" if len(items) > 1 else x for name, x in own.items() if x]
        return " · ".join(filter(None, [texts["comment"], *named]))

    def shown(self, found: PupilFacts) -> dict[str, list[Fact]]:
        """Return the facts that each field shows. In a conflict, typing replaces only those."""
        return {key: self.values(found, key)[0] for key in self.labels}

    def text(self, facts: list[Fact]) -> str:
        """Return the first fact's value, with what it was out of if the scale has changed."""
        if not facts:
            return ""
        fact, book = facts[0], self._book
        amount = amount_of(tidy(fact.value))
        top = self._tops.get(fact.field)
        if not (top and amount and fact.scale):
            return fact.value
        then = fact.top or top * fact.scale / book.scale
        if amount.out_of is not None or number(then) == number(top):
            return fact.value
        if fact.field == "bonus" or amount.is_signed:
            return signed(rescaled(amount.value, fact.scale, book.scale))
        return f"{fact.value} sur {number(then)}"

    def values(self, found: PupilFacts, key: str) -> list[list[Fact]]:
        """Group the current facts of a field by what they mean: `12.5` is `12,5 sur 20`."""
        values: dict[object, list[Fact]] = {}
        for fact in found.fields.get(key, []):
            text = tidy(self.text([fact]))
            amount = amount_of(text, self._tops[key]) if key in self._tops else None
            if amount and key == "bonus":
                amount = amount._replace(is_signed=True)
            code = code_of(text) if key == "mark" else ""
            values.setdefault(amount or code or text, []).append(fact)
        return list(values.values()) or [[]]

    def settled_lines(self, by_pupil: dict[Who, PupilFacts]) -> list[Adjustment]:
        """Return the lines, for a command. It cannot ask, so it refuses a field with two values."""
        for who, found in by_pupil.items():
            for key, label in self.labels.items():
                texts = [f"« {self.text(facts)} »" for facts in self.values(found, key)]
                if len(texts) > 1:
                    raise GraderError(
                        f"{self._place} : {who.name} a deux saisies ({label}), {listed(texts)}. "
                        "Choisissez dans votre page, puis téléchargez de nouveau votre bureau."
                    )
        lines = [self.line(who, found) for who, found in by_pupil.items()]
        return [line for line in lines if not line.is_blank]

    def by_pupil(self, facts: Collection[Fact]) -> dict[Who, PupilFacts]:
        return facts_by_pupil(facts, self.pupils)


def reviewed(book: Gradebook, by_pupil: dict[Who, PupilFacts]) -> Gradebook:
    """Add to an adjusted gradebook what no line says: what is accepted, which copies are new."""
    pupils = zip(book.rows, by_pupil.items())
    rows = [_with_reminder(_with_accepted(row, found), who, found) for row, (who, found) in pupils]
    return replace(book, rows=rows)


def proposal(row: Row, verdict: Verdict) -> str:
    """Return what accepting an exercise's points stores: it holds for those, and that very copy."""
    digest = row.graded.digest if row.graded else ""
    return f"{number(verdict.points)}/{number(verdict.out_of)} {digest}"


def _with_accepted(row: Row, found: PupilFacts) -> Row:
    answers = {(key, fact.value) for key, facts in found.fields.items() for fact in facts}
    verdicts = row.computed_verdicts
    ids = [x.id for x in verdicts if (f"{ACCEPTED} {x.id}", proposal(row, x)) in answers]
    return replace(row, accepted=frozenset(ids))


def _who(row: Row, book: Gradebook) -> Who:
    hand_in = row.hand_in
    digests = [row.attempts.digest, *(each.graded.digest for each in row.attempts.every)]
    return Who(
        row.name,
        (row.plain_name, *dict.fromkeys([hand_in.name, *row.copy_names] if hand_in else [])),
        tuple(filter(None, dict.fromkeys(digests))),
        hand_in.place if hand_in else "",
        row.group,
        row.identifier,
        row.pupil is not None,
        exercises=tuple(book.tops),
    )


def _explain(fault: FieldFault, typed: TypedField) -> str:
    """Say why a field is refused, with no word of a spreadsheet or of its columns."""
    if fault is FieldFault.SIGNED_POINTS:
        return f"« {typed.amount} » : écrivez tous les points de cet exercice, ou bien un bonus."
    if fault is FieldFault.NOT_A_MARK:
        return f"« {typed.text} » n'est ni une note, ni un code ({', '.join(CODES)})."
    return f"« {typed.text} » n'est pas un nombre de points."


def _with_reminder(row: Row, who: Who, found: PupilFacts) -> Row:
    facts = [fact for each in found.fields.values() for fact in each if fact.is_typed]
    is_seen = any(fact.who.copies[:1] == who.copies[:1] for fact in facts)
    bears_on_the_mark = any(fact.value and not fact.field.startswith("comment") for fact in facts)
    if is_seen or not (bears_on_the_mark and who.copies) or row.reminders:
        return row
    return replace(row, reminders=(_NEW_COPY,))
