/** From all rows and the URL to what is shown. One view is one family and one operation. */

import type { Target } from "../api/types";
import { appliesTo, areaUnit, type FigureKey, FIGURES, has } from "../results/figures";
import type { Row } from "../results/rows";
import { least, naturalOrder, prefer, unique } from "../ui/lists";
import { type Budget, isWithin, readBudget } from "./budget";
import { paretoFronts, type Winner, winners } from "./ranking";
import { isParameter, reader, type View } from "./view";

const AXES: FigureKey[] = [
  "latency",
  "cycles",
  "compute",
  "area",
  "lut",
  "ff",
  "sec",
  "um2",
  "memory_bits",
  "at",
  "area_cycles",
  "clock",
];
const WITHOUT_CLOCK: Partial<Record<FigureKey, FigureKey>> = {
  latency: "cycles",
  at: "area_cycles",
};

export interface Selection {
  family: string;
  operation: string;
  /** Those for which the filters leave a result. */
  families: string[];
  operations: string[];
  unit: string;
  parts: Target[];
  axes: FigureKey[];
  x: FigureKey;
  y: FigureKey;
  goal: FigureKey;
  budget: Budget | null;
  /** Before the filters on parameters, whose choices come from these. */
  subjects: Row[];
  /** In the table and in its exports. */
  shown: Row[];
  overBudget: Row[];
  fronts: Row[][];
  winners: Winner[];
}

/** Null if no result passes the filters on scheme, level, design, set and target. */
export function select(all: Row[], view: View, targets: readonly Target[]): Selection | null {
  const { filtered, lead } = locate(all, view);
  if (!lead) return null;
  const { family, operation } = lead.group;
  const inFamily = filtered.filter((row) => row.group.family === family);
  const subjects = inFamily.filter((row) => row.operation === operation);
  const matching = passing(subjects, view, isParameter);

  const parts = targets.filter((target) => target.family === family && target.capacity);
  const budget = readBudget(view, parts);
  const within = budget ? matching.filter((row) => isWithin(budget, row)) : matching;

  const unit = targets.find((target) => target.family === family)?.unit ?? areaUnit(inFamily);
  const axes = AXES.filter(appliesTo(unit)).filter(
    (key) => !(key === "sec" || FIGURES[key].clockPower) || subjects.some(has(key)),
  );
  const offered = (key?: FigureKey) => (key && !axes.includes(key) ? WITHOUT_CLOCK[key] : key);
  const synthesised = matching.filter(has("area"));
  const routed = synthesised.length > 0 && synthesised.every(has("latency"));
  // A paper's microseconds are those of another FPGA, so published rows compare in cycles.
  const time = routed && !view.published ? "latency" : "cycles";
  const x = prefer(axes, offered(view.x), "area") ?? "area";
  const y = prefer(axes, offered(view.y), time) ?? time;
  const goal =
    prefer(axes, offered(view.goal), y === "latency" || y === "cycles" ? y : time) ?? time;

  const fronts = paretoFronts(within, x, y);
  const shown = view.frontOnly ? fronts.flat() : within;
  return {
    ...{ family, operation, parts, axes, x, y, goal, budget, subjects, shown, fronts },
    families: unique(filtered.map((row) => row.group.family)).sort(naturalOrder),
    operations: unique(inFamily.map((row) => row.operation)).sort(naturalOrder),
    unit,
    overBudget: budget ? matching.filter((row) => !isWithin(budget, row)) : [],
    winners: budget ? winners(within, goal) : [],
  };
}

/** `lead` is a row of the family and operation to show. */
export function locate(all: Row[], view: View) {
  const current = view.currentOnly ? all.filter(({ result }) => !result.older) : all;
  const filtered = passing(current, view, (name) => !isParameter(name));
  const ofFamily = narrow(filtered, view.family, (row) => row.group.family);
  return { filtered, lead: leadRow(narrow(ofFamily, view.operation, (row) => row.operation)) };
}

function passing(rows: Row[], { filters }: View, applies: (name: string) => boolean): Row[] {
  const tests = [...filters]
    .filter(([name]) => applies(name))
    .map(([name, values]) => ({ read: reader(name), values }));
  return tests.length === 0
    ? rows
    : rows.filter((row) => tests.every(({ read, values }) => values.includes(read(row))));
}

/** The rows that grant the wish, or all of them if none does. */
function narrow(rows: Row[], wish: string | undefined, read: (row: Row) => string): Row[] {
  const granting = rows.filter((row) => read(row) === wish);
  return granting.length > 0 ? granting : rows;
}

/** The newest that this server measured. Failing that, one of the fullest chart, routed if any is. */
function leadRow(rows: Row[]): Row | undefined {
  const plottable = rows.filter(has("area"));
  const own = plottable.find(({ result }) => !result.bundled);
  if (own) return own;
  const routed = plottable.filter((row) => has("clock")(row) && !has("um2")(row));
  const charts = [
    ...Map.groupBy(
      routed.length > 0 ? routed : plottable,
      ({ group }) => `${group.family} ${group.operation}`,
    ).values(),
  ];
  return least(charts, (a, b) => b.length - a.length)?.[0] ?? rows[0];
}
