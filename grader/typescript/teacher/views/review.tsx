/** The view « Relire »: the open questions, then one exercise across all copies, from the keyboard. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { graded, leftIn, shownName, standingOf, view } from "../marks.ts";
import { go, route, running, undo } from "../steps.ts";
import type { ClassExercise, View } from "../types.ts";
import { Html, Message, useAnswer } from "./controls.tsx";
import { addressAt, Decision, isOpen, type Stop } from "./decision.tsx";
import { Question } from "./question.tsx";

const SIGNS: Record<string, [string, string]> = {
  open: ["●", "à relire"],
  accepted: ["✓", "acceptée"],
  changed: ["✎", "vos points"],
};

function stopsOf({ exercises, rows }: View): Stop[] {
  return exercises.flatMap((exercise) =>
    exercise.groups.flatMap((group) =>
      group.ranks.map((rank) => ({ exercise, group, rank, row: rows[rank] }))
    )
  );
}

export function Review() {
  const shown = view.value;
  if (!shown) return <Nothing title="Relire" />;
  const [, id, rank] = route.value;
  const stops = stopsOf(shown);
  const here = stops.find((stop) => stop.exercise.id === id && `${stop.rank}` === rank);
  const startOf = (exercise: ClassExercise) => {
    const own = stops.filter((stop) => stop.exercise === exercise);
    return addressAt(own.find(isOpen) ?? own[0]);
  };
  return (
    <div class="review" onClick={backToThePoints} onKeyDown={undoOnZ}>
      <h2 class="unseen">Relire</h2>
      <nav class="tabs" aria-label="Ce qui est à relire">
        {shown.questions.length > 0 && (
          <a href="#relire" aria-current={here ? undefined : "page"}>
            Questions <b class="count">{shown.questions.length}</b>
          </a>
        )}
        {shown.exercises.map((each) => (
          <a
            key={each.id}
            href={startOf(each)}
            aria-current={each === here?.exercise ? "page" : undefined}
          >
            <code>{each.name}</code> {leftIn(each) > 0 && <b class="count">{leftIn(each)}</b>}
          </a>
        ))}
      </nav>
      {here ? <Bench here={here} stops={stops} /> : <Start shown={shown} stops={stops} />}
    </div>
  );
}

/** What a view that needs a graded class shows without one. */
export function Nothing({ title }: { title: string }) {
  return (
    <>
      <h2>{title}</h2>
      <Message place="grading" />
      {running.value?.place === "grading" ? <p>Les copies sont en cours de correction…</p> : (
        <p>
          Aucune classe n'est corrigée. Déposez ses copies, ou des résultats, dans{" "}
          <a href="#classe">Classe</a>.
        </p>
      )}
    </>
  );
}

/** Show the open questions. Without any, go to the first mark to review, if there is one. */
function Start({ shown: { questions }, stops }: { shown: View; stops: Stop[] }) {
  const first = questions.length ? undefined : stops.find(isOpen);
  const title = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => first ? go(addressAt(first)) : title.current!.focus(), [Boolean(first)]);
  if (!questions.length) {
    return (
      <div class="narrow">
        <h3 ref={title} tabIndex={-1}>Il ne reste rien à relire.</h3>
        <p>
          Les notes sont dans le{" "}
          <a href="#bilan">bilan</a>. Pour parcourir les copies, choisissez un exercice.
        </p>
      </div>
    );
  }
  return (
    <div class="narrow">
      <h3 ref={title} tabIndex={-1}>Une réponse vaut pour toute la classe</h3>
      {questions.map((each) => (
        <Question
          key={`${each.exercise} ${each.key}`}
          question={each}
          assignment={graded.value!.name}
        />
      ))}
    </div>
  );
}

/** Give the keys back after a click that leads nowhere else. */
function backToThePoints(event: MouseEvent): void {
  const target = event.target as Element;
  if (target.closest("a")?.hash === location.hash) event.preventDefault();
  const isSelecting = target.closest(".copy") && getSelection()?.toString();
  if (target.closest("input, button") || isSelecting) return;
  document.getElementById("points")?.focus();
}

/** The key that undoes works between copies too. */
function undoOnZ(event: KeyboardEvent): void {
  if (event.key.toLowerCase() !== "z" || event.target instanceof HTMLInputElement) return;
  event.preventDefault(); // or it would be typed in the field that then has the focus
  undo();
}

function Bench({ here, stops }: { here: Stop; stops: Stop[] }) {
  const { exercise, rank, row } = here;
  const which = [graded.value, exercise.id, rank, row.entries.attempt.value];
  return (
    <div class="bench">
      <nav class="list" aria-label={`Les copies, pour ${exercise.name}`}>
        {exercise.groups.map((group) => (
          <div key={group.ranks[0]} class={group.areAlike ? "group alike" : "group"}>
            <p>{group.areAlike ? `${group.title} (${group.ranks.length})` : group.title}</p>
            {stops.filter((stop) =>
              stop.group === group
            ).map((stop) => <Listed key={stop.rank} stop={stop} isHere={stop === here} />)}
          </div>
        ))}
      </nav>
      <Decision key={addressAt(here)} here={here} stops={stops} />
      <Copy key={which.slice(1).join()} fields={{ rank, exercise: exercise.id }} which={which} />
    </div>
  );
}

function Listed({ stop, isHere }: { stop: Stop; isHere: boolean }) {
  const { state, points } = standingOf(stop.row, stop.exercise);
  const [sign, meaning] = SIGNS[state] ?? [];
  const link = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => void (isHere && link.current!.scrollIntoView({ block: "nearest" })), [
    isHere,
  ]);
  return (
    <a
      ref={link}
      href={addressAt(stop)}
      aria-current={isHere ? "true" : undefined}
      tabIndex={isHere ? 0 : -1}
    >
      <span>{shownName(stop.row)}</span>
      <span class={state}>
        {points} {sign && <span role="img" aria-label={meaning} title={meaning}>{sign}</span>}
      </span>
    </a>
  );
}

function Copy({ fields, which }: { fields: object; which: unknown[] }) {
  const html = useAnswer<string>("copy", "show_copy", fields, which);
  useLayoutEffect(() => {
    const code = document.querySelector<HTMLElement>(".listings");
    const line = code?.querySelectorAll<HTMLElement>(".linenos")[Number(code.dataset.line) - 1];
    if (code && line) code.scrollTop = line.offsetTop - code.clientHeight / 3;
  }, [html]);
  return html ? <Html class="copy" html={html} /> : (
    <div class="copy">
      <Message place="copy" />
    </div>
  );
}
