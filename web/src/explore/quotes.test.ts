import { assert, expect, test } from "vitest";

import type { Published } from "../literature/queries";
import { TARGETS } from "../testing/examples";
import { row } from "../testing/rows";
import { chartSpec } from "./chartSpec";
import { quotesFor, withQuotes } from "./quotes";
import { select } from "./selection";
import { readView } from "./view";

const OURS = [row("xc7", { target: "xc7" }), row("ecp5", { mhz: [1, 1, 1] })];

function paper(more: Partial<Published> = {}): Published {
  const lists = { derived: [], serves_schemes: [], serves_levels: [], serves_operations: [] };
  const subject = {
    id: "p",
    source: "s",
    design: "d",
    scope: "kem",
    scheme: "other",
    level: 1,
    operation: "mul",
  };
  const figures = { cycles: 10, eslice: 20, lut: 80, latency_us: 1, family: "xcup" };
  return { ...lists, ...subject, ...figures, includes_transfers: true, ...more } as Published;
}

function overlay(query: string, more?: Partial<Published>) {
  const view = readView(new URLSearchParams(`published=1&${query}`));
  const selection = select(OURS, view, TARGETS);
  assert(selection);
  const quotes = quotesFor([paper(more)], selection, view);
  const spec = withQuotes(chartSpec(selection, view, OURS), quotes);
  return { spec, spots: quotes.map(({ mark }) => [mark.x, mark.y]) };
}

test.each<[string, Partial<Published>, (number | null)[][]]>([
  ["family=xc7", {}, [[20, 10]]],
  ["family=xc7&x=lut", {}, [[80, 10]]],
  ["family=xc7", { eslice: null, clb: 5 }, [[null, 10]]],
  ["family=ecp5", {}, [[null, 10]]],
  ["family=ecp5&x=lut", {}, [[null, 10]]],
  ["family=ecp5&y=latency", {}, []],
  ["family=xc7&y=compute", {}, []],
  ["family=xc7&y=compute", { includes_transfers: false }, [[20, 10]]],
  ["family=xc7&level=1", { level: 3 }, []],
  ["family=xc7&scheme=ntru", {}, []],
  ["family=xc7", { scope: "multiplier" }, []],
  ["family=xc7", { kind: "software" }, []],
])("on %s, a row with %j lands at %j", (query, more, spots) => {
  expect(overlay(query, more).spots).toEqual(spots);
});

test("a better published row joins no front, and its caution reaches the image", () => {
  const { spec } = overlay("family=xc7", { caution: "misprinted", includes_hash: false });
  expect(spec.fronts).toEqual([]);
  expect(spec.series.at(-1)).toMatchObject({ foreign: true, hollow: true });
  expect(spec.footnotes?.join()).toMatch(/leaves out the hash core.*misprinted/);
});
