export function unique<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

/** The first of the wishes that is on offer, else the first on offer. */
export function prefer<T>(offered: readonly T[], ...wishes: (T | undefined)[]): T | undefined {
  const granted = wishes.find((wish) => wish !== undefined && offered.includes(wish));
  return granted === undefined ? offered[0] : granted;
}

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The list with the value added, or without it if it was there. */
export function toggled<T>(values: readonly T[], value: T): T[] {
  return values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
}

/** The first of those that no other comes before. */
export function least<T>(values: readonly T[], compare: (a: T, b: T) => number): T | undefined {
  return values.length ? values.reduce((a, b) => (compare(b, a) < 0 ? b : a)) : undefined;
}
