import type { Target } from "../api/types";
import { FIGURES } from "../results/figures";
import type { Row } from "../results/rows";
import { formatCount } from "../ui/format";
import { type Cap, CAPS, type View } from "./view";

export interface Budget {
  caps: Map<Cap, number>;
  part?: Target;
}

const AMOUNT = /^(\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(\.\d*)? ?([kKM]?)$/;

/** Reads 20000, 20,000, 20k and 1.5M. "1,5" could be either of two numbers, and so is none. */
export function readAmount(text: string): number | null {
  const [, whole, fraction = "", suffix] = AMOUNT.exec(text.trim()) ?? [];
  if (whole === undefined) return null;
  const exponent = suffix ? (suffix === "M" ? 6 : 3) : 0;
  return Number(`${whole.replaceAll(/\D/g, "")}${fraction}e${exponent}`);
}

/** The tighter of each cap and the part's capacity. Null if nothing is capped. */
export function readBudget(view: View, parts: readonly Target[]): Budget | null {
  const part = parts.find(({ name }) => name === view.part);
  const capacity: Partial<Record<Cap, number>> = part?.capacity ?? {};
  const caps = CAPS.map(
    (cap) =>
      [cap, Math.min(readAmount(view.caps[cap]) ?? Infinity, capacity[cap] ?? Infinity)] as const,
  );
  const set = new Map(caps.filter(([, most]) => most < Infinity));
  return set.size > 0 ? { caps: set, part } : null;
}

/** A figure that was not measured is not known to be within its cap. */
export function isWithin({ caps, part }: Budget, row: Row): boolean {
  for (const [cap, most] of caps) if ((FIGURES[cap].value(row) ?? Infinity) > most) return false;
  return !(row.result.does_not_fit && row.result.config.target === part?.name);
}

export const CAP_UNITS: Record<Cap, string> = {
  lut: "LUT",
  ff: "FF",
  bram: "BRAM",
  dsp: "DSP",
  area: "area",
  memory_bits: "memory bits",
  cycles: "cycles",
  latency: "µs",
};

export function budgetText({ caps, part }: Budget): string {
  const amounts = [...caps].map(([cap, most]) => `${formatCount(most)} ${CAP_UNITS[cap]}`);
  return amounts.join(", ") + (part ? `, to fit ${part.name}` : "");
}
