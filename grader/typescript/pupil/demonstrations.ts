/**
 * Try the pupil's own function on an input that they make: a point in a cloud, or a drawing.
 * The pack says which function, and on what.
 */

import { button, make, messageOf, withNoBreakSpaces } from "../screen/dom.ts";
import type { Cloud, Demonstration, Drawing } from "./course.ts";

/** The part of a demonstration where the pupil makes the input. */
interface Input {
  picture: HTMLElement;
  controls: HTMLElement[];
  /** Return the input, or nothing until there is one to send. */
  value(): unknown;
  showAnswer(answer: string): void;
}

export type Call = (exercise: string, given: unknown[]) => Promise<string>;

export function demonstrationView(demonstration: Demonstration, call: Call): HTMLElement {
  const answer = make("p", { className: "answer", role: "status" });
  const input = demonstration.kind === "cloud"
    ? cloudInput(demonstration, ask)
    : drawingInput(demonstration, ask);
  const sliders: HTMLElement[] = [];
  const readers = demonstration.arguments.map((argument) => {
    if (argument.kind === "input") return input.value;
    if (argument.kind === "fixed") return () => argument.value;
    const { name, low, high, value } = argument;
    const slider = make("input", { type: "range", min: `${low}`, max: `${high}`, onchange: ask });
    const shown = make("span", {}, slider.value = `${value}`);
    slider.oninput = () => shown.textContent = slider.value;
    sliders.push(make("label", {}, `${name} = `, shown, slider));
    return () => slider.valueAsNumber;
  });
  let isBusy = false;
  let isOutdated = false;

  /** Update the answer. What changes during a call is asked for after it, once. */
  async function ask(): Promise<void> {
    isOutdated = true;
    if (isBusy) return;
    isBusy = true;
    while (isOutdated) {
      isOutdated = false;
      await update();
    }
    isBusy = false;
  }

  async function update(): Promise<void> {
    if (input.value() === undefined) return answer.replaceChildren();
    answer.replaceChildren("Ta fonction calcule…");
    try {
      const value = await call(demonstration.exercise, readers.map((read) => read()));
      const lead = withNoBreakSpaces("Ta fonction répond : ");
      answer.replaceChildren(lead, make("strong", {}, value));
      input.showAnswer(value);
    } catch (error) {
      answer.replaceChildren(messageOf(error));
    }
  }

  return make(
    "section",
    { className: "demonstration" },
    make("h3", {}, demonstration.title),
    make("p", {}, withNoBreakSpaces(demonstration.prose)),
    answer,
    input.picture,
    make("p", { className: "buttons" }, ...input.controls, ...sliders),
    make("p", { className: "soft" }, withNoBreakSpaces(demonstration.credit)),
  );
}

// A point in a cloud

const [WIDTH, HEIGHT, LEFT, BOTTOM, EDGE] = [480, 230, 34, 22, 10];
const MAX_INTERVALS = 7; // between an axis's least and greatest values
const SYMBOLS = "●■▲◆★✚";

