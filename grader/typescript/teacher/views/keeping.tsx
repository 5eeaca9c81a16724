/** The dialogs about what is kept: the desk's one file, and what this browser stores. */

import { signal, useSignal } from "@preact/signals";
import { fromBase64 } from "../../parts.ts";
import { download } from "../../screen/dom.ts";
import { downloadTheDesk, downloadThePack, forgetThePack, held, replacing } from "../desk.ts";
import { erase, factsOf, oldResultsOf, storedAssignments, TERM } from "../facts.ts";
import { done } from "../steps.ts";
import { applyFacts } from "../typing.ts";
import { Button, Dialog, french, Message } from "./controls.tsx";

export const isKeepingOpen = signal(false);

function saveFactsOf(assignment: string): void {
  const facts = factsOf(assignment);
  if (facts.length) download(`saisies-${assignment || "bilan"}.json`, JSON.stringify({ facts }));
  for (const [, kept] of oldResultsOf(assignment)) {
    download(`resultats-${assignment}.zip`, fromBase64(kept.files));
  }
}

export function Keeping() {
  const erasing = useSignal<(() => unknown) | undefined>(undefined);
  const close = () => isKeepingOpen.value = false;
  const kept = storedAssignments().map((name) => ({
    what: name === TERM ? "Coefficients et identités" : `Vos saisies pour ${name}`,
    save: () => saveFactsOf(name),
    forget: (): unknown => erase(name),
  }));
  if (held.value?.revision !== "") {
    kept.unshift({ what: "Vos exercices", save: downloadThePack, forget: forgetThePack });
  }
  async function forget(): Promise<void> {
    await erasing.value!();
    done.value = []; // undoing would store it all again
    erasing.value = undefined;
    applyFacts();
  }
  return (
    <Dialog title="Mon bureau" onClose={close}>
      <p>
        Un seul fichier garde vos exercices, vos réponses et vos saisies, sans les copies.
        Déposez-le sur cette page, sur n'importe quel ordinateur. Il contient des solutions et des
        notes : ne le donnez à aucun élève.
      </p>
      <p class="buttons">
        <Button class="main" onClick={() => downloadTheDesk("keeping")}>
          Télécharger bureau.zip
        </Button>
        <Button onClick={close}>Fermer</Button>
      </p>
      <Message place="keeping" impersonal />
      {kept.length > 0 && (
        <section id="kept">
          <h3>Gardé dans ce navigateur</h3>
          <p class="soft">
            Un navigateur peut tout oublier : téléchargez votre bureau de temps en temps. Sur un
            ordinateur partagé, effacez-le en partant.
          </p>
          <ul>
            {kept.map(({ what, save, forget }) => (
              <li key={what}>
                {french(`${what} : `)}
                <Button class="quiet" onClick={save}>Enregistrer</Button>
                <Button class="quiet" onClick={() => erasing.value = forget}>Effacer</Button>
              </li>
            ))}
          </ul>
        </section>
      )}
      {erasing.value && (
        <Dialog
          title="Effacer pour de bon ?"
          onClose={() => erasing.value = undefined}
        >
          <p>Il ne restera que ce que vous avez téléchargé.</p>
          <p class="buttons">
            <Button class="main" onClick={() => erasing.value = undefined}>Garder</Button>
            <Button onClick={forget}>Effacer pour de bon</Button>
          </p>
        </Dialog>
      )}
    </Dialog>
  );
}

export function Replacing() {
  if (!replacing.value) return null;
  const { why, answer } = replacing.value;
  return (
    <Dialog title="Remplacer vos exercices ?" onClose={() => answer(false)}>
      <p>{why} Vos saisies restent, dans tous les cas.</p>
      <p class="buttons">
        <Button onClick={() => answer(false)}>Garder les miens</Button>
        <Button onClick={downloadThePack}>Télécharger d'abord les miens</Button>
        <Button class="main" onClick={() => answer(true)}>Les remplacer</Button>
      </p>
    </Dialog>
  );
}
