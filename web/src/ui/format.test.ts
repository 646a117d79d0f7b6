import { expect, test } from "vitest";

import { formatCount, formatReal } from "./format";

test.each([
  [null, "—", "—"],
  [undefined, "—", "—"],
  [0, "0", "0.000"],
  [28.5, "28.5", "28.50"],
  [1234567, "1,234,567", "1,234,567"],
])("%s is %s as a count and %s as a real", (value, count, real) => {
  expect([formatCount(value), formatReal(value)]).toEqual([count, real]);
});

test("a small real keeps its digits", () => {
  expect(formatReal(0.000012346)).toBe("0.00001235");
});
