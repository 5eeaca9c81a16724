/** Fields and questions: what the teacher types or answers becomes facts. */

import { button, byId, glued, make } from "../screen/dom.ts";
import { factFrom, keep, keepTyping } from "./memory.ts";
import type { About, Draft, Entry, Fact, Question } from "./types.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

let keys = 0;

/** How many keys have been typed. A view knows nothing of those that come after it is asked for. */
export const keysSoFar = () => keys;

export class Field {
  #draft?: Draft;
  #last?: Fact;
  #lastKey = 0;
  #isBeingTyped = false;

  constructor(readonly control: Control, onChange: () => void) {
    control.oninput = () => {
      this.#last = keepTyping({ ...this.#draft!, value: control.value }, this.#last);
      this.#lastKey = ++keys;
      this.#isBeingTyped = true;
    };
    control.onchange = control.onblur = () => {
      if (this.#isBeingTyped) onChange();
      this.#isBeingTyped = false;
    };
  }

  /** A value is shown and becomes the one to type over together, or not at all. */
  show(about: About, entry: Entry, keysKnown: number): void {
    if (this.#isBeingTyped || this.#lastKey > keysKnown) return;
    this.#draft = { ...about, ...entry };
    const { control } = this;
    if (control instanceof HTMLSelectElement) {
      const isListed = [...control.options].some(({ value }) => value === entry.value);
      if (!isListed) control.add(new Option(entry.value));
      control.hidden = control.length < 3 && !entry.value;
    }
    if (control.value !== entry.value) control.value = entry.value;
  }
}

const asked = new Map<string, string>();

/** Questions that have not changed are left alone: a click may be under way. */
export function showQuestions(id: string, questions: Question[], onAnswer: () => void): void {
  if (asked.get(id) === JSON.stringify(questions)) return;
  asked.set(id, JSON.stringify(questions));
  const items = questions.map(({ text, choices }) => {
    const buttons = choices.map(({ label, facts }) =>
      button(glued(label), () => {
        keep(facts.map(factFrom));
        asked.delete(id);
        item.remove();
        onAnswer();
      })
    );
    const item = make("li", { className: "buttons" }, make("span", {}, glued(text)), ...buttons);
    return item;
  });
  byId(id).replaceChildren(...items);
}
