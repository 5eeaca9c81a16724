/** SCORM 1.2: give the platform the indicative mark, and have it keep the work where it can. */

import { deflateSync, inflateSync } from "fflate";
import { type Bytes, decode, encode, fromBase64, toBase64 } from "../parts.ts";
import { course } from "./course.ts";
import type { Store, Work } from "./work.ts";

interface Api {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

/** What the platform stores, by assignment. Later releases must go on reading it. */
type Kept = Map<string, Pick<Work, "statuses" | "share" | "savedAt"> & { code?: string }>;

const ROOM = 4096; // characters of `cmi.suspend_data`

/** In a window above this one, or above the one that opened it. */
function findApi(start: Window | null): Api | undefined {
  for (let place = start; place; place = place.parent === place ? null : place.parent) {
    try {
      if ("API" in place && "LMSInitialize" in (place.API as object)) return place.API as Api;
    } catch {
      continue; // it belongs to another site
    }
  }
}

export class Platform {
  readonly pupil: string;
  #kept: Kept;

  private constructor(private api: Api) {
    this.pupil = api.LMSGetValue("cmi.core.student_id");
    this.#kept = unpacked(api.LMSGetValue("cmi.suspend_data"));
  }

  static find(): Platform | undefined {
    const api = findApi(globalThis.window) ?? findApi(globalThis.top?.opener ?? null);
    return api && String(api.LMSInitialize("")) === "true" ? new Platform(api) : undefined;
  }

  /** What was done on another computer, if it is more recent. */
  restore(store: Store): void {
    for (const assignment of course.assignments) {
      const [there, here] = [this.#kept.get(assignment.name), store.read(assignment)];
      if (!there || there.savedAt <= here.savedAt) continue;
      const replaced = here.savedAt ? here.code : undefined;
      const hasCode = there.code !== undefined;
      store.write(
        assignment,
        hasCode ? { ...there, replaced } : { ...there, savedAt: here.savedAt },
      );
    }
  }

  /** The mark is the mean of the assignments, out of 100. Gives whether all the code is kept. */
  report(store: Store): boolean {
    for (const assignment of course.assignments) {
      const { code, statuses, share, savedAt } = store.read(assignment);
      const isNewer = savedAt > 0 && savedAt >= (this.#kept.get(assignment.name)?.savedAt ?? 0);
      if (isNewer) this.#kept.set(assignment.name, { code, statuses, share, savedAt });
    }
    const works = course.assignments.flatMap(({ name }) => this.#kept.get(name) ?? []);
    const mean = works.reduce((sum, work) => sum + work.share, 0) / course.assignments.length;
    const isGraded = works.some((work) => Object.keys(work.statuses).length > 0);
    const fitting = thatFit(this.#kept);
    const values = {
      "cmi.suspend_data": packed(fitting),
      "cmi.core.lesson_status": mean === 1 ? "completed" : "incomplete",
      "cmi.core.exit": "suspend",
      ...isGraded && {
        "cmi.core.score.min": "0",
        "cmi.core.score.max": "100",
        "cmi.core.score.raw": String(Math.floor(mean * 10_000 + 1e-6) / 100),
      },
    };
    for (const [name, value] of Object.entries(values)) this.api.LMSSetValue(name, value);
    this.api.LMSCommit("");
    return [...fitting].every(([name, { code }]) => code === this.#kept.get(name)!.code);
  }

  finish(store: Store): void {
    this.report(store);
    this.api.LMSFinish("");
  }
}

function packed(kept: Kept): string {
  return toBase64(deflateSync(encode(JSON.stringify(Object.fromEntries(kept)))));
}

function unpacked(text: string): Kept {
  try {
    return new Map(Object.entries(JSON.parse(decode(inflateSync(fromBase64(text)) as Bytes))));
  } catch {
    return new Map();
  }
}

/** Every mark, then each assignment's code that there is room for, the latest first. */
function thatFit(all: Kept): Kept {
  let fitting: Kept = new Map([...all].map(([name, work]) => [name, { ...work, code: undefined }]));
  for (const [name, work] of [...all].sort(([, a], [, b]) => b.savedAt - a.savedAt)) {
    const more = new Map(fitting).set(name, work);
    if (packed(more).length <= ROOM) fitting = more;
  }
  return fitting;
}
