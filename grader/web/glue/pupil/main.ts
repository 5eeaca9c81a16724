/** The pupil's page: what each button does. The editor works before Python has started. */

import { answerTo, byId, messageOf } from "../screen/dom.ts";
import { Grader } from "../screen/grader.ts";
import { Console } from "./console.ts";
import { course, fileOf, type Report } from "./course.ts";
import { Desk } from "./desk.ts";
import { downloadAll, downloadWork, openFile } from "./files.ts";
import { Platform } from "./scorm.ts";
import { showTab } from "./tabs.ts";
import { Store } from "./work.ts";

const platform = Platform.find();
const store = new Store(platform?.pupil ?? "", () => byId("unsaved").hidden = false);
const desk = new Desk(store, { run, grade }, call);
const terminal = new Console((line) => desk.editor.mark("faulty", [line]));
const starting = Grader.start("pupil");

/** What « Arrêter » does, while something runs. */
let stop: (() => void) | undefined;
/** Whether the status is about the pupil's work, and no longer about Python's start. */
let hasBegun = false;

const say = (message: string) => byId("status").textContent = message;
const program = () => ({ main: fileOf(desk.assignment), files: desk.files });

function showButtons(): void {
  for (const id of ["run", "grade"]) byId(id).ariaDisabled = `${Boolean(stop)}`;
  byId("stop").ariaDisabled = `${!stop && !terminal.isAsking}`;
}

/** One thing at a time. `work` gives what to say once it is done. */
async function busy(
  doing: string,
  work: (grader: Grader) => Promise<string | void>,
  interrupt: (grader: Grader) => void,
): Promise<void> {
  if (stop) return;
  hasBegun = true;
  let isWanted = true;
  stop = () => isWanted = false;
  showButtons();
  try {
    const grader = await starting;
    stop = () => interrupt(grader);
    say(doing);
    say(isWanted && await work(grader) || "");
  } catch (error) {
    say(messageOf(error));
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
    const { assignment, files } = desk;
    const report = await grader.order<Report>("grade", { name: assignment.name, files });
    desk.showReport(assignment, files[fileOf(assignment)], report);
    byId("results").scrollIntoView({ block: "nearest" });
    if (platform) byId("too-long").hidden = platform.report(store);
    const isShown = assignment === desk.assignment;
    return isShown ? report.markLine : `${assignment.title}. ${report.markLine}`;
  };
  busy("Correction en cours…", work, (grader) => grader.engine.cancel());
}

async function call(exercise: string, given: unknown[]): Promise<string> {
  const fields = { name: desk.assignment.name, files: desk.files, exercise, arguments: given };
  return await (await starting).order<string>("call", fields).finally(prepare);
}

async function clear(): Promise<void> {
  byId("clear-download").onclick = () => downloadAll(desk);
  if (await answerTo("clear-dialog") !== "clear") return;
  platform?.report(store); // which keeps it
  course.assignments.forEach((assignment) => store.clear(assignment));
  forget();
  say("Ton travail est effacé de cet ordinateur.");
}

function forget(): void {
  stop?.();
  desk.forget();
  terminal.forget();
  byId<HTMLInputElement>("pupil-name").value = "";
}

/** So that the first grading is as quick as the others. */
async function warmUp(grader: Grader): Promise<void> {
  await grader.order("warm_up", { name: desk.assignment.name });
  await grader.frame.prepare();
}

function navigate(): void {
  const name = decodeURIComponent(location.hash.slice(1));
  const asked = course.assignments.find((assignment) => assignment.name === name);
  const byDate = course.assignments.toSorted((a, b) =>
    store.read(b).savedAt - store.read(a).savedAt
  );
  desk.show(asked ?? byDate[0]);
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
byId<HTMLInputElement>("opened").onchange = async ({ target }) => {
  const field = target as HTMLInputElement;
  for (const file of field.files!) {
    await busy("Ouverture…", (grader) => openFile(file, grader, desk), () => {});
  }
  field.value = "";
};
byId("download").onclick = () => downloadWork(desk);
byId("restart").onclick = () => desk.replace(desk.assignment.starter);
byId("undo").onclick = () => desk.replace(store.read(desk.assignment).replaced ?? desk.editor.code);
byId("print").onclick = () => print();
byId("clear").onclick = clear;
byId("skip").onclick = () => desk.editor.goTo(1);
byId("licences").onclick = () => answerTo("licences-dialog");

addEventListener("hashchange", () => {
  const before = desk.assignment;
  navigate();
  if (hasBegun && !stop && desk.assignment !== before) say("");
});
addEventListener("storage", ({ key, newValue }) => {
  const isOurs = key === null || course.assignments.some((each) => store.isAbout(each, key));
  if (isOurs && newValue === null) forget();
  else if (isOurs) desk.refresh();
});
addEventListener("pageshow", () => desk.refresh());
addEventListener("beforeunload", (event) => store.hasUnsavedWork && event.preventDefault());
addEventListener("pagehide", () => platform?.finish(store));

platform?.restore(store);
navigate();
showButtons();
starting.then(warmUp).then(() => "Python est prêt.", messageOf).then((outcome) => {
  if (!hasBegun) say(outcome);
});
