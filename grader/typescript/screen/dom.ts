/** Helpers for both screens. They insert text as text, and never as HTML. */

type Child = Node | string | false | null | undefined;

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Create an element. Children that are false, null or empty are left out. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    // Before version 119, Firefox knows these as attributes only.
    const attribute = name.replace(/^aria/, "aria-").toLowerCase();
    if (!/^aria|^role$/.test(name)) Object.assign(element, { [name]: value });
    else if (value !== null && value !== undefined) element.setAttribute(attribute, `${value}`);
  }
  element.append(...children.filter((child) => child) as (Node | string)[]);
  return element;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", onclick, className }, label);
}

/** Bind French punctuation to its word, so that no line starts with « : ». */
export function withNoBreakSpaces(prose: string): string {
  return prose.replace(/ (?=[:;?!»%])/g, "\u00a0").replaceAll("« ", "«\u00a0");
}

export function download(name: string, data: BlobPart): void {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Show a dialog, and return the value of the button that closes it. Escape gives an empty one. */
export function showDialog(id: string): Promise<string> {
  const dialog = byId<HTMLDialogElement>(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.onclose = () => resolve(dialog.returnValue));
}

export function messageOf(error: unknown): string {
  return withNoBreakSpaces(error instanceof Error ? error.message : String(error));
}
