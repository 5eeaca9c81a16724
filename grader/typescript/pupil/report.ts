/** Show a report: the mark, then what is wrong with each function, and its trace. */

import { button, glued, make } from "../screen/dom.ts";
import type { Report, Trace, Verdict } from "./course.ts";

export interface Pointer {
  /** Put the cursor there. */
  goTo(file: string, line: number): void;
  /** Show that the trace is there. Line 0 is nowhere. */
  follow(file: string, line: number): void;
}

const SIGNS: Record<string, [string, string]> = {
  reussi: ["✓", "réussi"],
  partiel: ["◐", "presque"],
  echoue: ["✗", "à corriger"],
  non_evalue: ["?", "non évalué"],
  modifie: ["✎", "modifié depuis la correction"],
};

/** Its colour is never all that tells it. */
export function sign(status = "absent"): HTMLElement {
  const [symbol, title] = SIGNS[status] ?? ["○", "à faire"];
  return make(
    "span",
    { className: `sign ${status}`, role: "img", ariaLabel: title, title },
    symbol,
  );
}

export const statusOf = (verdict: Verdict) => verdict.isAttempted ? verdict.status : "absent";

export function reportView(report: Report, pointer: Pointer): HTMLElement[] {
  return [
    make("p", { className: "mark" }, glued(report.markLine)),
    ...report.verdicts.map((verdict) => card(verdict, pointer)),
    ...report.remarks.map(soft),
  ];
}

const soft = (prose: string) => make("p", { className: "soft" }, glued(prose));

function card(verdict: Verdict, pointer: Pointer): HTMLElement {
  const { place, evidence, explanation, basis, trace } = verdict;
  const name = make("span", {}, sign(statusOf(verdict)), " ", make("code", {}, verdict.name));
  const where = place && `${place.file}, ligne ${place.line}`;
  return make(
    "section",
    { className: `verdict ${statusOf(verdict)}` },
    make("h3", {}, name, make("span", {}, verdict.score)),
    evidence.length > 0 && make("pre", {}, evidence.join("\n")),
    place && make(
      "p",
      { className: "place" },
      button(where!, () => pointer.goTo(place.file, place.line), "link"),
      make("code", {}, place.code.trim()),
    ),
    ...explanation.split("\n").map((line) => line && make("p", { className: "hint" }, glued(line))),
    basis && soft(basis),
    ...verdict.remarks.map((remark) => soft(`Remarque : ${remark}`)),
    trace && stepper(trace, pointer),
  );
}

function stepper(trace: Trace, pointer: Pointer): HTMLElement {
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
    pointer.follow(trace.file, trace.lines[step]);
    const { offsetTop, offsetHeight } = rows[step];
    const toItsFoot = offsetTop + offsetHeight - frame.clientHeight + 1;
    frame.scrollTop = Math.min(toItsFoot, offsetTop - head.offsetHeight);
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
    if (!details.open) return pointer.follow(trace.file, 0);
    go(step);
    frame.scrollIntoView({ block: "nearest" });
  };
  return details;
}
