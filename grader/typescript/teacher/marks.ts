/** A graded class: its facts go from this browser to the engine, then to the table of marks. */

import { byId, download, make, messageOf, withNoBreakSpaces } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { Field, keystrokeCount, Queue, showQuestions } from "./controls.ts";
import { factsOf, newFact, storeFacts } from "./facts.ts";
import { showPage } from "./preview.ts";
import type { Archive, Row, View } from "./types.ts";

const UNSETTLED = "Deux saisies se contredisent : choisissez ci-dessous, avant de télécharger.";
const OFFERED = "D'anciennes saisies sont peut-être pour ces élèves : répondez ci-dessous.";

export class GradedClass {
  #table?: MarksTable;
  #isClosed = false;
  #queue = new Queue("results", (error) => byId("refusals").textContent = messageOf(error));

  constructor(private grader: Grader, private assignment: string) {}

  /** Apply the facts as they now are. */
  update = (): Promise<void> => this.#queue.refresh(() => this.show());

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.update();
  }

  async show(): Promise<View | undefined> {
    if (this.#isClosed) return;
    const keystrokesKnown = keystrokeCount();
    const view = await this.grader.order<View>("adjust", { facts: factsOf(this.assignment) });
    if (!this.#table) byId<HTMLDetailsElement>("others").open = view.hasStrays;
    this.#table ??= new MarksTable(view, this.update);
    this.#table.update(view, keystrokesKnown);
    const refused = view.rows.filter((row) => row.refusal);
    const refusals = refused.map((row) => `${row.name} : ${row.refusal}`);
    const waiting = view.conflicts.length ? UNSETTLED : view.offers.length ? OFFERED : "";
    byId("refusals").textContent = withNoBreakSpaces(refusals.join("\n"));
    byId("waiting").textContent = withNoBreakSpaces(waiting);
    byId("summary").textContent = withNoBreakSpaces(view.summary.join(" "));
    showQuestions("questions", [...view.conflicts, ...view.offers], this.update);
    showList("others", view.others);
    showList("moodle", Object.entries(view.moodle).map(([name, use]) => `${name} : ${use}`));
    const read = (name: string) => this.grader.engine.read(`${view.folder}/${name}`);
    await showPage("overview", "index.html", read);
    return view;
  }

  /** Download the results, unless a value that the teacher has typed may not be the one in them. */
  download(): Promise<void> {
    return this.#queue.add(async () => {
      const view = await this.show();
      if (!view || view.conflicts.length || view.rows.some((row) => row.refusal)) {
        const first = "[aria-invalid=true], #questions button";
        return document.querySelector<HTMLElement>(first)?.focus();
      }
      const { path, facts } = await this.grader.order<Archive>("archive", {});
      storeFacts(facts.map(newFact));
      download(`resultats-${this.assignment}.zip`, await this.grader.engine.read(path));
    });
  }
}

function showList(id: string, lines: string[]): void {
  byId(id).hidden = lines.length === 0;
  byId(`${id}-list`).replaceChildren(
    ...lines.map((line) => make("li", {}, withNoBreakSpaces(line))),
  );
}

interface Line {
  fields: Map<string, Field>;
  final: HTMLElement;
  notes: HTMLElement;
}

/** The table where marks and comments are changed. */
class MarksTable {
  #lines: Line[] = [];

  /** `onChange` is called once a field is left. */
  constructor(view: View, private onChange: () => void) {
    byId("marks").replaceChildren(...view.rows.map((row, rank) => this.#row(row, rank)));
    byId("scale").textContent = view.scale;
  }

  #row(row: Row, rank: number): HTMLElement {
    const fields = new Map<string, Field>();
    const bind = <Control extends Field["control"]>(control: Control, key: string) => {
      fields.set(key, new Field(control, this.onChange));
      return control;
    };
    const input = (key: string, ariaLabel: string, placeholder: string, maxLength = 20) =>
      bind(make("input", { ariaLabel, placeholder, maxLength, autocomplete: "off" }), key);
    const who = row.name;
    const mark = input("mark", `Note de ${who}`, "Note");
    const notes = make("small", { id: `notes-${rank}` });
    const final = make("td", { className: "final" });
    mark.classList.add("mark");
    mark.setAttribute("aria-describedby", notes.id);
    this.#lines.push({ fields, final, notes });
    const points = row.exercises.flatMap(({ field, name, computed, answer }) => [
      make("label", {}, name, input(field, `${name}, pour ${who}`, computed)),
      ...(answer ? [make("pre", { className: "answer" }, answer)] : []),
    ]);
    const open = row.exercises.some(({ field, answer }) => answer || row.entries[field].value);
    const details = make("details", { open }, make("summary", {}, "Par exercice"), ...points);
    const attempts = make(
      "select",
      { ariaLabel: `Essai qui compte pour ${who}` },
      new Option("Choisir un essai…", ""),
      ...row.attempts.map((place) => new Option(place, place)),
    );
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, who, notes, bind(attempts, "attempt")),
      make("td", { className: "computed" }, row.computed),
      make("td", {}, mark),
      make("td", {}, input("bonus", `Bonus de ${who}`, "Bonus")),
      make("td", { className: "points" }, details),
      final,
      make("td", {}, input("comment", `Commentaire pour ${who}`, "Commentaire", 2000)),
    );
  }

  update(view: View, keystrokesKnown: number): void {
    for (const [rank, row] of view.rows.entries()) {
      const { fields, final, notes } = this.#lines[rank];
      fields.forEach((field, key) => field.show(row.about, row.entries[key], keystrokesKnown));
      fields.get("mark")!.control.setAttribute("aria-invalid", `${row.refusal !== ""}`);
      final.textContent = row.final;
      notes.className = row.refusal ? "refusal" : "";
      notes.textContent = withNoBreakSpaces(row.refusal || row.doubts);
    }
  }
}
