/** The teacher's page: its four views, under one bar that shows what is going on. */

import { render } from "preact";
import { byId, showDialog } from "../screen/dom.ts";
import { catchUpIfBehind, held, isChanging, isPackUnsaved, start } from "./desk.ts";
import { hasUnsavedFacts } from "./facts.ts";
import { areNamesHidden, isOutdated, left, view, watchTheClass } from "./marks.ts";
import { listenForDrops } from "./receiving.ts";
import {
  awaited,
  done,
  given,
  go,
  news,
  readAddress,
  route,
  running,
  stop,
  undo,
} from "./steps.ts";
import { applyFacts } from "./typing.ts";
import { ClassView } from "./views/class.tsx";
import { Button, french, Message } from "./views/controls.tsx";
import { Exercises } from "./views/exercises.tsx";
import { SheetDialog } from "./views/frames.tsx";
import { isKeepingOpen, Keeping, Replacing } from "./views/keeping.tsx";
import { Reports } from "./views/report.tsx";
import { Review } from "./views/review.tsx";

const VIEWS = {
  exercices: { label: "Exercices", View: Exercises },
  classe: { label: "Classe", View: ClassView },
  relire: { label: "Relire", View: Review },
  bilan: { label: "Bilan", View: Reports },
};

const hasSolutions = given.origin.contents !== "";
const isUnsaved = () => hasUnsavedFacts.value || isPackUnsaved.value;

function Page() {
  const { View } = VIEWS[route.value[0] as keyof typeof VIEWS] ?? VIEWS.exercices;
  return (
    <div class={areNamesHidden.value ? "page projecting" : "page"}>
      <Bar />
      <main aria-busy={awaited.value > 0}>
        {isUnsaved() && (
          <p id="unsaved" class="notice" role="alert">
            Ce navigateur refuse de garder votre travail. Avant de fermer la page, téléchargez votre
            bureau.
          </p>
        )}
        {isOutdated.value && View !== Exercises && (
          <p id="outdated" class="error" role="alert">
            Vos exercices ont changé depuis ces résultats, qui n'en tiennent pas compte. Pour mettre
            les notes à jour, déposez les copies dans <a href="#classe">Classe</a>, et corrigez-les.
          </p>
        )}
        <Message place="page" />
        <View />
      </main>
      <footer class="soft">
        {hasSolutions && (
          <b>
            Cette page contient les corrections : ne la publiez pas, et ne la donnez à aucun élève.
          </b>
        )} Tout reste sur cet ordinateur : rien n'est envoyé.{" "}
        <Button class="quiet" onClick={() => showDialog("licences-dialog")}>Licences</Button>
      </footer>
      {isKeepingOpen.value && <Keeping />}
      <Replacing />
      <SheetDialog />
    </div>
  );
}

function Bar() {
  const toReview = (view.value?.questions.length ?? 0) + left.value;
  const [step, last] = [running.value, done.value.at(-1)];
  return (
    <header>
      <h1 class="unseen">{document.title}</h1>
      <nav class="tabs" aria-label="Les vues">
        {Object.entries(VIEWS).map(([name, { label }]) => (
          <a
            key={name}
            href={`#${name}`}
            aria-current={route.value[0] === name ? "page" : undefined}
          >
            {label} {name === "relire" && toReview > 0 && <b class="count">{toReview}</b>}
          </a>
        ))}
      </nav>
      <div class="state">
        {step && (
          <progress
            aria-label="Avancement"
            max={step.total}
            {...step.total ? { value: step.done } : {}}
            key={step.total}
          />
        )}
        <p id="status" class="soft" role="status">
          {french(
            step
              ? `${step.label}${step.total ? ` : ${step.done} sur ${step.total}` : "…"}`
              : news.value,
          )}
        </p>
        {step && held.value && <Button onClick={stop}>Arrêter</Button>}
      </div>
      <Button class="quiet" disabled={!last} title={last?.label} onClick={undo}>Annuler</Button>
      <label class="soft">
        <input
          id="project"
          type="checkbox"
          checked={areNamesHidden}
          onChange={(event) => areNamesHidden.value = event.currentTarget.checked}
        />{" "}
        Masquer les noms
      </label>
      <Button onClick={() => isKeepingOpen.value = true}>Mon bureau</Button>
    </header>
  );
}

readAddress();
if (!(route.value[0] in VIEWS)) go(hasSolutions ? "#classe" : "#exercices");
addEventListener("hashchange", readAddress);
addEventListener("storage", applyFacts);
addEventListener("focus", catchUpIfBehind);
addEventListener("beforeunload", (event) => {
  const hasADraft = document.querySelector("[data-unsaved=true]");
  if (isUnsaved() || isChanging() || hasADraft) event.preventDefault();
});
listenForDrops();
start();
watchTheClass();
render(<Page />, byId("page"));
