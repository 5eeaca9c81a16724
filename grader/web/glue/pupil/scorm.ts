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

  private constructor(private api: Api) {
    this.pupil = api.LMSGetValue("cmi.core.student_id");
  }

  static find(): Platform | undefined {
    const api = findApi(globalThis.window) ?? findApi(globalThis.top?.opener ?? null);
    return api && String(api.LMSInitialize("")) === "true" ? new Platform(api) : undefined;
  }

  /** What was done on another computer, if it is more recent. */
  restore(store: Store): void {
    const kept = this.#kept();
    for (const assignment of course.assignments) {
      const work = kept[assignment.name];
      if (work?.savedAt && work.savedAt > store.read(assignment).savedAt) {
        const replaced = store.read(assignment).savedAt ? store.read(assignment).code : undefined;
        const changes = work.code === undefined ? work : { ...work, replaced };
        store.write(assignment, changes);
      }
    }
  }

  #kept(): Record<string, Partial<Work>> {
    try {
      const packed = fromBase64(this.api.LMSGetValue("cmi.suspend_data"));
      return JSON.parse(decode(inflateSync(packed) as Bytes));
    } catch {
      return {};
    }
  }

  /** The mark is the mean of the assignments, out of 100. */
  report(store: Store): void {
    const works = course.assignments.map((each) => [each.name, store.read(each)] as const);
    const mean = works.reduce((sum, [, work]) => sum + work.share, 0) / works.length;
    const isGraded = works.some(([, work]) => Object.keys(work.statuses).length > 0);
    const values = {
      "cmi.suspend_data": packed(works.filter(([, work]) => work.savedAt)),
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
  }

  finish(store: Store): void {
    this.report(store);
    this.api.LMSFinish("");
  }
}

/** Every mark, and the code of the most recent assignments, as far as there is room. */
function packed(works: (readonly [string, Work])[]): string {
  const latestFirst = works.toSorted(([, one], [, other]) => other.savedAt - one.savedAt);
  for (let withCode = works.length;; withCode--) {
    const kept = latestFirst.map(([name, { code, statuses, share, savedAt }], rank) => {
      return [name, { statuses, share, savedAt, ...rank < withCode && { code } }];
    });
    const text = toBase64(deflateSync(encode(JSON.stringify(Object.fromEntries(kept)))));
    if (text.length <= ROOM || withCode === 0) return text;
  }
}
