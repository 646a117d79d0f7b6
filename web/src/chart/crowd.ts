/** Marks on a canvas. SVG needs an element for each, which takes seconds for 10,000. */

import { markerOf, OUTLINES, type Theme } from "./palette";
import { type Frame, MARGIN } from "./scale";
import type { ChartSpec, Mark } from "./spec";

const MOST_IN_SVG = 400;
const SIZE = 0.65;

export function isCrowded({ series }: ChartSpec): boolean {
  return series.reduce((count, { marks }) => count + marks.length, 0) > MOST_IN_SVG;
}

export function drawCrowd(canvas: HTMLCanvasElement, spec: ChartSpec, frame: Frame, theme: Theme) {
  const density = window.devicePixelRatio;
  canvas.width = canvas.clientWidth * density;
  canvas.height = canvas.clientHeight * density;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(density, density);
  pen.rect(MARGIN.l, MARGIN.t, frame.width + frame.gutter, frame.height);
  pen.clip();
  for (const series of spec.series) {
    const { colour, shape } = markerOf(series, theme);
    const outline = new Path2D(OUTLINES[shape]);
    const marks = series.marks.filter(frame.holds);
    pen.fillStyle = pen.strokeStyle = colour;
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.lineWidth = 1;
    for (const mark of marks) drawSpread(pen, frame, mark);
    pen.lineWidth = 1.5;
    for (const mark of marks) {
      const [x, y] = frame.pixel(mark);
      pen.setTransform(SIZE * density, 0, 0, SIZE * density, x * density, y * density);
      if (series.hollow) pen.stroke(outline);
      else pen.fill(outline);
    }
  }
}

function drawSpread(pen: CanvasRenderingContext2D, frame: Frame, mark: Mark) {
  const bars = [
    mark.xSpread?.map((x) => ({ ...mark, x })),
    mark.ySpread?.map((y) => ({ ...mark, y })),
  ];
  for (const ends of bars) {
    if (!ends) continue;
    pen.beginPath();
    for (const end of ends) pen.lineTo(...frame.pixel(end));
    pen.stroke();
  }
}
