/** The table where marks and comments are changed. */

import { byId, glued, make } from "../screen/dom.ts";
import { Field } from "./fields.ts";
import type { Row, View } from "./types.ts";

interface Line {
  fields: Map<string, Field>;
  final: HTMLElement;
  notes: HTMLElement;
}

export class MarksTable {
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
    const points = row.exercises.map(({ field, name, computed }) =>
      make("label", {}, name, input(field, `${name}, pour ${who}`, computed))
    );
    const open = row.exercises.some(({ field }) => row.entries[field].value);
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

  update(view: View, keysKnown: number): void {
    for (const [rank, row] of view.rows.entries()) {
      const { fields, final, notes } = this.#lines[rank];
      fields.forEach((field, key) => field.show(row.about, row.entries[key], keysKnown));
      fields.get("mark")!.control.setAttribute("aria-invalid", `${row.refusal !== ""}`);
      final.textContent = row.final;
      notes.className = row.refusal ? "refusal" : "";
      notes.textContent = glued(row.refusal || row.doubts);
    }
  }
}
