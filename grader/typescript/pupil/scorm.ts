/** Give the platform the best indicative mark, and have it keep the work, until it has them. */

import { store as storeInBrowser, storedKeys, unstore } from "../screen/storage.ts";
import { type Assignment, course } from "./course.ts";
import { Lms } from "./lms.ts";
import { fitted, hasAllCode, type Kept, packed, type Suspended, unpacked } from "./suspended.ts";
import { asGraded, bestOf, newId, type Owner, type Store } from "./work.ts";

const ROOMS = [64_000, 4096]; // characters of `cmi.suspend_data`: Moodle's, then the standard's
const VERSIONS_SENT = 20; // of each assignment's history
const PERIOD = 15_000; // milliseconds
const HAIR = 1e-6; // of a point, which Moodle's gradebook rounds away
const SCORE = "cmi.core.score.raw";
const STATUS = "cmi.core.lesson_status";

export class Platform {
  readonly owner: Owner;
  /** Whether the last sending may have been lost. */
  isInDoubt = false;
  /** Whether some code is too long for the platform. */
  isCut = false;
  /** After « Quitter », nothing that is done in this page is sent. */
  hasLeft = false;
  onChange = () => {};
  #suspended: Suspended;
  /** The works, as they were at the last commit. */
  #committed = "";
  /** Whether the last commit is known to have reached the server. */
  #hasArrived = true;
  /** Whether it was so before this visit, which nothing then undoes. */
  #wasCompleted: boolean;
  #store!: Store;
  /** It keeps a new attempt's id until the platform has it, for the work to be found again. */
  #pendingKey: string;

