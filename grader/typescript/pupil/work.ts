/**
 * The pupil's work, kept in this browser as it is typed, with every version that was replaced.
 *
 * Later releases must go on reading these keys. Each version has its own, so that two tabs never
 * write over each other's.
 *
 *     nsi-grader/travail/OWNER/ASSIGNMENT/EXERCISES
 *     nsi-grader/versions/OWNER/ASSIGNMENT/EXERCISES/ID
 *
 * OWNER is empty outside a platform. In one it is PUPIL@ACTIVITY@ATTEMPT, and was PUPIL in 1.5.0.
 */

import type { Assignment, Verdict } from "./course.ts";
import { Shelf } from "./shelf.ts";

export interface Mark {
  statuses: Record<string, Verdict["status"]>;
  share: number;
}

/** Some code, and what that very code has earned. */
export interface Version extends Mark {
  code: string;
  savedAt: number;
}

export interface Work extends Version {
  /** The code that the mark is for, once it has been edited. */
  graded?: string;
  /** The tab that wrote it. */
  writer?: string;
  /** The one replaced version that 1.5.0 kept. */
  replaced?: string;
}

export interface Owner {
  pupil: string;
  activity: string;
  attempt: string;
}

/** Something stored, and what its key says of it. */
export interface Entry {
  key: string;
  work: Work;
  isCurrent: boolean;
  owner: string;
  name: string;
  exercises: string[];
}

export const UNMARKED: Mark = { statuses: {}, share: 0 };

const CURRENT = "nsi-grader/travail/";
const REPLACED = "nsi-grader/versions/";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const isMarked = (mark: Mark) => Object.keys(mark.statuses).length > 0;
export const isEdited = (work: Work) => (work.graded ?? work.code) !== work.code;
export const latestFirst = (one: { savedAt: number }, other: { savedAt: number }) =>
  other.savedAt - one.savedAt;

/** Opening a file changes its line ends and its last lines, and nothing else. */
export function isSame(one: string, other: string): boolean {
  const bare = (code: string) => code.replaceAll("\r\n", "\n").trimEnd();
  return bare(one) === bare(other);
}

export function isWork(assignment: Assignment, code: string): boolean {
  return code.trim() !== "" && !isSame(code, assignment.starter);
}

export class Store {
  #shelf: Shelf<Work>;
  #tab = newId();
  #pupil = "";
  #activity = "";
  #owner = "";

  constructor(owner: Owner | undefined, onWrite: () => void) {
    this.#shelf = new Shelf(checked, onWrite);
    if (owner) this.belongTo(owner);
  }

  belongTo({ pupil, activity, attempt }: Owner): void {
    this.#pupil = encodeURIComponent(pupil);
    this.#activity = `${this.#pupil}@${encodeURIComponent(activity)}@`;
    this.#owner = `${this.#activity}${attempt}`;
  }

  get hasUnsavedWork(): boolean {
    return this.#shelf.hasRefused;
  }

  read(assignment: Assignment): Work {
    const fresh = { ...UNMARKED, code: assignment.starter, savedAt: 0 };
    return this.#latest(assignment, this.#owner) ?? fresh;
  }

  /** What 1.5.0 stored for this pupil, in whichever activity. */
  readShared(assignment: Assignment): Work | undefined {
    return this.#latest(assignment, this.#pupil);
  }

  /** A `sweeping` edit wipes out enough to count as a replacement. */
  edit(assignment: Assignment, code: string, isSweeping: boolean): void {
    const before = this.read(assignment);
    if (isSweeping) this.keep(assignment, before);
    const graded = isMarked(before) ? before.graded ?? before.code : undefined;
    this.#write(assignment, { code, graded });
  }

  /** `graded` is the code that has earned this mark. The pupil may have typed since. */
  mark(assignment: Assignment, graded: string, mark: Mark): void {
    this.#keepIfBest(assignment);
    this.#write(assignment, { ...mark, graded });
  }

  /** The former code goes to the history, and its mark with it. */
  replace(assignment: Assignment, work: Mark & Partial<Work> & { code: string }): void {
    this.#keepIfBest(assignment);
    this.keep(assignment, this.read(assignment));
    this.#write(assignment, { graded: undefined, ...work });
  }

  /** Take work from elsewhere. The later one is shown, unless it is a starter; both are kept. */
  receive(assignment: Assignment, there: Work): void {
    const here = this.read(assignment);
    const isLater = there.savedAt > here.savedAt || !isWork(assignment, here.code);
    if (!isLater || !isWork(assignment, there.code)) return this.keep(assignment, there);
    this.replace(assignment, { ...there, savedAt: Math.max(there.savedAt, here.savedAt + 1) });
  }

  /** Add it to the history, where the same code stands once. */
  keep(assignment: Assignment, work: Work): void {
    if (!isWork(assignment, work.code)) return;
    const twin = this.#about(assignment, REPLACED, this.#owner)
      .find((entry) => entry.work.code === work.code);
    const versions = [asItStands(work), ...twin ? [twin.work] : []];
    const savedAt = Math.max(...versions.map((version) => version.savedAt));
    const key = twin?.key ?? `${this.#keyOf(assignment, REPLACED)}/${newId()}`;
    this.#shelf.set(key, { ...bestOf(assignment, versions) ?? versions[0], savedAt });
  }

  /** The graded version that has earned most. */
  best(assignment: Assignment): Version | undefined {
    return bestOf(assignment, [asGraded(this.read(assignment)), ...this.replaced(assignment)]);
  }

  /** The versions that were replaced here, the latest first. */
  replaced(assignment: Assignment): Version[] {
    return this.#about(assignment, REPLACED, this.#owner).map(({ work }) => work).sort(latestFirst);
  }

