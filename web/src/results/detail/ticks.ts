import { scaleLinear } from "d3-scale";

/** Round whole numbers from 0, none beyond `end`. */
export function ticks(end: number): number[] {
  return scaleLinear([0, end], [0, 1]).ticks(4).filter(Number.isInteger);
}
