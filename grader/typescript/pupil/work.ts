/**
 * The pupil's work, kept in this browser as it is typed, with every version that was replaced.
 *
 * Later releases must go on reading these keys. Each version has its own, so that two tabs never
 * write over each other's.
 *
 *     nsi-grader/travail/OWNER/ASSIGNMENT/EXERCISES
 *     nsi-grader/versions/OWNER/ASSIGNMENT/EXERCISES/ID
 *
 * A graded test has `controle-travail` and `controle-versions` instead, and sees no other work.
 * OWNER is empty outside a platform. In one it is PUPIL@ACTIVITY@ATTEMPT, and was PUPIL in 1.5.0.
 * A subject is stored as any assignment is: `modules.ts` makes one code of its modules.
 */

import { MirroredStorage } from "../screen/storage.ts";
import { type Assignment, course, type Effort, type Verdict } from "./course.ts";

/** What a grading has given: each exercise's status, and a share of the points from 0 to 1. */
export interface Mark {
  statuses: Record<string, Verdict["status"]>;
  share: number;
  /** Each exercise's share, from 0 to 100. */
  percentages?: Record<string, number>;
}

/** Some code, and what that very code has earned. */
export interface Version extends Mark {
  code: string;
  savedAt: number;
}

/** An assignment's current code, as it is stored. */
export interface Work extends Version {
  /** The code that the mark is for, once it has been edited. */
  graded?: string;
  effort?: Effort;
  /** The tab that wrote it. */
  writer?: string;
  /** The one replaced version that 1.5.0 kept. */
  replaced?: string;
}

/** Whose work it is, in a SCORM platform. */
export interface Owner {
  pupil: string;
  activity: string;
  attempt: string;
}

/** A stored work or version, with what its key says of it. */
export interface StoredWork {
  key: string;
  work: Work;
  isCurrent: boolean;
  owner: string;
  name: string;
  exercises: string[];
}

export const UNMARKED: Mark = { statuses: {}, share: 0, percentages: undefined };

const ROOT = course.isATest ? "nsi-grader/controle-" : "nsi-grader/";
const CURRENT = `${ROOT}travail/`;
const REPLACED = `${ROOT}versions/`;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const markOf = ({ statuses, share, percentages }: Mark) => ({
  statuses,
  share,
  percentages,
});
export const isMarked = (mark: Mark) => Object.keys(mark.statuses).length > 0;
export const isEdited = (work: Work) => (work.graded ?? work.code) !== work.code;
export const latestFirst = (one: { savedAt: number }, other: { savedAt: number }) =>
  other.savedAt - one.savedAt;

/** Compare two codes but for their line ends and last blank lines, which opening a file changes. */
export function isSameCode(one: string, other: string): boolean {
  const bare = (code: string) => code.replaceAll("\r\n", "\n").trimEnd();
  return bare(one) === bare(other);
}

/** Tell whether this code is worth keeping: it is neither blank nor the starter. */
export function isOwnCode(assignment: Assignment, code: string): boolean {
  return code.trim() !== "" && !isSameCode(code, assignment.starter);
}

/** The current code and the history of each assignment, for one owner. */
export class WorkStore {
  #storage: MirroredStorage<Work>;
  #tab = newId();
  #pupil = "";
  #activity = "";
  #owner = "";

  constructor(owner: Owner | undefined, onWrite: () => void) {
    this.#storage = new MirroredStorage(validWork, onWrite);
    if (owner) this.belongTo(owner);
  }

  belongTo({ pupil, activity, attempt }: Owner): void {
    this.#pupil = encodeURIComponent(pupil);
    this.#activity = `${this.#pupil}@${encodeURIComponent(activity)}@`;
    this.#owner = `${this.#activity}${attempt}`;
  }

  get hasUnsavedWork(): boolean {
    return this.#storage.hasRefused;
  }

  read(assignment: Assignment): Work {
    const fresh = { ...UNMARKED, code: assignment.starter, savedAt: 0 };
    return this.#latest(assignment, this.#owner) ?? fresh;
  }

  /** Return what release 1.5.0 stored for this pupil, in whichever activity. */
  readOldWork(assignment: Assignment): Work | undefined {
    return this.#latest(assignment, this.#pupil);
  }

