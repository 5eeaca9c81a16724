/** Python, and the steps that wait for it: their progress, their messages, and undoing them. */

import { signal } from "@preact/signals";
import type { FirstMark } from "../engine.ts";
import { byId, messageOf } from "../screen/dom.ts";
import { dropParts, Grader, readParts } from "../screen/grader.ts";
import type { Given } from "./types.ts";

export type Order = <Value>(name: string, fields?: object) => Promise<Value>;

export const given: Given = JSON.parse(byId("given").textContent!);
export const python = Grader.start(
  "teacher",
  readParts().finally(() => dropParts(given.forPupils)),
);

export const order: Order = async (name, fields = {}) => (await python).order(name, fields);
export const read = async (path: string) => (await python).engine.read(path);

/** The slow step that is running. */
export const running = signal<
  { place: string; label: string; done?: number; total?: number; marks?: FirstMark[] } | undefined
>();
/** How many things the screen waits for, slow or not. */
export const awaited = signal(0);
/** The last thing that was done. */
export const news = signal("");
/** What went wrong, by the place where it is shown. */
export const messages = signal<Record<string, string>>({});

export function tell(place: string, error: unknown): void {
  messages.value = { ...messages.peek(), [place]: messageOf(error) };
}

/** Do some work, and tell whether it went well. If not, its message is shown in that place. */
export async function attempt(place: string, work: () => Promise<unknown>): Promise<boolean> {
  awaited.value = awaited.peek() + 1;
  try {
    await work();
    return true;
  } catch (error) {
    tell(place, error);
    return false;
  } finally {
    awaited.value = awaited.peek() - 1;
  }
}

let queue: Promise<unknown> = Promise.resolve();
let isStopped = false;

/** Take a slow step, after the earlier ones. Its orders show their progress, and can be stopped. */
export function slowly(place: string, label: string, work: (order: Order) => Promise<unknown>) {
  const stoppable: Order = async (name, fields = {}) => {
    const grader = await python;
    if (isStopped) throw new Error("Arrêté.");
    return grader.order(name, fields, (done, total, mark) => {
      if (running.value?.place !== place) return; // it has come after the step's end
      const marks = [...running.value.marks ?? [], ...mark ? [mark] : []];
      running.value = { place, label, done, total, marks };
    });
  };
  const earlier = queue;
  return queue = attempt(place, async () => {
    await earlier;
    isStopped = false;
    tell(place, "");
    running.value = { place, label };
    try {
      await work(stoppable);
    } catch (error) {
      news.value = "";
      throw error;
    } finally {
      running.value = undefined;
    }
  });
}

export async function stop(): Promise<void> {
  isStopped = true;
  await (await python).engine.cancel();
}

/** Return a function that does some work, and once more if it is called again meanwhile. */
export function refresher(place: string, work: () => Promise<unknown>): () => Promise<boolean> {
  let last = Promise.resolve(true);
  let isQueued = false;
  return () => {
    if (isQueued) return last;
    isQueued = true;
    const earlier = last;
    return last = attempt(place, async () => {
      await earlier;
      isQueued = false;
      await work();
    });
  };
}

/** What can be undone, from the earliest, with the address at which it was done. */
export const done = signal<{ label: string; address: string; undo: () => unknown }[]>([]);

export function remember(label: string, undo: () => unknown): void {
  done.value = [...done.value, { label, address: location.hash, undo }];
  news.value = `${label}.`;
}

export async function undo(): Promise<void> {
  const last = done.value.at(-1);
  if (!last) return;
  done.value = done.value.slice(0, -1);
  go(last.address);
  if (await last.undo() === false) done.value = [...done.value, last];
  else news.value = `Annulé : ${last.label.toLowerCase()}.`;
}

/** The parts of the address, after its `#`. It never holds a pupil's name. */
export const route = signal<string[]>([]);

export const addressOf = (...parts: unknown[]) =>
  `#${parts.map((x) => encodeURIComponent(`${x}`)).join("/")}`;

export function readAddress(): void {
  const parts = location.hash.slice(1).split("/");
  route.value = parts.map((part) => new URLSearchParams(`_=${part}`).get("_")!);
}

/** Go to an address, without adding to the browser's history. */
export function go(address: string): void {
  location.replace(address || "#");
  readAddress();
}
