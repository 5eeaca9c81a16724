/** The teacher's decision on one exercise of one copy, and the keys that make it. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { areNamesHidden, cellOf, left, numberIn, shownName, standingOf, view } from "../marks.ts";
import { addressOf, go, undo } from "../steps.ts";
import type { ClassExercise, Group, Row } from "../types.ts";
import { type Cell, decide, valueOf } from "../typing.ts";
import { Button, counted, Field, french } from "./controls.tsx";
import { showSheetOf } from "./frames.tsx";

/** One exercise of one copy. */
export interface Stop {
  exercise: ClassExercise;
  group: Group;
  rank: number;
  row: Row;
}

const COMMENTS_OFFERED = 4;

const inFrench = (points: number) => `${Math.round(points * 100) / 100}`.replace(".", ",");
export const isOpen = ({ row, exercise }: Stop) => standingOf(row, exercise).state === "open";
export const addressAt = ({ exercise, rank }: Stop) => addressOf("relire", exercise.id, rank);

/** Return what to store for these points. Those that are proposed are accepted, and not typed. */
function withPoints(
  { row, exercise: { id } }: Pick<Stop, "row" | "exercise">,
  points: string,
): [Cell, string][] {
  const { proposed, proposal, isDoubtful } = row.exercises[id];
  const agrees = numberIn(points) === numberIn(proposed);
  const [accepted, typed] = agrees ? [isDoubtful ? proposal : "", ""] : ["", points];
  return [[cellOf(row, `accepted ${id}`), accepted], [cellOf(row, `points ${id}`), typed]];
}

/** Return the comments that were given in this class, from the most used for this exercise. */
function usedComments(exercise: ClassExercise): string[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  const hidden = new Set(
    areNamesHidden.value ? view.value!.rows.flatMap((x) => wordsOf(x.name)) : [],
  );
  const namesSomebody = (text: string) => wordsOf(text).some((word) => hidden.has(word));
  const uses = new Map<string, number>();
  for (const row of view.value!.rows) {
    for (const { id } of view.value!.exercises) {
      const text = row.entries[`comment ${id}`].value.trim();
      if (text && !namesSomebody(text)) {
        uses.set(text, (uses.get(text) ?? 0) + (id === exercise.id ? 1 : 0.01));
      }
    }
  }
  return [...uses.keys()].sort((one, other) => uses.get(other)! - uses.get(one)!);
}

