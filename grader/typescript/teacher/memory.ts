/** The facts that this browser keeps. Each has a key of its own, so no tab overwrites another. */

import { store, storedKeys } from "../screen/storage.ts";
import type { Draft, Fact } from "./types.ts";

/** What release 1.5.0 kept of a class. `site/engine/earlier.py` turns it into facts. */
export interface Kept {
  assignment: string;
  /** A ZIP of its results, in base 64. */
  files: string;
}

const FACTS = "nsi-grader/saisie/";
const KEPT = "nsi-grader/classe/";

/** By key, those that the browser has refused to keep. They last as long as the page. */
const unsaved = new Map<string, Fact>();
const listeners: (() => void)[] = [];

const keyOf = (fact: Fact) => `${FACTS}${fact.id}/${fact.turn}`;
const tell = () => listeners.forEach((listener) => listener());

function read<Value extends { assignment: string }>(prefix: string): [string, Value][] {
  return storedKeys(prefix).flatMap((key): [string, Value][] => {
    try {
      const value = JSON.parse(localStorage.getItem(key)!);
      return typeof value.assignment === "string" ? [[key, value]] : [];
    } catch {
      return [];
    }
  });
}

export const allFacts = () => [...read<Fact>(FACTS).map(([, fact]) => fact), ...unsaved.values()];
export const factsOf = (name: string) => allFacts().filter((fact) => fact.assignment === name);
export const allKept = () => read<Kept>(KEPT);
export const isAtRisk = () => unsaved.size > 0;

/** Call it whenever this tab or another changes what is kept. */
export function watch(listener: () => void): void {
  listeners.push(listener);
  addEventListener("storage", listener);
}

/** Give the first turn of a new fact. */
export function factFrom(draft: Draft): Fact {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { ...draft, id, turn: 0, is_confirmed: true, when: Date.now() };
}

/** `outdated` are keys that these facts make useless. They go once the facts are safe. */
export function keep(facts: Fact[], outdated: string[] = []): void {
  const refused = facts.filter((fact) => !store(keyOf(fact), fact));
  outdated.forEach((key) => refused.length ? unsaved.delete(key) : remove(key));
  for (const fact of refused) unsaved.set(keyOf(fact), fact);
  tell();
}

/** Keep what is typed in a field, in the place of its last turn. */
export function keepTyping(draft: Draft, last?: Fact): Fact {
  const fact = { ...factFrom(draft), ...last && { id: last.id, turn: last.turn + 1 } };
  keep([fact], last && [keyOf(last)]);
  return fact;
}

export function erase(assignment: string): void {
  const kept = allKept().filter(([, each]) => each.assignment === assignment);
  keep([], [...factsOf(assignment).map(keyOf), ...kept.map(([key]) => key)]);
}

function remove(key: string): void {
  if (!unsaved.delete(key)) localStorage.removeItem(key);
}
