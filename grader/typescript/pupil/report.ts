/** Show a report: the mark, then what is wrong with each function, and its trace. */

import { button, make, withNoBreakSpaces } from "../screen/dom.ts";
import { course, type Report, type Trace, type Verdict } from "./course.ts";

/** What a report can do to the lines in the editor. */
export interface LineLinks {
  /** Put the cursor on this line. */
  goTo(file: string, line: number): void;
  /** Highlight the line that the trace has reached. Line 0 removes the highlight. */
  showStep(file: string, line: number): void;
}

export type AskForAHint = (exercise: string) => void;

const SIGNS: Record<string, [string, string]> = {
  reussi: ["✓", "réussi"],
  partiel: ["◐", "presque"],
  echoue: ["✗", "à corriger"],
  non_evalue: ["?", "non évalué"],
  a_la_main: ["◇", "noté par ton professeur"],
  modifie: ["✎", "modifié depuis la correction"],
};

/** Return the icon of a status, which never relies on its colour alone. */
export function statusIcon(status = "absent"): HTMLElement {
  const [symbol, title] = SIGNS[status] ?? ["○", "à faire"];
  return make(
    "span",
    { className: `sign ${status}`, role: "img", ariaLabel: title, title },
    symbol,
  );
}

export const statusOf = (verdict: Verdict) => verdict.isAttempted ? verdict.status : "absent";

export function reportView(report: Report, links: LineLinks, ask: AskForAHint): HTMLElement[] {
  return [
    make("p", { className: "mark" }, withNoBreakSpaces(report.markLine)),
    ...nextUpView(report),
    ...report.verdicts.map((verdict) => verdictView(verdict, links, ask)),
    ...report.remarks.map(aside),
  ];
}

const aside = (prose: string) => make("p", { className: "soft" }, withNoBreakSpaces(prose));

function nextUpView({ nextUp }: Report): HTMLElement[] {
  return course.assignments.filter(({ name }) => name === nextUp).map(({ name, title }) => {
    const link = make("a", { href: `#${encodeURIComponent(name)}` }, title);
    return make("p", { className: "next-up" }, withNoBreakSpaces("Bravo ! La suite : "), link);
  });
}

/** Return the hints that are open, and the button that opens the next. */
function hintsView({ id, hints }: Verdict, ask: AskForAHint): HTMLElement[] {
  const opened = hints.flatMap((hint, rank) => {
    if (hint === null) return [];
    const title = make("b", {}, `Indice ${rank + 1} sur ${hints.length}. `);
    const fields = { className: "opened-hint", id: `hint-${id}-${rank + 1}`, tabIndex: -1 };
    const parts = hint.split(/`([^`]+)`/).map((text, rank) =>
      rank % 2 ? make("code", {}, text) : withNoBreakSpaces(text)
    );
    return [make("p", fields, title, ...parts)];
  });
  if (!hints.includes(null)) return opened;
  const next = button(opened.length ? "Un autre indice" : "Un indice", () => ask(id));
  return [...opened, make("p", { className: "buttons" }, next)];
}

function verdictView(verdict: Verdict, links: LineLinks, ask: AskForAHint): HTMLElement {
  const { place, quotations, explanation, justification, trace } = verdict;
  const title = verdict.title && `${verdict.title} `;
  const code = verdict.name && make("code", {}, verdict.name);
  const name = make("span", {}, statusIcon(statusOf(verdict)), " ", title, code);
  const where = place && `${place.file}, ligne ${place.line}`;
  return make(
    "section",
    { className: `verdict ${statusOf(verdict)}` },
    make("h3", {}, name, make("span", {}, verdict.score)),
    quotations.length > 0 && make("pre", {}, quotations.join("\n")),
    place && make(
      "p",
      { className: "place" },
      button(where!, () => links.goTo(place.file, place.line), "link"),
      make("code", {}, place.code.trim()),
    ),
    ...explanation.split("\n").map((line) =>
      line && make("p", { className: "hint" }, withNoBreakSpaces(line))
    ),
    justification && aside(justification),
    ...verdict.remarks.map((remark) => aside(`Remarque : ${remark}`)),
    ...hintsView(verdict, ask),
    trace && traceView(trace, links),
  );
}

/** Return the table of a trace, with the buttons that step through it. */
function traceView(trace: Trace, links: LineLinks): HTMLElement {
  const rows = trace.rows.map(([when, ...cells], rank) => {
    const values = cells.map((cell, column) => {
      const isNew = cell !== (trace.rows[rank - 1]?.[column + 1] ?? "");
      const value = make("td", { className: isNew ? "changed" : "" }, cell);
      value.dataset.name = trace.columns[column + 1];
      return value;
    });
    return make("tr", {}, make("th", { scope: "row" }, when), ...values);
  });
  const titles = trace.columns.map((name) => make("th", { scope: "col" }, name || "étape"));
  const position = make("span", { className: "soft", role: "status" });
  const spoken = make("span", { className: "unseen" });
  let step = 0;
  const go = (wanted: number) => {
    step = Math.min(Math.max(wanted, 0), rows.length - 1);
    rows.forEach((row, rank) => {
      // The rows to come keep their room, so that nothing moves under the mouse.
      row.style.visibility = rank > step ? "hidden" : "";
      if (rank === step) row.setAttribute("aria-current", "step");
      else row.removeAttribute("aria-current");
    });
    const cells = trace.rows[step].map((cell, column) =>
      cell && `${trace.columns[column]} ${cell}`
    );
    spoken.textContent = ` : ${cells.filter(Boolean).join(", ")}`;
    position.replaceChildren(`${step + 1} sur ${rows.length}`, spoken);
    links.showStep(trace.file, trace.lines[step]);
    const { offsetTop, offsetHeight } = rows[step];
    const toShowItsBottom = offsetTop + offsetHeight - frame.clientHeight + 1;
    frame.scrollTop = Math.min(toShowItsBottom, offsetTop - head.offsetHeight);
  };
  const head = make("thead", {}, make("tr", {}, ...titles));
  const table = make("table", {}, head, make("tbody", {}, ...rows));
  const frame = make("div", {
    className: "steps",
    tabIndex: 0,
    role: "group",
    ariaLabel: trace.title,
  }, table);
  const details = make(
    "details",
    { className: "trace" },
    make("summary", {}, `Dérouler ${trace.title}`),
    make(
      "p",
      { className: "buttons" },
      button("Précédent", () => go(step - 1)),
      button("Suivant", () => go(step + 1)),
      button("Tout", () => go(rows.length)),
      position,
    ),
    frame,
  );
  details.ontoggle = () => {
    if (!details.open) return links.showStep(trace.file, 0);
    go(step);
    frame.scrollIntoView({ block: "nearest" });
  };
  return details;
}
