import { expect, test } from "vitest";

import "../testing/rows";
import type { Core } from "./queries";
import { barCaveat } from "./words";

const coreWith = (more: object) =>
  ({
    figures: { operations: { sign: { expected_attempts: 4.36 }, verify: {} } },
    ...{ config: {}, memory: {}, ...more },
  }) as unknown as Core;

test("a bar of time says which operation is a mean, and a bar of area does not", () => {
  expect(barCaveat(coreWith({}), "at", "ML-DSA")).toBe("mean time of sign");
  expect(barCaveat(coreWith({}), "area", "ML-DSA")).toBe("");
});

test("a bar has every caveat of the table, once", () => {
  const core = coreWith({ config: { revision: "ab" }, too_large: "LUT", caution: "imported" });
  expect(barCaveat(core, "area", "mine")).toBe("too large for this part, upload, imported");
  expect(barCaveat(core, "area", "mine (imported)")).toBe("too large for this part, upload");
});

test("a bar of area says once that a memory is left out", () => {
  const memory = { area: 0 };
  const caution = "system that runs on CPU, measured without its memory";
  expect(barCaveat(coreWith({ memory }), "area", "ASIC")).toBe("without its memory");
  expect(barCaveat(coreWith({ memory, caution }), "area", "SoC")).toBe(caution);
});
