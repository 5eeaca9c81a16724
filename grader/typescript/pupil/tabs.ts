/** Tabs: those of the files above the editor, and those of the results under it. */

import { byId, make } from "../screen/dom.ts";

/** Show one of the tabs under the editor. */
export function showTab(name: "report" | "console" | "try"): void {
  showResults(byId(`${name}-tab`));
}

function showResults(chosen: HTMLElement): void {
  byId("results").dataset.tab = chosen.getAttribute("aria-controls")!;
  select(resultTabs, chosen);
  for (const tab of resultTabs) byId(tab.getAttribute("aria-controls")!).hidden = tab !== chosen;
}

/** Put a tab for each module, then for each file to look at. A lone module needs none. */
export function offerFiles(modules: string[], data: string[], show: (file: string) => void): void {
  const tabs = [...modules, ...data].map((file) => {
    const isData = data.includes(file);
    const fields = isData ? { className: "data", title: "Fourni, à consulter" } : {};
    const tab = make("button", { type: "button", role: "tab", ...fields }, file);
    tab.setAttribute("aria-controls", isData ? "preview" : "editor");
    return tab;
  });
  listenTo(tabs, (tab) => show(tab.textContent!));
  byId("files").replaceChildren(...tabs);
  byId("files").hidden = tabs.length === 1;
  byId("file").classList.toggle("unseen", tabs.length > 1);
}

export function selectFile(file: string): void {
  const tabs = [...byId("files").children] as HTMLElement[];
  select(tabs, tabs.find((tab) => tab.textContent === file)!);
}

function select(tabs: HTMLElement[], chosen: HTMLElement): void {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", `${tab === chosen}`);
    tab.tabIndex = tab === chosen ? 0 : -1;
  }
}

/** Let a click or an arrow key choose one of these tabs. */
function listenTo(tabs: HTMLElement[], choose: (tab: HTMLElement) => void): void {
  for (const tab of tabs) {
    tab.onclick = () => choose(tab);
    tab.onkeydown = ({ key }) => {
      const shown = tabs.filter((each) => !each.hidden);
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = move && shown.at((shown.indexOf(tab) + move) % shown.length);
      if (!next) return;
      choose(next);
      next.focus();
    };
  }
}

const resultTabs = [...byId("results").querySelectorAll<HTMLElement>("[role=tab]")];
listenTo(resultTabs, showResults);
