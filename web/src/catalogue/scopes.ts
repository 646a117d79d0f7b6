import type { Design } from "../api/types";

type Kind = NonNullable<Design["scope"]> | "unverified";

/** The kinds of circuit, in the order in which the catalogue lists them. */
export const SCOPES: Record<Kind, { name: string; heading: string }> = {
  kem: { name: "complete KEM", heading: "Complete KEMs" },
  signature: { name: "complete signature scheme", heading: "Complete signature schemes" },
  codesign: { name: "co-design", heading: "Hardware and software co-designs" },
  multiplier: { name: "multiplier", heading: "Multipliers" },
  hash: { name: "hash", heading: "Hash functions" },
  unverified: { name: "not verified", heading: "Not verified: area and clock only" },
};

export function kindOf({ scope }: Design): Kind {
  return scope ?? "unverified";
}
