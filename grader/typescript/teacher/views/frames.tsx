/** Show the pages that `classe` and `bilan` write, in frames that run no script. */

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { decode } from "../../parts.ts";
import { byId } from "../../screen/dom.ts";
import { areNamesHidden, refresh } from "../marks.ts";
import { read, slowly } from "../steps.ts";
import type { Written } from "../types.ts";
import { Button, Dialog } from "./controls.tsx";

const HIDING_BOX = 'id="project"'; // the box that hides names, in the class's page

const sheet = signal("");

export const print = (id: string) => byId<HTMLIFrameElement>(id).contentWindow!.print();
export const pageAt = async (path: string) => decode(await read(path));
export const showSheet = async (path: string) => void (sheet.value = await pageAt(path));

export function showSheetOf(rank: number): Promise<boolean> {
  return slowly("page", "Écriture des retours", async (order) => {
    await refresh();
    const { folder, pages } = await order<Written>("write");
    if (!pages[rank]) {
      throw new Error("Cet élève n'a rien à lire : ni copie, ni note, ni commentaire.");
    }
    await showSheet(`${folder}/${pages[rank]}`);
  });
}

export function SheetDialog() {
  const close = () => sheet.value = "";
  return sheet.value === ""
    ? null
    : (
      <Dialog id="sheet-dialog" title="Le retour à l'élève" onClose={close}>
        <p class="buttons">
          <Button onClick={close}>Fermer</Button>
          <Button onClick={() => print("sheet")}>Imprimer</Button>
        </p>
        <iframe
          id="sheet"
          title="Le retour à l'élève"
          sandbox="allow-same-origin allow-modals"
          srcdoc={sheet.value}
        />
      </Dialog>
    );
}

/** A whole page, as tall as its contents and in this page's colours. Its links go to `follow`. */
export function Report(
  { id, title, html, follow }: {
    id: string;
    title: string;
    html: string;
    follow(link: string): unknown;
  },
) {
  const frame = useRef<HTMLIFrameElement>(null);
  function loaded(): void {
    const page = frame.current!.contentDocument!;
    const fit = () =>
      frame.current && (frame.current.style.height = `${page.documentElement.offsetHeight + 4}px`);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(page.documentElement);
    page.onclick = (event) => {
      const link = (event.target as Element).closest("a")?.getAttribute("href");
      if (!link) return;
      event.preventDefault();
      follow(link);
    };
  }
  const styled = html.replace("</head>", `<style>${byId("in-a-frame").textContent}</style></head>`);
  const srcdoc = areNamesHidden.value
    ? styled.replace(HIDING_BOX, `${HIDING_BOX} checked`)
    : styled;
  return (
    <iframe
      key={areNamesHidden.value}
      ref={frame}
      id={id}
      title={title}
      // Without scripts, Safari calls none of our listeners. The page's own policy lets none run.
      sandbox="allow-same-origin allow-modals allow-scripts"
      srcdoc={srcdoc}
      onLoad={loaded}
    />
  );
}
