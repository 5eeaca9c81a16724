/** Show the pages that `classe` and `bilan` write, in frames that run no script. */

import { type Bytes, decode } from "../parts.ts";
import { byId, download, showDialog } from "../screen/dom.ts";

type Read = (name: string) => Promise<Bytes>;

const HIDING_BOX = 'id="project"'; // the box that hides names, here and in the class's page

const boxes = () =>
  [document, byId<HTMLIFrameElement>("overview").contentDocument].flatMap((page) => [
    ...page?.querySelectorAll<HTMLInputElement>(`[${HIDING_BOX}]`) ?? [],
  ]);

/** Hide every name, or show them again, in this page and in the class's. */
export function hideNames(areHidden: boolean): void {
  document.body.classList.toggle("projecting", areHidden);
  for (const box of boxes()) box.checked = areHidden;
}

const areNamesHidden = () => document.body.classList.contains("projecting");

export const print = (id: string) => byId<HTMLIFrameElement>(id).contentWindow!.print();

const shownPages = new Map<string, string>();

/** Show a page in a frame. One that has not changed stays, with what the teacher has unfolded. */
export async function showPage(frameId: string, name: string, read: Read): Promise<void> {
  const frame = byId<HTMLIFrameElement>(frameId);
  frame.onload = () => {
    const page = frame.contentDocument!;
    const fit = () => frame.style.height = `${page.documentElement.offsetHeight + 4}px`;
    new ResizeObserver(fit).observe(page.documentElement);
    page.onclick = (event) => {
      const link = (event.target as Element).closest("a")?.getAttribute("href");
      if (!link) return;
      event.preventDefault();
      followLink(link, read);
    };
    page.onchange = ({ target }) => hideNames((target as HTMLInputElement).checked);
    hideNames(areNamesHidden());
  };
  const text = decode(await read(name));
  if (shownPages.get(frameId) === text) return;
  shownPages.set(frameId, text);
  frame.srcdoc = areNamesHidden() ? text.replace(HIDING_BOX, `${HIDING_BOX} checked`) : text;
}

async function followLink(name: string, read: Read): Promise<void> {
  const data = await read(name);
  if (!name.endsWith(".html")) return download(name, data);
  const frame = byId<HTMLIFrameElement>("sheet");
  frame.srcdoc = decode(data);
  byId("print").onclick = () => print("sheet");
  await showDialog("sheet-dialog");
  frame.srcdoc = "";
}
