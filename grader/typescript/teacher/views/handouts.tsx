/** What pupils are given of an assignment: their page, a test, or a SCORM package. */

import { useSignal } from "@preact/signals";
import { download } from "../../screen/dom.ts";
import { packedPart } from "../../screen/grader.ts";
import { assignments, catchUp, downloadThePack } from "../desk.ts";
import { given, news, python, read, slowly } from "../steps.ts";
import type { Assignment } from "../types.ts";
import { Button, french, Message } from "./controls.tsx";

let hasItsRuntime = false;

/** Give the engine the parts that any pupils' page holds. */
async function lendTheRuntime(): Promise<void> {
  for (const name of hasItsRuntime ? [] : given.forPupils) {
    const data = packedPart(name);
    await (await python).engine.write(`/runtime/${name}`, data);
  }
  hasItsRuntime = true;
}

export function HandingOut({ assignment: { name, obstacle } }: { assignment: Assignment }) {
  const [maximum, added] = [useSignal("20"), useSignal<string[]>([])];
  const others = assignments.value.filter((each) => each.name !== name && each.version);
  const handOut = (file: string, options: object) => () =>
    slowly("handout", "Écriture de la page", async (order) => {
      await Promise.all([catchUp(order), lendTheRuntime()]);
      const fields = { names: [name, ...added.value], is_a_test: false, maximum: null, ...options };
      download(file, await read(await order("showing.hand_out", fields)));
      news.value = `${file} est téléchargé.`;
    });
  const toggle = (other: string, isIn: boolean) =>
    added.value = [...added.value.filter((x) => x !== other), ...isIn ? [other] : []];
  return (
    <section class="card">
      <h3>Le donner aux élèves</h3>
      {obstacle && <p class="error">{french(obstacle)}</p>}
      <ul class="downloads">
        <li>
          <Button class="main" onClick={handOut(`${name}.html`, {})}>La page des élèves</Button>
          <span class="soft">
            À donner par l'ENT. Ils l'ouvrent, s'y corrigent, et vous rendent le fichier qu'ils
            téléchargent.
          </span>
        </li>
        <li>
          <Button onClick={handOut(`${name}-controle.html`, { is_a_test: true })}>
            Un contrôle
          </Button>
          <span class="soft">
            La même, avec les seuls exemples de l'énoncé : ni ligne fautive, ni indice, ni note.
          </span>
        </li>
        <li>
          <Button onClick={handOut(`${name}-scorm.zip`, { maximum: maximum.value.trim() })}>
            Pour Moodle ou Éléa
          </Button>
          <label class="soft">
            {french(
              "À déposer dans une activité « Paquetage SCORM », dont la « Note maximale » est ",
            )}
            <input
              class="short"
              inputMode="numeric"
              value={maximum}
              onInput={(event) => maximum.value = event.currentTarget.value}
            />
          </label>
        </li>
        <li>
          <Button
            onClick={handOut(`${name}-controle-scorm.zip`, { is_a_test: true, maximum: "100" })}
          >
            Un contrôle dans Moodle
          </Button>
          <span class="soft">
            {french(
              "Il n'envoie aucune note. Dans les deux cas, Moodle ramasse le code : déposez son « Rapport d'interactions » dans « Classe ».",
            )}
          </span>
        </li>
        <li>
          <Button onClick={downloadThePack}>Tous vos exercices</Button>
          <span class="soft">
            Avec les solutions, en fichiers ordinaires : pour un collègue, ou pour la ligne de
            commande.
          </span>
        </li>
      </ul>
      {others.length > 0 && (
        <details>
          <summary>Mettre d'autres devoirs dans la même page</summary>
          {others.map((each) => (
            <label key={each.name} class="line">
              <input
                type="checkbox"
                onChange={(event) => toggle(each.name, event.currentTarget.checked)}
              />{" "}
              {each.title}
            </label>
          ))}
        </details>
      )}
      <Message place="handout" impersonal />
    </section>
  );
}
