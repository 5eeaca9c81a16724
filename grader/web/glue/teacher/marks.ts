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
  final: HTMLElement;
  notes: HTMLElement;
}

export class MarksTable {
  #lines = new Map<string, Line>();
  #strays: Row[];

  constructor(view: View, edits: Edits, private listeners: Listeners) {
    const typed = new Map(Object.entries(edits));
    const strays = [...typed].filter(([name]) => !view.rows.some((row) => row.name === name));
    const exercises = view.rows[0].exercises.map((each) => ({ ...each, computed: "" }));
    const blank = { computed: "", final: "", exercises, attempts: [], doubts: STRAY };
    this.#strays = strays.map(([name, fields]) => ({ ...blank, name, shownName: name, fields }));
    const all = [...this.#strays, ...view.rows];
    const rows = all.map((row, rank) =>
      this.#row(row, { ...row.fields, ...typed.get(row.name) }, rank)
    );
    byId("marks").replaceChildren(...rows);
    byId("scale").textContent = view.scale;
  }

  #row(row: Row, edit: Edit, rank: number): HTMLElement {
    const bind = <Field extends HTMLInputElement | HTMLSelectElement>(
      field: Field,
      key: string,
    ) => {
      field.value = edit[key] ?? "";
      field.onchange = this.listeners.onChange;
      field.oninput = () => this.listeners.onType(row.name, edit = { ...edit, [key]: field.value });
      return field;
    };
    const input = (key: string, ariaLabel: string, placeholder: string, maxLength = 20) =>
      bind(make("input", { ariaLabel, placeholder, maxLength, autocomplete: "off" }), key);
    const who = row.shownName;
    const mark = input("mark", `Note de ${who}`, "Note");
    const notes = make("small", { id: `notes-${rank}` });
    const final = make("td", { className: "final" });
    mark.classList.add("mark");
    mark.setAttribute("aria-describedby", notes.id);
    this.#lines.set(row.name, { mark, final, notes });
    const points = row.exercises.map(({ field, name, computed }) =>
      make("label", {}, name, input(field, `${name}, pour ${who}`, computed))
    );
    const open = row.exercises.some(({ field }) => edit[field]);
    const details = make("details", { open }, make("summary", {}, "Par exercice"), ...points);
    const attempts = attemptsOf(row, edit.attempt);
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, who, notes, attempts && bind(attempts, "attempt")),
      make("td", { className: "computed" }, row.computed),
      make("td", {}, mark),
      make("td", {}, input("bonus", `Bonus de ${who}`, "Bonus")),
      make("td", { className: "points" }, details),
      final,
      make("td", {}, input("comment", `Commentaire pour ${who}`, "Commentaire", 2000)),
    );
  }

  /** The fields are left as they are: the teacher may be typing. */
  update(view: View): void {
    const refusals = new Map(Object.entries(view.refusals));
    for (const { name, doubts, final: finalMark } of [...this.#strays, ...view.rows]) {
      const { mark, final, notes } = this.#lines.get(name)!;
      final.textContent = finalMark;
      mark.ariaInvalid = `${refusals.has(name)}`;
      notes.className = refusals.has(name) ? "refusal" : "";
      notes.textContent = glued(refusals.get(name) ?? doubts);
    }
  }
}

/** Nothing, where there is nothing to choose. */
function attemptsOf(row: Row, chosen = ""): HTMLSelectElement | undefined {
  if (row.attempts.length < 2 && !chosen) return;
  const places = new Set([...row.attempts, ...chosen ? [chosen] : []]);
  return make(
    "select",
    { ariaLabel: `Essai qui compte pour ${row.shownName}` },
    make("option", { value: "" }, "Choisir un essai…"),
    ...[...places].map((place) => make("option", { value: place }, place)),
  );
}
