/** The pupil's page: what each button does. The editor works before Python has started. */

import { fromBase64 } from "../parts.ts";
import { byId, download, messageOf, showDialog, withNoBreakSpaces } from "../screen/dom.ts";
import { dropParts, type Grader } from "../screen/grader.ts";
import { Console } from "./console.ts";
import { type Assignment, course, type Report } from "./course.ts";
import {
  agreesToErase,
  downloadWork,
  offerHistory,
  onDrop,
  openFile,
  setPupilsName,
} from "./dialogs.ts";
import { thePlayer } from "./lms.ts";
import { startersOf, withModules } from "./modules.ts";
import { Platform } from "./scorm.ts";
import { keepPython, startGrader } from "./starting.ts";
import { showTab } from "./tabs.ts";
import { isOwnCode, WorkStore } from "./work.ts";
import { Workspace } from "./workspace.ts";

const platform = Platform.find();
const store = new WorkStore(platform?.owner, showWhereTheWorkIs);
const workspace = new Workspace(store, { run, grade: () => grade() }, call, grade);
const pythonConsole = new Console((file, line) => workspace.showError(file, line));
const starting = startGrader();

/** What « Arrêter » does, while something runs. */
let stop: (() => void) | undefined;
/** Whether the status is about the pupil's work, and no longer about Python's start. */
let hasActed = false;
/** How many times the work was erased. What was begun before must not bring it back. */
let erasures = 0;
/** Files are opened one after the other, whatever else is running. */
let opening = Promise.resolve();

const say = (message: string) => byId("status").textContent = withNoBreakSpaces(message);

function showButtons(): void {
  const disable = (id: string, isSo: boolean) => byId(id).setAttribute("aria-disabled", `${isSo}`);
  for (const id of ["run", "grade", "hint"]) disable(id, Boolean(stop));
  disable("stop", !stop && !pythonConsole.isAsking);
}

function showWhereTheWorkIs(): void {
  byId("unsaved").hidden = !store.hasUnsavedWork;
  if (!platform) return;
  const { score, mayBeUnsent, isTruncated, hasLeft, delivery } = platform;
  byId("unsent").hidden = !mayBeUnsent;
  byId("too-long").hidden = !isTruncated || hasLeft || delivery === "refused";
  byId("left").hidden = !hasLeft;
  byId("sent").hidden = score === undefined || mayBeUnsent || hasLeft;
  byId("score").textContent = `${score?.toLocaleString("fr")}/${course.maximum}`;
  for (const state of ["waiting", "received", "refused"]) {
    byId(`code-${state}`).hidden = delivery !== state;
  }
}

/** Do this work, unless other work is running. It returns what to say once it is done. */
async function runAlone(
  status: string,
  work: (grader: Grader) => Promise<string | void>,
  interrupt: (grader: Grader) => void,
): Promise<void> {
  if (stop) return;
  hasActed = true;
  const erasuresBefore = erasures;
  let isWanted = true;
  stop = () => isWanted = false;
  showButtons();
  try {
    const grader = await starting;
    stop = () => interrupt(grader);
    say(status);
    const outcome = isWanted && await work(grader) || "";
    if (outcome || byId("status").textContent === status) say(outcome);
  } catch (error) {
    if (erasuresBefore === erasures) say(messageOf(error));
  } finally {
    stop = undefined;
    showButtons();
    prepareWorker();
  }
}

/** Start a WebAssembly worker for the next time, while nothing else needs the processor. */
function prepareWorker(): void {
  starting.then((grader) => grader.frame.prepare(), () => {});
}

function inConsole(work: (grader: Grader) => Promise<void>): void {
  showTab("console");
  runAlone("Ton programme s'exécute…", work, (grader) => pythonConsole.stop(grader));
}

function run(): void {
  workspace.editor.highlight("faulty", []);
  inConsole((grader) => pythonConsole.run(grader, workspace.program));
}

/** Grade what is shown. Also open a hint for the exercise `stuckOn`, or for any if it is "". */
function grade(stuckOn?: string): void {
  const work = async (grader: Grader) => {
    const [{ assignment, code, files }, erasuresBefore] = [workspace, erasures];
    const journal = store.read(assignment).effort?.journal;
    const fields = { name: assignment.name, files, journal, stuck_on: stuckOn };
    const report = await grader.order<Report>("grade", fields);
    if (erasuresBefore !== erasures) return;
    workspace.showReport(assignment, code, report);
    byId("results").scrollIntoView({ block: "nearest" });
    if (!platform?.hasLeft) platform?.send(report.share === store.best(assignment)?.share);
    if (store.read(assignment).code !== code) return;
    if (report.noHint) return report.noHint;
    const isShown = assignment === workspace.assignment;
    return isShown ? report.markLine : `${assignment.title}. ${report.markLine}`;
  };
  runAlone("Correction en cours…", work, (grader) => grader.engine.cancel());
}

async function call(exercise: string, given: unknown[]): Promise<string> {
  const fields = {
    name: workspace.assignment.name,
    files: workspace.files,
    exercise,
    arguments: given,
  };
  return await (await starting).order<string>("call", fields).finally(prepareWorker);
}

