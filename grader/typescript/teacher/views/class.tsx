/** The view « Classe »: the copies to grade, then each pupil's mark and what adjusts it. */

import { signal } from "@preact/signals";
import { assignments } from "../desk.ts";
import { itemsIn, setDrops } from "../dropping.ts";
import { cellOf, doubt, grade, left, numberIn, review, standingOf, view } from "../marks.ts";
import { addressOf, given, running, tell } from "../steps.ts";
import type { Doubt, Row, View } from "../types.ts";
import {
  Button,
  Choices,
  counted,
  DropZone,
  Field,
  french,
  Message,
  useField,
} from "./controls.tsx";

const picked = signal("");

/** Return the assignment that is picked, or the only one that there is to pick. */
function chosen(): string {
  const names = assignments.value.map(({ name }) => name);
  const likely = given.first.length === 1 && names.includes(given.first[0]) ? given.first : names;
  return names.includes(picked.value) ? picked.value : likely.length === 1 ? likely[0] : "";
}

const hasOnlyResults = () => itemsIn("earlier").length > 0 && itemsIn("copies").length === 0;

function start(isForced = false): unknown {
  if (running.value?.place === "grading") return;
  if (hasOnlyResults()) return review();
  if (!itemsIn("copies").length) return tell("grading", "Déposez d'abord les copies.");
  if (!chosen()) {
    return tell(
      "grading",
      assignments.value.length ? "Choisissez le devoir." : "Ajoutez d'abord un exercice.",
    );
  }
  grade(chosen(), isForced);
}

export function ClassView() {
  return (
    <>
      <h2 class="unseen">Classe</h2>
      <div class="zones">
        <DropZone
          zone="copies"
          title="Les copies"
          pickers={["Choisir un fichier", "Choisir le dossier"]}
        >
          Le ZIP de Moodle, d'Éléa ou de Capytale, le rapport d'interactions d'une activité SCORM,
          un dossier, ou des fichiers. Vos dépôts s'ajoutent.
        </DropZone>
        <DropZone zone="roster" title="La liste de la classe" pickers={["Choisir la liste"]}>
          Facultative. Un CSV ou un XLSX de Pronote ou de Moodle, pour voir qui n'a rien rendu.
        </DropZone>
        <DropZone
          zone="earlier"
          title="Des résultats"
          pickers={["Choisir les résultats", "Leur dossier"]}
        >
          Facultatifs. Seuls, pour les relire ; avec les copies, pour reprendre leurs ajustements.
        </DropZone>
      </div>
      <p class="buttons">
        <label for="assignment">Devoir</label>
        <select
          id="assignment"
          value={chosen()}
          onChange={(event) => (picked.value = event.currentTarget.value, tell("grading", ""))}
        >
          <option value="">Choisissez…</option>
          {assignments.value.map(({ name, title }) => (
            <option key={name} value={name}>{name} · {title}</option>
          ))}
        </select>
        <Button id="grade" class="main" onClick={() => start()}>
          {hasOnlyResults() ? "Relire ces résultats" : "Corriger la classe"}
        </Button>
      </p>
      <Message place="grading" />
      {doubt.value && <Remedies {...doubt.value} />}
      {view.value ? <Marks {...view.value} /> : <FirstMarks />}
    </>
  );
}

