/** What is on the screen: one assignment, its code, its last report, and everybody's progress. */

import { byId, glued, make } from "../screen/dom.ts";
import { type Assignment, course, fileOf, type Report } from "./course.ts";
import { type Call, demonstrationView } from "./demonstrations.ts";
import { Editor, type Handlers } from "./editor.ts";
import { type Pointer, reportView, sign, statusOf } from "./report.ts";
import { showTab } from "./tabs.ts";
import { isEdited, type Store, UNMARKED } from "./work.ts";

const MARGIN = 8; // pixels
const NOT_YET = "Écris ton programme, puis clique sur « Corriger ». Tu peux recommencer à volonté.";
const LOCKED = "Quand ta fonction aura tous les points, tu pourras la voir à l'œuvre ici.";

export class Desk implements Pointer {
  assignment = course.assignments[0];
  readonly editor: Editor;
  /** Each with the code that it is about. */
  #reports = new Map<Assignment, { code: string; view: HTMLElement[] }>();
  /** The last grading, whose mark the status line may still give. */
  #last: { assignment: Assignment; code: string; markLine: string } | undefined;
  #demonstrations = new Map<object, HTMLElement>();

  constructor(readonly store: Store, actions: Omit<Handlers, "onEdit">, private call: Call) {
    const onEdit = (code: string, isSweeping: boolean) => {
      store.edit(this.assignment, code, isSweeping);
      this.#showState();
    };
    this.editor = new Editor(byId("editor"), { ...actions, onEdit });
  }

  /** All of them, as one may import another. */
  get files(): Record<string, string> {
    const entries = course.assignments.map((each) => [fileOf(each), this.store.read(each).code]);
    return Object.fromEntries(entries);
  }

  show(assignment: Assignment): void {
    this.assignment = assignment;
    byId("file").textContent = fileOf(assignment);
    const report = this.#reports.get(assignment)?.view ??
      [make("p", { className: "soft" }, NOT_YET)];
    byId("verdicts").replaceChildren(...report);
    this.refresh();
  }

  /** As if its link had been followed. */
  visit(assignment: Assignment): void {
    if (assignment === this.assignment) return;
    this.show(assignment);
    location.hash = encodeURIComponent(assignment.name);
  }

  /** From the store, which another tab may have changed. */
  refresh(): void {
    this.editor.show(fileOf(this.assignment), this.store.read(this.assignment).code);
    this.#showState();
    course.assignments.forEach((assignment) => this.#showProgress(assignment));
    this.#showDemonstrations();
  }

  /** What a keystroke can change. The report stays to be read, but its mark goes. */
  #showState(): void {
    const report = this.#reports.get(this.assignment);
    const isOutdated = report !== undefined && report.code !== this.editor.code;
    byId("outdated").hidden = !isOutdated;
    byId("verdicts").classList.toggle("outdated", isOutdated);
    byId("history").hidden = this.store.history(this.assignment).length === 0;
    this.#showProgress(this.assignment);
    const last = this.#last;
    const isSaid = last && byId("status").textContent!.endsWith(glued(last.markLine));
    if (isSaid && last.code !== this.store.read(last.assignment).code) {
      byId("status").textContent = "";
    }
  }

  #showProgress(assignment: Assignment): void {
    const work = this.store.read(assignment);
    const isCurrent = assignment === this.assignment;
    byId(`sheet-${assignment.name}`).classList.toggle("current", isCurrent);
    const link = byId(`link-${assignment.name}`);
    if (isCurrent) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
    link.querySelectorAll(".sign").forEach((old, rank) => {
      const status = work.statuses[assignment.exercises[rank]] ?? "absent";
      old.replaceWith(sign(isEdited(work) && status !== "absent" ? "modifie" : status));
    });
  }

  #showDemonstrations(): void {
    const { statuses } = this.store.read(this.assignment);
    const own = course.demonstrations.filter((x) => this.assignment.exercises.includes(x.exercise));
    const views = own.filter((each) => statuses[each.exercise] === "reussi").map((each) => {
      const view = this.#demonstrations.get(each) ?? demonstrationView(each, this.call);
      this.#demonstrations.set(each, view);
      return view;
    });
    byId("try-tab").hidden = own.length === 0;
    byId("try-tab").classList.toggle("unlocked", views.length > 0);
    byId("try").replaceChildren(
      ...views.length ? views : [make("p", { className: "soft" }, LOCKED)],
    );
  }

  /** `code` is what was graded. */
  showReport(assignment: Assignment, code: string, report: Report): void {
    const statuses = Object.fromEntries(report.verdicts.map((each) => [each.id, statusOf(each)]));
    this.store.mark(assignment, code, { statuses, share: report.share });
    this.#last = { assignment, code, markLine: report.markLine };
    this.#reports.set(assignment, { code, view: reportView(report, this) });
    this.show(this.assignment);
    showTab("report");
    const firstFault = byId("report").querySelector<HTMLElement>(".verdict:not(.reussi)");
    byId("report").scrollTop = firstFault ? firstFault.offsetTop - MARGIN : 0;
    if (assignment !== this.assignment || code !== this.editor.code) return;
    const places = report.verdicts.flatMap((each) => each.isAttempted && each.place || []);
    const own = places.filter((place) => place.file === fileOf(assignment));
    this.editor.mark("current", []);
    this.editor.mark("faulty", own.map((place) => place.line));
  }

  /** What is replaced goes to the history. `mark` is what the new code has already earned. */
  replace(assignment: Assignment, code: string, { statuses, share } = UNMARKED): void {
    this.store.replace(assignment, { code, statuses, share });
    this.#reports.delete(assignment);
    this.show(this.assignment);
  }

  /** Nothing of it is left on the screen. */
  forget(): void {
    course.assignments.forEach((assignment) => this.editor.forget(fileOf(assignment)));
    this.#reports.clear();
    this.#demonstrations.clear();
    this.show(this.assignment);
  }

  goTo(file: string, line: number): void {
    const home = course.assignments.find((each) => fileOf(each) === file);
    if (!home) return;
    this.visit(home);
    this.editor.goTo(line);
  }

  follow(file: string, line: number): void {
    this.editor.mark("current", file === fileOf(this.assignment) ? [line] : []);
  }
}
