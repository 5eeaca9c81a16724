/** One assignment: what pupils will read, its settings, a copy to try, and what to hand out. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { change, held, imported } from "../desk.ts";
import { messages, route, slowly } from "../steps.ts";
import type { Assignment, Exercise } from "../types.ts";
import { Button, french, Html, Message, useAnswer } from "./controls.tsx";
import { HandingOut } from "./handouts.tsx";
import { Question } from "./question.tsx";

const RULES = { demarche: "L'énoncé demande", interdit: "Interdire", exige: "Exiger" };

export function AssignmentView({ name }: { name: string }) {
  const shown = useAnswer<Assignment>("assignment", "showing.assignment", { name }, [held.value]);
  return (
    <div class="assignment">
      <h2>{shown?.title ?? name}</h2>
      {imported.value?.name === name && (
        <pre class="summary" role="status">{imported.value.summary}</pre>
      )}
      <Message place="assignment" impersonal />
      {shown && <Details assignment={shown} />}
      {!shown && !messages.value.assignment && <p class="soft">Lecture du devoir…</p>}
      <p>
        <Button
          class="quiet"
          onClick={() => change("assignment", "Devoir supprimé", "remove", { name })}
        >
          Supprimer ce devoir
        </Button>
      </p>
    </div>
  );
}

function Details({ assignment }: { assignment: Assignment }) {
  const { name, exercises } = assignment;
  function setPoints(form: HTMLFormElement): void {
    change("points", "Points changés", "set_points", {
      name,
      texts: Object.fromEntries(new FormData(form)),
    });
  }
  return (
    <>
      <div class="halves">
        <section aria-label="L'énoncé">
          <h3>Ce que liront les élèves</h3>
          <div class="paper" tabIndex={0}>
            <Html class="sheet-of-statements" html={assignment.sheet} />
          </div>
        </section>
        <section>
          <h3>Le titre et les points</h3>
          <Setting
            label="Titre du devoir"
            value={assignment.title}
            save={(text) => change("points", "Titre changé", "set_title", { name, text })}
          />
          <form
            class="points"
            onSubmit={(event) => event.preventDefault()}
            onChange={(event) => setPoints(event.currentTarget)}
          >
            {exercises.map((each) => (
              <label key={each.id}>
                Points de <code>{each.name}</code>
                <input
                  key={each.points}
                  name={each.id}
                  class="short"
                  inputMode="decimal"
                  defaultValue={each.points}
                />
              </label>
            ))}
          </form>
          <p class="soft">Le devoir est noté sur {assignment.scale}.</p>
          <Message place="points" impersonal />
        </section>
      </div>
      <HandingOut assignment={assignment} />
      {exercises.map((each) => <ExerciseCard key={each.id} exercise={each} assignment={name} />)}
      <Trial assignment={assignment} />
    </>
  );
}

interface SettingProps {
  label: string;
  value: string;
  save(text: string): Promise<boolean>;
  rows?: number;
  isCode?: boolean;
}

/** A text of the pack, which is saved once it is left. What is typed stays until it is. */
function Setting({ label, value, save, rows, isCode }: SettingProps) {
  const [draft, saved] = [useSignal<string | undefined>(undefined), useSignal(value)];
  useLayoutEffect(() => void (draft.value === saved.value && (draft.value = undefined)), [value]);
  const shared = {
    value: draft.value ?? value,
    "data-unsaved": draft.value !== undefined && draft.value !== saved.value,
    onInput: (event: { currentTarget: { value: string } }) =>
      draft.value = event.currentTarget.value,
    async onChange(): Promise<void> {
      const text = draft.value!;
      if (await save(text)) saved.value = text;
    },
  };
  return (
    <label class="setting">
      {label}
      {rows
        ? (
          <textarea
            rows={rows}
            class={isCode ? "program" : ""}
            spellcheck={!isCode}
            {...shared}
          />
        )
        : <input {...shared} />}
    </label>
  );
}

