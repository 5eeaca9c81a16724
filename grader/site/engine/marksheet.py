"""A graded class on the teacher's page. Its facts are applied as lines of adjustments are."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from grader.classroom import snapshots
from grader.classroom.adjustments import reading
from grader.classroom.adjustments.applying import adjusted
from grader.classroom.adjustments.facts import (
    ACCEPTED,
    EDITIONS,
    NOT_THEM,
    Fact,
    PupilFacts,
    Who,
    current,
    key_of,
)
from grader.classroom.adjustments.form import Form, proposal, reviewed
from grader.classroom.adjustments.lines import Adjustment, RefusedLineError
from grader.classroom.adjustments.saved import FACTS, Saved, dumped
from grader.classroom.exports import Publication, publish, wording
from grader.classroom.exports.overview import overview_of
from grader.classroom.history import ClassRun, History, difference, read_history
from grader.classroom.results import Provenance
from grader.classroom.rows import Row
from grader.common.text import counted, listed, number, printable
from grader.pack.layout import digest
from grader.site.engine import reviewing
from grader.site.engine.earlier import fields_of
from grader.site.engine.entries import View, about, entry, question
from grader.storage.cells import french_csv

_LATEST_TIME = 2**32  # seconds: a clock may be wrong, and a date must be written all the same


class Marksheet:
    """One graded class, which gives the page its view and its files for any set of facts."""

    def __init__(
        self, graded: snapshots.Snapshot, folder: Path, pack: Provenance, source: Provenance
    ) -> None:
        self.folder, self.assignment = folder, graded.book.assignment.name
        self.book = graded.book  # with the facts of the last view
        self._graded, self._origins = graded, (pack, source)
        self._form = Form(graded.book, "votre saisie")
        self.pupils = self._form.pupils
        self._history = History()
        self._by_pupil: dict[Who, PupilFacts] = {}
        self._lines: list[Adjustment] = []
        self._published: tuple[object, Publication] | None = None  # with what it was made from

    def follow(self, histories: list[History]) -> None:
        """Take the last of these earlier results that is about this class, to tell what changes."""
        for history in histories:
            if history.assignment and not difference(history, self._graded.book, *self._origins):
                self._history = history

    def view(self, facts: Collection[Fact]) -> View:
        """Apply these facts, and return what the page shows. A refused row stays as computed."""
        by_pupil = self._by_pupil = self._form.by_pupil(facts)
        refusals = self._apply(by_pupil)
        book, others = self.book, _about_other_pupils(facts, by_pupil.values())
        rows = zip(book.rows, reviewing.numbers_of(book.rows), by_pupil.items())
        return {
            "summary": wording.summary(book, overview_of(book)),
            "scale": number(book.scale),
            "warnings": list(map(printable, [*book.warnings, *wording.strays(book)])),
            "exercises": reviewing.exercises_of(book),
            "rows": [
                self._row(row, *pupil) | {"number": rank, "refusal": refusals.get(row.name, "")}
                for row, rank, pupil in rows
            ],
            "conflicts": [x for pupil in by_pupil.items() for x in self._conflicts(*pupil)],
            "offers": self._offers(by_pupil),
            "others": sorted(self._described([fact]) for fact in others),
            "hasStrays": any(not fact.who.other_names for fact in others),
        }

    def _apply(self, by_pupil: dict[Who, PupilFacts]) -> dict[str, str]:
        """Adjust the gradebook, and return why some rows' facts were refused."""
        refusals: dict[str, str] = {}
        while True:
            try:
                lines = [self._form.line(*x) for x in by_pupil.items() if x[0].name not in refusals]
                book = adjusted(self._graded.book, reading.Adjustments(lines, None, []), History())
            except RefusedLineError as error:
                if error.name in refusals:
                    raise
                refusals[error.name] = printable(error.cause)
            else:
                self.book, self._lines = reviewed(book, by_pupil), lines
                return refusals

    def write(self) -> Publication:
        """Write the adjustments, the facts and the results of the last view."""
        book, found = self.book, self._by_pupil.values()
        cells = {line.name: fields_of(line) for line in self._lines if not line.is_blank}
        table = [self._cells(who.name, cells.get(who.name, {})) for who in self.pupils]
        data = french_csv([reading.header(book.assignment, book.tops), *table])
        own = {fact for each in found for fact in each.own}
        path = self.folder / reading.FILE
        self.folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        (self.folder / FACTS).write_bytes(dumped(Saved(own, cells, digest([data]))))
        downloads = [
            tuple(x.value.split()) for each in found for x in each.fields.get(EDITIONS, [])
        ]
        self._history = replace(
            self._history, editions=max([self._history.editions, *downloads], key=len)
        )
        inputs = (data, [(row.reminders, row.accepted) for row in book.rows])
        if self._published is None or self._published[0] != inputs:  # Publishing is the slow step.
            snapshot = snapshots.dumped(self._graded)
            run = ClassRun(book, self._graded.roster, self._history, *self._origins, snapshot)
            self._published = inputs, publish(run, self.folder, path)
        return self._published[1]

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

    def _cells(self, name: str, fields: dict[str, str]) -> list[str]:
        """Return a line as the command writes it, with no empty cells left after the comment."""
        keys = ["mark", "comment", "bonus", *(f"points {id}" for id in self.book.tops), "attempt"]
        cells = [name, *(fields.get(key, "") for key in keys)]
        while len(cells) > len(reading.FIRST_TITLES) and not cells[-1]:
            cells.pop()
        return cells

    def _conflicts(self, who: Who, found: PupilFacts) -> Iterator[View]:
        """Yield a question for each field that has several values, none typed over another."""
        for key, label in self._form.labels.items():
            texts = list(map(self._form.text, self._form.values(found, key)))
            if len(texts) > 1:
                over = found.fields[key]
                yield question(
                    f"{printable(who.name)}, {label} : quelle saisie garder ?",
                    {_quoted(text): [self._fact(who, key, text, over)] for text in texts},
                )

    def _offers(self, by_pupil: dict[Who, PupilFacts]) -> list[View]:
        """Return a question for each offer, after one for all of them if there are several."""
        offers, every_yes, every_no = [], [], []
        for who, found in by_pupil.items():
            for then, facts in found.offers.items():
                yes = [self._fact(who, x.field, self._form.text([x]), [x]) for x in facts]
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
        return about(self.assignment, who, self.book.scale) | self._entry(key, text, over)

    def _entry(self, key: str, text: str, over: list[Fact]) -> View:
        kind, _, id = key.partition(" ")
        return entry(key, text, over) | {
            "top": self.book.tops.get(id) if kind == "points" else None
        }

    def _described(self, facts: list[Fact]) -> str:
        who, form = facts[0].who, self._form
        said = [f"{form.labels.get(x.field, x.field)} {_quoted(form.text([x]))}" for x in facts]
        group = f" ({who.group})" if who.group and who.group not in who.name else ""
        return printable(f"{who.name}{group} : {listed(sorted(said, key=len))}.")

    def _row(self, row: Row, who: Who, found: PupilFacts) -> View:
        computed = row.attempts.mark
        shown = self._form.shown(found).items()
        entries = {key: self._entry(key, self._form.text(facts), facts) for key, facts in shown}
        exercises = {}
        for id in self.book.tops:
            verdict, key = reviewing.verdict_of(row, id), f"{ACCEPTED} {id}"
            offered = proposal(row, verdict) if verdict else ""
            answers = found.fields.get(key, [])
            entries[key] = self._entry(key, offered if id in row.accepted else "", answers)
            exercises[id] = {
                "proposed": reviewing.proposed(verdict),
                "proposal": offered,
                "isDoubtful": reviewing.is_doubtful(verdict) and not row.is_adjusted,
            }
        return {
            "name": printable(row.name),
            "about": about(self.assignment, who, self.book.scale),
            "computed": wording.absence(row) if computed is None else number(computed),
            "final": row.code or ("" if row.mark is None else number(row.mark)),
            "isAdjusted": row.is_adjusted,
            "entries": entries,
            "exercises": exercises,
            "attempts": [each.place for each in row.attempts.every],
            "doubts": printable(" ".join(row.to_look_at)),
        }


def _about_other_pupils(facts: Collection[Fact], by_pupil: Collection[PupilFacts]) -> list[Fact]:
    """Return the typed values that are neither applied nor offered to anybody of this class."""
    applied = {fact for found in by_pupil for fact in found.own}
    offered = {who for found in by_pupil for who in found.offers}
    values = [fact for fact in current(facts) if fact.is_typed and fact.value]
    return [fact for fact in values if fact not in applied and fact.who not in offered]


def _origin(facts: list[Fact], who: Who) -> str:
    """Say when these facts were typed, and for what work, as far as it is known."""
    when, copies = facts[0].when, facts[0].who.copies
    day = f" du {date.fromtimestamp(min(when / 1000, _LATEST_TIME)):%d/%m/%Y}" if when else ""
    work = "une autre copie" if set(copies).isdisjoint(who.copies) else "une copie identique"
    return f"{day}, faite pour {work}" if copies else day


def _quoted(text: str) -> str:
    return f"« {printable(text)} »" if text.strip() else "(case vide)"
