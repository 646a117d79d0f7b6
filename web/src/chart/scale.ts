/** Where a value lands. Plotly is told these ranges and margins, so other layers line up with it. */

import type { Axis, ChartSpec, Mark, Range } from "./spec";

export const MARGIN = { t: 10, r: 14, b: 48, l: 62 };
export const GUTTER = 72;
const PADDING = 0.07;

export interface Scale {
  range: Range;
  log: boolean;
  ticks: number[];
  /** 0 at the low end and 1 at the high end. */
  share: (value: number) => number;
  at: (share: number) => number;
}

export interface Frame {
  x: Scale;
  y: Scale;
  /** Of the area between the axes, in pixels. */
  width: number;
  height: number;
  gutter: number;
  /** Pixels from the chart's top left corner. */
  pixel: (mark: Pick<Mark, "x" | "y">) => [number, number];
  holds: (mark: Pick<Mark, "x" | "y">) => boolean;
}

export function frameOf(spec: ChartSpec, outerWidth: number, outerHeight: number): Frame {
  const x = scaleOf(spec.x, extent(spec, "x"));
  const y = scaleOf(spec.y, extent(spec, "y"));
  const gutter = spec.series.some(({ marks }) => marks.some((mark) => mark.x === null))
    ? GUTTER
    : 0;
  const width = outerWidth - MARGIN.l - MARGIN.r - gutter;
  const height = outerHeight - MARGIN.t - MARGIN.b;
  const inside = ({ range }: Scale, value: number) => range[0] <= value && value <= range[1];
  return {
    ...{ x, y, width, height, gutter },
    pixel: (mark) => [
      MARGIN.l + (mark.x === null ? width + gutter / 2 : width * x.share(mark.x)),
      MARGIN.t + height * (1 - y.share(mark.y)),
    ],
    holds: (mark) => (mark.x === null || inside(x, mark.x)) && inside(y, mark.y),
  };
}

/** The least and the greatest value of any mark, its spread included. */
function extent({ series }: ChartSpec, axis: "x" | "y"): Range | null {
  let [low, high] = [Infinity, -Infinity];
  for (const { marks } of series) {
    for (const { x, y, xSpread, ySpread } of marks) {
      const value = axis === "x" ? x : y;
      const spread = axis === "x" ? xSpread : ySpread;
      low = Math.min(low, spread?.[0] ?? value ?? low);
      high = Math.max(high, spread?.[1] ?? value ?? high);
    }
  }
  return low <= high ? [low, high] : null;
}

export function scaleOf(axis: Axis, values: Range | null = null): Scale {
  const { log } = axis;
  const range = axis.range ?? fit(values, log);
  const along = (value: number) => (log ? Math.log10(value) : value);
  const [low, span] = [along(range[0]), along(range[1]) - along(range[0])];
  return {
    range,
    log,
    ticks: axis.ticks ?? roundValues(range, log),
    share: (value) => (along(value) - low) / span,
    at: (share) => (log ? 10 ** (low + share * span) : low + share * span),
  };
}

/** A linear axis starts at zero and a logarithmic one spans a doubling, so little looks little. */
function fit(values: Range | null, log: boolean): Range {
  if (!values) return log ? [1, 10] : [0, 1];
  const [low, high] = values;
  if (!log) return [0, high * (1 + PADDING) || 1];
  const factor = Math.max((high / low) ** PADDING, Math.sqrt((2 * low) / high));
  return [low / factor, high * factor];
}

/** At most `most` round numbers within the range. */
export function roundValues([low, high]: Range, log: boolean, most = 9): number[] {
  const within = (values: number[]) =>
    values.map((v) => Number(v.toPrecision(12))).filter((v) => low <= v && v <= high);
  if (log && high / low > 4) {
    const first = Math.floor(Math.log10(low));
    const count = Math.ceil(Math.log10(high)) - first + 1;
    const decades = Array.from({ length: count }, (_, index) => 10 ** (first + index));
    const by = (steps: number[]) => within(decades.flatMap((d) => steps.map((step) => d * step)));
    const choices = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]].map(by);
    const stride = Math.ceil(count / most);
    return choices.find((each) => each.length <= most) ?? by([1]).filter((_, i) => !(i % stride));
  }
  const least = (high - low) / (most - 2);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((each) => each * unit >= least) ?? 10);
  return within(Array.from({ length: most }, (_, i) => (Math.floor(low / step) + i) * step));
}

const short = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 6 });

/** 20k, 1.5M, 3G. */
export function tickText(value: number): string {
  return short.format(value).replace("K", "k").replace("B", "G");
}
