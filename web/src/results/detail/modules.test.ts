import { expect, test } from "vitest";

import { moduleRows } from "./modules";

const used = (lut: number) => ({ lut, ff: 2 * lut, bram: 0, dsp: 0 });

test("the copies of a loop add up, and others stay apart", () => {
  const rows = moduleRows([
    { instance: "top", module: "top", ...used(5) },
    { instance: "top.gen[0].u", module: "lane", ...used(3) },
    { instance: "top.gen[1].u", module: "lane", ...used(4) },
    { instance: "top.gen[2].u", module: "last_lane", ...used(1) },
  ]);
  expect(rows).toEqual([
    { instance: "gen[*].u", module: "lane", copies: 2, ...used(7) },
    { instance: "top", module: "top", copies: 1, ...used(5) },
    { instance: "gen[2].u", module: "last_lane", copies: 1, ...used(1) },
  ]);
});
