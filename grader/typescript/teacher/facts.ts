/**
 * The facts that this browser stores, and the list where the teacher saves or erases them.
 *
 * Each fact has a key of its own, so that no tab overwrites another's.
 */

import { fromBase64 } from "../parts.ts";
import {
  button,
  byId,
  download,
  make,
  messageOf,
  showDialog,
  withNoBreakSpaces,
} from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { store, storedEntries } from "../screen/storage.ts";
import type { Fact, FactContent } from "./types.ts";

/** This stands for the assignment, in the facts about a term. */
export const TERM = "";

/** What release 1.5.0 kept of a class. `site/engine/earlier.py` turns it into facts. */
interface OldResults {
  assignment: string;
  /** A ZIP of its results, in base 64. */
  files: string;
}

const FACTS = "nsi-grader/saisie/";
const OLD_RESULTS = "nsi-grader/classe/";

/** The facts that the browser has refused to store, by key. They last as long as the page. */
const unsaved = new Map<string, Fact>();
const listeners: (() => void)[] = [];

const keyOf = (fact: Fact) => `${FACTS}${fact.id}/${fact.turn}`;
const notifyListeners = () => listeners.forEach((listener) => listener());

function read<Value extends { assignment: string }>(prefix: string): [string, Value][] {
  const isValid = (value: Partial<Value>) => typeof value.assignment === "string";
  return storedEntries<Value>(prefix, (value) => isValid(value) ? value as Value : undefined);
}

const allFacts = () => [...read<Fact>(FACTS).map(([, fact]) => fact), ...unsaved.values()];
export const factsOf = (name: string) => allFacts().filter((fact) => fact.assignment === name);
const allOldResults = () => read<OldResults>(OLD_RESULTS);
const oldResultsOf = (name: string) => allOldResults().filter(([, old]) => old.assignment === name);
export const hasUnsavedFacts = () => unsaved.size > 0;

/** Call the listener whenever this tab or another changes what is stored. */
export function onFactsChange(listener: () => void): void {
  listeners.push(listener);
  addEventListener("storage", listener);
}

/** Return the first turn of a new fact. */
export function newFact(content: FactContent): Fact {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { ...content, id, turn: 0, is_confirmed: true, when: Date.now() };
}

/** Store these facts. `outdated` are keys that they make useless, which go once they are safe. */
export function storeFacts(facts: Fact[], outdated: string[] = []): void {
  const refused = facts.filter((fact) => !store(keyOf(fact), fact));
  outdated.forEach((key) => refused.length ? unsaved.delete(key) : remove(key));
  for (const fact of refused) unsaved.set(keyOf(fact), fact);
  notifyListeners();
}

/** Store what is typed in a field, in the place of its last turn. */
export function storeTyping(content: FactContent, last?: Fact): Fact {
  const fact = { ...newFact(content), ...last && { id: last.id, turn: last.turn + 1 } };
  storeFacts([fact], last && [keyOf(last)]);
  return fact;
}

function erase(assignment: string): void {
  const oldKeys = oldResultsOf(assignment).map(([key]) => key);
  storeFacts([], [...factsOf(assignment).map(keyOf), ...oldKeys]);
}

function remove(key: string): void {
  if (!unsaved.delete(key)) localStorage.removeItem(key);
}

/**
 * Turn what release 1.5.0 stored into facts.
 *
 * What cannot be read, or is about another page's assignment, stays as it is.
 */
export async function migrate(grader: Grader, fail: (message: string) => void): Promise<void> {
  const ours = [...byId<HTMLSelectElement>("assignment").options].map(({ value }) => value);
  for (const [key, kept] of allOldResults().filter(([, each]) => ours.includes(each.assignment))) {
    try {
      storeFacts(await grader.order<Fact[]>("migrate", { kept }), [key]);
    } catch (error) {
      const lead = `D'anciens ajustements de ${kept.assignment} ne sont pas repris.`;
      const advice = "Enregistrez-les en bas de la page, rectifiez-les, puis déposez-les.";
      fail(`${lead} ${messageOf(error)} ${advice}`);
    }
  }
}

let listedAssignments = "";

/** List the assignments that something is stored for. The list names no pupil. */
export function showStored(onErased: () => void): void {
  const all = [...allFacts(), ...allOldResults().map(([, kept]) => kept)];
  const assignments = [...new Set(all.map(({ assignment }) => assignment))].sort();
  byId("unsaved").hidden = !hasUnsavedFacts();
  byId("kept").hidden = assignments.length === 0;
  if (listedAssignments === JSON.stringify(assignments)) return;
  listedAssignments = JSON.stringify(assignments);
  byId("kept-list").replaceChildren(...assignments.map((each) => lineOf(each, onErased)));
}

function lineOf(assignment: string, onErased: () => void): HTMLElement {
  const save = () => {
    const facts = factsOf(assignment);
    if (facts.length) download(`saisies-${assignment || "bilan"}.json`, JSON.stringify({ facts }));
    for (const [, kept] of oldResultsOf(assignment)) {
      download(`resultats-${assignment}.zip`, fromBase64(kept.files));
    }
  };
  const forget = async () => {
    if (await showDialog("forget-dialog") !== "forget") return;
    erase(assignment);
    onErased();
  };
  const what = assignment === TERM ? "Coefficients et identités" : `Devoir ${assignment}`;
  const buttons = [button("Enregistrer", save, "quiet"), button("Effacer", forget, "quiet")];
  return make("li", {}, withNoBreakSpaces(`${what} : `), ...buttons);
}
