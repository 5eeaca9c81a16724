/** The pupil's page: what each button does. The editor works before Python has started. */

import { answerTo, byId, glued, messageOf } from "../screen/dom.ts";
import { Grader } from "../screen/grader.ts";
import { Console } from "./console.ts";
import { type Assignment, course, fileOf, type Report } from "./course.ts";
import { Desk } from "./desk.ts";
import { downloadWork, onDrop, openFile, setName } from "./files.ts";
import { offerHistory } from "./history.ts";
import { agreesToErase } from "./leaving.ts";
import { Platform } from "./scorm.ts";
import { showTab } from "./tabs.ts";
import { isWork, Store } from "./work.ts";

const platform = Platform.find();
const store = new Store(platform?.owner, () => byId("unsaved").hidden = !store.hasUnsavedWork);
const desk = new Desk(store, { run, grade }, call);
const terminal = new Console((line) => desk.editor.mark("faulty", [line]));
const starting = Grader.start("pupil");

/** What « Arrêter » does, while something runs. */
let stop: (() => void) | undefined;
/** Whether the status is about the pupil's work, and no longer about Python's start. */
let hasBegun = false;
/** How many times the work was erased. What was begun before must not bring it back. */
let erasures = 0;
/** Files are opened one after the other, whatever else is running. */
let opening = Promise.resolve();

const say = (message: string) => byId("status").textContent = glued(message);
const program = () => ({ main: fileOf(desk.assignment), files: desk.files });

function showButtons(): void {
  const disable = (id: string, isSo: boolean) => byId(id).setAttribute("aria-disabled", `${isSo}`);
  for (const id of ["run", "grade"]) disable(id, Boolean(stop));
  disable("stop", !stop && !terminal.isAsking);
}

function showPlatform({ score, isInDoubt, isCut, hasLeft }: Platform): void {
  byId("unsent").hidden = !isInDoubt;
  byId("too-long").hidden = !isCut || hasLeft;
  byId("left").hidden = !hasLeft;
  byId("sent").hidden = score === undefined || isInDoubt || hasLeft;
  byId("score").textContent = `${score?.toLocaleString("fr")}/${course.maximum}`;
}

/** One thing at a time. `work` gives what to say once it is done. */
async function busy(
  doing: string,
  work: (grader: Grader) => Promise<string | void>,
  interrupt: (grader: Grader) => void,
): Promise<void> {
  if (stop) return;
  hasBegun = true;
  const began = erasures;
  let isWanted = true;
  stop = () => isWanted = false;
  showButtons();
  try {
    const grader = await starting;
    stop = () => interrupt(grader);
    say(doing);
    const outcome = isWanted && await work(grader) || "";
    if (outcome || byId("status").textContent === doing) say(outcome);
  } catch (error) {
    if (began === erasures) say(messageOf(error));
  } finally {
    stop = undefined;
    showButtons();
    prepare();
  }
}

/** A cell for the next time, while nothing else needs the processor. */
function prepare(): void {
  starting.then((grader) => grader.frame.prepare(), () => {});
}

function inConsole(work: (grader: Grader) => Promise<void>): void {
  showTab("console");
  busy("Ton programme s'exécute…", work, (grader) => terminal.stop(grader));
}

function run(): void {
  desk.editor.mark("faulty", []);
  inConsole((grader) => terminal.run(grader, program()));
}

function grade(): void {
  const work = async (grader: Grader) => {
    const [{ assignment, files }, began] = [desk, erasures];
    const report = await grader.order<Report>("grade", { name: assignment.name, files });
    if (began !== erasures) return;
    desk.showReport(assignment, files[fileOf(assignment)], report);
    byId("results").scrollIntoView({ block: "nearest" });
    if (!platform?.hasLeft) platform?.send(report.share === store.best(assignment)?.share);
    if (store.read(assignment).code !== files[fileOf(assignment)]) return;
    const isShown = assignment === desk.assignment;
    return isShown ? report.markLine : `${assignment.title}. ${report.markLine}`;
  };
  busy("Correction en cours…", work, (grader) => grader.engine.cancel());
}

async function call(exercise: string, given: unknown[]): Promise<string> {
  const fields = { name: desk.assignment.name, files: desk.files, exercise, arguments: given };
  return await (await starting).order<string>("call", fields).finally(prepare);
}

