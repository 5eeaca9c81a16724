/** The teacher's page: what is dropped, the grading, and what this browser remembers. */

import type { Bytes } from "../parts.ts";
import { answerTo, button, byId, download, glued, make, messageOf } from "../screen/dom.ts";
import { Grader } from "../screen/grader.ts";
import { type Files, handOver, type Kind, listen, topOf } from "./dropping.ts";
import { allKept, drop, filesOf, type Kept } from "./memory.ts";
import { Session } from "./session.ts";
import { listenToTerm, openTerm } from "./term.ts";
import type { View } from "./types.ts";

const starting = Grader.start("teacher");
const chosen = new Map<Kind, Files>();
const assignment = byId<HTMLSelectElement>("assignment");
const progress = byId<HTMLProgressElement>("progress");
let session: Session | undefined;

const say = (message: string) => byId("status").textContent = glued(message);
const fail = (error: unknown) => byId("error").textContent = messageOf(error);
const counted = (count: number, noun: string) => `${count} ${noun}${count > 1 ? "s" : ""}`;

function take(kind: Kind, files?: Files): void {
  if (files) chosen.set(kind, files);
  else chosen.delete(kind);
  const name = files && (topOf(files) ?? counted(files.size, "fichier"));
  const remove = button("Retirer", () => take(kind), "quiet");
  byId(`${kind}-name`).replaceChildren(...name ? [make("strong", {}, name), " ", remove] : []);
  fail("");
  if (kind === "term" && files) openTerm(starting, files);
  else if (kind === "term") byId("term-results").hidden = true;
}

/** Gives the path of what was dropped. Loose files are put in a folder. */
async function put(grader: Grader, files: Files, place: string, loose: string) {
  const top = topOf(files);
  const isLoose = !top || (files.has(top) && /\.(py|ipynb)$/i.test(top));
  await handOver(grader, files, isLoose ? `${place}/${loose}` : place);
  return isLoose ? loose : top;
}

async function gradeClass(grader: Grader, copies: Files): Promise<void> {
  const name = assignment.value;
  const [roster, earlier] = [chosen.get("roster"), chosen.get("earlier")];
  const kept = allKept().filter(([, each]) => each.assignment === name);
  await session?.update();
  await grader.order("forget", {});
  if (earlier) await put(grader, earlier, "/depot/.avant", "resultats");
  for (const [rank, [, each]] of kept.entries()) {
    for (const [file, data] of Object.entries(filesOf(each))) {
      await grader.engine.write(`/depot/.gardes/${rank}/${file}`, data);
    }
  }
  const source = await put(grader, copies, "/depot", "copies");
  const list = roster && await put(grader, roster, "/depot", "listes");
  const fields = { name, source, roster: list ?? null, kept: kept.length };
  type Graded = { view: View; same: number[] };
  const { view, same } = await grader.order<Graded>("grade", fields, (done, total) => {
    Object.assign(progress, { value: done, max: total });
    say(`Correction : ${done} sur ${total}.`);
  });
  const keys = same.map((rank) => kept[rank][0]);
  session = new Session(grader, view, { assignment: name, source }, keys, showKept);
  await session.open(Boolean(earlier));
  take("earlier");
  const origin = earlier ? "des résultats déposés" : keys.length && "gardés dans ce navigateur";
  say(origin ? `C'est corrigé, avec les ajustements ${origin}.` : "C'est corrigé.");
}

function showRunning(isRunning: boolean): void {
  byId("grade").ariaDisabled = `${isRunning}`;
  byId("stop").hidden = progress.hidden = !isRunning;
  progress.removeAttribute("value");
}

async function grade(): Promise<void> {
  const copies = chosen.get("copies");
  if (!progress.hidden) return;
  if (!copies) return void fail("Déposez d'abord les copies.");
  if (!assignment.value) return void fail("Choisissez le devoir.");
  if (session?.isAtRisk) {
    return void fail("Téléchargez d'abord les résultats que vous avez ajustés.");
  }
  fail("");
  showRunning(true);
  byId("results").hidden = true;
  try {
    await gradeClass(await starting, copies);
    byId("results").hidden = false;
    byId("results-title").focus();
  } catch (error) {
    session = undefined;
    say("");
    fail(error);
  }
  showRunning(false);
}

function showKept(): void {
  byId("kept").hidden = allKept().length === 0;
  byId("kept-list").replaceChildren(...allKept().map(([key, kept]) => keptView(key, kept)));
}

function keptView(key: string, kept: Kept): HTMLElement {
  const unsaved = Object.keys(kept.edits).length;
  const state = unsaved ? `${counted(unsaved, "ajustement")} à télécharger` : "téléchargé";
  const day = new Date(kept.savedAt).toLocaleDateString("fr");
  const save = () => download("ajustements.csv", filesOf(kept)["ajustements.csv"] as Bytes);
  const forget = async () => {
    if (unsaved && await answerTo("forget-dialog") !== "forget") return;
    drop(key);
    showKept();
  };
  return make(
    "li",
    {},
    glued(`${kept.source}, devoir ${kept.assignment}, le ${day} : ${state}. `),
    button("ajustements.csv", save, "quiet"),
    button("Effacer", forget, "quiet"),
  );
}

listen(take, fail);
listenToTerm(starting);
byId("grade").onclick = grade;
byId("stop").onclick = async () => (await starting).engine.cancel();
byId("download").onclick = () => session?.download().catch(fail);
byId("licences").onclick = () => answerTo("licences-dialog");
addEventListener("storage", ({ key, newValue }) => {
  showKept();
  if (!newValue || !session?.isKeptAs(key)) return;
  session = undefined;
  byId("results").hidden = true;
  fail("Cette classe a été ajustée dans un autre onglet. Corrigez de nouveau pour continuer ici.");
});
addEventListener("beforeunload", (event) => session?.isAtRisk && event.preventDefault());
showKept();
starting.then(() => progress.hidden && say("Python est prêt."), fail);
