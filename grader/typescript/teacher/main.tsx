/** The teacher's page: what each button does, and the grading of a class. */

import { button, byId, messageOf, showDialog, withNoBreakSpaces } from "../screen/dom.ts";
import { Grader } from "../screen/grader.ts";
import { copyToEngine, empty, isFilled, listen } from "./dropping.ts";
import {
  factsOf,
  hasUnsavedFacts,
  migrate,
  onFactsChange,
  showStored,
  storeFacts,
  TERM,
} from "./facts.ts";
import { GradedClass } from "./marks.ts";
import { hideNames, print } from "./preview.ts";
import { Term } from "./term.ts";
import type { Doubt, Grading } from "./types.ts";

const starting = Grader.start("teacher").then((grader) => migrate(grader, fail).then(() => grader));
const term = new Term(starting);
const assignment = byId<HTMLSelectElement>("assignment");
const progress = byId<HTMLProgressElement>("progress");
let gradedClass: GradedClass | undefined;

const say = (message: string) => byId("status").textContent = withNoBreakSpaces(message);

function fail(error: unknown, ...remedies: HTMLElement[]): void {
  byId("error").textContent = messageOf(error);
  byId("remedies").replaceChildren(...remedies);
}

/** Say why nothing was graded, and offer the ways to go on. */
function showDoubt({ doubt, likely }: Doubt): void {
  const isOffered = [...assignment.options].some(({ value }) => value === likely);
  const mend = () => {
    if (likely) assignment.value = likely;
    else empty("roster");
    grade();
  };
  const label = likely ? `Corriger comme ${likely}` : "Corriger sans cette liste";
  const anyway = button("Corriger quand même", () => grade(true));
  say("");
  fail(
    `${doubt} Rien n'a été corrigé.`,
    ...isOffered || !likely ? [button(label, mend, "main")] : [],
    anyway,
  );
}

async function gradeClass(grader: Grader, isForced: boolean): Promise<void> {
  const name = assignment.value;
  const hasResults = isFilled("earlier");
  await gradedClass?.close();
  const removeCopied = await copyToEngine(grader, ["copies", "roster", "earlier"]);
  const fields = { name, is_forced: isForced };
  const grading = await grader.order<Grading>("grade", fields, (done, total) => {
    Object.assign(progress, { value: done, max: total });
    say(`Correction : ${done} sur ${total}.`);
  });
  if ("doubt" in grading) return showDoubt(grading);
  storeFacts(grading.facts);
  removeCopied("earlier"); // a table that names no class must not reach the next one
  const next = new GradedClass(grader, name);
  await next.show();
  gradedClass = next;
  byId("results").hidden = false;
  byId("results-title").focus();
  say(hasResults ? "C'est corrigé. Les résultats déposés ont été lus." : "C'est corrigé.");
}

function showRunning(isRunning: boolean): void {
  byId("grade").setAttribute("aria-disabled", `${isRunning}`);
  byId("stop").hidden = progress.hidden = !isRunning;
  progress.removeAttribute("value");
}

async function grade(isForced = false): Promise<void> {
  if (!progress.hidden) return;
  if (!isFilled("copies")) return void fail("Déposez d'abord les copies.");
  if (!assignment.value) return void fail("Choisissez le devoir.");
  fail("");
  showRunning(true);
  byId("results").hidden = true;
  try {
    await gradeClass(await starting, isForced);
  } catch (error) {
    say("");
    fail(error);
  }
  showRunning(false);
}

function update(): void {
  gradedClass?.update();
  if (factsOf(TERM).length || !byId("term-tables").hidden) term.update();
}

listen((zone) => zone === "term" ? term.open() : fail(""), fail);
onFactsChange(() => showStored(update));
byId("grade").onclick = () => grade();
assignment.onchange = () => fail("");
byId("stop").onclick = async () => (await starting).engine.cancel();
byId("download").onclick = () => gradedClass?.download();
byId("term-download").onclick = () => term.download();
byId("term-print").onclick = () => print("term-page");
byId("licences").onclick = () => showDialog("licences-dialog");
byId("project").onchange = () => hideNames(byId<HTMLInputElement>("project").checked);
addEventListener("storage", update);
addEventListener("beforeunload", (event) => hasUnsavedFacts() && event.preventDefault());
hideNames(byId<HTMLInputElement>("project").checked); // a browser may restore the box
showStored(update);
update();
starting.then(() => progress.hidden && say("Python est prêt."), fail);
