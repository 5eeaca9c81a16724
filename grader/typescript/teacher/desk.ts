/** The exercises that are open. This browser stores them after each change, as their ZIP. */

import { signal } from "@preact/signals";
import { del, get, update } from "idb-keyval";
import type { Bytes } from "../parts.ts";
import { download } from "../screen/dom.ts";
import { elementOf, unpackedPart } from "../screen/grader.ts";
import { copyToEngine, type Drops } from "./dropping.ts";
import { addFacts, allFacts, migrate, storedAssignments } from "./facts.ts";
import { addressOf, given, go, news, type Order, python, read, remember, slowly } from "./steps.ts";
import type { AssignmentSummary, Changed, FoundDesk, Origin } from "./types.ts";
import { applyFacts } from "./typing.ts";

/** A pack as it is stored. Later releases must go on reading it. */
interface Held {
  pack: Bytes | null;
  origin: Origin;
  /** The fingerprint of the page's own pack, when this one was stored. */
  base: string;
  /** It is empty for the page's own pack. */
  revision: string;
}

const KEY = `nsi-grader/bureau/${given.origin.place}`;
const ELSEWHERE = "Un autre onglet a modifié vos exercices entre-temps. Refaites ce changement.";

export const assignments = signal<AssignmentSummary[]>([]);
export const held = signal<Held | undefined>();
export const isPackUnsaved = signal(false);
/** What the last import has said. */
export const imported = signal<Changed | undefined>();
/** A question before other exercises replace those that are open. */
export const replacing = signal<{ why: string; answer(replaces: boolean): void } | undefined>();

let pendingChanges = 0;
export const isChanging = () => pendingChanges > 0;

const stored = () => get<Held>(KEY).catch(() => undefined);

async function pagesOwn(): Promise<Held> {
  await python;
  const pack = elementOf("pack") && await unpackedPart("pack");
  return { pack, origin: given.origin, base: given.origin.contents, revision: "" };
}

async function open(order: Order, next: Held): Promise<void> {
  const path = next.pack ? "/depot/pack.zip" : "";
  if (next.pack) await (await python).engine.write(path, next.pack);
  await show(next, await order("desk.open", { path, origin: next.origin }));
}

async function show(next: Held, listed: AssignmentSummary[]): Promise<void> {
  const isFirst = ({ name }: AssignmentSummary) => Number(given.first.includes(name));
  assignments.value = listed.sort((one, other) => isFirst(other) - isFirst(one));
  held.value = next;
  await migrate(listed.filter(({ version }) => version).map(({ name }) => name));
}

/** Store the open pack in the place of that revision, unless another tab has stored its own. */
async function save(order: Order, replaced: string): Promise<void> {
  let isOvertaken = false;
  const swap = (old?: Held) => {
    isOvertaken = !isPackUnsaved.value && (old?.revision ?? "") !== replaced;
    return isOvertaken ? old : held.value!.revision ? held.value : undefined;
  };
  isPackUnsaved.value = await update<Held | undefined>(KEY, swap).then(() => false, () => true);
  if (!isOvertaken) return;
  await catchUp(order);
  throw new Error(ELSEWHERE);
}

async function isBehind(): Promise<boolean> {
  return !isPackUnsaved.value && ((await stored())?.revision ?? "") !== held.value?.revision;
}

/** Open what another tab has stored since, if anything. */
export async function catchUp(order: Order): Promise<void> {
  if (await isBehind()) await open(order, await stored() ?? await pagesOwn());
}

export async function catchUpIfBehind(): Promise<void> {
  if (held.value && await isBehind()) slowly("page", "Lecture de vos exercices", catchUp);
}

export function start(): Promise<unknown> {
  return slowly("page", "Python se charge", async (order) => {
    await catchUp(order);
    const mine = held.value!;
    if (mine.base !== given.origin.contents) {
      const why =
        "Cette page a été écrite de nouveau, avec d'autres exercices que ceux que vous y avez modifiés.";
      await replace(order, await mayReplace(why) ? await pagesOwn() : revised(mine));
    }
    news.value = "Python est prêt.";
  });
}