  /** Store what is typed. Before a replacement, the former code goes to the history. */
  edit(assignment: Assignment, code: string, isReplacement: boolean): void {
    const before = this.read(assignment);
    if (isReplacement) this.addToHistory(assignment, before);
    const graded = isMarked(before) ? before.graded ?? before.code : undefined;
    this.#write(assignment, { code, graded });
  }

  /** Store the mark that the code `graded` has earned. The pupil may have typed since. */
  mark(assignment: Assignment, graded: string, mark: Mark, effort: Effort): void {
    this.#keepIfBest(assignment);
    this.#write(assignment, { ...mark, graded, effort });
  }

  /** Store other code. The former goes to the history, with its mark. */
  replace(assignment: Assignment, work: Mark & Partial<Work> & { code: string }): void {
    this.#keepIfBest(assignment);
    this.addToHistory(assignment, this.read(assignment));
    this.#write(assignment, { graded: undefined, ...work });
  }

  /** Take work from elsewhere. The later one is shown, unless it is a starter; both are kept. */
  receive(assignment: Assignment, there: Work): void {
    const here = this.read(assignment);
    const isLater = there.savedAt > here.savedAt || !isOwnCode(assignment, here.code);
    if (!isLater || !isOwnCode(assignment, there.code)) return this.addToHistory(assignment, there);
    this.replace(assignment, { ...there, savedAt: Math.max(there.savedAt, here.savedAt + 1) });
  }

  /** Add a version to the history, where the same code stands once. */
  addToHistory(assignment: Assignment, work: Work): void {
    if (!isOwnCode(assignment, work.code)) return;
    const duplicate = this.#entriesOf(assignment, REPLACED, this.#owner)
      .find((entry) => entry.work.code === work.code);
    const versions = [asItStands(work), ...duplicate ? [duplicate.work] : []];
    const savedAt = Math.max(...versions.map((version) => version.savedAt));
    const key = duplicate?.key ?? `${this.#keyOf(assignment, REPLACED)}/${newId()}`;
    this.#storage.set(key, { ...bestOf(assignment, versions) ?? versions[0], savedAt });
  }

  /** Return the graded version that has earned most. */
  best(assignment: Assignment): Version | undefined {
    return bestOf(assignment, [asGraded(this.read(assignment)), ...this.replaced(assignment)]);
  }

  /** Return the versions that this owner has replaced, the latest first. */
  replaced(assignment: Assignment): Version[] {
    return this.#entriesOf(assignment, REPLACED, this.#owner).map(({ work }) => work).sort(
      latestFirst,
    );
  }

  /** Return every other version, the latest first. Those of another attempt lose their mark. */
  history(assignment: Assignment): Version[] {
    const isThisPupils = ({ owner }: StoredWork) =>
      owner === this.#pupil || (this.#activity !== "" && owner.startsWith(this.#activity));
    const entries = this.#entries().filter((entry) =>
      isThisPupils(entry) && isAbout(assignment, entry)
    );
    const versions = entries.flatMap(({ work, owner }) =>
      versionsIn(owner === this.#owner ? work : { ...work, ...UNMARKED })
    );
    const shown = this.read(assignment).code;
    return distinct(versions).filter(({ code }) => code !== shown && isOwnCode(assignment, code));
  }

  /** Return what « Quitter » erases: this pupil's work in any page, and work with no owner. */
  erasable(): StoredWork[] {
    return this.#entries().filter(({ owner }) => ["", this.#pupil].includes(owner.split("@")[0]));
  }

  /** Tell whether a platform's pupil, who is not known to be this one, has work here too. */
  get isShared(): boolean {
    return this.#entries().length > this.erasable().length;
  }

  erase(): void {
    this.erasable().forEach(({ key }) => this.#storage.remove(key));
  }

  /** Forget a key that another tab has erased. */
  forget(key: string): void {
    this.#storage.forget(key);
  }

  /** Store this owner's work again, after something else has emptied the browser's storage. */
  refill(): void {
    for (const root of [CURRENT, REPLACED]) this.#storage.refill(`${root}${this.#owner}/`);
  }

  /** Tell whether this key holds this assignment's work or history. */
  holds(assignment: Assignment, key: string): boolean {
    const isOurs = [CURRENT, REPLACED].some((root) => key.startsWith(`${root}${this.#owner}/`));
    return isOurs && isAbout(assignment, parseKey(key));
  }

  /** Change the current work. What another tab or visit wrote goes to the history first. */
  #write(assignment: Assignment, changes: Partial<Work>): void {
    const key = this.#keyOf(assignment, CURRENT);
    const before = this.read(assignment);
    for (const { work } of this.#entriesOf(assignment, CURRENT, this.#owner)) {
      const isSuperseded = work.savedAt < before.savedAt && before.writer !== this.#tab;
      if (work.writer !== this.#tab || isSuperseded) this.addToHistory(assignment, work);
    }
    const savedAt = Math.max(Date.now(), before.savedAt + 1);
    const work = { version: 1, ...before, savedAt, ...changes, writer: this.#tab };
    this.#storage.set(key, { ...work, graded: isEdited(work) ? work.graded : undefined });
  }

  #keepIfBest(assignment: Assignment): void {
    const graded = asGraded(this.read(assignment));
    if (bestOf(assignment, [...this.replaced(assignment), graded]) === graded) {
      this.addToHistory(assignment, graded);
    }
  }

  #keyOf({ name, exercises }: Assignment, root: string): string {
    return `${root}${this.#owner}/${name}/${exercises.join(",")}`;
  }

  #latest(assignment: Assignment, owner: string): Work | undefined {
    return this.#entriesOf(assignment, CURRENT, owner).map(({ work }) => work).sort(latestFirst)[0];
  }

  #entriesOf(assignment: Assignment, root: string, owner: string): StoredWork[] {
    const entries = this.#entries([`${root}${owner}/${assignment.name}/`]);
    return entries.filter((entry) => isAbout(assignment, entry));
  }

  #entries(prefixes = [CURRENT, REPLACED]): StoredWork[] {
    const stored = prefixes.flatMap((prefix) => this.#storage.entries(prefix));
    return stored.map(([key, work]) => ({ key, work, ...parseKey(key) }));
  }
}

