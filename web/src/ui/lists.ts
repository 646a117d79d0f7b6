export function unique<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

/** The first of `preferred` that is in `offered`; the first of `offered` if none is. */
export function prefer<T>(offered: readonly T[], ...preferred: (T | undefined)[]): T | undefined {
  const found = preferred.find((value) => value !== undefined && offered.includes(value));
  return found === undefined ? offered[0] : found;
}

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The list with the value added, or without it if it was there. */
export function toggled<T>(values: readonly T[], value: T): T[] {
  return values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
}

/** The smallest value by `compare`; the earliest if several tie. */
export function least<T>(values: readonly T[], compare: (a: T, b: T) => number): T | undefined {
  return values.length ? values.reduce((a, b) => (compare(b, a) < 0 ? b : a)) : undefined;
}
