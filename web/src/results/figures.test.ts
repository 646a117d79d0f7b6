import { expect, test } from "vitest";

import { result, TARGETS } from "../testing/examples";
import { compareRows, FIGURES } from "./figures";
import { resultRows } from "./rows";

test("areas sort within their family, never across units", () => {
  const results = [
    result("xc7 300", { config: { target: "xc7" }, area: 300 }),
    result("ecp5 900", { area: 900 }),
    result("ecp5 100", { config: { target: "ecp5-25" }, area: 100 }),
  ];
  const sorted = resultRows(results, TARGETS).sort((a, b) => compareRows(FIGURES.area, a, b));
  expect(sorted.map((row) => row.result.id)).toEqual(["ecp5 100", "ecp5 900", "xc7 300"]);
});
