/** Several assignments' results, gathered as `grader bilan` does. */

import { byId, download, glued, messageOf } from "../screen/dom.ts";
import type { Grader } from "../screen/grader.ts";
import { type Files, handOver, topOf } from "./dropping.ts";
import { showPage } from "./preview.ts";
import type { TermView } from "./types.ts";

const tables = [...document.querySelectorAll<HTMLTextAreaElement>("#term-results textarea")];
let folder = "";
let work = Promise.resolve();

/** One thing at a time, and its error on the screen. */
function queue(task: () => Promise<void>): void {
  work = work.then(task).catch((error) => void (byId("term-error").textContent = messageOf(error)));
}

async function show(grader: Grader, typed: Record<string, string>): Promise<TermView> {
  byId("term-error").textContent = "";
  const view = await grader.order<TermView>("report", { folder, typed });
  byId("term-summary").textContent = glued(view.summary.join(" "));
  byId("term-results").hidden = false;
  await showPage("term-page", "bilan.html", (name) => grader.engine.read(`${folder}/${name}`));
  return view;
}

const typed = () => Object.fromEntries(tables.map((table) => [table.name, table.value]));

/** What was typed for other results stays, unless these come with their own tables. */
export function openTerm(starting: Promise<Grader>, files: Files): void {
  queue(async () => {
    const grader = await starting;
    const place = `/trimestre/${Date.now()}`;
    const top = topOf(files);
    const hasTables = [...files.keys()].some((path) =>
      /(^|\/)(bilan.*zip|coef|identit)[^/]*$/i.test(path)
    );
    const kept = folder && !hasTables ? typed() : {};
    byId("term-results").hidden = Object.keys(kept).length === 0; // a typed line may be at fault
    await handOver(grader, files, place);
    folder = top && !files.has(top) ? `${place}/${top}` : place;
    const view = await show(grader, kept);
    for (const table of tables) table.value = view.tables[table.name];
  });
}

export function listenToTerm(starting: Promise<Grader>): void {
  for (const table of tables) {
    table.onchange = () => queue(async () => void await show(await starting, typed()));
  }
  byId("term-download").onclick = () =>
    queue(async () => {
      const grader = await starting;
      await show(grader, typed());
      const path = await grader.order<string>("archive_report", { folder });
      download("bilan.zip", await grader.engine.read(path));
    });
}
