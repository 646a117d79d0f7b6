/** Made-up figures for unit tests, like a few of the server's. */

import type { DeclaredFigure } from "../results/figures";

export function figure(
  name: string,
  field: string,
  more?: Partial<DeclaredFigure>,
): DeclaredFigure {
  return {
    name,
    short_name: name,
    aliases: [],
    heading: name,
    short_heading: name,
    unit: null,
    definition: "",
    better: "lower",
    stage: "synthesize",
    kinds: ["fpga", "asic"],
    fields: [field],
    is_computed: false,
    per_operation: field.startsWith("operation."),
    clock_power: 0,
    without_clock: null,
    tolerance: 0,
    always_compared: false,
    prominence: "headline",
    is_count: true,
    ...more,
  };
}

const RESOURCE: Partial<DeclaredFigure> = { prominence: "column", kinds: ["fpga"] };
const TIME = { stage: "route", clock_power: -1 } as const;

export const FIGURES = [
  figure("cycles", "operation.cycles", { stage: "simulate" }),
  figure("compute_cycles", "operation.compute_cycles", {
    stage: "simulate",
    short_name: "compute",
    prominence: "detail",
  }),
  ...["lut", "ff", "bram", "dsp"].map((name) => figure(name, `area.${name}`, RESOURCE)),
  figure("area", "area.total", { unit: "{area}" }),
  figure("sec", "area.sec", { prominence: "detail" }),
  figure("area_cycles", "operation.area_cycles"),
  figure("fmax_mhz", "timing.fmax_mhz", {
    short_name: "clock",
    stage: "route",
    better: "higher",
    clock_power: 1,
  }),
  figure("latency_us", "operation.latency_us", {
    ...TIME,
    short_name: "latency",
    without_clock: "cycles",
  }),
  figure("at", "operation.at", { ...TIME, without_clock: "area_cycles" }),
  figure("toy", "area.lut", { is_computed: true, prominence: "column", better: "higher" }),
];
