/**
 * The facts that this browser stores.
 *
 * Each fact has a key of its own, so that no tab overwrites another's.
 */

import { signal } from "@preact/signals";
import { messageOf } from "../screen/dom.ts";
import { store, storedEntries } from "../screen/storage.ts";
import { order, tell } from "./steps.ts";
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
export const hasUnsavedFacts = signal(false);

export const keyOf = (fact: Fact) => `${FACTS}${fact.id}/${fact.turn}`;

function read<Value extends { assignment: string }>(prefix: string): [string, Value][] {
  const isValid = (value: Partial<Value>) => typeof value.assignment === "string";
  return storedEntries<Value>(prefix, (value) => isValid(value) ? value as Value : undefined);
}

export const allFacts = () => [...read<Fact>(FACTS).map(([, fact]) => fact), ...unsaved.values()];
export const factsOf = (name: string) => allFacts().filter((fact) => fact.assignment === name);
const allOldResults = () => read<OldResults>(OLD_RESULTS);
export const oldResultsOf = (name: string) =>
  allOldResults().filter(([, old]) => old.assignment === name);

/** Return the assignments that something is stored for. */
export function storedAssignments(): string[] {
  const all = [...allFacts(), ...allOldResults().map(([, kept]) => kept)];
  return [...new Set(all.map(({ assignment }) => assignment))].sort();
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
  hasUnsavedFacts.value = unsaved.size > 0;
}

/** Store those that are not there yet, and return what takes them out again. */
export function addFacts(facts: Fact[]): () => void {
  const known = new Set(allFacts().map(keyOf));
  const added = facts.filter((fact) => fact?.id && !known.has(keyOf(fact)));
  storeFacts(added);
  return () => storeFacts([], added.map(keyOf));
}

export function erase(assignment: string): void {
  const oldKeys = oldResultsOf(assignment).map(([key]) => key);
  storeFacts([], [...factsOf(assignment).map(keyOf), ...oldKeys]);
}

function remove(key: string): void {
  if (!unsaved.delete(key)) localStorage.removeItem(key);
}

/** Turn what release 1.5.0 stored for these assignments into facts. What cannot be read stays. */
export async function migrate(assignments: string[]): Promise<void> {
  for (const [key, kept] of assignments.flatMap(oldResultsOf)) {
    try {
      storeFacts(await order<Fact[]>("migrate", { kept }), [key]);
    } catch (error) {
      const lead = `D'anciens ajustements de ${kept.assignment} ne sont pas repris.`;
      const advice = "Enregistrez-les depuis « Mon bureau », rectifiez-les, puis déposez-les.";
      tell("page", `${lead} ${messageOf(error)} ${advice}`);
    }
  }
}
