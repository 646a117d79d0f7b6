/** Made-up API documents for unit tests. */

import type { Config, Design, Parameter, Result, Target } from "../api/types";

const target = (name: string, family: Target["family"], stages: Target["stages"]): Target => ({
  name,
  title: name,
  family,
  unit: family === "ecp5" ? "LUT-eq" : "eSlice",
  stages,
  capacity: null,
});

export const TARGETS = [
  target("ecp5-85", "ecp5", ["simulate", "synthesize", "route"]),
  target("ecp5-25", "ecp5", ["simulate", "synthesize", "route"]),
  target("xc7", "xc7", ["simulate", "synthesize"]),
  target("xcup", "xcup", ["simulate", "synthesize"]),
];

export function parameter(values: Parameter["values"], more?: Partial<Parameter>): Parameter {
  const blank = { summary: "", follows: null, only_when: {}, values_by_set: {} };
  return { ...blank, values, default: values[0] ?? 0, ...more };
}

export function design(name: string, sets: string[], params: Design["params"] = {}): Design {
  const blank = { summary: "", parallelism: null, operations: ["mul"], units: [], rtl: "" };
  return { ...blank, name, title: name, scope: "multiplier", diagram: null, sets, params };
}

interface Sketch extends Partial<Pick<Result, "labels" | "older" | "does_not_fit">> {
  config?: Partial<Config>;
  operations?: string[];
  area?: number | null;
  latency?: number | null;
}

/** Takes 1,000 cycles; by default it is routed on ecp5-85. */
export function result(id: string, sketch: Sketch = {}): Result {
  const { config, operations = ["mul"], area = 500, latency = 5, ...marks } = sketch;
  const unit = TARGETS.find(({ name }) => name === config?.target)?.unit ?? "LUT-eq";
  const figures = {
    ...{ cycles: 1000, cycles_min: 1000, cycles_max: 1000, compute_cycles: 900 },
    ...{ bits: null, blocks: null, gbps: null, cycles_per_block: null },
    ...{ latency_us: latency, area_cycles: null, at: null },
  };
  return {
    id,
    config: {
      ...{ design: "core", scheme: "ntru", set: "ntru-1", level: 1, parallelism: null, params: {} },
      ...{ target: "ecp5-85", until: "route", seeds: 1, revision: null, label: null },
      ...{ dsp: false, by_module: false, verify_netlist: false },
      ...config,
    },
    operations: Object.fromEntries(operations.map((name) => [name, figures])),
    area:
      area === null
        ? null
        : { lut: 1, ff: 1, bram: 0, dsp: 0, total: area, unit, sec: null, carry_bits: null },
    ...{ derived: {}, modules: null, timing: null, labels: [], older: false, does_not_fit: null },
    verified: true,
    bundled: false,
    schedules: {},
    verification: { calls: 1, passes: [], netlist: null, timing_checks: [] },
    tools: { verilator: "", yosys: null, nextpnr: null },
    fingerprints: { rtl: "", tools: "", runs: [] },
    created_at: "2025-01-01T00:00:00Z",
    ...marks,
  };
}