function revised(changes: Partial<Held>): Held {
  const revision = `${Date.now()}.${Math.random()}`;
  return { ...held.value!, ...changes, base: given.origin.contents, revision };
}

function mayReplace(why: string): Promise<boolean> {
  const asked = new Promise<boolean>((answer) => replacing.value = { why, answer });
  return asked.finally(() => replacing.value = undefined);
}

async function replace(order: Order, next: Held): Promise<void> {
  const replaced = held.value?.revision ?? (await stored())?.revision ?? "";
  await open(order, next);
  await save(order, replaced);
}

/** Return what goes back from the open pack to that one. */
function wayBack(before: Held): () => Promise<boolean> {
  const after = held.value!.revision;
  return () =>
    slowly("page", "Retour en arrière", async (order) => {
      await catchUp(order);
      if (held.value!.revision !== after) {
        throw new Error("Un autre onglet a modifié vos exercices depuis.");
      }
      imported.value = undefined;
      await replace(order, before);
    });
}

async function apply(order: Order, label: string, name: string, fields: object): Promise<void> {
  await catchUp(order);
  const before = held.value!;
  const changed = await order<Changed>(`exercises.${name}`, fields);
  await show(revised({ pack: await read(changed.path) }), changed.assignments);
  await save(order, before.revision);
  remember(label, wayBack(before));
  if (!changed.name) return;
  imported.value = changed;
  go(addressOf("exercices", changed.name));
}

/** Change the pack by an order of `site/engine/exercises.py`. `label` says what is then done. */
export function change(place: string, label: string, name: string, fields: object) {
  pendingChanges++;
  const work = (order: Order) => apply(order, label, name, fields);
  return slowly(place, "Mise à jour des exercices", work).finally(() => pendingChanges--);
}

const named = (name: string) => ({ name, used: storedAssignments() });

export function paste(code: string, name: string): Promise<boolean> {
  const fields = { code, ...named(name) };
  return slowly("pasted", "Import", (order) => apply(order, "Solution importée", "paste", fields));
}

export function takeASubject(drops: Drops, name: string): Promise<boolean> {
  return slowly("subject", "Import du sujet", async (order) => {
    await copyToEngine(drops);
    await apply(order, "Sujet importé", "take_a_subject", named(name));
  });
}

/** Open a desk or a pack, or else import the solutions that these files are. */
export function take(place: string, drops: Drops, name: string): Promise<boolean> {
  return slowly(place, "Import", async (order) => {
    await copyToEngine(drops);
    await catchUp(order).catch(() => {}); // a desk may replace exercises that do not open
    const found = await order<FoundDesk | null>("desk.find");
    await (found
      ? takeADesk(order, found)
      : apply(order, "Exercices importés", "take", named(name)));
  });
}

async function takeADesk(order: Order, { path, origin, facts }: FoundDesk): Promise<void> {
  const before = held.value ?? await stored();
  const why = "Ce que vous déposez a d'autres exercices que ceux de cette page.";
  const isAtStake = before?.revision && (!held.value || assignments.value.length > 0);
  const replaces = path !== "" && (!isAtStake || await mayReplace(why));
  if (replaces) await replace(order, revised({ pack: await read(path), origin }));
  const [takeOut, goBack] = [addFacts(facts), replaces && before && wayBack(before)];
  applyFacts();
  remember(facts.length ? "Bureau ouvert, avec ses saisies" : "Exercices ouverts", async () => {
    if (goBack && !await goBack()) return false;
    takeOut();
    applyFacts();
  });
}

/** Download the whole desk, which `classe` opens too. */
export function downloadTheDesk(place: string): Promise<boolean> {
  return slowly(place, "Préparation de votre bureau", async (order) => {
    await catchUp(order);
    download("bureau.zip", await read(await order("desk.archive", { facts: allFacts() })));
  });
}

/** Download the exercises alone, even if they do not open. */
export async function downloadThePack(): Promise<void> {
  const pack = (held.value ?? await stored())?.pack;
  if (pack) download("mes-exercices.zip", pack);
}

export function forgetThePack(): Promise<boolean> {
  return slowly("page", "Effacement", async (order) => {
    await del(KEY).catch(() => {});
    isPackUnsaved.value = false;
    await open(order, await pagesOwn());
  });
}
