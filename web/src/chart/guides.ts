/** Lines of equal product, and labels that keep clear of each other. */

import { type Frame, MARGIN, roundValues, scaleOf } from "./scale";
import type { Mark, Spot } from "./spec";

const SAMPLES = 48;
const MOST_LABELS = 40;
const LETTER = 6.2;
const LINE = 13;
const CLEARANCE = 10;

/** Lines on which x × y × `scale` is a round number, each from the top left to the bottom right. */
export function equalProducts({ x, y }: Frame, scale: number): { value: number; line: Spot[] }[] {
  const product = (share: number) => x.at(share) * y.at(share) * scale;
  const straight = x.log && y.log;
  const values = roundValues(
    straight ? [product(0.1), product(0.9)] : [product(0.15), product(0.85)],
    true,
    5,
  );
  return values.map((value) => {
    const xAt = (height: number) => value / scale / height;
    const range = [
      Math.max(x.range[0], xAt(y.range[1])),
      Math.min(x.range[1], xAt(y.range[0])),
    ] as const;
    const along = scaleOf({ title: "", log: true, range, ticks: [] });
    const steps = straight ? 1 : SAMPLES;
    const xs = Array.from({ length: steps + 1 }, (_, step) => along.at(step / steps));
    return { value, line: xs.map((each) => ({ x: each, y: value / scale / each })) };
  });
}

type Label = Spot & { text: string };

/** Places each label above its point and to one side, leaving out any that would cover something. */
export function placeLabels(frame: Frame, labels: readonly Label[], marks: readonly Mark[]) {
  const placed: (Label & { side: "left" | "right" })[] = [];
  const taken = marks.map(frame.pixel).map(([x, y]) => ({ from: x - 3, to: x + 3, middle: y }));
  for (const label of labels.filter(frame.holds).slice(0, MOST_LABELS)) {
    const [x, y] = frame.pixel(label);
    const [length, middle] = [LETTER * label.text.length, y - LINE / 2];
    const room = [
      { side: "right" as const, from: x + CLEARANCE, to: x + CLEARANCE + length, middle },
      { side: "left" as const, from: x - CLEARANCE - length, to: x - CLEARANCE, middle },
    ].find(
      ({ from, to }) =>
        MARGIN.l < from &&
        to < MARGIN.l + frame.width &&
        !taken.some((o) => from < o.to && o.from < to && Math.abs(middle - o.middle) < LINE - 2),
    );
    if (!room) continue;
    taken.push(room);
    placed.push({ ...label, side: room.side });
  }
  return placed;
}
