/** Adjustments, kept in this browser as they are typed. A class that has none leaves no trace. */

import { unzipSync, zipSync } from "fflate";
import { type Bytes, fromBase64, toBase64 } from "../parts.ts";
import { store, storedKeys } from "../screen/storage.ts";
import type { Edits } from "./types.ts";

/** What is stored. Later releases must go on reading it. */
export interface Kept {
  version: 1;
  assignment: string;
  source: string;
  /** A ZIP of the files that the next run reads, in base 64. They say which class it is. */
  files: string;
  /** What has been typed since the results were last downloaded. */
  edits: Edits;
  savedAt: number;
}

const PREFIX = "nsi-grader/classe/";

export const newKey = () => `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
export const packed = (files: Record<string, Bytes>) => toBase64(zipSync(files));
export const filesOf = (kept: Kept) => unzipSync(fromBase64(kept.files)) as Record<string, Bytes>;

export function recall(key: string): Kept | undefined {
  try {
    const kept: Kept = JSON.parse(localStorage.getItem(key)!);
    return typeof kept.files === "string" && kept.edits ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** The latest first. */
export function allKept(): [string, Kept][] {
  const keys = storedKeys(PREFIX).filter(recall);
  const entries = keys.map((key): [string, Kept] => [key, recall(key)!]);
  return entries.sort(([, one], [, other]) => other.savedAt - one.savedAt);
}

/** Whether the browser has agreed to. */
export function keep(key: string, fields: Omit<Kept, "version" | "savedAt">): boolean {
  return store(key, { version: 1, ...fields, savedAt: Date.now() });
}

export function drop(key: string): void {
  localStorage.removeItem(key);
}
