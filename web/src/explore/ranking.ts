/** Fronts and best results. Both are taken within each of the server's groups, never across. */

import { cost, type FigureKey, has } from "../results/figures";
import { type Group, groupName, type Row } from "../results/rows";
import { least, naturalOrder } from "../ui/lists";

const groups = (rows: readonly Row[]) => [...Map.groupBy(rows, (row) => row.group).values()];

/** Each group's Pareto front, in the order of `x`. Rows that tie on both figures are all on it. */
export function paretoFronts(rows: readonly Row[], x: FigureKey, y: FigureKey): Row[][] {
  return groups(rows.filter(has(x)).filter(has(y))).map((like) => {
    const costs = like.map((row) => ({ row, x: cost(x, row), y: cost(y, row) }));
    let last = { x: NaN, y: Infinity };
    return costs
      .sort((a, b) => a.x - b.x || a.y - b.y)
      .filter((each) => {
        if (each.y < last.y) last = each;
        return each.x === last.x && each.y === last.y;
      })
      .map(({ row }) => row);
  });
}

export interface Winner {
  group: Group;
  row: Row;
  /** How many of the group were ranked, the winner included. */
  among: number;
}

/** Each group's best row. A tie goes to the smaller circuit, then the faster, then the current. */
export function winners(rows: readonly Row[], goal: FigureKey): Winner[] {
  const by = (key: FigureKey, a: Row, b: Row) => cost(key, a) - cost(key, b);
  const compare = (a: Row, b: Row) =>
    by(goal, a, b) ||
    by("area", a, b) ||
    by("cycles", a, b) ||
    Number(a.result.older) - Number(b.result.older);
  return groups(rows.filter(has(goal)))
    .flatMap((like) => {
      const row = least(like, compare);
      return row ? [{ group: row.group, row, among: like.length }] : [];
    })
    .sort((a, b) => naturalOrder(groupName(a.group), groupName(b.group)));
}
