/** What the platform stores in `cmi.suspend_data`. Later releases must go on reading it. */

import { deflateSync, inflateSync } from "fflate";
import { type Bytes, decode, encode, fromBase64, toBase64 } from "../parts.ts";
import type { Place } from "./interactions.ts";
import { latestFirst, type Mark, UNMARKED, type Version, type Work } from "./work.ts";

/** One assignment's work. Its code is missing where there was no room for it. */
export interface SuspendedWork extends Mark, Pick<Work, "savedAt" | "graded" | "effort"> {
  code?: string;
  best?: Mark & Partial<Version>;
  history?: Version[];
}

export interface Suspended {
  /** The id that tells this activity's work from any other's, in a browser. 1.5.0 wrote none. */
  attempt?: string;
  /** How many times it was sent: a platform may ignore a value that has not changed. */
  sendings?: number;
  interactions?: Place;
  works: Map<string, SuspendedWork>;
}

/** This key stands among the names of assignments, and cannot be one. */
const METADATA_KEY = "/";

export function serialize({ works, ...about }: Suspended): string {
  const fields = { ...Object.fromEntries(works), [METADATA_KEY]: about };
  return toBase64(deflateSync(encode(JSON.stringify(fields))));
}

/** Read what the platform has stored. An empty or damaged text gives no work. */
export function deserialize(text: string): Suspended {
  try {
    const { [METADATA_KEY]: about, ...works } = JSON.parse(
      decode(inflateSync(fromBase64(text)) as Bytes),
    );
    const entries = Object.entries<SuspendedWork>(works).filter(([, work]) => work?.statuses);
    return { ...about, works: new Map(entries) };
  } catch {
    return { works: new Map() };
  }
}

/**
 * Return as much of the work as fits in `capacity` characters.
 *
 * Every best mark comes first, then the code that earned it, then the current code, then the
 * history. Within each, the assignment that was worked on last comes first.
 */
export function fitWithin(all: Suspended, capacity: number): Suspended {
  // A browser sends at most 64 KB as a page closes, so the history leaves half of the capacity.
  const historyCapacity = capacity / 2;
  if (serialize(all).length <= historyCapacity) return all;
  let works = new Map<string, SuspendedWork>();
  const add = (name: string, more: Partial<SuspendedWork>, limit: number) => {
    const larger = new Map(works).set(name, { ...works.get(name)!, ...more });
    const fits = serialize({ ...all, works: larger }).length <= limit;
    if (fits) works = larger;
    return fits;
  };
  const ordered = [...all.works].sort(([, one], [, other]) => latestFirst(one, other));
  for (const [name, { best, savedAt }] of ordered) {
    works.set(name, { ...UNMARKED, savedAt, best: best && { ...best, code: undefined } });
  }
  for (const [name, { best }] of ordered) add(name, { best }, capacity);
  for (const [name, { best: _, history: __, ...current }] of ordered) add(name, current, capacity);
  for (const [name, { history = [] }] of ordered) {
    history.every((_, rank) => add(name, { history: history.slice(0, rank + 1) }, historyCapacity));
  }
  return { ...all, works };
}

/** Tell whether `part` has all the current code, and all the code that has earned a best mark. */
export function hasAllCode(part: Suspended, all: Suspended): boolean {
  return [...all.works].every(([name, { code, best }]) => {
    const fitting = part.works.get(name)!;
    const bestCode = fitting.best?.code;
    return (fitting.code ?? bestCode) === code && bestCode === best?.code;
  });
}
