/** An input: one point, placed among labelled ones by pointer or by typing its coordinates. */

import { make } from "../screen/dom.ts";
import type { Cloud } from "./course.ts";
import type { Input } from "./demonstrations.ts";

const [WIDTH, HEIGHT, LEFT, BOTTOM, EDGE] = [480, 230, 34, 22, 10];
const SYMBOLS = "●■▲◆★✚";

function svg(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/** From the data's values to the picture's, with round graduations. */
class Axis {
  readonly ticks: number[];
  readonly precision: number;

  constructor(values: number[], private from: number, private to: number) {
    const [low, high] = [
      values.reduce((a, b) => Math.min(a, b)),
      values.reduce((a, b) => Math.max(a, b)),
    ];
    const rough = (high - low || 1) / 7;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = [1, 2, 5, 10].map((each) => each * unit).find((each) => each >= rough)!;
    const [first, last] = [Math.ceil(low / step) - 1, Math.floor(high / step) + 1];
    this.ticks = Array.from({ length: last - first + 1 }, (_, n) => tidy((first + n) * step));
    this.precision = unit / 10;
  }

  get #span(): number {
    return this.ticks.at(-1)! - this.ticks[0];
  }

  place(value: number): number {
    return this.from + (value - this.ticks[0]) / this.#span * (this.to - this.from);
  }

  valueAt(place: number): number {
    const share = Math.min(Math.max((place - this.from) / (this.to - this.from), 0), 1);
    return tidy(Math.round((this.ticks[0] + share * this.#span) / this.precision) * this.precision);
  }
}

const tidy = (value: number) => Number(value.toPrecision(10));

export function cloudInput({ points, axes }: Cloud, onChange: () => void): Input {
  const across = new Axis(points.map(([x]) => x), LEFT, WIDTH - EDGE);
  const up = new Axis(points.map(([, y]) => y), HEIGHT - BOTTOM, EDGE);
  const labels = [...new Set(points.map(([, , label]) => label))];
  const rankOf = (label: string) => labels.indexOf(label) % SYMBOLS.length;
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", class: "cloud" });
  const label = `${points.length} points. En abscisse, ${axes[0]} ; en ordonnée, ${axes[1]}.`;
  picture.setAttribute("aria-label", label);
  for (const tick of across.ticks) {
    const x = across.place(tick);
    picture.append(svg("line", { x1: x, x2: x, y1: EDGE, y2: HEIGHT - BOTTOM }));
    picture.append(svg("text", { x, y: HEIGHT - 9 }, tick.toLocaleString("fr")));
  }
  for (const tick of up.ticks) {
    const y = up.place(tick);
    picture.append(svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y, y2: y }));
    picture.append(svg("text", { x: LEFT / 2, y }, tick.toLocaleString("fr")));
  }
  for (const [x, y, label] of points) {
    const place = { x: across.place(x), y: up.place(y), class: `point kind${rankOf(label)}` };
    picture.append(svg("text", place, SYMBOLS[rankOf(label)]));
  }
  const placed = picture.appendChild(
    svg("circle", { r: 8, class: "placed", visibility: "hidden" }),
  );
  const fields = axes.map(() => make("input", { type: "number", step: "any", onchange: move }));
  const read = () => fields.map((field) => field.valueAsNumber);
  function move(): void {
    const [x, y] = read();
    if (!Number.isFinite(x + y)) return;
    const place = { cx: across.place(x), cy: up.place(y), visibility: "visible", class: "placed" };
    for (const [name, value] of Object.entries(place)) placed.setAttribute(name, `${value}`);
    onChange();
  }
  picture.onclick = ({ clientX, clientY }) => {
    const toPicture = (picture as SVGSVGElement).getScreenCTM()!.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    [fields[0].valueAsNumber, fields[1].valueAsNumber] = [across.valueAt(x), up.valueAt(y)];
    move();
  };
  const legend = labels.map((label) => {
    return make(
      "span",
      { className: `kind${rankOf(label)}` },
      `${SYMBOLS[rankOf(label)]} ${label}`,
    );
  });
  const typed = fields.map((field, rank) =>
    make("label", {}, `${"→↑"[rank]} ${axes[rank]} `, field)
  );
  return {
    picture: make("div", {}, picture, make("p", { className: "buttons" }, ...legend)),
    controls: typed,
    value: () => read().every(Number.isFinite) ? read() : undefined,
    showAnswer: (answer) => placed.setAttribute("class", `placed kind${rankOf(answer)}`),
  };
}