function ExerciseCard({ exercise, assignment }: { exercise: Exercise; assignment: string }) {
  const { id, inputs, questions, answers, statement, tests } = exercise;
  const edit = (label: string, order: string, fields: object) =>
    change(`exercise-${id}`, label, order, { exercise: id, ...fields });
  const text = (label: string, key: string) => (text: string) =>
    edit(label, "set_text", { key, text });
  const isToMend = route.value[2] === id;
  async function tick(box: HTMLInputElement, { key, word }: Exercise["rules"][0]): Promise<void> {
    if (!await edit("Contrainte changée", "set_rule", { key, word, holds: box.checked })) {
      box.checked = !box.checked;
    }
  }
  return (
    <section class="card" aria-label={exercise.name}>
      <h3>
        <code>{exercise.name}</code> <span class="soft">{exercise.counts}</span>
      </h3>
      {exercise.weakness && (
        <p class="notice">
          {french(`${exercise.weakness} Qui a tous les points sera « à relire ».`)}
        </p>
      )}
      {inputs.length > 0 && <h4>Quelques cas qui seront essayés</h4>}
      <div class="inputs">
        {inputs.map(({ text, drawings }) => (
          <div key={text}>
            <pre>{text}</pre>
            <Html class="drawings" html={drawings} />
          </div>
        ))}
      </div>
      {questions.length > 0 && (
        <details>
          <summary>Questions ouvertes ({questions.length})</summary>
          <p class="soft">Rien ne presse : elles vous seront posées si une copie en dépend.</p>
          {questions.map((each) => (
            <Question key={each.key} question={each} assignment={assignment} />
          ))}
        </details>
      )}
      {answers.length > 0 && (
        <details>
          <summary>Questions tranchées ({answers.length})</summary>
          {answers.map(({ key, text }) => (
            <p key={key}>
              {french(text)}{" "}
              <Button
                class="quiet"
                onClick={() => edit("Question rouverte", "answer", { key, word: "" })}
              >
                Rouvrir
              </Button>
            </p>
          ))}
        </details>
      )}
      {Object.entries(RULES).map(([key, legend]) => {
        const rules = exercise.rules.filter((rule) => rule.key === key);
        return rules.length > 0 && (
          <fieldset key={key}>
            <legend>{legend}</legend>
            {rules.map((rule) => (
              <label key={`${rule.word} ${rule.holds}`}>
                <input
                  type="checkbox"
                  defaultChecked={rule.holds}
                  onChange={(event) => tick(event.currentTarget, rule)}
                />{" "}
                {rule.label}
              </label>
            ))}
          </fieldset>
        );
      })}
      <Setting
        label="Indices, un par ligne, que l'élève ouvre un à un"
        rows={2}
        value={exercise.hints}
        save={text("Indices changés", "indices")}
      />
      <details
        open={isToMend}
        ref={(element) => void (isToMend && element?.scrollIntoView({ block: "nearest" }))}
      >
        <summary>Modifier le titre, l'énoncé, les tests ou la solution</summary>
        <Setting
          label="Titre de l'exercice"
          value={exercise.title}
          save={text("Titre changé", "titre")}
        />
        {statement !== null && (
          <Setting
            label="Énoncé"
            rows={5}
            value={statement}
            save={text("Énoncé changé", "enonce")}
          />
        )}
        {tests && (
          <>
            <Setting
              label="Exemples, que lisent les élèves : >>> un appel, puis son résultat"
              rows={5}
              isCode
              value={tests.shown}
              save={text("Exemples changés", "exemples")}
            />
            <Setting
              label="Tests cachés : un appel par ligne"
              rows={3}
              isCode
              value={tests.hidden}
              save={text("Tests changés", "cas_limites")}
            />
          </>
        )}
        {Object.entries(exercise.solutions).map(([file, code]) => (
          <Setting
            key={file}
            label={`Solution, ${file}`}
            rows={12}
            isCode
            value={code}
            save={(code) => edit("Solution changée", "set_solution", { file, code })}
          />
        ))}
        <p class="soft">
          Un texte est vérifié et gardé dès que vous le quittez. Si votre solution doit changer le
          résultat d'un test, retirez d'abord ce test. Un assert ajouté sous elle ne compte pas.
        </p>
      </details>
      <Message place={`exercise-${id}`} impersonal />
    </section>
  );
}

function Trial({ assignment: { name, starters } }: { assignment: Assignment }) {
  const report = useSignal("");
  function run(event: SubmitEvent): void {
    event.preventDefault();
    const files = Object.fromEntries(new FormData(event.target as HTMLFormElement));
    report.value = "";
    slowly(
      "trial",
      "Correction",
      async (order) => report.value = await order("showing.try_a_copy", { name, files }),
    );
  }
  return (
    <form class="card" onSubmit={run}>
      <h3>Essayer une copie</h3>
      {Object.entries(starters).map(([file, code]) => (
        <label key={file} class="setting">
          Copie d'essai, {file}
          <textarea name={file} class="program" rows={8} spellcheck={false} defaultValue={code} />
        </label>
      ))}
      <p>
        <button type="submit">Noter cette copie</button>
      </p>
      <Message place="trial" impersonal />
      <div role="status">{report.value && <pre id="trial">{report}</pre>}</div>
    </form>
  );
}
