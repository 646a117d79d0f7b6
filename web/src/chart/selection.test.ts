import { expect, test } from "vitest";

import { resultRows } from "../results/rows";
import { result, TARGETS } from "../testing/examples";
import { select, type Wishes } from "./selection";

const ROWS = resultRows(
  [
    result("simulated", { area: null, latency: null }),
    result("xcup", { config: { target: "xcup" }, latency: null }),
    result("xc7", { config: { target: "xc7" }, latency: null }),
    result("hash", { config: { scheme: "sha3", level: null }, operations: ["sha3", "shake"] }),
    result("small part", { config: { target: "ecp5-25", level: 3 } }),
    result("routed"),
    result("too large", { latency: null, does_not_fit: "too large" }),
  ],
  TARGETS,
);

function shown(wishes: Wishes, ...lastJobs: (string | null)[]) {
  const jobs = lastJobs.map((id) => ({ result_id: id }));
  const selection = select(ROWS, jobs, wishes);
  return { ...selection, ids: selection?.plotted.map((row) => row.result.id) };
}

test("families stay apart even where they share a unit, and without a clock use cycles", () => {
  expect(shown({})).toMatchObject({ ids: ["xcup"], unit: "eSlice", view: { metric: "cycles" } });
  expect(shown({ family: "xc7", metric: "latency" }).ids).toEqual(["xc7"]);
});

test("the parts of a family share a chart, but operations do not", () => {
  expect(shown({ family: "ecp5", operation: "mul" }).ids).toEqual(["small part", "routed"]);
  expect(shown({ family: "ecp5", operation: "shake" }).ids).toEqual(["hash"]);
});

test("the view follows the last job that has a point, rather than the newest result", () => {
  expect(shown({}, null, "simulated", "routed", "xcup")).toMatchObject({
    view: { family: "ecp5", operation: "mul", metric: "latency" },
    clockless: 1,
  });
});

test("a last job without a clock is shown in cycles among its like", () => {
  expect(shown({}, "too large")).toMatchObject({
    ids: ["small part", "routed", "too large"],
    view: { metric: "cycles" },
    clockless: 0,
  });
});

test("a level narrows the chart, and a wish that is not on offer is ignored", () => {
  expect(shown({ level: "3" }, "routed").ids).toEqual(["small part"]);
  expect(shown({ family: "gone", level: "9" }, "xc7").ids).toEqual(["xc7"]);
});

test("results without an area give no chart", () => {
  expect(select(ROWS.slice(0, 1), [], {})).toBeNull();
});
