/** Try the pupil's own function on an input that they make. The pack says which, and on what. */

import { glued, make, messageOf } from "../screen/dom.ts";
import { cloudInput } from "./cloud.ts";
import type { Demonstration } from "./course.ts";
import { drawingInput } from "./drawing.ts";

export interface Input {
  picture: HTMLElement;
  controls: HTMLElement[];
  /** Nothing, until there is something to send. */
  value(): unknown;
  showAnswer(answer: string): void;
}

export type Call = (exercise: string, given: unknown[]) => Promise<string>;

export function demonstrationView(demonstration: Demonstration, call: Call): HTMLElement {
  const answer = make("p", { className: "answer", role: "status" });
  const input = demonstration.kind === "cloud"
    ? cloudInput(demonstration, ask)
    : drawingInput(demonstration, ask);
  const sliders: HTMLElement[] = [];
  const readers = demonstration.arguments.map((argument) => {
    if (argument.kind === "input") return input.value;
    if (argument.kind === "fixed") return () => argument.value;
    const { name, low, high, value } = argument;
    const slider = make("input", { type: "range", min: `${low}`, max: `${high}`, onchange: ask });
    const shown = make("span", {}, slider.value = `${value}`);
    slider.oninput = () => shown.textContent = slider.value;
    sliders.push(make("label", {}, `${name} = `, shown, slider));
    return () => slider.valueAsNumber;
  });
  let isBusy = false;
  let isOutdated = false;

  /** What changes during a call is asked for after it, once. */
  async function ask(): Promise<void> {
    isOutdated = true;
    if (isBusy) return;
    isBusy = true;
    while (isOutdated) {
      isOutdated = false;
      await update();
    }
    isBusy = false;
  }

  async function update(): Promise<void> {
    if (input.value() === undefined) return answer.replaceChildren();
    answer.replaceChildren("Ta fonction calcule…");
    try {
      const value = await call(demonstration.exercise, readers.map((read) => read()));
      answer.replaceChildren(glued("Ta fonction répond : "), make("strong", {}, value));
      input.showAnswer(value);
    } catch (error) {
      answer.replaceChildren(messageOf(error));
    }
  }

  return make(
    "section",
    { className: "demonstration" },
    make("h3", {}, demonstration.title),
    make("p", {}, glued(demonstration.prose)),
    answer,
    input.picture,
    make("p", { className: "buttons" }, ...input.controls, ...sliders),
    make("p", { className: "soft" }, glued(demonstration.credit)),
  );
}
