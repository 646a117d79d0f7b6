/** What the URL asks for. Filters are named as in the API. */

import type { Range } from "../chart/spec";
import { type FigureKey, isFigure } from "../results/figures";
import type { Row } from "../results/rows";
import { setUrlParams, urlList } from "../ui/useUrlParams";

const PARAM = "params.";

export const FIELDS = ["level", "scheme", "design", "set", "target"] as const;
export const COLOURINGS = ["both", "design", "scheme", "level", "set", "parallelism"] as const;
export const CAPS = [
  "lut",
  "ff",
  "bram",
  "dsp",
  "area",
  "memory_bits",
  "cycles",
  "latency",
] as const;

export type Cap = (typeof CAPS)[number];
export type Colouring = (typeof COLOURINGS)[number];

export interface View {
  family?: string;
  operation?: string;
  /** The accepted values, by a configuration's field or `params.NAME`. */
  filters: Map<string, string[]>;
  currentOnly: boolean;
  /** Also the uploaded revisions of this server’s own designs. */
  revisions: boolean;
  frontOnly: boolean;
  /** As typed. */
  caps: Record<Cap, string>;
  part?: string;
  goal?: FigureKey;
  x?: FigureKey;
  y?: FigureKey;
  linear: string[];
  zoom?: { x: Range; y: Range };
  colour?: Colouring;
  guides: boolean;
  published: boolean;
}

export function readView(params: URLSearchParams): View {
  const text = (name: string) => params.get(name) ?? undefined;
  const figure = (name: string) => [params.get(name)].find(isFigure);
  const names = [
    ...FIELDS,
    "parallelism",
    ...[...params.keys()].filter((key) => key.startsWith(PARAM)),
  ];
  const filters = names.map((name) => [name, urlList(params, name)] as const);
  const linear = urlList(params, "linear");
  return {
    family: text("family"),
    operation: text("operation"),
    filters: new Map(filters.filter(([, values]) => values.length > 0)),
    currentOnly: text("older") === "false",
    revisions: params.has("revisions"),
    frontOnly: params.has("front"),
    caps: Object.fromEntries(CAPS.map((cap) => [cap, text(`max.${cap}`) ?? ""])) as View["caps"],
    part: text("part"),
    goal: figure("best"),
    x: figure("x"),
    y: figure("y"),
    linear,
    zoom: readZoom(text("zoom") ?? "", linear),
    colour: COLOURINGS.find((each) => each === text("colour")),
    guides: text("guides") !== "0",
    published: params.has("published"),
  };
}

function readZoom(text: string, linear: string[]): View["zoom"] {
  const [x0 = NaN, x1 = NaN, y0 = NaN, y1 = NaN] = text.split(",").map(Number);
  const valid = (axis: string, low: number, high: number) =>
    low < high && high < 1e30 && (low > 1e-30 || (low === 0 && linear.includes(axis)));
  return valid("x", x0, x1) && valid("y", y0, y1) ? { x: [x0, x1], y: [y0, y1] } : undefined;
}

export function zoomTo(x: Range, y: Range): void {
  const ends = [...x, ...y].map((end) => Number(Math.max(0, end).toPrecision(6)));
  setUrlParams({ zoom: ends.join(",") });
}

/** For a change after which the zoom and the table's page mean nothing. */
export function changeView(changes: Record<string, string | null>, { replace = false } = {}): void {
  setUrlParams({ zoom: null, page: null, ...changes }, { replace });
}

export function clearFilters({ filters }: View): void {
  changeView(Object.fromEntries([...filters.keys(), "older", "front"].map((key) => [key, null])));
}

export function clearBudget(): void {
  const keys = [...CAPS.map((cap) => `max.${cap}`), "part", "best"];
  changeView(Object.fromEntries(keys.map((key) => [key, null])));
}

export function isParameter(name: string): boolean {
  return name === "parallelism" || name.startsWith(PARAM);
}

/** Reads a field or a parameter as the URL spells it. */
export function reader(name: string): (row: Row) => string {
  if (!name.startsWith(PARAM)) return (row) => String(row.result.config[name as "level"] ?? "none");
  const param = name.slice(PARAM.length);
  return (row) => String(row.result.config.params[param] ?? "none");
}
