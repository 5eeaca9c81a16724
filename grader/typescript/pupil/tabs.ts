/** The tabs under the editor. */

import { byId } from "../screen/dom.ts";

export type Tab = "report" | "console" | "try";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

export function showTab(name: Tab): void {
  select(byId(`${name}-tab`));
}

function select(chosen: HTMLElement): void {
  byId("results").dataset.tab = chosen.getAttribute("aria-controls")!;
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", `${tab === chosen}`);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")!).hidden = tab !== chosen;
  }
}

for (const tab of tabs) {
  tab.onclick = () => select(tab);
  tab.onkeydown = ({ key }) => {
    const shown = tabs.filter((each) => !each.hidden);
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = move && shown.at((shown.indexOf(tab) + move) % shown.length);
    if (!next) return;
    select(next);
    next.focus();
  };
}
