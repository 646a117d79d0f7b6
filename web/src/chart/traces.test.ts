import { assert, expect, test } from "vitest";

import type { Result } from "../api/types";
import { resultRows } from "../results/rows";
import { result, TARGETS } from "../testing/examples";
import { select } from "./selection";
import { traces } from "./traces";

function drawn(...results: Result[]) {
  const selection = select(resultRows(results, TARGETS), [], {});
  assert(selection);
  return traces(selection, "light");
}

test("older results and those that do not fit are named so, and hollow", () => {
  const all = drawn(
    result("a", { latency: null, does_not_fit: "too large" }),
    result("b", { older: true }),
    result("c", { area: 70 }),
  );
  expect(all).toMatchObject([
    { name: "core · ntru-1", x: [70], y: [1000], marker: { symbol: "circle" } },
    { name: "core · ntru-1 (does not fit)", marker: { symbol: "circle-open-dot" } },
    { name: "core · ntru-1 (older)", marker: { symbol: "circle-open" } },
  ]);
});

test("a new series differs in colour and shape, and leaves the others as they were", () => {
  const [before] = drawn(result("a"));
  const [added, after] = drawn(result("b", { config: { design: "another" } }), result("a"));
  expect(after?.marker).toEqual(before?.marker);
  expect(added?.marker?.color).not.toBe(after?.marker?.color);
  expect(added?.marker?.symbol).not.toBe(after?.marker?.symbol);
});

test("markup in a name or a label is escaped", () => {
  const [trace] = drawn(result("a", { config: { design: "<i>" }, labels: ["<sub>&amp;"] }));
  expect(trace?.name).toBe("&lt;i&gt; · ntru-1");
  expect(trace?.hovertext?.[0]).toContain("<br>&lt;sub&gt;&amp;amp;<br>");
});
