/** The pupil's screen: one assignment with its code and its report, and the progress of all. */

import { byId, make, withNoBreakSpaces } from "../screen/dom.ts";
import type { Program } from "./console.ts";
import { type Assignment, course, fileOf, type Report } from "./course.ts";
import { type Call, demonstrationView } from "./demonstrations.ts";
import { Editor, type Handlers } from "./editor.ts";
import { type Modules, modulesIn, startersOf, withModules } from "./modules.ts";
import { type AskForAHint, type LineLinks, reportView, statusIcon, statusOf } from "./report.ts";
import { offerFiles, selectFile, showTab } from "./tabs.ts";
import { isEdited, markOf, UNMARKED, type WorkStore } from "./work.ts";

const SCROLL_MARGIN = 8; // pixels
const NO_REPORT_YET =
  "Écris ton programme, puis clique sur « Corriger ». Tu peux recommencer à volonté.";
const NO_DEMONSTRATION_YET =
  "Quand ta fonction aura tous les points, tu pourras la voir à l'œuvre ici.";

const modulesOf = (assignment: Assignment) => Object.keys(startersOf(assignment));
/** Two subjects may have modules of the same name, which the editor must keep apart. */
const pathOf = (assignment: Assignment, module: string) => `${assignment.name}/${module}`;

export class Workspace implements LineLinks {
  assignment = course.assignments[0];
  readonly editor: Editor;
  /** Each assignment's last report, with the code that it is about. */
  #reports = new Map<Assignment, { code: string; view: HTMLElement[] }>();
  /** The last grading, whose mark the status line may still give. */
  #last: { assignment: Assignment; code: string; markLine: string } | undefined;
  #demonstrations = new Map<object, HTMLElement>();
  /** The module that each assignment has shown last. */
  #modules = new Map<Assignment, string>();

  constructor(
    readonly store: WorkStore,
    actions: Omit<Handlers, "onEdit">,
    private call: Call,
    private askForAHint: AskForAHint,
  ) {
    const onEdit = (text: string, isReplacement: boolean) => {
      const code = withModules(this.assignment, this.code, { [this.module]: text });
      store.edit(this.assignment, code, isReplacement);
      this.#showState();
    };
    this.editor = new Editor(byId("editor"), { ...actions, onEdit });
  }

  /** Return the stored code of the assignment that is shown. */
  get code(): string {
    return this.store.read(this.assignment).code;
  }

  /** Return the name of the module in the editor, which a data file may be hiding. */
  get module(): string {
    return this.#modules.get(this.assignment) ?? modulesOf(this.assignment)[0];
  }

  /** Return a subject's own modules. Any other assignment may import its neighbours'. */
  get files(): Modules {
    const { assignment } = this;
    const group = assignment.subject ? [assignment] : course.assignments.filter((x) => !x.subject);
    return Object.assign({}, ...group.map((each) => modulesIn(each, this.store.read(each).code)));
  }

  get program(): Program {
    const data = this.assignment.subject?.files ?? course.files;
    return { main: this.module, files: this.files, data };
  }

  show(assignment: Assignment): void {
    this.assignment = assignment;
    document.body.classList.toggle("subject", Boolean(assignment.subject));
    offerFiles(modulesOf(assignment), assignment.previews, (file) => this.showFile(file));
    this.showFile(this.module);
    const report = this.#reports.get(assignment)?.view ??
      [make("p", { className: "soft" }, NO_REPORT_YET)];
    byId("verdicts").replaceChildren(...report);
    this.refresh();
  }

  /** Show a module in the editor, or a data file in its place. */
  showFile(file: string): void {
    const { name, previews } = this.assignment;
    const preview = byId<HTMLTemplateElement>(`preview-${name}-${previews.indexOf(file)}`);
    byId("preview").replaceChildren(preview?.content.cloneNode(true) ?? "");
    byId("preview").hidden = !preview;
    byId("preview").scrollTo(0, 0);
    byId("editor").hidden = Boolean(preview);
    byId("restart").hidden = Boolean(preview);
    byId("file").textContent = file;
    selectFile(file);
    if (!preview) this.#modules.set(this.assignment, file);
    this.#showCode();
  }

