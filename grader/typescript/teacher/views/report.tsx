/** The view « Bilan »: the files to take away, what to go over in class, and the term. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { download } from "../../screen/dom.ts";
import { downloadTheDesk } from "../desk.ts";
import { newFact, storeFacts } from "../facts.ts";
import { graded, settled, view } from "../marks.ts";
import { attempt, type Order, order, read, route, slowly } from "../steps.ts";
import type { Archive, View, Written } from "../types.ts";
import { copyAddress, Summary } from "./class.tsx";
import { Button, french, Message } from "./controls.tsx";
import { pageAt, Report, showSheet } from "./frames.tsx";
import { Nothing } from "./review.tsx";
import { Term } from "./term.tsx";

/** What to do with each file of the results. */
const USES: Record<string, string> = {
  "notes.xlsx": "Copiez sa colonne « Note » dans Pronote, en vérifiant l'ordre des élèves.",
  "moodle-notes.csv":
    "Dans le devoir de Moodle, choisissez « Déposer un formulaire d'évaluation », et permettez-lui d'écraser les notes.",
  "moodle-retours.zip":
    "Dans Moodle, choisissez « Déposer plusieurs fichiers de feedback dans un ZIP », sans le décompresser.",
};

export function Reports() {
  const isTheTerm = route.value[1] === "trimestre";
  return (
    <>
      <nav class="tabs" aria-label="Les bilans">
        <a href="#bilan" aria-current={isTheTerm ? undefined : "page"}>Ce devoir</a>
        <a href="#bilan/trimestre" aria-current={isTheTerm ? "page" : undefined}>Le trimestre</a>
      </nav>
      {isTheTerm
        ? <Term />
        : view.value
        ? <ClassReport shown={view.value} />
        : <Nothing title="Bilan" />}
    </>
  );
}

/** Write the results, unless something that was typed is in doubt, then take them away. */
function takeAway(work: (order: Order, folder: string) => Promise<unknown>): Promise<boolean> {
  return slowly("downloads", "Écriture des résultats", async (order) => {
    await settled();
    await work(order, (await order<Written>("write")).folder);
  });
}

const takeAFile = (name: string) =>
  takeAway(async (_, folder) => download(name, await read(`${folder}/${name}`)));
const takeTheSheets = () =>
  takeAway((_, folder) => showSheet(`${folder}/retours/_tout-imprimer.html`));
const takeEverything = () =>
  takeAway(async (order) => {
    const { path, facts } = await order<Archive>("archive");
    storeFacts(facts.map(newFact));
    download(`resultats-${graded.value!.name}.zip`, await read(path));
  });

function ClassReport({ shown }: { shown: View }) {
  const written = useSignal<Written & { html: string } | undefined>(undefined);
  useLayoutEffect(() => {
    attempt("downloads", async () => {
      const answer = await order<Written>("write");
      written.value = { ...answer, html: await pageAt(`${answer.folder}/index.html`) };
    });
  }, [shown]);
  const { files = ["notes.xlsx"], pages = [], html = "" } = written.value ?? {};
  const follow = (link: string) =>
    pages.includes(link) && (location.hash = copyAddress(pages.indexOf(link)));
  return (
    <>
      <h2 class="unseen">Bilan</h2>
      <Summary {...shown} />
      {shown.offers.length > 0 && (
        <p class="notice">
          D'anciennes saisies sont peut-être pour ces élèves : répondez dans{" "}
          <a href="#classe">Classe</a>.
        </p>
      )}
      <ul class="downloads across">
        {Object.keys(USES).filter((name) => files.includes(name)).map((name) => (
          <li key={name}>
            <Button onClick={() => takeAFile(name)}>{name}</Button>
            <span class="soft">{french(USES[name])}</span>
          </li>
        ))}
        <li>
          <Button class="personal" onClick={takeTheSheets}>Imprimer les retours</Button>
          <span class="soft personal">Une page par élève, sans solution, à lui rendre.</span>
        </li>
        <li>
          <Button class="main" onClick={takeEverything}>Télécharger les résultats</Button>
          <span class="soft">
            Tout cela dans un ZIP. Gardez-le, pour le relire ou pour le bilan du trimestre.
          </span>
        </li>
        <li>
          <Button onClick={() => downloadTheDesk("downloads")}>Télécharger mon bureau</Button>
          <span class="soft">
            Vos exercices, vos réponses et vos saisies, à déposer sur un autre ordinateur.
          </span>
        </li>
      </ul>
      <Message place="downloads" />
      {html
        ? <Report id="overview" title="Le bilan de la classe" html={html} follow={follow} />
        : <p class="soft">Écriture du bilan…</p>}
    </>
  );
}
