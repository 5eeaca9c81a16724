/** An input: a drawing, centred and reduced to a square of pixels. */

import { button, make } from "../screen/dom.ts";
import type { Drawing } from "./course.ts";
import type { Input } from "./demonstrations.ts";

type Stroke = [number, number][];

const SIZE = 224;
const FINE = 8; // points in a pixel's side, while the strokes are reduced
const PEN = 1.4; // pixels
const INKED = 80; // of 255

function pad(size: number, properties: Partial<HTMLCanvasElement>): CanvasRenderingContext2D {
  const canvas = make("canvas", { width: size, height: size, ...properties });
  return canvas.getContext("2d", { willReadFrequently: true })!;
}

function trace(context: CanvasRenderingContext2D, strokes: Stroke[], width: number): void {
  Object.assign(context, { lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const stroke of strokes) {
    context.moveTo(...stroke[0]);
    for (const [x, y] of stroke) context.lineTo(x + 0.01, y);
  }
  context.stroke();
}

/** The mean ink of each pixel, with the strokes as big as the margin allows, around `centre`. */
function inks(strokes: Stroke[], { side, margin }: Drawing, centre: number[]): number[] {
  const bounds = [0, 1].map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const extent = Math.max(...bounds.map(([low, high]) => high - low), 1);
  const scale = (side - 2 * margin - PEN) * FINE / extent;
  const context = pad(side * FINE, {});
  context.translate(centre[0] * FINE, centre[1] * FINE);
  context.scale(scale, scale);
  context.translate(-(bounds[0][0] + bounds[0][1]) / 2, -(bounds[1][0] + bounds[1][1]) / 2);
  trace(context, strokes, PEN * FINE / scale);
  return Array.from({ length: side * side }, (_, rank) => {
    const { data } = context.getImageData(
      rank % side * FINE,
      Math.floor(rank / side) * FINE,
      FINE,
      FINE,
    );
    return data.reduce((sum, value, place) => place % 4 === 3 ? sum + value : sum, 0) / FINE ** 2;
  });
}

/** Drawn twice: the second time, its centre of mass is in the middle. */
function reduced(strokes: Stroke[], drawing: Drawing): number[] {
  const { side } = drawing;
  const first = inks(strokes, drawing, [side / 2, side / 2]);
  const mass = first.reduce((sum, ink) => sum + ink);
  const centre = [(rank: number) => rank % side, (rank: number) => Math.floor(rank / side)].map(
    (along) => side - first.reduce((sum, ink, rank) => sum + ink * (along(rank) + 0.5), 0) / mass,
  );
  return inks(strokes, drawing, centre).map((ink) => Number(ink >= INKED));
}

export function drawingInput(drawing: Drawing, onChange: () => void): Input {
  const { side, models } = drawing;
  const sheet = pad(SIZE, { className: "sheet", role: "img", ariaLabel: "Ton dessin" });
  const seen = pad(side, {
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
    sheet.clearRect(0, 0, SIZE, SIZE);
    show(shown);
  };
  const extend = ({ offsetX, offsetY }: PointerEvent) => {
    const scale = SIZE / sheet.canvas.clientWidth;
    strokes.at(-1)!.push([offsetX * scale, offsetY * scale]);
    trace(sheet, [strokes.at(-1)!.slice(-2)], 12);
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
    show(reduced(strokes, drawing));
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