  private constructor(private lms: Lms) {
    this.#suspended = unpacked(lms.get("cmi.suspend_data"));
    this.#wasCompleted = ["completed", "passed"].includes(lms.get(STATUS));
    const pupil = lms.get("cmi.core.student_id");
    // Moodle's address of a package holds a revision, which changes when it is replaced.
    const activity = location.pathname.replace(/(\/mod_scorm\/content)\/.*/, "$1");
    this.#pendingKey = `nsi-grader/tentative/${encodeURIComponent(pupil)}@${activity}/`;
    const pending = storedKeys(this.#pendingKey)[0]?.slice(this.#pendingKey.length);
    this.owner = { pupil, activity, attempt: this.#suspended.attempt ?? pending ?? newId() };
    if (!this.#suspended.attempt) storeInBrowser(this.#pendingKey + this.owner.attempt, {});
  }

  static find(): Platform | undefined {
    const lms = Lms.find();
    return lms && new Platform(lms);
  }

  /** The mean of the assignments' best marks, out of the activity's maximum. */
  get score(): number | undefined {
    const bests = course.assignments.flatMap(({ name }) => this.#works.get(name)?.best ?? []);
    const mean = bests.reduce((sum, { share }) => sum + share, 0) / course.assignments.length;
    return bests.length ? Math.floor(mean * course.maximum * 100 + 1e-6) / 100 : undefined;
  }

  get pupilsName(): string {
    return this.lms.get("cmi.core.student_name").replace(",", "");
  }

  get #works(): Map<string, Kept> {
    return this.#suspended.works;
  }

  /** Bring back what was done on another computer, then keep the platform up to date. */
  follow(store: Store): void {
    this.#store = store;
    course.assignments.forEach((assignment) => this.#restore(assignment));
    this.#suspended.attempt = this.owner.attempt;
    this.send();
    setInterval(() => this.catchUp(), PERIOD);
    addEventListener("online", () => this.catchUp());
    document.addEventListener("visibilitychange", () => document.hidden && this.catchUp());
    addEventListener("pagehide", () => this.#finish());
  }

  #restore(assignment: Assignment): void {
    const kept = this.#works.get(assignment.name);
    if (!kept) return;
    const { best, history = [], ...draft } = kept;
    for (const { code, ...rest } of [...history, ...best ? [best] : []]) {
      if (code !== undefined) this.#store.keep(assignment, { savedAt: 0, ...rest, code });
    }
    const latest = draft.code === undefined && best ? { savedAt: 0, ...best } : draft;
    const { code } = latest;
    if (code !== undefined) this.#store.receive(assignment, { ...latest, code });
    if (this.#suspended.attempt) return;
    // 1.5.0 has worked on this assignment here. It kept no best apart from its last mark.
    kept.best = bestOf(assignment, [draft]);
    if (code !== undefined) this.#store.keep(assignment, asGraded({ ...draft, code }));
    const shared = this.#store.readShared(assignment);
    if (shared) this.#store.receive(assignment, shared);
  }

  /** Send what has changed, or may have been lost. */
  async catchUp(): Promise<void> {
    if (!this.#isDue()) return;
    // A commit holds the page still for as long as it waits for the server.
    if (await this.lms.isInReach()) return await this.send();
    this.isInDoubt = true;
    this.onChange();
  }

  /** `insists` has the mark sent again, even if the platform seems to have it. */
  async send(insists = false): Promise<void> {
    this.#gather();
    const isCommitted = navigator.onLine && this.#commit(insists);
    const { sendings } = this.#suspended;
    const hasArrived = isCommitted && await this.lms.isInReach();
    if (hasArrived && sendings !== this.#suspended.sendings) return; // a later sending will tell
    this.isInDoubt = !hasArrived;
    this.#hasArrived = hasArrived;
    if (hasArrived) unstore(this.#pendingKey + this.owner.attempt);
    this.onChange();
  }

  /** What is typed from now on belongs to no attempt that the platform knows. */
  leave(): void {
    if (this.#isDue()) this.send();
    this.hasLeft = true;
    unstore(this.#pendingKey + this.owner.attempt);
    this.#store.belongTo({ ...this.owner, attempt: newId() });
    this.onChange();
  }

  #finish(): void {
    if (this.#isDue()) this.#commit(false);
    this.lms.finish();
  }

  #isDue(): boolean {
    this.#gather();
    return this.isInDoubt || this.#committed !== JSON.stringify([...this.#works]);
  }

  /** Take the work from the store, which has all that the platform had, but marks without code. */
  #gather(): void {
    if (this.hasLeft) return;
    for (const assignment of course.assignments) {
      const { code, graded, statuses, share, savedAt } = this.#store.read(assignment);
      const bests = [this.#works.get(assignment.name)?.best, this.#store.best(assignment)];
      const withCodeFirst = bests[0]?.code === undefined ? bests.reverse() : bests;
      const best = bestOf(assignment, withCodeFirst.flatMap((each) => each ?? []));
      const history = this.#store.replaced(assignment).slice(0, VERSIONS_SENT);
      if (!best && !history.length && !savedAt) continue;
      this.#works.set(assignment.name, { code, graded, statuses, share, savedAt, best, history });
    }
  }

  #commit(insists: boolean): boolean {
    const { score, lms } = this;
    const isPerfect = score === course.maximum;
    if (score !== undefined && (insists || !this.#hasArrived)) {
      // Moodle sends a value only if it has changed, and takes it for sent even when it is lost.
      lms.set(SCORE, Math.abs(score - HAIR).toFixed(6));
      if (isPerfect && !this.#wasCompleted) lms.set(STATUS, "passed");
      lms.commit();
    }
    this.#suspended.sendings = (this.#suspended.sendings ?? 0) + 1;
    this.#hasArrived = false;
    this.#committed = JSON.stringify([...this.#works]);
    const values = {
      "cmi.core.exit": "suspend",
      ...!this.#wasCompleted && { [STATUS]: isPerfect ? "completed" : "incomplete" },
      ...score !== undefined && {
        "cmi.core.score.min": "0",
        "cmi.core.score.max": `${course.maximum}`,
        [SCORE]: `${score}`,
      },
    };
    const answers = Object.entries(values).map(([name, value]) => lms.set(name, value));
    return [...answers, this.#suspend(), lms.commit()].every(Boolean);
  }

  /** Set as much of the work as the platform takes. */
  #suspend(): boolean {
    return ROOMS.some((room) => {
      const fitting = fitted(this.#suspended, room);
      this.isCut = !hasAllCode(fitting, this.#suspended);
      return this.lms.setWhole("cmi.suspend_data", packed(fitting));
    });
  }
}
