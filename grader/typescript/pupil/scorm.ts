/** Send the best indicative mark, the progress and the work to a SCORM 1.2 platform, until it has them. */

import { store as storeInBrowser, storedKeys, unstore } from "../screen/storage.ts";
import { type Assignment, course } from "./course.ts";
import { Interactions } from "./interactions.ts";
import { Lms } from "./lms.ts";
import { nearly, setObjectives } from "./objectives.ts";
import {
  deserialize,
  fitWithin,
  hasAllCode,
  serialize,
  type Suspended,
  type SuspendedWork,
} from "./suspended.ts";
import { asGraded, bestOf, markOf, newId, type Owner, type WorkStore } from "./work.ts";

const CAPACITIES = [64_000, 4096]; // of `cmi.suspend_data`: Moodle's, then the standard's
const VERSIONS_SENT = 20; // of each assignment's history
const SENDING_PERIOD = 15_000; // milliseconds
const SCORE = "cmi.core.score.raw";
const STATUS = "cmi.core.lesson_status";

/** A test's work has its own name, since its package may replace another in the same activity. */
const nameOf = ({ name }: Assignment) => course.isATest ? `${name}/controle` : name;

/** The platform that plays this page, such as Moodle or Éléa. */
export class Platform {
  readonly owner: Owner;
  /** Whether the last sending may have been lost. */
  mayBeUnsent = false;
  /** Whether some code is too long for the platform. */
  isTruncated = false;
  /** After « Quitter », nothing that is done in this page is sent. */
  hasLeft = false;
  onChange = () => {};
  #suspended: Suspended;
  /** The works, as they were at the last commit. */
  #committed = "";
  /** Whether the last commit is known to have reached the server. */
  #hasArrived = true;
  /** Whether it was made from a hidden tab, where Moodle does not wait for the server's answer. */
  #wasBlind = false;
  /** Whether the activity was completed before this visit, which nothing then undoes. */
  #wasCompleted: boolean;
  #store!: WorkStore;
  #interactions?: Interactions;
  /** The key that keeps a new attempt's id until the platform has it, to find the work again. */
  #pendingKey: string;

