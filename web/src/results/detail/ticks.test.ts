import { expect, test } from "vitest";

import { ticks } from "./ticks";

test.each([
  [1, [0, 1]],
  [25, [0, 5, 10, 15, 20, 25]],
  [530, [0, 100, 200, 300, 400, 500]],
  [1_630_000, [0, 500_000, 1_000_000, 1_500_000]],
])("a call of %d cycles has the ticks %j", (end, expected) => {
  expect(ticks(end)).toEqual(expected);
});
