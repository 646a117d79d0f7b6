/** The definitions on a result's page, by the heading under which the page shows each. */

import { allFigures } from "../figures";

/** Those of the terms that are no figure. The server defines the figures. */
const OTHER_TERMS = {
  Products: "The ring products in one such operation of the scheme.",
  Active: "The cycles in which the stream moved a beat, or the unit was busy.",
  Share: "Active cycles / all cycles of the call.",
  "LUT share": "Of the sum over all instances.",
  Logic: "The time in cells along the path.",
  Routing: "The time in wires along the path.",
  "RTL fingerprint": "The digest of the design’s sources and its design.toml.",
  "Tools fingerprint": "The digest of the tool builds, the scripts and the model of its steps.",
};

export function definitionsByHeading(): Record<string, string> {
  const ofFigures = allFigures().map(({ heading, definition }) => [heading, definition] as const);
  return { ...OTHER_TERMS, ...Object.fromEntries(ofFigures) };
}
