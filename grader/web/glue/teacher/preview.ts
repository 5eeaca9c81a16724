/** Show the pages that `classe` and `bilan` write, in frames that run no script. */

import { type Bytes, decode } from "../parts.ts";
import { answerTo, byId, download } from "../screen/dom.ts";

type Read = (name: string) => Promise<Bytes>;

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
      follow(link, read);
    };
  };
  frame.srcdoc = decode(await read(name));
}

async function follow(name: string, read: Read): Promise<void> {
  const data = await read(name);
  if (!name.endsWith(".html")) return download(name, data);
  const frame = byId<HTMLIFrameElement>("sheet");
  frame.srcdoc = decode(data);
  byId("print").onclick = () => frame.contentWindow!.print();
  await answerTo("sheet-dialog");
  frame.srcdoc = "";
}
