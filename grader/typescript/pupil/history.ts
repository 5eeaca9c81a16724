/** « Mes versions »: show the replaced versions of an assignment, and take one back. */

import { answerTo, byId, make } from "../screen/dom.ts";
import type { Assignment } from "./course.ts";
import type { Desk } from "./desk.ts";
import { sign } from "./report.ts";
import { isMarked, type Version } from "./work.ts";

export function dateOf({ savedAt }: Version): string {
  return new Date(savedAt).toLocaleString("fr", { dateStyle: "long", timeStyle: "short" });
}

export async function offerHistory(desk: Desk): Promise<void> {
  const { assignment } = desk;
  const versions = desk.store.history(assignment);
  byId("versions").replaceChildren(...versions.map((each, rank) => view(assignment, each, rank)));
  const answer = await answerTo("history-dialog");
  byId("versions").replaceChildren();
  const chosen = answer ? versions[Number(answer)] : undefined;
  if (chosen) desk.replace(assignment, chosen.code, chosen);
}

function view({ exercises }: Assignment, version: Version, rank: number): HTMLElement {
  const signs = isMarked(version) ? exercises.map((id) => sign(version.statuses[id])) : [];
  const title = make("span", {}, dateOf(version), " ", ...signs);
  return make(
    "li",
    {},
    make("p", { className: "buttons" }, title, make("button", { value: `${rank}` }, "Reprendre")),
    make("pre", { tabIndex: 0 }, version.code),
  );
}
