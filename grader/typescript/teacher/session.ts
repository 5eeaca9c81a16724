/** One graded class: its facts, from this browser's memory to the engine and to the table. */

import { byId, download, glued, make, messageOf } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { keysSoFar, showQuestions } from "./fields.ts";
import { MarksTable } from "./marks.ts";
import { factFrom, factsOf, keep } from "./memory.ts";
import { showPage } from "./preview.ts";
import { Queue } from "./queue.ts";
import type { Archive, View } from "./types.ts";

const UNSETTLED = "Deux saisies se contredisent : choisissez ci-dessous, avant de télécharger.";
const OFFERED = "D'anciennes saisies sont peut-être pour ces élèves : répondez ci-dessous.";

export class Session {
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
    const keysKnown = keysSoFar();
    const view = await this.grader.order<View>("adjust", { facts: factsOf(this.assignment) });
    if (!this.#table) byId<HTMLDetailsElement>("others").open = view.hasStrays;
    this.#table ??= new MarksTable(view, this.update);
    this.#table.update(view, keysKnown);
    const refused = view.rows.filter((row) => row.refusal);
    const refusals = refused.map((row) => `${row.name} : ${row.refusal}`);
    const waiting = view.conflicts.length ? UNSETTLED : view.offers.length ? OFFERED : "";
    byId("refusals").textContent = glued(refusals.join("\n"));
    byId("waiting").textContent = glued(waiting);
    byId("summary").textContent = glued(view.summary.join(" "));
    showQuestions("questions", [...view.conflicts, ...view.offers], this.update);
    showList("others", view.others);
    showList("moodle", Object.entries(view.moodle).map(([name, use]) => `${name} : ${use}`));
    const read = (name: string) => this.grader.engine.read(`${view.folder}/${name}`);
    await showPage("overview", "index.html", read);
    return view;
  }

  /** Nothing, while a value that the teacher has typed may not be the one in the files. */
  download(): Promise<void> {
    return this.#queue.add(async () => {
      const view = await this.show();
      if (!view || view.conflicts.length || view.rows.some((row) => row.refusal)) {
        const first = "[aria-invalid=true], #questions button";
        return document.querySelector<HTMLElement>(first)?.focus();
      }
      const { path, facts } = await this.grader.order<Archive>("archive", {});
      keep(facts.map(factFrom));
      download(`resultats-${this.assignment}.zip`, await this.grader.engine.read(path));
    });
  }
}

function showList(id: string, lines: string[]): void {
  byId(id).hidden = lines.length === 0;
  byId(`${id}-list`).replaceChildren(...lines.map((line) => make("li", {}, glued(line))));
}
