/** The pupil's screen: one assignment with its code and its report, and the progress of all. */

import { byId, make, withNoBreakSpaces } from "../screen/dom.ts";
import { type Assignment, course, fileOf, type Report } from "./course.ts";
import { type Call, demonstrationView } from "./demonstrations.ts";
import { Editor, type Handlers } from "./editor.ts";
import { type LineLinks, reportView, statusIcon, statusOf } from "./report.ts";
import { isEdited, UNMARKED, type WorkStore } from "./work.ts";

const SCROLL_MARGIN = 8; // pixels
const NO_REPORT_YET =
  "Écris ton programme, puis clique sur « Corriger ». Tu peux recommencer à volonté.";
const NO_DEMONSTRATION_YET =
  "Quand ta fonction aura tous les points, tu pourras la voir à l'œuvre ici.";

export class Workspace implements LineLinks {
  assignment = course.assignments[0];
  readonly editor: Editor;
  /** Each assignment's last report, with the code that it is about. */
  #reports = new Map<Assignment, { code: string; view: HTMLElement[] }>();
  /** The last grading, whose mark the status line may still give. */
  #last: { assignment: Assignment; code: string; markLine: string } | undefined;
  #demonstrations = new Map<object, HTMLElement>();

  constructor(readonly store: WorkStore, actions: Omit<Handlers, "onEdit">, private call: Call) {
    const onEdit = (code: string, isReplacement: boolean) => {
      store.edit(this.assignment, code, isReplacement);
      this.#showState();
    };
    this.editor = new Editor(byId("editor"), { ...actions, onEdit });
  }

  /** Return the file of every assignment, because one may import another. */
  get files(): Record<string, string> {
    const entries = course.assignments.map((each) => [fileOf(each), this.store.read(each).code]);
    return Object.fromEntries(entries);
  }

  show(assignment: Assignment): void {
    this.assignment = assignment;
    byId("file").textContent = fileOf(assignment);
    const report = this.#reports.get(assignment)?.view ??
      [make("p", { className: "soft" }, NO_REPORT_YET)];
    byId("verdicts").replaceChildren(...report);
    this.refresh();
  }

  /** Show an assignment as if its link had been followed. */
  visit(assignment: Assignment): void {
    if (assignment === this.assignment) return;
    this.show(assignment);
    location.hash = encodeURIComponent(assignment.name);
  }

  /** Show what the store now holds, which another tab may have changed. */
  refresh(): void {
    this.editor.show(fileOf(this.assignment), this.store.read(this.assignment).code);
    this.#showState();
    course.assignments.forEach((assignment) => this.#showProgress(assignment));
    this.#showDemonstrations();
  }

  /** Update what a keystroke can change. The report stays to be read, but its mark goes. */
  #showState(): void {
    const report = this.#reports.get(this.assignment);
    const isOutdated = report !== undefined && report.code !== this.editor.code;
    byId("outdated").hidden = !isOutdated;
    byId("verdicts").classList.toggle("outdated", isOutdated);
    byId("history").hidden = this.store.history(this.assignment).length === 0;
    this.#showProgress(this.assignment);
    const last = this.#last;
    const isInStatus = last &&
      byId("status").textContent!.endsWith(withNoBreakSpaces(last.markLine));
    if (isInStatus && last.code !== this.store.read(last.assignment).code) {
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
      old.replaceWith(statusIcon(isEdited(work) && status !== "absent" ? "modifie" : status));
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
      ...views.length ? views : [make("p", { className: "soft" }, NO_DEMONSTRATION_YET)],
    );
  }

  /** WorkStore and show the report that this code has earned. */
  showReport(assignment: Assignment, code: string, report: Report): void {
    const statuses = Object.fromEntries(report.verdicts.map((each) => [each.id, statusOf(each)]));
    this.store.mark(assignment, code, { statuses, share: report.share });
    this.#last = { assignment, code, markLine: report.markLine };
    this.#reports.set(assignment, { code, view: reportView(report, this) });
    this.show(this.assignment);
    showTab("report");
    const firstFault = byId("report").querySelector<HTMLElement>(".verdict:not(.reussi)");
    byId("report").scrollTop = firstFault ? firstFault.offsetTop - SCROLL_MARGIN : 0;
    if (assignment !== this.assignment || code !== this.editor.code) return;
    const places = report.verdicts.flatMap((each) => each.isAttempted && each.place || []);
    const own = places.filter((place) => place.file === fileOf(assignment));
    this.editor.highlight("current", []);
    this.editor.highlight("faulty", own.map((place) => place.line));
  }

  /** Put other code in, with the mark that it has already earned. The old goes to the history. */
  replace(assignment: Assignment, code: string, { statuses, share } = UNMARKED): void {
    this.store.replace(assignment, { code, statuses, share });
    this.#reports.delete(assignment);
    this.show(this.assignment);
  }

  /** Leave nothing of the erased work on the screen. */
  forget(): void {
    course.assignments.forEach((assignment) => this.editor.forget(fileOf(assignment)));
    this.#reports.clear();
    this.#demonstrations.clear();
    this.show(this.assignment);
  }

  goTo(file: string, line: number): void {
    const assignment = course.assignments.find((each) => fileOf(each) === file);
    if (!assignment) return;
    this.visit(assignment);
    this.editor.goTo(line);
  }

  showStep(file: string, line: number): void {
    this.editor.highlight("current", file === fileOf(this.assignment) ? [line] : []);
  }
}

type Tab = "report" | "console" | "try";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

/** Show one of the tabs under the editor. */
export function showTab(name: Tab): void {
  selectTab(byId(`${name}-tab`));
}

function selectTab(chosen: HTMLElement): void {
  byId("results").dataset.tab = chosen.getAttribute("aria-controls")!;
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", `${tab === chosen}`);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")!).hidden = tab !== chosen;
  }
}

for (const tab of tabs) {
  tab.onclick = () => selectTab(tab);
  tab.onkeydown = ({ key }) => {
    const shown = tabs.filter((each) => !each.hidden);
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = move && shown.at((shown.indexOf(tab) + move) % shown.length);
    if (!next) return;
    selectTab(next);
    next.focus();
  };
}
