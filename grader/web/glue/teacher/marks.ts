/** The table where marks and comments are changed. */

import { byId, glued, make } from "../screen/dom.ts";
import type { Edit, Edits, Row, View } from "./types.ts";

export interface Listeners {
  /** At each key. */
  onType(name: string, edit: Edit): void;
  /** Once a field is left. */
  onChange(): void;
}

const STRAY = "Vous aviez saisi ceci sous ce nom, qui n'est plus dans le tableau.";

interface Line {
  mark: HTMLInputElement;
  notes: HTMLElement;
}

export class MarksTable {
  #lines = new Map<string, Line>();
  #strays: Row[];

  constructor(view: View, edits: Edits, private listeners: Listeners) {
    const typed = new Map(Object.entries(edits));
    const strays = [...typed].filter(([name]) => !view.rows.some((row) => row.name === name));
    this.#strays = strays.map(([name, edit]) => {
      return { ...edit, name, shownName: name, computed: "", doubts: STRAY };
    });
    const all = [...this.#strays, ...view.rows];
    const rows = all.map((row, rank) => this.#row(row, typed.get(row.name) ?? row, rank));
    byId("marks").replaceChildren(...rows);
    byId("scale").textContent = view.scale;
  }

  #row(row: Row, { mark: typedMark, comment: typedComment }: Edit, rank: number): HTMLElement {
    const oninput = () =>
      this.listeners.onType(row.name, { mark: mark.value, comment: comment.value });
    const shared = { oninput, onchange: this.listeners.onChange, autocomplete: "off" as const };
    const mark = make("input", { ...shared, value: typedMark, className: "mark", maxLength: 20 });
    const comment = make("input", { ...shared, value: typedComment, maxLength: 2000 });
    const notes = make("small", { id: `notes-${rank}` });
    Object.assign(mark, { ariaLabel: `Note de ${row.shownName}`, placeholder: "Note" });
    Object.assign(comment, {
      ariaLabel: `Commentaire pour ${row.shownName}`,
      placeholder: "Commentaire",
    });
    mark.setAttribute("aria-describedby", notes.id);
    this.#lines.set(row.name, { mark, notes });
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, row.shownName, notes),
      make("td", { className: "computed" }, row.computed),
      make("td", {}, mark),
      make("td", {}, comment),
    );
  }

  /** The fields are left as they are: the teacher may be typing. */
  update(view: View): void {
    const refusals = new Map(Object.entries(view.refusals));
    for (const { name, doubts } of [...this.#strays, ...view.rows]) {
      const { mark, notes } = this.#lines.get(name)!;
      mark.ariaInvalid = `${refusals.has(name)}`;
      notes.className = refusals.has(name) ? "refusal" : "";
      notes.textContent = glued(refusals.get(name) ?? doubts);
    }
  }
}