function svg(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/** An axis, which maps the data's values to places in the picture, and has round graduations. */
class Axis {
  readonly ticks: number[];
  readonly precision: number;

  constructor(values: number[], private from: number, private to: number) {
    const [low, high] = [
      values.reduce((a, b) => Math.min(a, b)),
      values.reduce((a, b) => Math.max(a, b)),
    ];
    const rough = (high - low || 1) / MAX_INTERVALS;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = [1, 2, 5, 10].map((each) => each * unit).find((each) => each >= rough)!;
    const [first, last] = [Math.ceil(low / step) - 1, Math.floor(high / step) + 1];
    this.ticks = Array.from(
      { length: last - first + 1 },
      (_, n) => withoutFloatNoise((first + n) * step),
    );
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
    return withoutFloatNoise(
      Math.round((this.ticks[0] + share * this.#span) / this.precision) * this.precision,
    );
  }
}

const withoutFloatNoise = (value: number) => Number(value.toPrecision(10));

/** Return an input of one point, placed among labelled ones by a click or by its coordinates. */
function cloudInput({ points, axes }: Cloud, onChange: () => void): Input {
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

// A drawing

type Stroke = [number, number][];

const SHEET_SIZE = 224;
const SHEET_PEN_WIDTH = 12;
const OVERSAMPLING = 8; // a pixel's side, in the points that strokes are first drawn on
const PEN_WIDTH = 1.4; // in the pixels that the function gets
const INK_THRESHOLD = 80; // the ink, out of 255, from which a pixel is 1

function newCanvas(size: number, properties: Partial<HTMLCanvasElement>): CanvasRenderingContext2D {
  const canvas = make("canvas", { width: size, height: size, ...properties });
  return canvas.getContext("2d", { willReadFrequently: true })!;
}

function drawStrokes(context: CanvasRenderingContext2D, strokes: Stroke[], width: number): void {
  Object.assign(context, { lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const stroke of strokes) {
    context.moveTo(...stroke[0]);
    for (const [x, y] of stroke) context.lineTo(x + 0.01, y);
  }
  context.stroke();
}

/** Return each pixel's mean ink, with the strokes around `centre`, as big as the margin allows. */
function inkOfPixels(strokes: Stroke[], { side, margin }: Drawing, centre: number[]): number[] {
  const bounds = [0, 1].map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const extent = Math.max(...bounds.map(([low, high]) => high - low), 1);
  const scale = (side - 2 * margin - PEN_WIDTH) * OVERSAMPLING / extent;
  const context = newCanvas(side * OVERSAMPLING, {});
  context.translate(centre[0] * OVERSAMPLING, centre[1] * OVERSAMPLING);
  context.scale(scale, scale);
  context.translate(-(bounds[0][0] + bounds[0][1]) / 2, -(bounds[1][0] + bounds[1][1]) / 2);
  drawStrokes(context, strokes, PEN_WIDTH * OVERSAMPLING / scale);
  return Array.from({ length: side * side }, (_, rank) => {
    const { data } = context.getImageData(
      rank % side * OVERSAMPLING,
      Math.floor(rank / side) * OVERSAMPLING,
      OVERSAMPLING,
      OVERSAMPLING,
    );
    return data.reduce((sum, value, place) => place % 4 === 3 ? sum + value : sum, 0) /
      OVERSAMPLING ** 2;
  });
}

/** Return the pixels as 0 and 1. A first drawing finds the centre of mass, to put in the middle. */
function toPixels(strokes: Stroke[], drawing: Drawing): number[] {
  const { side } = drawing;
  const first = inkOfPixels(strokes, drawing, [side / 2, side / 2]);
  const mass = first.reduce((sum, ink) => sum + ink);
  const centre = [(rank: number) => rank % side, (rank: number) => Math.floor(rank / side)].map(
    (along) => side - first.reduce((sum, ink, rank) => sum + ink * (along(rank) + 0.5), 0) / mass,
  );
  return inkOfPixels(strokes, drawing, centre).map((ink) => Number(ink >= INK_THRESHOLD));
}

/** Return an input of one drawing, which is centred and reduced to a square of pixels. */
function drawingInput(drawing: Drawing, onChange: () => void): Input {
  const { side, models } = drawing;
  const sheet = newCanvas(SHEET_SIZE, { className: "sheet", role: "img", ariaLabel: "Ton dessin" });
  const seen = newCanvas(side, {
    className: "pixels",
    role: "img",
    ariaLabel: "Ce que reçoit ta fonction",
  });
  let strokes: Stroke[] = [];
  let pixels: number[] | undefined;
  let isDrawing = false;
  let model = 0;
  const show = (shown?: number[]) => {
    pixels = shown;
    seen.clearRect(0, 0, side, side);
    shown?.forEach((bit, rank) => bit && seen.fillRect(rank % side, Math.floor(rank / side), 1, 1));
    onChange();
  };
  const restart = (shown?: number[]) => {
    strokes = [];
    sheet.clearRect(0, 0, SHEET_SIZE, SHEET_SIZE);
    show(shown);
  };
  const extend = ({ offsetX, offsetY }: PointerEvent) => {
    const scale = SHEET_SIZE / sheet.canvas.clientWidth;
    strokes.at(-1)!.push([offsetX * scale, offsetY * scale]);
    drawStrokes(sheet, [strokes.at(-1)!.slice(-2)], SHEET_PEN_WIDTH);
  };
  sheet.canvas.onpointerdown = (event) => {
    sheet.canvas.setPointerCapture(event.pointerId);
    isDrawing = true;
    strokes.push([]);
    extend(event);
  };
  sheet.canvas.onpointermove = (event) => isDrawing && extend(event);
  sheet.canvas.onlostpointercapture = () => {
    isDrawing = false;
    show(toPixels(strokes, drawing));
  };
  const figure = (context: CanvasRenderingContext2D) => {
    const caption = make("figcaption", {}, context.canvas.getAttribute("aria-label"));
    return make("figure", {}, context.canvas, caption);
  };
  const nextModel = () => restart(models[model++ % models.length]);
  return {
    picture: make("div", { className: "pads" }, figure(sheet), figure(seen)),
    controls: [
      button("Effacer", () => restart()),
      ...models.length ? [button("Prendre un exemple", nextModel)] : [],
    ],
    value: () => pixels,
    showAnswer: () => {},
  };
}
