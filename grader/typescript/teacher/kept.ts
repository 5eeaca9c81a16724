/** The list of what this browser keeps, where it is saved or erased. It names no pupil. */

import { fromBase64 } from "../parts.ts";
import { answerTo, button, byId, download, glued, make, messageOf } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { allFacts, allKept, erase, factsOf, isAtRisk, keep } from "./memory.ts";
import { TERM } from "./term.ts";
import type { Fact } from "./types.ts";

/** What cannot be taken up, or is about another page's assignment, stays as it is. */
export async function migrate(grader: Grader, fail: (message: string) => void): Promise<void> {
  const ours = [...byId<HTMLSelectElement>("assignment").options].map(({ value }) => value);
  for (const [key, kept] of allKept().filter(([, each]) => ours.includes(each.assignment))) {
    try {
      keep(await grader.order<Fact[]>("migrate", { kept }), [key]);
    } catch (error) {
      const advice = "Enregistrez-les en bas de la page, rectifiez-les, puis déposez-les.";
      fail(
        `D'anciens ajustements de ${kept.assignment} ne sont pas repris. ${
          messageOf(error)
        } ${advice}`,
      );
    }
  }
}

let shown = "";

export function showKept(onErased: () => void): void {
  const all = [...allFacts(), ...allKept().map(([, kept]) => kept)];
  const assignments = [...new Set(all.map(({ assignment }) => assignment))].sort();
  byId("unsaved").hidden = !isAtRisk();
  byId("kept").hidden = assignments.length === 0;
  if (shown === JSON.stringify(assignments)) return;
  shown = JSON.stringify(assignments);
  byId("kept-list").replaceChildren(...assignments.map((each) => lineOf(each, onErased)));
}

function lineOf(assignment: string, onErased: () => void): HTMLElement {
  const save = () => {
    const facts = factsOf(assignment);
    if (facts.length) download(`saisies-${assignment || "bilan"}.json`, JSON.stringify({ facts }));
    for (const [, kept] of allKept().filter(([, each]) => each.assignment === assignment)) {
      download(`resultats-${assignment}.zip`, fromBase64(kept.files));
    }
  };
  const forget = async () => {
    if (await answerTo("forget-dialog") !== "forget") return;
    erase(assignment);
    onErased();
  };
  const what = assignment === TERM ? "Coefficients et identités" : `Devoir ${assignment}`;
  const buttons = [button("Enregistrer", save, "quiet"), button("Effacer", forget, "quiet")];
  return make("li", {}, glued(`${what} : `), ...buttons);
}
