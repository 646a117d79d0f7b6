const MOST_STEPS = 6;

/** Round whole numbers from 0, none beyond `end`. */
export function ticks(end: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(end / MOST_STEPS)));
  const step = power * ([1, 2, 5].find((factor) => end / (factor * power) <= MOST_STEPS) ?? 10);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}
