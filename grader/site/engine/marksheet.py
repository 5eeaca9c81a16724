"""A graded class on the teacher's page. Its facts are applied as lines of adjustments are."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date

from grader.classroom import pipeline
from grader.classroom.adjustments import reading
from grader.classroom.adjustments.applying import adjusted
from grader.classroom.adjustments.arithmetic import rescaled
from grader.classroom.adjustments.facts import (
    EDITIONS,
    NOT_THEM,
    Fact,
    PupilFacts,
    Who,
    as_classmates,
    current,
    facts_by_pupil,
    key_of,
)
from grader.classroom.adjustments.lines import (
    CODES,
    Adjustment,
    FieldFault,
    RefusedLineError,
    TypedField,
    amount_of,
    code_of,
    confirmed,
    signed,
    with_numbers,
)
from grader.classroom.exports import Publication, moodle, publish, wording
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import ClassRun, History, difference, read_history
from grader.classroom.people.roster import Roster
from grader.classroom.results import Provenance
from grader.classroom.rows import Row
from grader.classroom.tables import tidy
from grader.common.text import counted, listed, number, printable
from grader.pack.layout import digest
from grader.report import feedback
from grader.site.engine.earlier import fields_of
from grader.site.engine.entries import FACTS, Saved, View, about, dumped, entry, question
from grader.storage.workbooks import french_csv

_PLACE = "votre saisie"  # where the command gives a file and a line
_LABELS = {"mark": "note", "comment": "commentaire", "bonus": "bonus", "attempt": "essai"}
_LATEST_TIME = 2**32  # seconds: a clock may be wrong, and a date must be written all the same
_NEW_COPY = "Sa copie a changé depuis votre saisie, qui est gardée."
_FOR_MOODLE = {
    moodle.WORKSHEET: "les notes. Dans le devoir, choisissez « Déposer une feuille d'évaluation », "
    "et permettez-lui d'écraser les notes.",
    moodle.FEEDBACK: "le retour de chaque élève. Choisissez « Déposer plusieurs fichiers de "
    "feedback dans un ZIP », sans le décompresser.",
}


class Marksheet:
    """One graded class, which gives the page its view and its files for any set of facts."""

    def __init__(self, book: Gradebook, job: pipeline.ClassJob, roster: Roster | None) -> None:
        self.folder, self.assignment = job.folder, book.assignment.name
        self.pupils = as_classmates([_who(row, book) for row in book.rows])
        self._book, self._job, self._roster = book, job, roster
        points = {f"points {x.exercise}": f"points de {x.name}" for x in book.assignment.items}
        self._labels = _LABELS | points
        self._fields = ["mark", "comment", "bonus", *points, "attempt"]
        self._tops = {"mark": book.scale, "bonus": book.scale}  # of the fields that are numbers
        self._tops |= {f"points {id}": top for id, top in book.tops.items()}
        self._history = History()
        self._published: tuple[object, Publication] | None = None  # with what it was made from
        self._by_pupil: dict[Who, PupilFacts] = {}

    def follow(self, histories: list[History]) -> None:
        """Take the last of these earlier results that is about this class, to tell what changes."""
        source = Provenance.of(self._job.source)
        for history in histories:
            if history.assignment and not difference(history, self._book, self._job.pack, source):
                self._history = history

    def view(self, facts: Collection[Fact]) -> View:
        """Write the results that these facts give, and return what the page shows of them.

        A row whose facts are refused is left as it was computed.
        """
        by_pupil = self._by_pupil = facts_by_pupil(facts, self.pupils)
        downloads = [x for each in by_pupil.values() for x in each.fields.get(EDITIONS, [])]
        editions = [self._history.editions, *(tuple(fact.value.split()) for fact in downloads)]
        self._history = replace(self._history, editions=max(editions, key=len))
        others = _about_other_pupils(facts, by_pupil.values())
        publication, refusals = self._write(by_pupil)
        rows = zip(publication.book.rows, by_pupil.items())
        return {
            "summary": wording.summary(publication.book, publication.overview),
            "scale": number(self._book.scale),
            "rows": [self._row(row, *pupil, refusals.get(row.name, "")) for row, pupil in rows],
            "conflicts": [x for pupil in by_pupil.items() for x in self._conflicts(*pupil)],
            "offers": self._offers(by_pupil),
            "others": sorted(self._described([fact]) for fact in others),
            "hasStrays": any(not fact.who.other_names for fact in others),
            "moodle": {x: use for x, use in _FOR_MOODLE.items() if (self.folder / x).exists()},
            "folder": str(self.folder.resolve()),
        }

    def downloaded(self) -> list[View]:
        """Take these results for the last ones, and return the fact that remembers it.

        A class for which nothing was typed leaves no trace.
        """
        self._history = read_history(self.folder, has_adjustments=False)
        value = " ".join(self._history.editions)
        for who, found in self._by_pupil.items():
            if found.fields:
                return [self._fact(who, EDITIONS, value, found.fields.get(EDITIONS, []))]
        return []

    def _write(self, by_pupil: dict[Who, PupilFacts]) -> tuple[Publication, dict[str, str]]:
        """Write the adjustments, the facts and the results. Return these, and the refusals."""
        book, lines, refusals = self._adjusted(by_pupil)
        cells = {line.name: fields_of(line) for line in lines if not line.is_blank}
        table = [self._cells(who.name, cells.get(who.name, {})) for who in by_pupil]
        data = french_csv([reading.header(book.assignment, book.tops), *table])
        own = {fact for found in by_pupil.values() for fact in found.own}
        path = self.folder / reading.FILE
        self.folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        (self.folder / FACTS).write_bytes(dumped(Saved(own, cells, digest([data]))))
        rows = [_with_reminder(row, *pupil) for row, pupil in zip(book.rows, by_pupil.items())]
        inputs = (data, [row.reminders for row in rows])
        if self._published is None or self._published[0] != inputs:  # Publishing is the slow step.
            origins = (self._job.pack, Provenance.of(self._job.source))
            run = ClassRun(replace(book, rows=rows), self._roster, self._history, *origins)
            self._published = inputs, publish(run, self.folder, path)
        return self._published[1], refusals

    def _adjusted(
        self, by_pupil: dict[Who, PupilFacts]
    ) -> tuple[Gradebook, list[Adjustment], dict[str, str]]:
        """Return the gradebook, the lines that were applied, and why the others were refused."""
        refusals: dict[str, str] = {}
        while True:
            try:
                lines = [self._line(*x) for x in by_pupil.items() if x[0].name not in refusals]
                typed = reading.Adjustments(lines, None, [])
                return adjusted(self._book, typed, History()), lines, refusals
            except RefusedLineError as error:
                if error.name in refusals:
                    raise
                refusals[error.name] = error.cause

    def _line(self, who: Who, found: PupilFacts) -> Adjustment:
        """Return the line of adjustments that a pupil's fields show."""
        texts = {}
        for key, facts in self._shown(found).items():
            texts[key] = tidy(self._text(facts))
            if key in self._tops and key != "bonus" and any(fact.is_confirmed for fact in facts):
                texts[key] = confirmed(texts[key], self._tops[key])
        line = Adjustment(_PLACE, who.name, comment=texts["comment"], attempt=texts["attempt"])
        mark, bonus = TypedField(texts["mark"]), TypedField(texts["bonus"])
        points = {id: TypedField(texts[f"points {id}"]) for id in self._book.tops}
        return with_numbers(line, mark, bonus, points, _explain)

    def _shown(self, found: PupilFacts) -> dict[str, list[Fact]]:
        """Return the facts that each field shows. In a conflict, typing replaces only those."""
        return {key: self._values(found, key)[0] for key in self._fields}

    def _cells(self, name: str, fields: dict[str, str]) -> list[str]:
        """Return a line as the command writes it, with no empty cells left after the comment."""
        cells = [name, *(fields.get(key, "") for key in self._fields)]
        while len(cells) > len(reading.FIRST_TITLES) and not cells[-1]:
            cells.pop()
        return cells

    def _text(self, facts: list[Fact]) -> str:
        """Return the first fact's value, with what it was out of if the scale has changed."""
        if not facts:
            return ""
        fact, book = facts[0], self._book
        amount = amount_of(tidy(fact.value))
        top = self._tops.get(fact.field)
        if not (top and amount and fact.scale):
            return fact.value
        if amount.out_of is not None or fact.scale == book.scale:
            return fact.value
        if fact.field == "bonus" or amount.is_signed:
            return signed(rescaled(amount.value, fact.scale, book.scale))
        return f"{fact.value} sur {number(top * fact.scale / book.scale)}"

    def _values(self, found: PupilFacts, key: str) -> list[list[Fact]]:
        """Group the current facts of a field by what they mean: `12.5` is `12,5 sur 20`."""
        values: dict[object, list[Fact]] = {}
        for fact in found.fields.get(key, []):
            text = tidy(self._text([fact]))
            amount = amount_of(text, self._tops[key]) if key in self._tops else None
            if amount and key == "bonus":
                amount = amount._replace(is_signed=True)
            code = code_of(text) if key == "mark" else ""
            values.setdefault(amount or code or text, []).append(fact)
        return list(values.values()) or [[]]

    def _conflicts(self, who: Who, found: PupilFacts) -> Iterator[View]:
        """Yield a question for each field that has several values, none typed over another."""
        for key in self._fields:
            texts = list(map(self._text, self._values(found, key)))
            if len(texts) > 1:
                over = found.fields[key]
                yield question(
                    f"{printable(who.name)}, {self._labels[key]} : quelle saisie garder ?",
                    {_quoted(text): [self._fact(who, key, text, over)] for text in texts},
                )

    def _offers(self, by_pupil: dict[Who, PupilFacts]) -> list[View]:
        """Return a question for each offer, after one for all of them if there are several."""
        offers, every_yes, every_no = [], [], []
        for who, found in by_pupil.items():
            for then, facts in found.offers.items():
                yes = [self._fact(who, x.field, self._text([x]), [x]) for x in facts]
                no = [self._fact(who, NOT_THEM, key_of(then), [])]
                text = (
                    f"{printable(who.name)} : est-ce l'élève de cette saisie{_origin(facts, who)} ?"
                )
                text += f" {self._described(facts)}"
                offers.append(question(text, {"Oui, la reprendre": yes, "Non": no}))
                every_yes += yes
                every_no += no
        if len(offers) < 2:
            return offers
        whom = [then for found in by_pupil.values() for then in found.offers]
        is_one_to_one = (
            len(set(whom)) == len(whom) == sum(bool(x.offers) for x in by_pupil.values())
        )
        choices = {"Oui, tout reprendre": every_yes} if is_one_to_one else {}
        text = f"{counted(len(offers), 'saisie')} d'une autre correction : est-ce cette classe ?"
        return [question(text, choices | {"Non, aucune": every_no}), *offers]

    def _fact(self, who: Who, key: str, text: str, over: list[Fact]) -> View:
        """Return a fact for the page to store, as if it were typed over these."""
        return about(self.assignment, who, self._book.scale) | entry(key, text, over)

    def _described(self, facts: list[Fact]) -> str:
        who = facts[0].who
        said = [f"{self._labels.get(x.field, x.field)} {_quoted(self._text([x]))}" for x in facts]
        group = f" ({who.group})" if who.group and who.group not in who.name else ""
        return printable(f"{who.name}{group} : {listed(sorted(said, key=len))}.")

    def _row(self, row: Row, who: Who, found: PupilFacts, refusal: str) -> View:
        counted = row.attempts.counted
        computed = counted.mark if counted else None
        scores = {x.id: feedback.score(x) for x in row.computed.verdicts} if row.computed else {}
        answers = {x.id: x.answer for x in row.computed.verdicts} if row.computed else {}
        return {
            "name": printable(row.name),
            "about": about(self.assignment, who, self._book.scale),
            "computed": wording.absence(row) if computed is None else number(computed),
            "final": row.code or ("" if row.mark is None else number(row.mark)),
            "entries": {key: entry(key, self._text(x), x) for key, x in self._shown(found).items()},
            "exercises": [
                {
                    "field": f"points {item.exercise}",
                    "name": f"{item.name}, sur {number(self._book.tops[item.exercise])}",
                    "computed": scores.get(item.exercise, ""),
                    "answer": printable(answers.get(item.exercise, "")),
                }
                for item in self._book.assignment.items
            ],
            "attempts": [attempt.place for attempt in row.attempts.every],
            "doubts": printable(" ".join(_doubts_on(row))),
            "refusal": printable(refusal),
        }