  /** Every other version, the latest first. Those of another attempt come without their mark. */
  history(assignment: Assignment): Version[] {
    const isNear = ({ owner }: Entry) =>
      owner === this.#pupil || (this.#activity !== "" && owner.startsWith(this.#activity));
    const entries = this.#entries().filter((entry) => isNear(entry) && isAbout(assignment, entry));
    const versions = entries.flatMap(({ work, owner }) =>
      versionsIn(owner === this.#owner ? work : { ...work, ...UNMARKED })
    );
    const shown = this.read(assignment).code;
    return distinct(versions).filter(({ code }) => code !== shown && isWork(assignment, code));
  }

  /** All that « Quitter » erases: this pupil's work in any page, and work that has no owner. */
  erasable(): Entry[] {
    return this.#entries().filter(({ owner }) => ["", this.#pupil].includes(owner.split("@")[0]));
  }

  /** Whether a platform's pupil, who is not known to be this one, has work here too. */
  get isShared(): boolean {
    return this.#entries().length > this.erasable().length;
  }

  erase(): void {
    this.erasable().forEach(({ key }) => this.#shelf.remove(key));
  }

  /** Another tab has erased this key. */
  forget(key: string): void {
    this.#shelf.forget(key);
  }

  /** Something else has emptied the browser's storage. */
  refill(): void {
    for (const root of [CURRENT, REPLACED]) this.#shelf.refill(`${root}${this.#owner}/`);
  }

  /** Whether this key holds this assignment's work or history. */
  holds(assignment: Assignment, key: string): boolean {
    const isOurs = [CURRENT, REPLACED].some((root) => key.startsWith(`${root}${this.#owner}/`));
    return isOurs && isAbout(assignment, partsOf(key));
  }

  /** What another tab or an earlier visit wrote goes to the history first. */
  #write(assignment: Assignment, changes: Partial<Work>): void {
    const key = this.#keyOf(assignment, CURRENT);
    const before = this.read(assignment);
    for (const { work } of this.#about(assignment, CURRENT, this.#owner)) {
      const isOutdone = work.savedAt < before.savedAt && before.writer !== this.#tab;
      if (work.writer !== this.#tab || isOutdone) this.keep(assignment, work);
    }
    const savedAt = Math.max(Date.now(), before.savedAt + 1);
    const work = { version: 1, ...before, savedAt, ...changes, writer: this.#tab };
    this.#shelf.set(key, { ...work, graded: isEdited(work) ? work.graded : undefined });
  }

  #keepIfBest(assignment: Assignment): void {
    const graded = asGraded(this.read(assignment));
    if (bestOf(assignment, [...this.replaced(assignment), graded]) === graded) {
      this.keep(assignment, graded);
    }
  }

  #keyOf({ name, exercises }: Assignment, root: string): string {
    return `${root}${this.#owner}/${name}/${exercises.join(",")}`;
  }

  #latest(assignment: Assignment, owner: string): Work | undefined {
    return this.#about(assignment, CURRENT, owner).map(({ work }) => work).sort(latestFirst)[0];
  }

  #about(assignment: Assignment, root: string, owner: string): Entry[] {
    const entries = this.#entries([`${root}${owner}/${assignment.name}/`]);
    return entries.filter((entry) => isAbout(assignment, entry));
  }

  #entries(prefixes = [CURRENT, REPLACED]): Entry[] {
    const stored = prefixes.flatMap((prefix) => this.#shelf.entries(prefix));
    return stored.map(([key, work]) => ({ key, work, ...partsOf(key) }));
  }
}

function partsOf(key: string): Omit<Entry, "key" | "work"> {
  const [, , owner, name = "", exercises = ""] = key.split("/");
  return { isCurrent: key.startsWith(CURRENT), owner, name, exercises: exercises.split(",") };
}

/**
 * Pages of one site share their storage, as do all local files. So an assignment is known by its
 * name and by any one of its exercises: its teacher may have added or removed some since.
 */
function isAbout(assignment: Assignment, { name, exercises }: Pick<Entry, "name" | "exercises">) {
  return name === assignment.name && exercises.some((id) => assignment.exercises.includes(id));
}

function checked(work: Partial<Work>): Work | undefined {
  const { code } = work;
  return typeof code === "string" ? { ...UNMARKED, savedAt: 0, ...work, code } : undefined;
}

/** Its code, with no mark if that was for other code. */
function asItStands(work: Work): Version {
  const { statuses, share } = isEdited(work) ? UNMARKED : work;
  return { code: work.code, statuses, share, savedAt: work.savedAt };
}

/** Its mark, with the code that earned it. */
export function asGraded({ code, graded, statuses, share, savedAt }: Work): Version {
  return { code: graded ?? code, statuses, share, savedAt };
}

export function versionsIn(work: Work): Version[] {
  const { replaced: code, savedAt } = work;
  return [asItStands(work), ...code === undefined ? [] : [{ ...UNMARKED, code, savedAt }]];
}

/** The first of those that have earned most. A mark given before an exercise was added comes last. */
export function bestOf<Kind extends Mark>(assignment: Assignment, marks: Kind[]): Kind | undefined {
  const ranked = marks.filter(isMarked).sort((one, other) => other.share - one.share);
  const isWhole = ({ statuses }: Mark) => assignment.exercises.every((id) => id in statuses);
  return ranked.find(isWhole) ?? ranked[0];
}

/** The latest of each code, the latest first. */
export function distinct(versions: Version[]): Version[] {
  const byCode = new Map<string, Version>();
  for (const version of [...versions].sort(latestFirst)) {
    if (!byCode.has(version.code)) byCode.set(version.code, version);
  }
  return [...byCode.values()];
}