function open(files: File[]): void {
  const shown = { assignment: workspace.assignment.name, module: workspace.module };
  const erasuresBefore = erasures;
  const isWanted = () => erasuresBefore === erasures;
  hasActed = true;
  say("Ouverture…");
  opening = opening.then(async () => {
    const outcomes = [];
    for (const file of files) {
      const opened = starting.then((grader) => openFile(file, grader, workspace, shown, isWanted));
      outcomes.push(await opened.catch(messageOf));
    }
    if (isWanted()) say(outcomes.join(" "));
  });
}

/** Put back the starter of the module that is shown. */
function restart(): void {
  const { assignment, code, module } = workspace;
  const restarted = withModules(assignment, code, { [module]: startersOf(assignment)[module] });
  const hadWork = isOwnCode(assignment, code) && restarted !== code;
  if (restarted !== code) workspace.replace(assignment, restarted);
  hasActed = true;
  say(hadWork ? "Ton code d'avant est dans « Mes versions »." : "");
}

async function leave(): Promise<void> {
  if (!await agreesToErase(workspace, platform)) return;
  platform?.leave();
  store.erase();
  forget();
}

/** Clear the screen of the work that this tab or another has erased. */
function forget(): void {
  erasures += 1;
  stop?.();
  workspace.forget();
  pythonConsole.forget();
  byId<HTMLDialogElement>("history-dialog").close();
  setPupilsName("");
  hasActed = true;
  const exception = !platform && store.isShared ? ", sauf celui fait dans la plateforme" : "";
  say(store.hasUnsavedWork ? "" : `Ton travail est effacé de cet ordinateur${exception}.`);
}

/** React when another page of this site writes, erases one key, or empties the storage. */
function onStorage({ key, newValue }: StorageEvent): void {
  if (key === null) return store.refill();
  const isOurs = course.assignments.some((assignment) => store.holds(assignment, key));
  if (newValue !== null) return isOurs ? workspace.refresh() : undefined;
  if (isOurs) platform?.leave();
  store.forget(key);
  if (isOurs) forget();
  else workspace.refresh();
}

/** While the pupil reads, prepare a first grading that is as quick as the others, and the next visit. */
async function getAhead(grader: Grader): Promise<void> {
  if (!hasActed) await grader.order("warm_up", { name: workspace.assignment.name });
  await grader.frame.prepare();
  await keepPython(grader);
  dropParts();
}

function assignmentInAddress(): Assignment | undefined {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name");
  return course.assignments.find((assignment) => assignment.name === name);
}

/** Show the assignment that the address names, or else the one that was worked on last. */
function navigate(): void {
  const savedAt = (assignment: Assignment) => store.read(assignment).savedAt;
  const byDate = [...course.assignments].sort((one, other) => savedAt(other) - savedAt(one));
  workspace.show(assignmentInAddress() ?? byDate[0]);
  // The address names what is shown, so that « Back » comes to it.
  history.replaceState(null, "", `#${encodeURIComponent(workspace.assignment.name)}`);
  if (byId("try-tab").hidden && !byId("try").hidden) showTab("report");
}

byId("run").onclick = run;
byId("grade").onclick = () => grade();
byId("hint").onclick = () => grade("");
byId("stop").onclick = async () => {
  if (stop) return stop();
  if (pythonConsole.isAsking) pythonConsole.stop(await starting);
  showButtons();
};
byId("line").onsubmit = (event) => {
  event.preventDefault();
  inConsole((grader) => pythonConsole.submit(grader, workspace.program));
};
byId("open").onclick = () => byId("opened").click();
byId<HTMLInputElement>("opened").onchange = ({ target }) => {
  const field = target as HTMLInputElement;
  open([...field.files!]);
  field.value = "";
};
onDrop(open);
byId("download").onclick = () => downloadWork(workspace);
byId("restart").onclick = restart;
byId("history").onclick = () => offerHistory(workspace);
byId("print").onclick = () => print();
byId("clear").onclick = leave;
byId("skip").onclick = () => workspace.goTo(workspace.module, 1);
byId("widen").onclick = () => {
  byId("widen").setAttribute("aria-pressed", `${document.body.classList.toggle("widened")}`);
};
for (const button of document.querySelectorAll<HTMLElement>(".get-statement button")) {
  button.onclick = () => {
    const { files, statement } = workspace.assignment.subject!;
    download(statement, fromBase64(files[statement]));
  };
}
byId("licences").onclick = () => showDialog("licences-dialog");

addEventListener("hashchange", () => {
  const before = workspace.assignment;
  navigate();
  if (hasActed && !stop && workspace.assignment !== before) say("");
});
addEventListener("storage", onStorage);
// A page that the browser had put to sleep has missed « Quitter », and ended its SCORM session.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !store.hasUnsavedWork) location.reload();
});
addEventListener("beforeunload", (event) => {
  if (!store.hasUnsavedWork && !platform?.mayBeUnsent) return;
  event.preventDefault();
  event.returnValue = true; // before Chrome 119
});

if (platform) {
  platform.onChange = showWhereTheWorkIs;
  byId("send").onclick = () => platform.sendIfDue();
  platform.keepInSync(store);
  setPupilsName(platform.pupilsName);
}
// Moodle's player cannot start twice once it has objectives, as when this frame alone is reloaded.
byId("detached").hidden = Boolean(platform) || !thePlayer();
navigate();
showButtons();
starting.then(() => "Python est prêt.", messageOf).then((outcome) => hasActed || say(outcome));
starting.then(getAhead).catch(console.error);