  #showCode(): void {
    const text = modulesIn(this.assignment, this.code)[this.module];
    this.editor.show(pathOf(this.assignment, this.module), text);
  }

  /** Show an assignment as if its link had been followed. */
  visit(assignment: Assignment): void {
    if (assignment === this.assignment) return;
    this.show(assignment);
    location.hash = encodeURIComponent(assignment.name);
  }

  /** Show what the store now holds, which another tab may have changed. */
  refresh(): void {
    this.#showCode();
    this.#showState();
    course.assignments.forEach((assignment) => this.#showProgress(assignment));
    this.#showDemonstrations();
  }

  /** Update what a keystroke can change. The report stays to be read, but its mark goes. */
  #showState(): void {
    const report = this.#reports.get(this.assignment);
    const isOutdated = report !== undefined && report.code !== this.code;
    byId("outdated").hidden = !isOutdated;
    byId("verdicts").classList.toggle("outdated", isOutdated);
    const lines = this.store.read(this.assignment).effort?.lines ?? [];
    byId("effort").hidden = lines.length === 0;
    byId("effort-lines").textContent = lines.join("\n");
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
      const isOutdated = isEdited(work) && !["absent", "a_la_main"].includes(status);
      old.replaceWith(statusIcon(isOutdated ? "modifie" : status));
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

  /** Store and show the report that this code has earned. */
  showReport(assignment: Assignment, code: string, report: Report): void {
    const statuses = Object.fromEntries(report.verdicts.map((each) => [each.id, statusOf(each)]));
    const percentages = Object.fromEntries(report.verdicts.map((x) => [x.id, x.percentage]));
    this.store.mark(
      assignment,
      code,
      { statuses, share: report.share, percentages },
      report.effort,
    );
    this.#last = { assignment, code, markLine: report.markLine };
    this.#reports.set(assignment, { code, view: reportView(report, this, this.askForAHint) });
    this.show(this.assignment);
    showTab("report");
    const firstFault = byId("report").querySelector<HTMLElement>(
      ".verdict:not(.reussi, .a_la_main)",
    );
    byId("report").scrollTop = firstFault ? firstFault.offsetTop - SCROLL_MARGIN : 0;
    document.getElementById(`hint-${report.newHint}`)?.focus();
    if (assignment !== this.assignment || code !== this.code) return;
    const places = report.verdicts.flatMap((each) => each.isAttempted && each.place || []);
    this.editor.highlight("current", []);
    for (const [module, text] of Object.entries(modulesIn(assignment, code))) {
      const lines = places.filter(({ file }) => file === module).map(({ line }) => line);
      this.editor.markFaults(pathOf(assignment, module), text, lines);
    }
  }

  /** Put other code in, with the mark that it has already earned. The old goes to the history. */
  replace(assignment: Assignment, code: string, mark = UNMARKED): void {
    this.store.replace(assignment, { ...markOf(mark), code });
    this.#reports.delete(assignment);
    this.show(this.assignment);
  }

  /** Leave nothing of the erased work on the screen. */
  forget(): void {
    for (const each of course.assignments) {
      modulesOf(each).forEach((module) => this.editor.forget(pathOf(each, module)));
    }
    this.#reports.clear();
    this.#demonstrations.clear();
    this.show(this.assignment);
  }

  goTo(file: string, line: number): void {
    const neighbour = course.assignments.find((each) => !each.subject && fileOf(each) === file);
    if (neighbour && !this.assignment.subject) this.visit(neighbour);
    if (!modulesOf(this.assignment).includes(file)) return;
    this.showFile(file);
    this.editor.goTo(line);
  }

  showStep(file: string, line: number): void {
    this.editor.highlight("current", []);
    if (!line || !modulesOf(this.assignment).includes(file)) return;
    this.showFile(file);
    this.editor.highlight("current", [line]);
  }

  /** Mark the line where a run has failed, unless another module is shown by now. */
  showError(file: string, line: number): void {
    if (file === this.module) this.editor.highlight("faulty", [line]);
  }
}
