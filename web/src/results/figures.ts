/** The figures of a row: how each is read, written and defined. */

import type { Range } from "../chart/spec";
import { formatCount, formatReal } from "../ui/format";
import type { Row } from "./rows";

export interface Figure {
  heading: string;
  definition: string;
  value: (row: Row) => number | null | undefined;
  format: (value: number | null | undefined) => string;
  /** Its unit, given that of the family's total area, if the heading does not say it. */
  unit?: (area: string) => string;
  /** Whether it means the same on every family. */
  portable?: true;
  /** The power of the clock in it: 1 for the clock itself, and -1 for a time. */
  clockPower?: 1 | -1;
}

/** The unit of area of every ASIC target, and of no other. */
export const GATE_EQUIVALENTS = "GE";

const DEFINED = {
  cycles: {
    heading: "Cycles",
    definition: "From the first input to the last output; the median over the benchmark inputs",
    value: (row) => row.figures.cycles,
    format: formatCount,
    portable: true,
  },
  compute: {
    heading: "Compute cycles",
    definition: "The cycles in which a unit is busy, so without plain loading and unloading",
    value: (row) => row.figures.compute_cycles,
    format: formatCount,
    portable: true,
  },
  lut: {
    heading: "LUT",
    definition: "Look-up tables, with those used as carry logic or memory",
    value: (row) => row.result.area?.lut,
    format: formatCount,
  },
  ff: {
    heading: "FF",
    definition: "Flip-flops",
    value: (row) => row.result.area?.ff,
    format: formatCount,
  },
  bram: {
    heading: "BRAM",
    definition: "Block RAM: 36 kbit tiles on Xilinx, blocks on Lattice",
    value: (row) => row.result.area?.bram,
    format: formatCount,
  },
  dsp: {
    heading: "DSP",
    definition: "DSP blocks",
    value: (row) => row.result.area?.dsp,
    format: formatCount,
  },
  area: {
    heading: "Area",
    definition: "All resources as one number, in the family’s unit; on an ASIC, all but memories",
    value: (row) => row.result.area?.total,
    format: formatCount,
    unit: (area) => area,
  },
  memory_bits: {
    heading: "Memory bits",
    definition: "An ASIC’s memories, which are in none of its other figures",
    value: (row) => row.result.area?.memory_bits,
    format: formatCount,
  },
  um2: {
    heading: "Cell area",
    definition: "An ASIC’s standard cells, without memories or wires",
    value: (row) => row.result.area?.um2,
    format: formatCount,
    unit: () => "µm²",
  },
  sec: {
    heading: "SEC",
    definition: "Slice equivalent cost, on Xilinx only: LUT/4 + FF/8 + 200 BRAM + 100 DSP",
    value: (row) => row.result.area?.sec,
    format: formatCount,
  },
  clock: {
    heading: "Clock",
    definition: "After routing, the median over the seeds; on an ASIC, before layout",
    value: (row) => row.result.timing?.fmax_mhz,
    format: formatReal,
    unit: () => "MHz",
    clockPower: 1,
  },
  latency: {
    heading: "Latency",
    definition: "Cycles / clock",
    value: (row) => row.figures.latency_us,
    format: formatReal,
    unit: () => "µs",
    clockPower: -1,
  },
  area_cycles: {
    heading: "Area × cycles",
    definition: "Needs no clock, and is not the AT product",
    value: (row) => row.figures.area_cycles,
    format: formatCount,
    unit: (area) => `${area} × cycles`,
  },
  at: {
    heading: "AT",
    definition: "Area × latency in milliseconds",
    value: (row) => row.figures.at,
    format: formatReal,
    unit: (area) => `${area} × ms`,
    clockPower: -1,
  },
} satisfies Record<string, Figure>;

export type FigureKey = keyof typeof DEFINED;

export const FIGURES: Record<FigureKey, Figure> = DEFINED;

export function isFigure(key: string | null): key is FigureKey {
  return key !== null && Object.hasOwn(FIGURES, key);
}

export function figureTitle(key: FigureKey, areaUnit: string): string {
  const unit = figureUnit(key, areaUnit);
  return unit ? `${FIGURES[key].heading} (${unit})` : FIGURES[key].heading;
}

export function figureUnit(key: FigureKey, areaUnit: string): string | undefined {
  const { unit, clockPower } = FIGURES[key];
  const preLayout = clockPower && areaUnit === GATE_EQUIVALENTS;
  return unit && unit(areaUnit) + (preLayout ? ", pre-layout" : "");
}

/** Whether the family with that unit of area has the figure at all. */
export function appliesTo(areaUnit: string): (key: FigureKey) => boolean {
  const foreign: FigureKey[] =
    areaUnit === GATE_EQUIVALENTS ? ["lut", "bram", "dsp", "sec"] : ["memory_bits", "um2"];
  return (key) => !foreign.includes(key);
}

/** The heading as it stands within a sentence. */
export function figureNoun(key: FigureKey): string {
  return FIGURES[key].heading.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
}

export function figureText(key: FigureKey, row: Row): string {
  return FIGURES[key].format(FIGURES[key].value(row));
}

export function has(key: FigureKey): (row: Row) => boolean {
  const { value } = FIGURES[key];
  return (row) => value(row) != null;
}

/** The figure such that less is better. What was not measured is worst. */
export function cost(key: FigureKey, row: Row): number {
  const { value, clockPower } = FIGURES[key];
  const measured = value(row);
  return measured == null ? Infinity : clockPower === 1 ? -measured : measured;
}

/** From the best seed to the worst, for a figure that depends on the clock. */
export function spread(key: FigureKey, row: Row): Range | undefined {
  const { value, clockPower } = FIGURES[key];
  const { timing, config } = row.result;
  if (!clockPower || !timing || config.seeds < 2) return undefined;
  const median = value(row) ?? 0;
  const [slow, fast] = [
    timing.fmax_min_mhz / timing.fmax_mhz,
    timing.fmax_max_mhz / timing.fmax_mhz,
  ];
  return clockPower === 1 ? [median * slow, median * fast] : [median / fast, median / slow];
}

export function areaUnit(rows: readonly Row[]): string {
  return rows.find(({ result }) => result.area)?.result.area?.unit ?? "area";
}
