/** What the platform stores in `cmi.suspend_data`. Later releases must go on reading it. */

import { deflateSync, inflateSync } from "fflate";
import { type Bytes, decode, encode, fromBase64, toBase64 } from "../parts.ts";
import { latestFirst, type Mark, UNMARKED, type Version, type Work } from "./work.ts";

/** One assignment. Code is missing where there was no room for it. */
export interface Kept extends Mark, Pick<Work, "savedAt" | "graded"> {
  code?: string;
  best?: Mark & Partial<Version>;
  history?: Version[];
}

export interface Suspended {
  /** It tells this activity's work from any other's, in a browser. 1.5.0 wrote none. */
  attempt?: string;
  /** How many times it was sent: a platform may ignore a value that has not changed. */
  sendings?: number;
  works: Map<string, Kept>;
}

/** It stands among the names of assignments, and cannot be one. */
const ABOUT = "/";

export function packed({ works, ...about }: Suspended): string {
  const fields = { ...Object.fromEntries(works), [ABOUT]: about };
  return toBase64(deflateSync(encode(JSON.stringify(fields))));
}

export function unpacked(text: string): Suspended {
  try {
    const { [ABOUT]: about, ...works } = JSON.parse(decode(inflateSync(fromBase64(text)) as Bytes));
    const entries = Object.entries<Kept>(works).filter(([, work]) => work?.statuses);
    return { ...about, works: new Map(entries) };
  } catch {
    return { works: new Map() };
  }
}

/**
 * As much as fits in `room` characters: every best mark, then the code that earned it, then the
 * drafts, then the history. Within each, the assignment that was worked on last comes first.
 */
export function fitted(all: Suspended, room: number): Suspended {
  // A browser sends at most 64 KB as a page closes, so the history leaves half of the room free.
  const historyRoom = room / 2;
  if (packed(all).length <= historyRoom) return all;
  let works = new Map<string, Kept>();
  const add = (name: string, more: Partial<Kept>, limit: number) => {
    const larger = new Map(works).set(name, { ...works.get(name)!, ...more });
    const fits = packed({ ...all, works: larger }).length <= limit;
    if (fits) works = larger;
    return fits;
  };
  const ordered = [...all.works].sort(([, one], [, other]) => latestFirst(one, other));
  for (const [name, { best, savedAt }] of ordered) {
    works.set(name, { ...UNMARKED, savedAt, best: best && { ...best, code: undefined } });
  }
  for (const [name, { best }] of ordered) add(name, { best }, room);
  for (const [name, { best: _, history: __, ...draft }] of ordered) add(name, draft, room);
  for (const [name, { history = [] }] of ordered) {
    history.every((_, rank) => add(name, { history: history.slice(0, rank + 1) }, historyRoom));
  }
  return { ...all, works };
}

/** Whether every draft, and all the code that has earned a best mark, is in `part`. */
export function hasAllCode(part: Suspended, all: Suspended): boolean {
  return [...all.works].every(([name, { code, best }]) => {
    const fitting = part.works.get(name)!;
    const bestCode = fitting.best?.code;
    return (fitting.code ?? bestCode) === code && bestCode === best?.code;
  });
}
