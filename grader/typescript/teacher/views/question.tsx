/** An open question on an exercise. Its answer is kept in the pack, and marks every copy. */

import { change } from "../desk.ts";
import { addressOf, go, remember } from "../steps.ts";
import type { OpenQuestion } from "../types.ts";
import { Button, french, Message } from "./controls.tsx";

const WRONG = "fausse";

export function Question({ question, assignment }: { question: OpenQuestion; assignment: string }) {
  const { exercise, key, calls, choices, share } = question;
  const place = `question-${exercise}-${key}`;

  function answer(word: string): unknown {
    if (word !== WRONG) return change(place, "Réponse gardée", "answer", { exercise, key, word });
    remember("Solution à corriger", () => {}); // so that undoing comes back here, and no further
    go(addressOf("exercices", assignment, exercise));
  }

  function giveAShare(event: SubmitEvent): void {
    event.preventDefault();
    answer(`${new FormData(event.target as HTMLFormElement).get("share")}` || share);
  }

  return (
    <section class="question">
      <p>
        <code>{question.function}</code> <b>{french(question.text)}</b>
      </p>
      {calls.map(({ call, expected, got }) => (
        <pre
          key={call}
        >{`${call}\nvotre solution : ${expected}${got && `\nune copie      : ${got}`}`}</pre>
      ))}
      {question.remark && <p class="personal">{french(question.remark)}</p>}
      <ul class="answers">
        {choices.map(([word, meaning]) => (
          <li key={word}>
            <Button onClick={() => answer(word)}>{word[0].toUpperCase() + word.slice(1)}</Button>
            <span class="soft">{french(meaning)}</span>
          </li>
        ))}
      </ul>
      {question.warning && <p class="soft">{french(question.warning)}</p>}
      {share && (
        <form class="buttons" onSubmit={giveAShare}>
          <label>
            Il vaut <input name="share" class="short" inputMode="numeric" defaultValue={share} />
            {" "}
            % des points
          </label>
          <button type="submit">Garder</button>
        </form>
      )}
      {!share && !choices.length && (
        <p class="notice">
          Les exercices de cette page ne posent pas cette question. Déposez le pack de ces résultats
          dans <a href="#exercices">Exercices</a>, puis les copies dans{" "}
          <a href="#classe">Classe</a>.
        </p>
      )}
      <Message place={place} impersonal />
    </section>
  );
}
