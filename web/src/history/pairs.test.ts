import { expect, test } from "vitest";

import { moduleChanges } from "./pairs";

const unit = (name: string, lut: number) => ({
  instance: `top.${name}`,
  module: name,
  lut,
  ff: 0,
  bram: 0,
  dsp: 0,
});

test("a module that is added or removed is a change too", () => {
  const changes = moduleChanges([unit("a", 10), unit("b", 5)], [unit("a", 11), unit("c", 20)]);
  expect(changes.map(({ instance, base, head }) => [instance, base?.lut, head?.lut])).toEqual([
    ["c", undefined, 20],
    ["b", 5, undefined],
    ["a", 10, 11],
  ]);
});