function open(files: File[]): void {
  const [shown, began] = [desk.assignment, erasures];
  const isWanted = () => began === erasures;
  hasBegun = true;
  say("Ouverture…");
  opening = opening.then(async () => {
    const outcomes = [];
    for (const file of files) {
      const opened = starting.then((grader) => openFile(file, grader, desk, shown, isWanted));
      outcomes.push(await opened.catch(messageOf));
    }
    if (isWanted()) say(outcomes.join(" "));
  });
}

function restart(): void {
  const { assignment } = desk;
  const hadWork = isWork(assignment, desk.editor.code);
  desk.replace(assignment, assignment.starter);
  hasBegun = true;
  say(hadWork ? "Ton code d'avant est dans « Mes versions »." : "");
}

async function leave(): Promise<void> {
  if (!await agreesToErase(desk, platform)) return;
  platform?.leave();
  store.erase();
  forget();
}

function forget(): void {
  erasures += 1;
  stop?.();
  desk.forget();
  terminal.forget();
  byId<HTMLDialogElement>("history-dialog").close();
  setName("");
  hasBegun = true;
  const exception = !platform && store.isShared ? ", sauf celui fait dans la plateforme" : "";
  say(store.hasUnsavedWork ? "" : `Ton travail est effacé de cet ordinateur${exception}.`);
}

/** Another page of this site has written, erased one key, or emptied the storage. */
function onStorage({ key, newValue }: StorageEvent): void {
  if (key === null) return store.refill();
  const isOurs = course.assignments.some((assignment) => store.holds(assignment, key));
  if (newValue !== null) return isOurs ? desk.refresh() : undefined;
  if (isOurs) platform?.leave();
  store.forget(key);
  if (isOurs) forget();
  else desk.refresh();
}

/** So that the first grading is as quick as the others. */
async function warmUp(grader: Grader): Promise<void> {
  await grader.order("warm_up", { name: desk.assignment.name });
  await grader.frame.prepare();
}

function assignmentInAddress(): Assignment | undefined {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name");
  return course.assignments.find((assignment) => assignment.name === name);
}

function navigate(): void {
  const savedAt = (assignment: Assignment) => store.read(assignment).savedAt;
  const byDate = [...course.assignments].sort((one, other) => savedAt(other) - savedAt(one));
  desk.show(assignmentInAddress() ?? byDate[0]);
  // The address names what is shown, so that « Back » comes to it.
  history.replaceState(null, "", `#${encodeURIComponent(desk.assignment.name)}`);
  if (byId("try-tab").hidden && !byId("try").hidden) showTab("report");
}

byId("run").onclick = run;
byId("grade").onclick = grade;
byId("stop").onclick = async () => {
  if (stop) return stop();
  if (terminal.isAsking) terminal.stop(await starting);
  showButtons();
};
byId("line").onsubmit = (event) => {
  event.preventDefault();
  inConsole((grader) => terminal.submit(grader, program()));
};
byId("open").onclick = () => byId("opened").click();
byId<HTMLInputElement>("opened").onchange = ({ target }) => {
  const field = target as HTMLInputElement;
  open([...field.files!]);
  field.value = "";
};
onDrop(open);
byId("download").onclick = () => downloadWork(desk);
byId("restart").onclick = restart;
byId("history").onclick = () => offerHistory(desk);
byId("print").onclick = () => print();
byId("clear").onclick = leave;
byId("skip").onclick = () => desk.editor.goTo(1);
byId("licences").onclick = () => answerTo("licences-dialog");

addEventListener("hashchange", () => {
  const before = desk.assignment;
  navigate();
  if (hasBegun && !stop && desk.assignment !== before) say("");
});
addEventListener("storage", onStorage);
// A page that the browser had put to sleep has missed « Quitter », and has ended its SCORM session.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !store.hasUnsavedWork) location.reload();
});
addEventListener("beforeunload", (event) => {
  if (!store.hasUnsavedWork && !platform?.isInDoubt) return;
  event.preventDefault();
  event.returnValue = true; // before Chrome 119
});

if (platform) {
  platform.onChange = () => showPlatform(platform);
  platform.follow(store);
  setName(platform.pupilsName);
}
navigate();
showButtons();
starting.then(warmUp).then(() => "Python est prêt.", messageOf).then((outcome) => {
  if (!hasBegun) say(outcome);
});
