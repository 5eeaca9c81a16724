/** The class that is open: its copies go to the engine, then its facts, each time they change. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { assignments, catchUp } from "./desk.ts";
import { copyToEngine, type Drops, drops, takeOut } from "./dropping.ts";
import { factsOf, storeFacts } from "./facts.ts";
import { go, news, order, refresher, route, slowly, tell } from "./steps.ts";
import type { ClassExercise, Doubt, Opened, Row, View } from "./types.ts";
import { type Cell, edition, keystrokes, valueOf } from "./typing.ts";

/** How the open class was graded, so that it can be again. It has no `drops` if that was elsewhere. */
interface Graded extends Opened {
  drops?: Drops;
  isForced?: boolean;
}

export const graded = signal<Graded | undefined>();
export const view = signal<View & { keystrokesKnown: number } | undefined>();
export const doubt = signal<Doubt | undefined>();
export const areNamesHidden = signal(false);

export const refresh = refresher("page", async () => {
  const [asked, keystrokesKnown] = [graded.value, keystrokes.value];
  const answer = asked && await order<View>("adjust", { facts: factsOf(asked.name) });
  if (asked === graded.value) view.value = answer && { ...answer, keystrokesKnown };
});

function close(): void {
  batch(() => graded.value = view.value = doubt.value = undefined);
}

async function show(opened: Graded, given: Drops): Promise<void> {
  storeFacts(opened.facts);
  takeOut("earlier", given.earlier); // a table that names no class must not reach the next one
  graded.value = opened;
  await refresh();
}

function dropped(): Drops {
  const { copies, roster, earlier } = drops.value;
  return { copies, roster, earlier };
}

/** Grade what is dropped, or else the same copies `again`. */
export function grade(name: string, isForced = false, again?: Drops): Promise<boolean> {
  const given = again ?? dropped();
  close();
  return slowly("grading", "Correction", async (order) => {
    close(); // an earlier step may have opened one since
    await catchUp(order);
    await copyToEngine(given);
    const answer = await order<Opened | Doubt>("grade", { name, is_forced: isForced });
    if ("doubt" in answer) return void (doubt.value = answer);
    await show({ ...answer, drops: { ...given, earlier: [] }, isForced }, given);
    const also = given.earlier?.length ? " Les résultats déposés ont été lus." : "";
    news.value = again ? `${news.value} Les notes sont à jour.` : `C'est corrigé.${also}`;
  });
}

/** Open the results that were dropped with no copy. */
export function review(): Promise<boolean> {
  const given = dropped();
  return slowly("earlier", "Lecture des résultats", async (order) => {
    close();
    await copyToEngine(given);
    await show(await order<Opened>("review"), given);
    go("#relire");
  });
}

/** Grade again once the exercises have changed: marks that they no longer give are never shown. */
function followTheExercises(): void {
  const then = graded.value;
  const now = assignments.value.find(({ name }) => name === then?.name);
  if (!then?.drops || now?.version === then.version || route.value[0] === "exercices") return;
  untracked(() => now ? grade(then.name, then.isForced, then.drops) : close());
}

/** Whether results that were opened without their copies are not those that the exercises now give. */
export const isOutdated = computed(() => {
  const now = assignments.value.find(({ name }) => name === graded.value?.name);
  return now !== undefined && !graded.value!.drops && now.version !== graded.value!.version;
});

export function watchTheClass(): void {
  effect(followTheExercises);
  edition.subscribe(() => void untracked(refresh));
}

export function cellOf(row: Row, field: string): Cell {
  const { keystrokesKnown } = view.value!;
  return { content: { ...row.about, ...row.entries[field] }, keystrokesKnown };
}

export const shownName = (row: Row) => areNamesHidden.value ? `Élève ${row.number}` : row.name;

/** Read points as they are typed. Anything else gives NaN. */
export const numberIn = (text: string) =>
  /^\d+([.,]\d*)?$/.test(text) ? Number(text.replace(",", ".")) : NaN;

/** Where one exercise of one copy stands. */
export function standingOf(row: Row, { id }: ClassExercise) {
  const { proposed, isDoubtful } = row.exercises[id];
  const typed = valueOf(cellOf(row, `points ${id}`));
  const isAccepted = valueOf(cellOf(row, `accepted ${id}`)) !== "";
  const state = typed ? "changed" : isAccepted ? "accepted" : isDoubtful ? "open" : "sure";
  return { state, points: typed || proposed };
}

export function leftIn(exercise: ClassExercise): number {
  return view.value!.rows.filter((row) => standingOf(row, exercise).state === "open").length;
}

/** How many marks are still to be reviewed. */
export const left = computed(() =>
  view.value?.exercises.reduce((sum, x) => sum + leftIn(x), 0) ?? 0
);

/** Refuse to give results out while a typed value may not be the one in them. */
export async function settled(): Promise<void> {
  if (!await refresh()) throw new Error("Vos dernières saisies n'ont pas pu être appliquées.");
  const { conflicts, rows } = view.value!;
  if (!conflicts.length && !rows.some((row) => row.refusal)) return tell("downloads", "");
  throw new Error(
    "Une saisie est refusée, ou en contredit une autre : réglez-la d'abord, dans « Classe ».",
  );
}
