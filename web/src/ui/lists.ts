export function unique<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

/** The first of the wishes that is on offer, else the first on offer. */
export function prefer<T>(offered: readonly T[], ...wishes: (T | undefined)[]): T | undefined {
  const granted = wishes.find((wish) => wish !== undefined && offered.includes(wish));
  return granted === undefined ? offered[0] : granted;
}

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;
