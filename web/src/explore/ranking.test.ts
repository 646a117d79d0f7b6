import { expect, test } from "vitest";

import type { Row } from "../results/rows";
import { draws, ids, row } from "../testing/rows";
import { paretoFronts, winners } from "./ranking";

test("a front is exactly the rows that no like row beats", () => {
  const draw = draws(1);
  const costs = (each: Row) => [each.result.area?.total ?? 0, each.figures.cycles] as const;
  const beats = (a: Row, b: Row) => {
    const [[ax, ay], [bx, by]] = [costs(a), costs(b)];
    return a.group === b.group && ax <= bx && ay <= by && ax + ay < bx + by;
  };
  for (let round = 0; round < 200; round++) {
    const rows = Array.from({ length: draw(25) }, (_, index) =>
      row(String(index), { level: draw(3), area: draw(6), cycles: draw(6) }),
    );
    const unbeaten = rows.filter((each) => !rows.some((other) => beats(other, each)));
    expect(ids(paretoFronts(rows, "area", "cycles").flat()).sort()).toEqual(ids(unbeaten).sort());
  }
});

test("a higher clock is better, and a row without one is on no such front", () => {
  const rows = [
    row("slow", { mhz: [1, 1, 1] }),
    row("fast", { mhz: [2, 2, 2] }),
    row("none", { area: 1 }),
  ];
  expect(paretoFronts(rows, "area", "clock").map(ids)).toEqual([["fast"]]);
});

test("each group has its own winner, and a tie goes to the smaller and then the current", () => {
  const rows = [
    row("level 3", { level: 3, cycles: 9000 }),
    row("large", { area: 900 }),
    row("older", { older: true }),
    row("current"),
  ];
  const found = winners(rows, "cycles").map((each) => [each.row.result.id, each.among]);
  expect(found).toEqual([
    ["current", 3],
    ["level 3", 1],
  ]);
});