export function Decision({ here, stops }: { here: Stop; stops: Stop[] }) {
  const { exercise, group, row } = here;
  const { state, points } = standingOf(row, exercise);
  const { proposed } = row.exercises[exercise.id];
  const comment = cellOf(row, `comment ${exercise.id}`);
  const comments = usedComments(exercise);
  const [draft, fault] = [useSignal<string | undefined>(undefined), useSignal("")];
  const field = useRef<HTMLInputElement>(null);
  const wasOpen = useRef(state === "open");
  const select = () => (field.current!.focus(), field.current!.select());
  useLayoutEffect(select, []);
  useLayoutEffect(() =>
    void (document.activeElement === field.current && draft.value === undefined && select())
  );

  /** Store the points of the field for these copies, and tell whether they are possible ones. */
  function give(label: string, members = [here], more: [Cell, string][] = []): boolean {
    const text = draft.value?.trim() ?? points;
    const isPossible = text === points || text === "" || numberIn(text) <= exercise.top;
    fault.value = isPossible ? "" : `Il faut un nombre de 0 à ${inFrench(exercise.top)}.`;
    if (!isPossible) return false;
    decide(label, [...members.flatMap((member) => withPoints(member, text)), ...more]);
    draft.value = undefined;
    return true;
  }

  const keepTheDraft = () => draft.value === undefined || give("Points saisis");
  const rank = stops.indexOf(here);

  function move(by: number): void {
    if (keepTheDraft() && stops[rank + by]) go(addressAt(stops[rank + by]));
  }

  /** Go to the next mark to review, unless the teacher is only leafing through the copies. */
  function goOn(): void {
    if (!wasOpen.current) return move(1);
    const next = [...stops.slice(rank + 1), ...stops.slice(0, rank)].find(isOpen);
    go(next ? addressAt(next) : "#relire");
  }

  function accept(): void {
    if (state === "open" && !(draft.value ?? points).trim()) fault.value = "Tapez ses points.";
    else if (give(draft.value === undefined ? "Points acceptés" : "Points saisis")) goOn();
  }

  function nudge(direction: number): void {
    const step = exercise.top > 5 ? 1 : exercise.top > 1 ? 0.5 : 0.25;
    const next = (numberIn(draft.value ?? points) || 0) + direction * step;
    draft.value = inFrench(Math.min(Math.max(next, 0), exercise.top));
    give("Points changés");
  }

  function giveToTheGroup(): void {
    if (!group.areAlike) return;
    if (!(draft.value ?? points).trim()) return void (fault.value = "Tapez leurs points.");
    const members = stops.filter((stop) => stop.group === group);
    const said = valueOf(comment);
    const comments = members.map((
      x,
    ): [Cell, string] => [cellOf(x.row, comment.content.field), said]);
    if (
      give(`Décision donnée à ${counted(members.length, "copie")}`, members, said ? comments : [])
    ) goOn();
  }

  const keys: Record<string, () => unknown> = {
    "Enter": accept,
    "ArrowDown": () => move(1),
    "ArrowUp": () => move(-1),
    "+": () => nudge(1),
    "-": () => nudge(-1),
    "c": () => document.getElementById("comment")!.focus(),
    "g": giveToTheGroup,
    "m": () => areNamesHidden.value = !areNamesHidden.value,
    "z": () => draft.value === undefined ? undo() : (draft.value = undefined, fault.value = ""),
  };

  function press(event: KeyboardEvent): void {
    const act = keys[event.key.length > 1 ? event.key : event.key.toLowerCase()];
    if (!act || event.altKey || ((event.ctrlKey || event.metaKey) && event.key !== "z")) return;
    event.preventDefault();
    if (!(event.repeat && act === accept)) act();
  }

  /** A click on a button leaves the keyboard in the field of points. */
  const clicked = (act: () => unknown) => ({
    onClick: act,
    onMouseDown: (event: Event) => event.preventDefault(),
  });
  const standing = state === "open"
    ? "À relire"
    : state === "accepted"
    ? "Acceptée"
    : state === "changed"
    ? "Vos points"
    : proposed && "Note sûre";

  return (
    <section class="decision" aria-label="Votre décision">
      <div class="buttons">
        <h3 id="pupil">{shownName(row)}</h3>
        <span class={`standing ${state}`}>{standing}</span>
        <span class="soft">
          {proposed && `Proposé : ${proposed}/${inFrench(exercise.top)} · `}Note :{" "}
          {row.final || "–"}
          {row.isAdjusted && ", fixée par vous"}
        </span>
        <Button class="quiet personal" onClick={() => showSheetOf(here.rank)}>
          Voir son retour
        </Button>
        <span class="soft rest">
          {left.value ? `Encore ${left.value} à relire` : "Tout est relu"}
        </span>
      </div>
      <div class="buttons">
        <label>
          Points{" "}
          <input
            ref={field}
            id="points"
            class="short"
            inputMode="decimal"
            autocomplete="off"
            aria-describedby="pupil keys"
            aria-invalid={fault.value !== ""}
            value={draft.value ?? points}
            onInput={(event) => draft.value = event.currentTarget.value}
            onKeyDown={press}
            onFocus={select}
            onBlur={keepTheDraft}
          />{" "}
          /{inFrench(exercise.top)}
        </label>
        <Button class="main" {...clicked(accept)}>
          {draft.value === undefined ? "Accepter" : "Valider"}
        </Button>
        {group.areAlike && (
          <Button {...clicked(giveToTheGroup)}>Aux {group.ranks.length} semblables</Button>
        )}
        <Field
          id="comment"
          cell={comment}
          saved="Commentaire saisi"
          maxLength={2000}
          list="comments"
          aria-label="Commentaire sur cet exercice"
          placeholder="Commentaire, que lira l'élève"
          onKeyUp={(event: KeyboardEvent) => ["Enter", "Escape"].includes(event.key) && select()}
        />
        <datalist id="comments">
          {comments.map((text) => <option key={text} value={text} />)}
        </datalist>
      </div>
      <p class="reused">
        {comments.filter((text) => text !== valueOf(comment)).slice(0, COMMENTS_OFFERED).map((
          text,
        ) => (
          <Button
            key={text}
            class="quiet"
            title={text}
            {...clicked(() => decide("Commentaire repris", [[comment, text]]))}
          >
            {french(`« ${text} »`)}
          </Button>
        ))}
      </p>
      <div role="alert">
        {fault.value && <p class="error">{fault}</p>}
        {row.refusal && <p class="error personal">{french(row.refusal)}</p>}
      </div>
      <p id="keys" class="soft">
        <kbd>Entrée</kbd> accepte · un chiffre, <kbd>+</kbd> ou <kbd>-</kbd> change · <kbd>↑</kbd>
        <kbd>↓</kbd> copie · <kbd>C</kbd> commente · <kbd>G</kbd> aux semblables · <kbd>Z</kbd>{" "}
        annule · <kbd>M</kbd> masque les noms
      </p>
    </section>
  );
}
