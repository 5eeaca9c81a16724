/**
 * An interpreter's memory, without its blank megabytes. They are half of it, and copying memory is
 * much of the time that an interpreter takes to start.
 *
 * A snapshot is a table of numbers, then Pyodide's own header, then the megabytes that are kept. The
 * table has the length of that header, that of the memory, and then 1 for each megabyte that is kept.
 */

import type { Bytes } from "./parts.ts";

const MEGABYTE = 2 ** 20;
const PAGE = 2 ** 16; // memory is made of whole pages, and the header is shorter than one
const TABLE = 4096; // bytes

/** What Emscripten gives of an interpreter's memory. */
export interface Memory {
  HEAPU8: Uint8Array;
  _emscripten_resize_heap(size: number): boolean;
}

/** Make a snapshot of what Pyodide's `makeMemorySnapshot` gives. */
export function compacted(whole: Uint8Array): Bytes {
  const header = whole.subarray(0, whole.length % PAGE);
  const memory = whole.subarray(header.length);
  const megabytes = Array.from(
    { length: Math.ceil(memory.length / MEGABYTE) },
    (_, rank) => memory.subarray(rank * MEGABYTE, (rank + 1) * MEGABYTE),
  );
  const areKept = megabytes.map((megabyte) => !isBlank(megabyte));
  const kept = megabytes.filter((_, rank) => areKept[rank]);
  const snapshot = new Uint8Array(TABLE + header.length + kept.length * MEGABYTE);
  new Uint32Array(snapshot.buffer).set([header.length, memory.length, ...areKept.map(Number)]);
  snapshot.set(header, TABLE);
  kept.forEach((megabyte, rank) => snapshot.set(megabyte, TABLE + header.length + rank * MEGABYTE));
  return snapshot;
}

function isBlank(bytes: Uint8Array): boolean {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  for (let rank = 0; rank < words.length; rank++) if (words[rank]) return false;
  return true;
}

/** Return what to give Pyodide, which then finds the memory already `restored`. */
export function headerOf(snapshot: Bytes): Bytes {
  return snapshot.subarray(TABLE, TABLE + tableOf(snapshot)[0]);
}

export function restore(snapshot: Bytes, memory: Memory): void {
  const [headerLength, size, ...areKept] = tableOf(snapshot);
  if (size > memory.HEAPU8.length) memory._emscripten_resize_heap(size);
  let rest = snapshot.subarray(TABLE + headerLength);
  areKept.forEach((isKept, rank) => {
    if (!isKept) return;
    const start = rank * MEGABYTE;
    memory.HEAPU8.set(rest.subarray(0, Math.min(MEGABYTE, size - start)), start);
    rest = rest.subarray(MEGABYTE);
  });
}

const tableOf = (snapshot: Bytes) => new Uint32Array(snapshot.buffer, 0, TABLE / 4);
