/** The view « Exercices »: the list of assignments, and the ways to add one. */

import { signal } from "@preact/signals";
import { assignments, paste } from "../desk.ts";
import { forgetTheName, importASubject, importFiles, nextName, pair } from "../receiving.ts";
import { addressOf, route, tell } from "../steps.ts";
import { AssignmentView } from "./assignment.tsx";
import { Button, DropZone, french, Message } from "./controls.tsx";

const EXAMPLE = `def maximum(tab):
    """Renvoie le plus grand élément de tab, une liste non vide."""
    m = tab[0]
    for x in tab:
        if x > m:
            m = x
    return m

assert maximum([3, 8, 5]) == 8
assert maximum([7]) == 7`;

const pasted = signal("");

export function Exercises() {
  const [, name = ""] = route.value;
  const isKnown = assignments.value.some((each) => each.name === name);
  return (
    <div class="beside">
      <nav aria-label="Vos devoirs" class="list">
        <a href="#exercices" aria-current={isKnown ? undefined : "page"}>+ Ajouter un devoir</a>
        {assignments.value.map((each) => (
          <a
            key={each.name}
            href={addressOf("exercices", each.name)}
            aria-current={each.name === name ? "page" : undefined}
          >
            {each.title || each.name} <small>{each.version ? each.name : "à reprendre"}</small>
          </a>
        ))}
      </nav>
      {isKnown ? <AssignmentView key={name} name={name} /> : <Adding />}
    </div>
  );
}

async function create(): Promise<void> {
  const code = pasted.value;
  if (!code.trim()) return tell("pasted", "Collez d'abord votre solution.");
  const isDone = await paste(code, nextName.value.trim());
  if (isDone && pasted.value === code) pasted.value = "";
  forgetTheName(isDone);
}

function Adding() {
  return (
    <div>
      <h2>Ajouter un devoir</h2>
      <label for="solution">Collez votre solution</label>
      <p class="soft">
        Sa docstring devient l'énoncé, et ses assert les exemples. Les élèves n'en verront jamais le
        code.
      </p>
      <textarea
        id="solution"
        class="program"
        rows={11}
        spellcheck={false}
        placeholder={EXAMPLE}
        value={pasted}
        onInput={(event) => pasted.value = event.currentTarget.value}
      />
      <p class="buttons">
        <Button class="main" onClick={create}>Créer l'exercice</Button>
        <label>
          Nom du devoir <span class="soft">(facultatif)</span>{" "}
          <input
            value={nextName}
            maxLength={60}
            onInput={(event) => nextName.value = event.currentTarget.value}
          />
        </label>
      </p>
      <Message place="pasted" impersonal />
      <DropZone
        zone="exercises"
        title="Ou déposez des fichiers"
        pickers={["Choisir des fichiers", "Choisir un dossier"]}
      >
        Un corrigé (.py, notebook, Markdown), un dossier de corrigés, un pack, ou votre bureau.zip.
      </DropZone>
      {pair.value.length > 0 && <Pair />}
      <div class="zones">
        <DropZone
          zone="pupils"
          title={french("Un sujet : le dossier des élèves")}
          pickers={["Choisir leur ZIP", "Choisir leur dossier"]}
        >
          Avec ses fichiers à compléter, ses données et son énoncé.
        </DropZone>
        <DropZone
          zone="corrected"
          title="Et son corrigé"
          pickers={["Choisir son ZIP", "Choisir son dossier"]}
        >
          Ce qui diffère entre les deux est demandé aux élèves.
        </DropZone>
      </div>
      <Message place="subject" impersonal />
    </div>
  );
}

function Pair() {
  const [one, other] = pair.value;
  const then = (work: () => unknown) => () => (pair.value = [], work());
  return (
    <div class="question" role="alert">
      <p>{french("Ces deux dossiers sont-ils un sujet et son corrigé ?")}</p>
      <p class="buttons">
        <Button onClick={then(() => importASubject([[other]], [[one]]))}>
          Le corrigé est {one.name}
        </Button>
        <Button onClick={then(() => importASubject([[one]], [[other]]))}>
          Le corrigé est {other.name}
        </Button>
        <Button onClick={then(() => importFiles([one, other]))}>Non, ce sont des exercices</Button>
      </p>
    </div>
  );
}
