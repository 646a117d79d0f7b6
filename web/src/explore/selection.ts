/** From all rows and the URL to what is shown. One view is one family and one operation. */

import type { Target } from "../api/types";
import {
  appliesTo,
  type FigureKey,
  figureKeys,
  figureNamed,
  findFigure,
  has,
  isColumn,
  needsClock,
  type Units,
  unitsOf,
} from "../results/figures";
import type { Row } from "../results/rows";
import { least, naturalOrder, prefer, unique } from "../ui/lists";
import { type Budget, isWithin, readBudget } from "./budget";
import { paretoFronts, type Winner, winners } from "./ranking";
import { isParameter, reader, type View } from "./view";

export interface Selection {
  family: string;
  operation: string;
  /** The families for which the filters leave a result. */
  families: string[];
  operations: string[];
  units: Units;
  parts: Target[];
  /** The figures that can be plotted or ranked by. */
  axes: FigureKey[];
  /** The figures that the table shows, and that the budget offers a cap for. */
  columns: FigureKey[];
  x: FigureKey;
  y: FigureKey;
  goal: FigureKey;
  budget: Budget | null;
  /** The rows before the filters on parameters, whose choices come from these. */
  subjects: Row[];
  /** The rows of the table and of its exports. */
  shown: Row[];
  overBudget: Row[];
  fronts: Row[][];
  winners: Winner[];
}

/** What a view shows. Null if no result passes its scheme, level, design, set and target. */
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

  const target = targets.find((each) => each.family === family);
  const units = { ...unitsOf(inFamily), ...(target && { area: target.unit }) };
  const applies = appliesTo(target?.kind, inFamily);
  const axes = figureKeys(
    (figure) =>
      applies(figure) &&
      ((isColumn(figure) && !needsClock(figure.key)) || subjects.some(has(figure.key))),
  );
  const columns = axes.filter((key) => isColumn(figureNamed(key)));
  const offered = (key?: FigureKey) =>
    key && !axes.includes(key) ? findFigure(figureNamed(key).without_clock)?.key : key;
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
    family,
    operation,
    parts,
    axes,
    columns,
    x,
    y,
    goal,
    budget,
    subjects,
    shown,
    fronts,
    families: unique(filtered.map((row) => row.group.family)).sort(naturalOrder),
    operations: unique(inFamily.map((row) => row.operation)).sort(naturalOrder),
    units,
    overBudget: budget ? matching.filter((row) => !isWithin(budget, row)) : [],
    winners: budget ? winners(within, goal) : [],
  };
}

/** Applies the filters on fields, and picks `lead`, a row of the family and operation to show. */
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

/** The rows whose field equals `preferred`; all rows if none does. */
function narrow(rows: Row[], preferred: string | undefined, read: (row: Row) => string): Row[] {
  const matching = rows.filter((row) => read(row) === preferred);
  return matching.length > 0 ? matching : rows;
}

/**
 * The row whose chart opens by default: the newest that this server measured. Failing that, one
 * from the chart with the most points, counting only routed ones if there are any.
 */
function leadRow(rows: Row[]): Row | undefined {
  const plottable = rows.filter(has("area"));
  const own = plottable.find(({ result }) => !result.bundled);
  if (own) return own;
  const routed = plottable.filter(({ result: { timing } }) => timing && !timing.pre_layout);
  const charts = [
    ...Map.groupBy(
      routed.length > 0 ? routed : plottable,
      ({ group }) => `${group.family} ${group.operation}`,
    ).values(),
  ];
  return least(charts, (a, b) => b.length - a.length)?.[0] ?? rows[0];
}