/** The marks of the copies that are graded, while the others are not yet. */
function FirstMarks() {
  const marks = running.value?.marks ?? [];
  if (marks.length === 0) return null;
  return (
    <table id="first-marks" class="marks personal">
      <thead>
        <tr>
          <th scope="col">Copie</th>
          <th scope="col">Note, avant vos ajustements</th>
        </tr>
      </thead>
      <tbody>
        {marks.map(([name, mark], rank) => (
          <tr key={rank}>
            <th scope="row">{name}</th>
            <td>{mark}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Say why nothing was graded, and offer the ways to go on. */
function Remedies({ doubt, likely }: Doubt) {
  function mend(): void {
    if (likely) picked.value = likely;
    else setDrops("roster", []);
    start();
  }
  return (
    <div class="error" role="alert" id="doubt">
      <p class="personal">{french(doubt)}</p>
      <p class="buttons">
        Rien n'a été corrigé.
        <Button class="main" onClick={mend}>
          {likely ? `Corriger comme ${likely}` : "Corriger sans cette liste"}
        </Button>
        <Button onClick={() => start(true)}>Corriger quand même</Button>
      </p>
    </div>
  );
}

/** The class's figures, and the way to what is left to do. */
export function Summary({ summary, questions }: View) {
  const waiting = [
    questions.length && `${counted(questions.length, "question")} à trancher`,
    left.value && `${counted(left.value, "note")} à relire`,
  ];
  const todo = waiting.filter(Boolean).join(", ");
  return (
    <div class="buttons summary-line">
      <p id="summary" role="status">{french(summary.join(" "))}</p>
      {todo && <a class="to-do" href="#relire">{todo}</a>}
    </div>
  );
}

function Marks(shown: View) {
  const { exercises, others, rows } = shown;
  return (
    <section id="results">
      <Summary {...shown} />
      <p class="masked soft">Le tableau des notes est masqué, avec les noms.</p>
      <div class="personal">
        {shown.warnings.map((warning) => <p key={warning} class="notice">{french(warning)}</p>)}
        <Choices id="questions" questions={[...shown.conflicts, ...shown.offers]} />
        <div class="wide">
          <table class="marks">
            <thead>
              <tr>
                <th scope="col">Élève</th>
                {exercises.map(({ id, name }) => (
                  <th key={id} scope="col">
                    <code>{name}</code>
                  </th>
                ))}
                <th scope="col">Calculée</th>
                <th scope="col">Votre note /{shown.scale}</th>
                <th scope="col">Bonus</th>
                <th scope="col">Finale</th>
                <th scope="col">Votre commentaire</th>
              </tr>
            </thead>
            <tbody>{rows.map((row, rank) => <Line key={row.name} row={row} rank={rank} />)}</tbody>
          </table>
        </div>
        <p class="soft">
          Votre note remplace la note calculée. Ce peut être un nombre, ou Abs, Disp, N.Not, Inap,
          N.Rdu. Un bonus, comme 2 ou -1,5, s'y ajoute. L'élève lit votre commentaire.
        </p>
        {others.length > 0 && (
          <details id="others" class="soft" open={shown.hasStrays}>
            <summary>Vos saisies pour d'autres élèves sont gardées</summary>
            <ul>{others.map((line) => <li key={line}>{french(line)}</li>)}</ul>
          </details>
        )}
      </div>
    </section>
  );
}

/** Return the address of a pupil's copy, at its first exercise that needs a look. */
export function copyAddress(rank: number): string {
  const { exercises, rows } = view.value!;
  const standings = exercises.map((each) => ({ ...each, ...standingOf(rows[rank], each) }));
  const first = standings.find(({ state }) => state === "open") ??
    standings.find(({ points, top }) => numberIn(points) < top) ?? exercises[0];
  return addressOf("relire", first.id, rank);
}

function Line({ row, rank }: { row: Row; rank: number }) {
  const { name, refusal, attempts } = row;
  const attempt = useField(cellOf(row, "attempt"), "Essai choisi");
  const places = [...new Set([...attempts, attempt.value].filter(Boolean))];
  return (
    <tr>
      <th scope="row">
        <a href={copyAddress(rank)}>{name}</a>
        <small
          id={`notes-${rank}`}
          class={refusal && "refusal"}
          role={refusal ? "alert" : undefined}
        >
          {french(refusal || row.doubts)}
        </small>
        {(places.length > 1 || attempt.value) && (
          <select aria-label={`Essai qui compte pour ${name}`} {...attempt}>
            <option value="">Choisir un essai…</option>
            {places.map((place) => <option key={place}>{place}</option>)}
          </select>
        )}
      </th>
      {view.value!.exercises.map((each) => {
        const { state, points } = standingOf(row, each);
        const label = `${each.name}, ${name} : ${points || "sans note"}${
          state === "open" ? ", à relire" : ""
        }`;
        return (
          <td key={each.id}>
            <a
              class={`points ${state}`}
              href={addressOf("relire", each.id, rank)}
              aria-label={label}
            >
              {points || (state === "open" ? "?" : "–")}
            </a>
          </td>
        );
      })}
      <td>{row.computed}</td>
      <td>
        <Field
          cell={cellOf(row, "mark")}
          saved="Note saisie"
          class="short"
          aria-label={`Note de ${name}`}
          aria-invalid={refusal !== ""}
          aria-describedby={`notes-${rank}`}
        />
      </td>
      <td>
        <Field
          cell={cellOf(row, "bonus")}
          saved="Bonus saisi"
          class="short"
          aria-label={`Bonus de ${name}`}
        />
      </td>
      <td class="final">{row.final}</td>
      <td class="comment">
        <Field
          cell={cellOf(row, "comment")}
          saved="Commentaire saisi"
          maxLength={2000}
          aria-label={`Commentaire pour ${name}`}
        />
      </td>
    </tr>
  );
}
