/** Several assignments' results, gathered as `grader bilan` does. */

import { byId, download, glued, messageOf } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { handOver } from "./dropping.ts";
import { Field, keysSoFar, showQuestions } from "./fields.ts";
import { factsOf, keep } from "./memory.ts";
import { showPage } from "./preview.ts";
import { Queue } from "./queue.ts";
import type { Fact, TermView } from "./types.ts";

/** The assignment of a term's facts. */
export const TERM = "";

export class Term {
  #fields: Field[];
  #error = ""; // about what is dropped
  #queue = new Queue("term-section", (error) => byId("term-error").textContent = messageOf(error));

  constructor(private starting: Promise<Grader>) {
    const tables = document.querySelectorAll<HTMLTextAreaElement>("#term-tables textarea");
    this.#fields = [...tables].map((table) => new Field(table, this.update));
  }

  /** Apply the facts as they now are. */
  update = (): Promise<void> => this.#queue.refresh(() => this.#show());

  /** Take what is now dropped. */
  open(): Promise<void> {
    return this.#queue.add(async () => {
      const grader = await this.starting;
      try {
        await handOver(grader, ["term"]);
        keep(await grader.order<Fact[]>("open_term", {}));
        this.#error = "";
      } catch (error) {
        this.#error = messageOf(error);
      }
      await this.#show();
    });
  }

  async #show(): Promise<TermView> {
    const grader = await this.starting;
    const [keysKnown, facts] = [keysSoFar(), factsOf(TERM)];
    const view = await grader.order<TermView>("report", { facts });
    for (const field of this.#fields) {
      field.show(view.about, view.entries[field.control.name], keysKnown);
    }
    const error = this.#error || glued(view.error);
    const hasReport = view.folder !== "" && !error;
    byId("term-error").textContent = error;
    byId("term-summary").textContent = glued(view.summary.join(" "));
    byId("term-tables").hidden = !hasReport && facts.length === 0;
    byId("term-results").hidden = view.folder === "" || this.#error !== "";
    byId("term-page").hidden = byId("term-print").hidden = !hasReport;
    showQuestions("term-questions", view.conflicts, this.update);
    const read = (name: string) => grader.engine.read(`${view.folder}/${name}`);
    if (hasReport) await showPage("term-page", "bilan.html", read);
    return view;
  }

  /** Nothing, while a table is refused or has two versions. */
  download(): Promise<void> {
    return this.#queue.add(async () => {
      const [grader, view] = [await this.starting, await this.#show()];
      if (view.error || view.conflicts.length) {
        return document.querySelector<HTMLElement>("#term-questions button")?.focus();
      }
      const path = await grader.order<string>("archive_report", {});
      download("bilan.zip", await grader.engine.read(path));
    });
  }
}
