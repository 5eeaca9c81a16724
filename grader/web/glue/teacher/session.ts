/** One graded class: its adjustments, from the table to the engine and to this browser's memory. */

import type { Bytes } from "../parts.ts";
import { byId, download, glued, messageOf } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { MarksTable } from "./marks.ts";
import { drop, keep, newKey, packed, recall } from "./memory.ts";
import { showPage } from "./preview.ts";
import type { Edits, View } from "./types.ts";

export class Session {
  /** Whether something is typed that this browser has refused to keep. */
  isAtRisk = false;
  #table: MarksTable;
  #edits: Edits = {};
  #applied = "{}"; // the edits that the files hold, or nothing after a failure
  #files = "";
  #key: string;
  #updates = Promise.resolve();

  /** `keys` are those under which this very class is remembered, the latest first. */
  constructor(
    private grader: Grader,
    private view: View,
    private about: { assignment: string; source: string },
    private keys: string[],
    private onKept: () => void,
  ) {
    this.#key = keys[0] ?? newKey();
    for (const key of keys) this.#edits = { ...recall(key)?.edits, ...this.#edits };
    this.#table = new MarksTable(view, this.#edits, {
      onType: (name, edit) => {
        this.#edits = { ...this.#edits, [name]: edit };
        this.#keep();
      },
      onChange: () => this.update(),
    });
  }

  isKeptAs(key: string | null): boolean {
    return key === this.#key;
  }

  /** `isGiven` if it starts from results that were dropped, which the next grading must follow. */
  async open(isGiven: boolean): Promise<void> {
    await this.#show();
    await this.update();
    if (isGiven) this.#keep();
    if (!this.isAtRisk) this.keys.slice(1).forEach(drop);
  }

  /** Apply what has been typed, once what was typed before is. */
  update(): Promise<void> {
    return this.#updates = this.#updates.then(async () => {
      const edits = JSON.stringify(this.#edits);
      if (edits === this.#applied) return;
      byId("summary").ariaBusy = "true";
      this.view = await this.grader.order("adjust", { edits: this.#edits });
      this.#applied = edits;
      await this.#show();
      this.#keep();
    }).catch((error) => {
      this.#applied = "";
      byId("refusals").textContent = messageOf(error);
    });
  }

  async #show(): Promise<void> {
    const memory = this.view.memory.map(async (name) => [name, await this.#read(name)]);
    this.#files = packed(Object.fromEntries(await Promise.all(memory)));
    const refusals = Object.entries(this.view.refusals).map(([name, why]) => `${name} : ${why}`);
    byId("refusals").textContent = glued(refusals.join("\n"));
    byId("summary").textContent = glued(this.view.summary.join(" "));
    byId("summary").ariaBusy = "false";
    this.#table.update(this.view);
    await showPage("overview", "index.html", (name) => this.#read(name));
  }

  #read(name: string): Promise<Bytes> {
    return this.grader.engine.read(`${this.view.folder}/${name}`);
  }

  #keep(): void {
    this.isAtRisk = !keep(this.#key, { ...this.about, files: this.#files, edits: this.#edits });
    byId("unsaved").hidden = !this.isAtRisk;
    this.onKept();
  }

  /** Nothing, while a mark that the teacher has typed is not the one in the files. */
  async download(): Promise<void> {
    await this.update();
    if (!this.#applied || Object.keys(this.view.refusals).length > 0) {
      return document.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    }
    const edits = this.#edits;
    const path = await this.grader.order<string>("archive", {});
    download(`resultats-${this.about.assignment}.zip`, await this.grader.engine.read(path));
    if (edits !== this.#edits || Object.keys(edits).length === 0) return;
    [this.#edits, this.#applied] = [{}, "{}"];
    this.#keep();
    this.isAtRisk = false;
  }
}