function parseKey(key: string): Omit<StoredWork, "key" | "work"> {
  const [, , owner, name = "", exercises = ""] = key.split("/");
  return { isCurrent: key.startsWith(CURRENT), owner, name, exercises: exercises.split(",") };
}

/**
 * Tell whether a stored work is for this assignment.
 *
 * Pages of one site share their storage, as do all local files. So an assignment is known by its
 * name and by any one of its exercises: its teacher may have added or removed some since.
 */
function isAbout(
  assignment: Assignment,
  { name, exercises }: Pick<StoredWork, "name" | "exercises">,
) {
  return name === assignment.name && exercises.some((id) => assignment.exercises.includes(id));
}

function validWork(work: Partial<Work>): Work | undefined {
  const { code } = work;
  return typeof code === "string" ? { ...UNMARKED, savedAt: 0, ...work, code } : undefined;
}

/** Return a work's code, without its mark if that was for other code. */
function asItStands(work: Work): Version {
  return { ...markOf(isEdited(work) ? UNMARKED : work), code: work.code, savedAt: work.savedAt };
}

/** Return a work's mark, with the code that earned it. */
export function asGraded(work: Work): Version {
  return { ...markOf(work), code: work.graded ?? work.code, savedAt: work.savedAt };
}

/** Return a work's code, and the replaced version that release 1.5.0 kept with it. */
export function versionsIn(work: Work): Version[] {
  const { replaced: code, savedAt } = work;
  return [asItStands(work), ...code === undefined ? [] : [{ ...UNMARKED, code, savedAt }]];
}

/** Return the first of the best marks. One given before an exercise was added comes last. */
export function bestOf<Kind extends Mark>(assignment: Assignment, marks: Kind[]): Kind | undefined {
  const ranked = marks.filter(isMarked).sort((one, other) => other.share - one.share);
  const hasEveryExercise = ({ statuses }: Mark) =>
    assignment.exercises.every((id) => id in statuses);
  return ranked.find(hasEveryExercise) ?? ranked[0];
}

/** Return the latest version of each code, the latest first. */
export function distinct(versions: Version[]): Version[] {
  const byCode = new Map<string, Version>();
  for (const version of [...versions].sort(latestFirst)) {
    if (!byCode.has(version.code)) byCode.set(version.code, version);
  }
  return [...byCode.values()];
}
