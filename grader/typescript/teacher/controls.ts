/** What a class and a term share: fields and questions, which make facts, and a queue of tasks. */

import { button, byId, make, withNoBreakSpaces } from "../screen/dom.ts";
import { newFact, storeFacts, storeTyping } from "./facts.ts";
import type { About, Entry, Fact, FactContent, Question } from "./types.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

let keystrokes = 0;

/** Count the keystrokes so far. A view knows nothing of those that come after it is asked for. */
export const keystrokeCount = () => keystrokes;

/** A field whose value is stored as a fact, at each keystroke. */
export class Field {
  #content?: FactContent;
  #last?: Fact;
  #lastKeystroke = 0;
  #isBeingTyped = false;

  constructor(readonly control: Control, onChange: () => void) {
    control.oninput = () => {
      this.#last = storeTyping({ ...this.#content!, value: control.value }, this.#last);
      this.#lastKeystroke = ++keystrokes;
      this.#isBeingTyped = true;
    };
    control.onchange = control.onblur = () => {
      if (this.#isBeingTyped) onChange();
      this.#isBeingTyped = false;
    };
  }

  /**
   * Show a view's value, unless it is being typed over or the view is older than a keystroke.
   *
   * The value that is shown is always the one that typing replaces.
   */
  show(about: About, entry: Entry, keystrokesKnown: number): void {
    if (this.#isBeingTyped || this.#lastKeystroke > keystrokesKnown) return;
    this.#content = { ...about, ...entry };
    const { control } = this;
    if (control instanceof HTMLSelectElement) {
      const isListed = [...control.options].some(({ value }) => value === entry.value);
      if (!isListed) control.add(new Option(entry.value));
      control.hidden = control.length < 3 && !entry.value;
    }
    if (control.value !== entry.value) control.value = entry.value;
  }
}

const shownQuestions = new Map<string, string>();

/** Show these questions, unless they have not changed: a click may be under way. */
export function showQuestions(id: string, questions: Question[], onAnswer: () => void): void {
  if (shownQuestions.get(id) === JSON.stringify(questions)) return;
  shownQuestions.set(id, JSON.stringify(questions));
  const items = questions.map(({ text, choices }) => {
    const buttons = choices.map(({ label, facts }) =>
      button(withNoBreakSpaces(label), () => {
        storeFacts(facts.map(newFact));
        shownQuestions.delete(id);
        item.remove();
        onAnswer();
      })
    );
    const item = make(
      "li",
      { className: "buttons" },
      make("span", {}, withNoBreakSpaces(text)),
      ...buttons,
    );
    return item;
  });
  byId(id).replaceChildren(...items);
}

/** The tasks of one part of the screen, which run one at a time. That part is busy meanwhile. */
export class Queue {
  #last = Promise.resolve();
  #count = 0;
  #awaitsRefresh = false;

  constructor(private id: string, private fail: (error: unknown) => void) {}

  add(task: () => Promise<unknown>): Promise<void> {
    this.#showBusy(1);
    return this.#last = this.#last.then(task).catch(this.fail).then(() => this.#showBusy(-1));
  }

  /** Add a refresh, unless one has yet to start: another tab asks for one at each keystroke. */
  refresh(task: () => Promise<unknown>): Promise<void> {
    if (this.#awaitsRefresh) return this.#last;
    this.#awaitsRefresh = true;
    return this.add(() => {
      this.#awaitsRefresh = false;
      return task();
    });
  }

  #showBusy(change: number): void {
    this.#count += change;
    byId(this.id).setAttribute("aria-busy", `${this.#count > 0}`);
  }
}
