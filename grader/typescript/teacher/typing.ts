/** What is typed in a field becomes a fact at once, and shows until the engine has applied it. */

import { signal } from "@preact/signals";
import { keyOf, newFact, storeFacts } from "./facts.ts";
import { remember } from "./steps.ts";
import type { Fact, FactContent } from "./types.ts";

/** A field, as the engine gave it after that many keystrokes. */
export interface Cell {
  content: FactContent;
  keystrokesKnown: number;
}

export const keystrokes = signal(0);
/** It goes up when facts are to be applied: once a field is left, or when another tab stores one. */
export const edition = signal(0);
export const applyFacts = () => void edition.value++;

const typed = new Map<string, { fact: Fact; keystroke: number }>();
const placeOf = ({ content }: Cell) =>
  JSON.stringify([content.assignment, content.who, content.field]);

export function valueOf(cell: Cell): string {
  const isRecent = keystrokes.value > cell.keystrokesKnown;
  const last = isRecent ? typed.get(placeOf(cell)) : undefined;
  return last && last.keystroke > cell.keystrokesKnown ? last.fact.value : cell.content.value;
}

/** Store a value in the place of what the cell shows, and of this tab's last turn there. */
export function type(cell: Cell, value: string): void {
  const last = typed.get(placeOf(cell))?.fact;
  const turn = last && { id: last.id, turn: last.turn + 1 };
  const fact = { ...newFact({ ...cell.content, value }), ...turn };
  storeFacts([fact], last && [keyOf(last)]);
  typed.set(placeOf(cell), { fact, keystroke: keystrokes.value + 1 });
  keystrokes.value++;
}

/** Apply what was typed, as one step that puts these values back if it is undone. */
export function finish(label: string, before: [Cell, string][]): void {
  applyFacts();
  remember(label, () => {
    before.forEach(([cell, value]) => type(cell, value));
    applyFacts();
  });
}

/** Give these cells these values, as one step. */
export function decide(label: string, values: [Cell, string][]): void {
  const changes = values.filter(([cell, value]) => valueOf(cell) !== value);
  const before = changes.map(([cell]): [Cell, string] => [cell, valueOf(cell)]);
  changes.forEach(([cell, value]) => type(cell, value));
  if (changes.length) finish(label, before);
}
