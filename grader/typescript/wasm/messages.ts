/** What a WebAssembly worker is told, and what it answers. */

import type { Bytes } from "../parts.ts";
import type { Start } from "../python.ts";

/** A copy's request, one of the pupil's console, a job of the teacher's, or the answer it awaits. */
export type Entry = "grade" | "converse" | "work" | "resume";

export type Order =
  | { order: "snapshot"; start: Start; modules: Bytes }
  | { order: "start"; start: Start }
  | { order: "ask"; entry: Entry; request: Bytes; libraries: Bytes[]; megabytes: number };

/** An answer is reply lines, a snapshot, or whether the order is done and the worker can go on. */
export type Answer = string | Bytes | boolean;
