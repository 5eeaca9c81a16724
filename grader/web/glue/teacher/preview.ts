/** Show the pages that `classe` writes, in frames that run no script. */

import { type Bytes, decode } from "../parts.ts";
import { answerTo, byId, download } from "../screen/dom.ts";

type Read = (name: string) => Promise<Bytes>;

export async function showOverview(read: Read): Promise<void> {
  const frame = byId<HTMLIFrameElement>("overview");
  frame.onload = () => {
    const page = frame.contentDocument!;
    const fit = () => frame.style.height = `${page.documentElement.offsetHeight + 4}px`;
    new ResizeObserver(fit).observe(page.documentElement);
    page.onclick = (event) => {
      const name = (event.target as Element).closest("a")?.getAttribute("href");
      if (!name) return;
      event.preventDefault();
      follow(name, read);
    };
  };
  frame.srcdoc = decode(await read("index.html"));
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
