import { assert, expect, test } from "vitest";

import type { Catalogue } from "../catalogue/queries";
import { design, parameter, TARGETS } from "../testing/examples";
import { BLANK, type Draft, jobRequest, resolveDraft } from "./draft";

const CATALOGUE: Catalogue = {
  designs: [
    design("mul", ["a1", "a3", "a3x"], {
      form: parameter(["plain", "wide"]),
      lanes: parameter([1, 2, 4]),
      ports: parameter([1, 2], { follows: "lanes", only_when: { form: "wide" } }),
      reduce: parameter([true, false], { values_by_set: { a1: [], a3x: [false] } }),
    }),
    design("whole", ["a3x"]),
    design("hash", ["h"]),
  ],
  sets: [
    { name: "a1", scheme: "a", level: 1, designs: ["mul"], sizes: [] },
    { name: "a3", scheme: "a", level: 3, designs: ["mul"], sizes: [] },
    { name: "a3x", scheme: "a", level: 3, designs: ["whole", "mul"], sizes: [] },
    { name: "h", scheme: "h", level: null, designs: ["hash"], sizes: [] },
  ],
  targets: TARGETS,
};

function request(wishes: Partial<Draft>) {
  const draft = { ...BLANK, ...wishes };
  const choices = resolveDraft(CATALOGUE, draft);
  assert(choices);
  return jobRequest(choices, draft);
}

test.each<[Partial<Draft>, string, string]>([
  [{}, "mul", "a1"],
  [{ level: 3 }, "mul", "a3"],
  [{ level: 3, design: "whole", set: "a3" }, "whole", "a3x"],
  [{ scheme: "h", level: 3, design: "mul" }, "hash", "h"],
])("%j picks %s for %s", (wishes, name, set) => {
  expect(request(wishes)).toMatchObject({ design: name, set });
});

test.each<[Draft["params"], Draft["params"]]>([
  [{ ports: 2 }, { form: "plain", lanes: 1 }],
  [
    { form: "wide", lanes: 2 },
    { form: "wide", lanes: 2, ports: 2 },
  ],
  [
    { form: "wide", lanes: 4 },
    { form: "wide", lanes: 4, ports: 1 },
  ],
  [
    { form: "wide", lanes: 2, ports: 1 },
    { form: "wide", lanes: 2, ports: 1 },
  ],
])("only_when and follows turn %j into %j", (params, expected) => {
  expect(request({ params }).params).toEqual(expected);
});

test("a set can narrow a parameter or remove it", () => {
  const reduce = (wishes: Partial<Draft>) => request(wishes).params?.reduce;
  expect(reduce({ level: 1, params: { reduce: false } })).toBeUndefined();
  expect(reduce({ level: 3 })).toBe(true);
  expect(reduce({ level: 3, params: { reduce: false } })).toBe(false);
  expect(reduce({ level: 3, set: "a3x", params: { reduce: true } })).toBe(false);
});

test("options of a stage that will not run are not sent", () => {
  const all = { until: "route", seeds: 3, dsp: true, verifyNetlist: true } as const;
  expect(request(all)).toMatchObject({ seeds: 3, dsp: true, verify_netlist: true });
  expect(request({ ...all, target: "xc7" })).toMatchObject({ until: "synthesize", seeds: 1 });
  expect(request({ ...all, until: "simulate" })).toMatchObject({
    dsp: false,
    verify_netlist: false,
  });
});

test("an empty catalogue offers nothing", () => {
  expect(resolveDraft({ designs: [], sets: [], targets: TARGETS }, BLANK)).toBeNull();
});