def _doubts_on(row: Row) -> list[str]:
    """Return all that is left to the teacher. Here, the points that they type answer a question."""
    questions = [each for verdict in row.unsigned for each in verdict.questions]
    asked = [f"{x.text} « {wording.on_one_line(x.call)} »" if x.call else x.text for x in questions]
    left = [verdict.name for verdict in row.left_to_mark]
    asked += [f"À noter à la main : {listed(left)}."] if left else []
    return [*row.to_look_at, *asked, *(f"À relire, {reason}" for reason in row.to_review)]


def _about_other_pupils(facts: Collection[Fact], by_pupil: Collection[PupilFacts]) -> list[Fact]:
    """Return the typed values that are neither applied nor offered to anybody of this class."""
    applied = {fact for found in by_pupil for fact in found.own}
    offered = {who for found in by_pupil for who in found.offers}
    values = [fact for fact in current(facts) if fact.is_typed and fact.value]
    return [fact for fact in values if fact not in applied and fact.who not in offered]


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
    """Say that the copy has changed, until the teacher types something for the new one."""
    facts = [fact for each in found.fields.values() for fact in each if fact.is_typed]
    is_seen = any(fact.who.copies[:1] == who.copies[:1] for fact in facts)
    bears_on_the_mark = any(fact.value and fact.field != "comment" for fact in facts)
    if is_seen or not (bears_on_the_mark and who.copies) or row.reminders:
        return row
    return replace(row, reminders=(_NEW_COPY,))


def _origin(facts: list[Fact], who: Who) -> str:
    """Say when these facts were typed, and for what work, as far as it is known."""
    when, copies = facts[0].when, facts[0].who.copies
    day = f" du {date.fromtimestamp(min(when / 1000, _LATEST_TIME)):%d/%m/%Y}" if when else ""
    work = "une autre copie" if set(copies).isdisjoint(who.copies) else "une copie identique"
    return f"{day}, faite pour {work}" if copies else day


def _quoted(text: str) -> str:
    return f"« {printable(text)} »" if text.strip() else "(case vide)"
