/**
 * Start Python, from what an earlier visit has kept of it if that is possible.
 *
 * What is kept is the runtime's parts, and two snapshots taken before any pupil's code was seen. It
 * serves every page of one release, in one browser, and the next release takes its place.
 */

import { del, get, set } from "idb-keyval";
import type { Parts } from "../parts.ts";
import { Grader, readParts } from "../screen/grader.ts";
import { course } from "./course.ts";

const KEY = "nsi-grader/python";
const BANKS = "banks.zip";
const PATIENCE = 3000; // milliseconds: a browser may leave a request to its storage unanswered
const edition = `${course.runtime} ${navigator.userAgent}`;

interface Kept {
  edition: string;
  parts: Parts;
}

let isRestored = false;

export async function startGrader(): Promise<Grader> {
  const parts = await keptParts();
  const banks = () => readParts((name) => name === BANKS);
  try {
    if (!parts) return await Grader.start("pupil", readParts());
    const grader = await Grader.start("pupil", banks().then((own) => ({ ...parts, ...own })));
    isRestored = true;
    return grader;
  } catch (error) {
    if (!parts) throw error;
    await del(KEY).catch(() => {});
    return await Grader.start("pupil", readParts());
  }
}

async function keptParts(): Promise<Parts | undefined> {
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  try {
    const kept = await Promise.race([get<Kept>(KEY), tooLate]);
    return kept?.edition === edition ? kept.parts : undefined;
  } catch {
    return undefined;
  }
}

/** Keep Python for the next visit. A browser may refuse, which costs only that visit's wait. */
export async function keepPython(grader: Grader): Promise<void> {
  if (isRestored) return;
  const parts = await readParts((name) => name !== BANKS);
  parts.snapshot = await grader.frame.snapshot();
  parts["engine.snapshot"] = await grader.engine.takeSnapshot();
  await set(KEY, { edition, parts } satisfies Kept).catch(() => {});
}
