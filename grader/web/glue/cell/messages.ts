/** What a cell is told. It answers with reply bytes, or with a `Signal`. */

import type { Bytes } from "../parts.ts";
import type { Start } from "../python.ts";

export type Entry = "grade" | "converse";

export type Order =
  | { order: "snapshot"; start: Start; modules: Bytes }
  | { order: "start"; start: Start }
  | { order: "ask"; entry: Entry; request: Bytes; libraries: Bytes[]; megabytes: number };

export type Signal = "done" | "ended";
