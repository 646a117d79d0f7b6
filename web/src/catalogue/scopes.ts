import type { Design } from "../api/types";

/** The kinds of circuit, in the order in which the catalogue lists them. */
export const SCOPES: Record<Design["scope"], { name: string; heading: string }> = {
  kem: { name: "complete KEM", heading: "Complete KEMs" },
  signature: { name: "complete signature scheme", heading: "Complete signature schemes" },
  codesign: { name: "co-design", heading: "Hardware and software co-designs" },
  multiplier: { name: "multiplier", heading: "Multipliers" },
  hash: { name: "hash", heading: "Hash functions" },
};
