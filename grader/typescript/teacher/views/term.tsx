/** The term: the results of several assignments, gathered as `grader bilan` does. */

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { download } from "../../screen/dom.ts";
import { copyToEngine, drops, type Item } from "../dropping.ts";
import { factsOf, storeFacts, TERM } from "../facts.ts";
import { attempt, messages, order, read, refresher, tell } from "../steps.ts";
import type { Fact, TermView } from "../types.ts";
import { edition, keystrokes } from "../typing.ts";
import { Button, Choices, DropZone, french, useField } from "./controls.tsx";
import { pageAt, print, Report, showSheet } from "./frames.tsx";

type Shown = TermView & { html: string; keystrokesKnown: number };

const TABLES = {
  "coefficients.csv": "Une ligne par devoir, dans l'ordre : ex5;2",
  "identites.csv": "Les lignes que le bilan vous propose",
};

const shown = signal<Shown | undefined>();
let opened: Item[][] | undefined; // the drops that the engine has

const refresh = refresher("term", async () => {
  if (opened !== drops.value.term) {
    opened = drops.value.term;
    tell("term", "");
    await attempt("term", async () => {
      await copyToEngine({ term: opened });
      storeFacts(await order<Fact[]>("open_term"));
    });
  }
  const keystrokesKnown = keystrokes.value;
  const view = await order<TermView>("report", { facts: factsOf(TERM) });
  const html = view.folder && !view.error ? await pageAt(`${view.folder}/bilan.html`) : "";
  shown.value = { ...view, html, keystrokesKnown };
});

/** Download the report, unless a table is refused or has two versions. */
function takeAway(): Promise<boolean> {
  return attempt("term", async () => {
    await refresh();
    if (shown.value!.error || shown.value!.conflicts.length) {
      return document.querySelector<HTMLElement>("#term-questions button")?.focus();
    }
    download("bilan.zip", await read(await order("archive_report")));
  });
}

export function Term() {
  useLayoutEffect(() => void refresh(), [drops.value.term, edition.value]);
  const view = shown.value;
  const hasResults = Boolean(view?.folder) && !messages.value.term;
  return (
    <div data-zone="term">
      <h2 class="unseen">Le bilan de plusieurs devoirs</h2>
      <DropZone
        zone="term"
        title="Les résultats de plusieurs devoirs"
        pickers={["Choisir les ZIP", "Choisir leur dossier"]}
      >
        Déposez ici les ZIP de résultats que vous avez téléchargés, ou leur dossier.
      </DropZone>
      <p class="masked soft">Ce bilan est masqué, avec les noms.</p>
      {view && (
        <div class="personal">
          {(hasResults || factsOf(TERM).length > 0) && (
            <div class="zones">
              {Object.entries(TABLES).map(([name, hint]) => (
                <Table key={name} name={name} hint={hint} view={view} />
              ))}
            </div>
          )}
          <Choices id="term-questions" questions={view.conflicts} />
          <div role="alert" id="term-error">
            {view.error && <p class="error">{french(view.error)}</p>}
          </div>
          {hasResults && (
            <div class="buttons summary-line">
              <p id="term-summary" role="status">{french(view.summary.join(" "))}</p>
              {view.html && <Button onClick={() => print("term-page")}>Imprimer le bilan</Button>}
              <Button class="main" onClick={takeAway}>Télécharger le bilan</Button>
              <span class="soft">
                Un ZIP : ce tableau, son classeur, et une fiche à rendre à chaque élève.
              </span>
            </div>
          )}
          {hasResults && view.html && (
            <Report
              id="term-page"
              title="Le bilan de plusieurs devoirs"
              html={view.html}
              follow={(link) => follow(view.folder, link)}
            />
          )}
        </div>
      )}
    </div>
  );
}

async function follow(folder: string, link: string): Promise<void> {
  if (link.endsWith(".html")) await showSheet(`${folder}/${link}`);
  else download(link, await read(`${folder}/${link}`));
}

function Table({ name, hint, view }: { name: string; hint: string; view: Shown }) {
  const cell = {
    content: { ...view.about, ...view.entries[name] },
    keystrokesKnown: view.keystrokesKnown,
  };
  return (
    <label>
      {name} <span class="soft">{french(hint)}</span>
      <textarea rows={5} spellcheck={false} {...useField(cell, "Tableau modifié")} />
    </label>
  );
}
