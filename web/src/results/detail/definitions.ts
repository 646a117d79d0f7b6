/** By the heading under which the page shows the figure. They follow docs/measuring.md. */

import type { Result } from "../../api/types";
import { GATE_EQUIVALENTS } from "../figures";

const COMMON = {
  Cycles:
    "From the first input offered until the last output has left and the core is ready again, with no stalls. The median over the benchmark inputs.",
  Min: "The fewest cycles among the benchmark inputs.",
  Max: "The most cycles among the benchmark inputs.",
  Compute:
    "The cycles in which a unit is busy: all arithmetic, but not plain loading and unloading. Papers often quote this one.",
  Bus: "The other cycles of a co-design, in which its accelerator waits for the bus.",
  Clock: "After routing, with a register on every port. The median over the seeds.",
  "Latency (µs)": "Cycles / clock.",
  "Area × cycles": "Total area × cycles. It needs no clock, and is not an AT product.",
  AT: "Total area × latency in milliseconds.",
  "Cycles a block": "Cycles / blocks of the payload, so it includes the call’s fixed cost.",
  "Gb/s": "The payload’s bits / latency.",
  Products: "The ring products in one such operation of the scheme.",
  Active: "The cycles in which the stream moved a beat, or the unit was busy.",
  Share: "Active cycles / all cycles of the call.",
  FF: "Flip-flops.",
  SEC: "Slice equivalent cost: LUT/4 + FF/8 + 200 BRAM + 100 DSP.",
  "Carry bits":
    "All bits of all carry chains. Each takes a LUT’s place in a slice, but one that needs no logic counts in neither LUT nor the total.",
  "LUT share": "Of the sum over all instances.",
  Logic: "The time in cells along the path.",
  Routing: "The time in wires along the path.",
  "RTL fingerprint": "The digest of the design’s sources and its design.toml.",
  "Tools fingerprint": "The digest of the tool builds, the scripts and the model of its steps.",
};

const LATTICE = {
  LUT: "LUT4, plus 2 for each CCU2C and 6 for each DPR16X4.",
  BRAM: "Blocks of 18 kbit.",
  DSP: "MULT18X18D blocks.",
  "Total area": "max(LUT, FF) + 402 BRAM + 536 DSP, so that no resource is free.",
};

const XILINX = {
  LUT: "LUT1 to LUT6, INV, SRL, and distributed RAM by the LUTs that it occupies.",
  BRAM: "Tiles of 36 kbit, a RAMB18 being 0.5.",
  DSP: "DSP48 blocks.",
  "Total area": "ceil(max(LUT/4, FF/8) + 212 BRAM + 134.5 DSP), so that no resource is free.",
};

const ASIC = {
  Clock: "Before layout: cell delays and setup times, with a register on every port.",
  "Total area": "Gate equivalents: the cell area over that of the library’s smallest NAND2.",
  "Cell area": "The sum of the standard cells’ areas.",
  "Memory bits": "Words × width of each memory, once for each read port.",
};

const BY_UNIT: Record<string, object> = { eSlice: XILINX, [GATE_EQUIVALENTS]: ASIC };

export function definitionsFor({ area }: Result): Record<string, string> {
  const totalOnly = { "Total area": "All resources as one number." };
  return { ...COMMON, ...(area ? (BY_UNIT[area.unit] ?? LATTICE) : totalOnly) };
}
