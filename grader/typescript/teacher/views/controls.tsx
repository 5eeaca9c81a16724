/** The small parts that several views share. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { withNoBreakSpaces } from "../../screen/dom.ts";
import { itemsIn, pickedItems, setDrops, takeOut, type Zone } from "../dropping.ts";
import { addFacts, newFact } from "../facts.ts";
import { receive } from "../receiving.ts";
import { attempt, messages, order, remember, tell } from "../steps.ts";
import type { Choice } from "../types.ts";
import { applyFacts, type Cell, finish, type, valueOf } from "../typing.ts";

export const french = withNoBreakSpaces;
export const counted = (count: number, noun: string) => `${count} ${noun}${count > 1 ? "s" : ""}`;

export function Button(
  props: { onClick: () => unknown; children: ComponentChildren; [other: string]: unknown },
) {
  return <button type="button" {...props} />;
}

/** HTML that Python has written, in which all that users wrote is escaped or cleaned. */
export function Html({ html, ...rest }: { html: string; class: string }) {
  // deno-lint-ignore react-no-danger
  return <div {...rest} dangerouslySetInnerHTML={{ __html: html }} />;
}

/** What went wrong in this place. It may name pupils, unless it is `impersonal`. */
export function Message({ place, impersonal }: { place: string; impersonal?: boolean }) {
  const text = messages.value[place];
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void (text && element.current!.scrollIntoView({ block: "nearest" })), [text]);
  return (
    <div role="alert" ref={element} id={`message-${place}`}>
      {text && <p class={impersonal ? "error" : "error personal"}>{text}</p>}
      {text && !impersonal && <p class="masked error">Un message est masqué, avec les noms.</p>}
    </div>
  );
}

/** Return the answer to an order, which is asked again when `when` changes. The last one stays meanwhile. */
export function useAnswer<Value>(place: string, name: string, fields: object, when: unknown[]) {
  const answer = useSignal<Value | undefined>(undefined);
  useLayoutEffect(() => {
    let isWanted = true;
    tell(place, "");
    attempt(place, async () => {
      const value = await order<Value>(name, fields).catch((error) =>
        isWanted ? Promise.reject(error) : undefined
      );
      if (isWanted) answer.value = value;
    });
    return () => void (isWanted = false);
  }, when);
  return answer.value;
}

export function Picker(
  { zone, label, isFolder }: { zone: Zone; label: string; isFolder?: boolean },
) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (field.current!.webkitdirectory = Boolean(isFolder)), []);
  function picked(): void {
    receive(zone, pickedItems(field.current!));
    field.current!.value = "";
  }
  return (
    <>
      <Button onClick={() => field.current!.click()}>{label}</Button>
      <input
        ref={field}
        id={isFolder ? `${zone}-folder` : zone}
        type="file"
        multiple
        hidden
        onChange={picked}
      />
    </>
  );
}

interface ZoneProps {
  zone: Zone;
  title: string;
  /** The labels of the buttons that pick files, then a folder. */
  pickers: string[];
  children: ComponentChildren;
}

export function DropZone({ zone, title, pickers, children }: ZoneProps) {
  const items = itemsIn(zone);
  return (
    <section class={items.length ? "zone filled" : "zone"} data-zone={zone}>
      <h3>{title}</h3>
      <p class="soft">{children}</p>
      <p class="buttons">
        {pickers.map((label, rank) => (
          <Picker key={label} zone={zone} label={label} isFolder={rank > 0} />
        ))}
      </p>
      <ul id={`${zone}-name`} class="dropped" aria-live="polite">
        {items.length > 1 && (
          <li>
            <Button class="quiet" onClick={() => setDrops(zone, [])}>Tout retirer</Button>
          </li>
        )}
        {items.map((item) => (
          <li key={item} class="personal">
            <strong>{item.name}</strong>{" "}
            <Button
              class="quiet"
              aria-label={`Retirer ${item.name}`}
              onClick={() => takeOut(zone, [[item]])}
            >
              Retirer
            </Button>
          </li>
        ))}
      </ul>
      <Message place={zone} />
    </section>
  );
}

/**
 * Return the properties of a control whose value is stored as a fact, at each keystroke.
 *
 * While it is typed in, it keeps the cell that it showed: typing replaces only what was seen.
 */
export function useField(cell: Cell, label: string) {
  const typing = useRef<{ cell: Cell; before: string; value: string } | null>(null);
  function leave(): void {
    const left = typing.current;
    typing.current = null;
    if (left) finish(label, [[left.cell, left.before]]);
  }
  useEffect(() => leave, []);
  const shown = valueOf(cell);
  return {
    value: typing.current?.value ?? shown,
    onInput({ currentTarget: { value } }: { currentTarget: { value: string } }) {
      typing.current = { cell, before: shown, ...typing.current, value };
      type(typing.current.cell, value);
    },
    onChange: leave,
    onBlur: leave,
  };
}

export function Field(
  { cell, saved, ...rest }: { cell: Cell; saved: string; [other: string]: unknown },
) {
  return <input autocomplete="off" maxLength={20} {...rest} {...useField(cell, saved)} />;
}

/** The questions on what was typed: which of two values to keep, or whose a value is. */
export function Choices({ id, questions }: { id: string; questions: Choice[] }) {
  function choose({ facts }: Choice["choices"][0]): void {
    const takeOut = addFacts(facts.map(newFact));
    applyFacts();
    remember("Choix gardé", () => (takeOut(), applyFacts()));
  }
  return (
    <ul id={id} class="choices">
      {questions.map(({ text, choices }) => (
        <li key={text} class="buttons">
          <span>{french(text)}</span>
          {choices.map((x) => (
            <Button key={x.label} onClick={() => choose(x)}>{french(x.label)}</Button>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** A dialog, which is open for as long as it is rendered. */
export function Dialog(
  { title, onClose, children, ...rest }: {
    title: string;
    onClose(): void;
    children: ComponentChildren;
    id?: string;
  },
) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onCancel={onClose} {...rest}>
      <h2>{french(title)}</h2>
      {children}
    </dialog>
  );
}
