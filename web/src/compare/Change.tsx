import { cost, type FigureKey, FIGURES } from "../results/figures";
import type { Row } from "../results/rows";
import { formatChange } from "../ui/format";
import classes from "./compare.module.css";

/** Cycles compare anywhere, and the other figures only within a family. */
export function changeText(figure: FigureKey, row: Row, base: Row): string | null {
  const { value, portable } = FIGURES[figure];
  return portable ||
    (row.group.family === base.group.family && row.group.library === base.group.library)
    ? formatChange(value(row), value(base))
    : null;
}

/** `judged` colours it as better or worse, which only like results can be. */
export function Change({
  figure,
  row,
  base,
  judged,
}: {
  figure: FigureKey;
  row: Row;
  base: Row;
  judged: boolean;
}) {
  const sign = judged ? Math.sign(cost(figure, row) - cost(figure, base)) : 0;
  return (
    <span className={classes.change} data-verdict={["better", undefined, "worse"][sign + 1]}>
      {changeText(figure, row, base)}
    </span>
  );
}
