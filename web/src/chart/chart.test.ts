import { expect, test } from "vitest";

import { draws } from "../testing/rows";
import { equalProducts } from "./guides";
import { frameOf } from "./scale";
import type { ChartSpec, Mark } from "./spec";
import { traces } from "./traces";

function spec(marks: Mark[], xLog = true, yLog = true, name = "series"): ChartSpec {
  const [x, y] = [
    { title: "x", log: xLog },
    { title: "y", log: yLog },
  ];
  return { x, y, series: [{ name, style: 0, marks }], notes: [] };
}

test("any marks fit their frame, between ticks, and a guide keeps its product within it", () => {
  const draw = draws(2);
  const value = () => draw(999) * 10 ** (draw(7) - 3);
  for (let round = 0; round < 300; round++) {
    const marks = Array.from({ length: draw(4) }, () => ({ id: "", x: value(), y: value() }));
    const frame = frameOf(spec(marks, draw(2) === 1, draw(2) === 1), 800, 400);
    expect(marks.every(frame.holds)).toBe(true);
    expect(Math.min(frame.x.ticks.length, frame.y.ticks.length)).toBeGreaterThan(1);
    const guides = equalProducts(frame, 1e-3);
    expect(guides.length).toBeGreaterThan(0);
    const isSound = ({ value, line }: (typeof guides)[number]) =>
      line.every(
        ({ x, y }) =>
          Math.abs((x * y * 1e-3) / value - 1) < 1e-9 &&
          [frame.x.share(x), frame.y.share(y)].every((share) => Math.abs(share - 0.5) < 0.5001),
      );
    expect(guides.every(isSound)).toBe(true);
  }
});

test("markup in a name or a label is escaped", () => {
  const chart = {
    ...spec([{ id: "", x: 1, y: 1 }], true, true, "<i>"),
    labels: [{ x: 1, y: 1, text: "<sub>&amp;" }],
  };
  const drawn = JSON.stringify(traces(chart, frameOf(chart, 800, 400), "light", true));
  expect(drawn).toContain("&lt;i&gt;");
  expect(drawn).toContain("&lt;sub&gt;&amp;amp;");
});
