import { expect, test } from "vitest";

import { formatShare } from "./Share";

test.each([
  [0, 0, "0.0%"],
  [1, 3, "33.3%"],
  [1, 100_000, "<0.1%"],
  [99_999, 100_000, ">99.9%"],
  [5, 5, "100.0%"],
  [83_641, 83_640, ">100%"],
])("%d of %d is %s", (part, whole, text) => {
  expect(formatShare(part, whole)).toBe(text);
});
