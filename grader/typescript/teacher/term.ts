/** The term: the results of several assignments, gathered as `grader bilan` does. */

import { byId, download, messageOf, withNoBreakSpaces } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { Field, keystrokeCount, Queue, showQuestions } from "./controls.ts";
import { copyToEngine } from "./dropping.ts";
import { factsOf, storeFacts, TERM } from "./facts.ts";
import { showPage } from "./preview.ts";
import type { Fact, TermView } from "./types.ts";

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

  /** Read the files that are now in the term's zone. */
  open(): Promise<void> {
    return this.#queue.add(async () => {
      const grader = await this.starting;
      try {
        await copyToEngine(grader, ["term"]);
        storeFacts(await grader.order<Fact[]>("open_term", {}));
        this.#error = "";
      } catch (error) {
        this.#error = messageOf(error);
      }
      await this.#show();
    });
  }

  async #show(): Promise<TermView> {
    const grader = await this.starting;
    const [keystrokesKnown, facts] = [keystrokeCount(), factsOf(TERM)];
    const view = await grader.order<TermView>("report", { facts });
    for (const field of this.#fields) {
      field.show(view.about, view.entries[field.control.name], keystrokesKnown);
    }
    const error = this.#error || withNoBreakSpaces(view.error);
    const hasReport = view.folder !== "" && !error;
    byId("term-error").textContent = error;
    byId("term-summary").textContent = withNoBreakSpaces(view.summary.join(" "));
    byId("term-tables").hidden = !hasReport && facts.length === 0;
    byId("term-results").hidden = view.folder === "" || this.#error !== "";
    byId("term-page").hidden = byId("term-print").hidden = !hasReport;
    showQuestions("term-questions", view.conflicts, this.update);
    const read = (name: string) => grader.engine.read(`${view.folder}/${name}`);
    if (hasReport) await showPage("term-page", "bilan.html", read);
    return view;
  }

  /** Download the report, unless a table is refused or has two versions. */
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
