/** What the URL asks for. Filters are named as in the API. */

import type { Range } from "../chart/spec";
import { allFigures, type FigureKey, figureNamed, findFigure } from "../results/figures";
import type { Row } from "../results/rows";
import { setUrlParams, urlList } from "../ui/useUrlParams";

const PARAM = "params.";
const OFF = ["0", "false"];

export const FIELDS = ["level", "scheme", "design", "set", "target"] as const;
export const COLOURINGS = ["both", "design", "scheme", "level", "set", "parallelism"] as const;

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
  /** Each `max.FIGURE` as it was typed. */
  caps: Map<FigureKey, string>;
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
  const figure = (name: string) => findFigure(params.get(name))?.key;
  const isOn = (name: string) => params.has(name) && !OFF.includes(params.get(name) ?? "");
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
    revisions: isOn("revisions"),
    frontOnly: isOn("front"),
    caps: readCaps(params),
    part: text("part"),
    goal: figure("best"),
    x: figure("x"),
    y: figure("y"),
    linear,
    zoom: readZoom(text("zoom") ?? "", linear),
    colour: COLOURINGS.find((each) => each === text("colour")),
    guides: !params.has("guides") || isOn("guides"),
    published: isOn("published"),
  };
}

function readCaps(params: URLSearchParams): View["caps"] {
  const caps = new Map<FigureKey, string>();
  for (const { key, name } of allFigures()) {
    const text = params.get(`max.${key}`) ?? params.get(`max.${name}`);
    if (text) caps.set(key, text);
  }
  return caps;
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

/** Changes the URL, and resets the zoom and the table's page. */
export function changeView(changes: Record<string, string | null>, { replace = false } = {}): void {
  setUrlParams({ zoom: null, page: null, ...changes }, { replace });
}

export function clearFilters({ filters }: View): void {
  changeView(Object.fromEntries([...filters.keys(), "older", "front"].map((key) => [key, null])));
}

/** The changes to the URL that set a cap, or remove it for null. A link may use either name. */
export function capChanges(key: FigureKey, text: string | null): Record<string, string | null> {
  return { [`max.${figureNamed(key).name}`]: null, [`max.${key}`]: text };
}

export function clearBudget({ caps }: View): void {
  const removals = [...caps.keys()].flatMap((key) => Object.entries(capChanges(key, null)));
  changeView({ ...Object.fromEntries(removals), part: null, best: null });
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