  private constructor(private lms: Lms) {
    this.#suspended = deserialize(lms.get("cmi.suspend_data"));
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

  /** Return the mean of the assignments' best marks, out of the activity's maximum. A test has none. */
  get score(): number | undefined {
    const bests = course.assignments.flatMap((each) => this.#works.get(nameOf(each))?.best ?? []);
    const mean = bests.reduce((sum, { share }) => sum + share, 0) / course.assignments.length;
    return bests.length ? Math.floor(mean * course.maximum * 100 + 1e-6) / 100 : undefined;
  }

  /** Say how far the code has got, on its way to the teacher. */
  get delivery(): "waiting" | "received" | "refused" | undefined {
    const interactions = this.#interactions;
    if (!interactions?.hasWork || this.hasLeft) return undefined;
    if (interactions.isRefused) return "refused";
    if (this.mayBeUnsent) return undefined;
    return this.#hasArrived && interactions.isUpToDate ? "received" : "waiting";
  }

  get pupilsName(): string {
    return this.lms.get("cmi.core.student_name").replace(",", "");
  }

  get #works(): Map<string, SuspendedWork> {
    return this.#suspended.works;
  }

  /** Bring back what was done on another computer, then keep the platform up to date. */
  keepInSync(store: WorkStore): void {
    this.#store = store;
    const lacksSomeCode = course.assignments.some((assignment) => this.#isLost(assignment));
    course.assignments.forEach((assignment) => this.#restore(assignment));
    const place = lacksSomeCode ? undefined : this.#suspended.interactions;
    this.#interactions = new Interactions(this.lms, store, place);
    this.#suspended.interactions = this.#interactions.place;
    this.#suspended.attempt = this.owner.attempt;
    this.send();
    setInterval(() => this.sendIfDue(), SENDING_PERIOD);
    addEventListener("online", () => this.sendIfDue());
    document.addEventListener("visibilitychange", () => this.sendIfDue());
    addEventListener("pagehide", () => this.#finish());
  }

  /** Tell whether there was no room to bring back the latest code, written on another computer. */
  #isLost(assignment: Assignment): boolean {
    const kept = this.#works.get(nameOf(assignment));
    return kept !== undefined && kept.code === undefined &&
      kept.savedAt > this.#store.read(assignment).savedAt;
  }

  #restore(assignment: Assignment): void {
    const kept = this.#works.get(nameOf(assignment));
    if (!kept) return;
    const { best, history = [], ...current } = kept;
    for (const { code, ...rest } of [...history, ...best ? [best] : []]) {
      if (code !== undefined) this.#store.addToHistory(assignment, { savedAt: 0, ...rest, code });
    }
    const latest = current.code === undefined && best ? { savedAt: 0, ...best } : current;
    const { code } = latest;
    if (code !== undefined) this.#store.receive(assignment, { ...latest, code });
    if (this.#suspended.attempt) return;
    // 1.5.0 has worked on this assignment here. It kept no best apart from its last mark.
    kept.best = bestOf(assignment, [current]);
    if (code !== undefined) this.#store.addToHistory(assignment, asGraded({ ...current, code }));
    const shared = this.#store.readOldWork(assignment);
    if (shared) this.#store.receive(assignment, shared);
  }

  /** Send what has changed, or may have been lost. */
  async sendIfDue(): Promise<void> {
    if (!this.#isDue()) return;
    // A commit holds the page still for as long as it waits for the server.
    if (await this.lms.isReachable()) return await this.send();
    this.mayBeUnsent = true;
    this.onChange();
  }

  /** Send the work. `resendsScore` sends the mark again, even if the platform seems to have it. */
  async send(resendsScore = false): Promise<void> {
    this.#collectWork();
    const isCommitted = navigator.onLine && this.#commit(resendsScore);
    const { sendings } = this.#suspended;
    const hasArrived = isCommitted && await this.lms.isReachable();
    if (hasArrived && sendings !== this.#suspended.sendings) return; // a later sending will tell
    this.mayBeUnsent = !hasArrived;
    this.#hasArrived = hasArrived && !this.#wasBlind;
    if (this.#hasArrived) unstore(this.#pendingKey + this.owner.attempt);
    this.onChange();
  }

  /** Send what is due, then give all that is typed to an attempt that the platform never sees. */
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

  /** Tell whether the work has changed since the last commit, or that commit may be lost. */
  #isDue(): boolean {
    this.#collectWork();
    if (this.#wasBlind && !document.hidden) return true;
    return this.mayBeUnsent || this.#committed !== JSON.stringify([...this.#works]);
  }

  /** Take the work from the store, which has all that the platform had but marks without code. */
  #collectWork(): void {
    if (this.hasLeft) return;
    for (const assignment of course.assignments) {
      const work = this.#store.read(assignment);
      const { code, graded, effort, savedAt } = work;
      const name = nameOf(assignment);
      const bests = [this.#works.get(name)?.best, this.#store.best(assignment)];
      const withCodeFirst = bests[0]?.code === undefined ? bests.reverse() : bests;
      const marks = course.isATest ? [] : withCodeFirst.flatMap((each) => each ?? []);
      const best = bestOf(assignment, marks);
      const history = this.#store.replaced(assignment).slice(0, VERSIONS_SENT);
      if (!best && !history.length && !savedAt) continue;
      this.#works.set(name, { ...markOf(work), code, graded, effort, savedAt, best, history });
    }
  }

  #commit(resendsScore: boolean): boolean {
    const { score, lms } = this;
    const isPerfect = score === course.maximum;
    if (resendsScore || !this.#hasArrived) this.#commitOtherValues();
    this.#suspended.sendings = (this.#suspended.sendings ?? 0) + 1;
    if (!this.hasLeft) {
      setObjectives(lms, this.#store);
      this.#interactions?.set();
    }
    this.#hasArrived = false;
    this.#wasBlind = document.hidden;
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

  /** Moodle sends a value only if it has changed, and takes it for sent even when it is lost. */
  #commitOtherValues(): void {
    const { score, lms } = this;
    const mayHaveLostObjectives = !this.#hasArrived && !this.hasLeft;
    if (mayHaveLostObjectives) setObjectives(lms, this.#store, true);
    if (score !== undefined) lms.set(SCORE, nearly(score));
    if (score === course.maximum && !this.#wasCompleted) lms.set(STATUS, "passed");
    if (score !== undefined || mayHaveLostObjectives) lms.commit();
  }

  /** Set as much of the work as the platform takes, and tell whether it took any. */
  #suspend(): boolean {
    return CAPACITIES.some((capacity) => {
      const fitting = fitWithin(this.#suspended, capacity);
      this.isTruncated = !hasAllCode(fitting, this.#suspended);
      return this.lms.setWhole("cmi.suspend_data", serialize(fitting));
    });
  }
}
