/** The figures of a row: how each is read, written and defined. */

import { formatCount, formatReal } from "../ui/format";
import type { Row } from "./rows";

export interface Figure {
  heading: string;
  definition: string;
  value: (row: Row) => number | null | undefined;
  format: (value: number | null | undefined) => string;
  /** Whether it means the same on every FPGA family. */
  portable?: true;
}

export const FIGURES = {
  cycles: {
    heading: "Cycles",
    definition: "From the first input to the last output; the median over the benchmark inputs",
    value: (row) => row.figures.cycles,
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
    definition: "All resources as one number, in the family’s unit",
    value: (row) => row.result.area?.total,
    format: formatCount,
  },
  clock: {
    heading: "Clock (MHz)",
    definition: "After routing; the median over the seeds",
    value: (row) => row.result.timing?.fmax_mhz,
    format: formatReal,
  },
  latency: {
    heading: "Latency (µs)",
    definition: "Cycles / clock",
    value: (row) => row.figures.latency_us,
    format: formatReal,
  },
  areaCycles: {
    heading: "Area × cycles",
    definition: "Needs no clock, and is not the AT product",
    value: (row) => row.figures.area_cycles,
    format: formatCount,
  },
  at: {
    heading: "AT (area × ms)",
    definition: "Area × latency in milliseconds",
    value: (row) => row.figures.at,
    format: formatReal,
  },
} satisfies Record<string, Figure>;

/** Ascending, but family by family where the families' numbers cannot be compared. */
export function compareRows(figure: Figure, a: Row, b: Row): number {
  const byFamily = figure.portable ? 0 : a.family.localeCompare(b.family);
  return byFamily || (figure.value(a) ?? 0) - (figure.value(b) ?? 0);
}
