import type { Target } from "../api/types";
import { valueIn } from "../results/detail/values";
import { allFigures, type FigureKey, figureNamed, inSentence } from "../results/figures";
import type { Row } from "../results/rows";
import { formatCount } from "../ui/format";
import type { View } from "./view";

export interface Budget {
  caps: Map<FigureKey, number>;
  part?: Target;
}

const AMOUNT = /^(\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(\.\d*)? ?([kKM]?)$/;

/** Reads 20000, 20,000, 20k and 1.5M. Null for other text, such as the ambiguous "1,5". */
export function readAmount(text: string): number | null {
  const [, whole, fraction = "", suffix] = AMOUNT.exec(text.trim()) ?? [];
  if (whole === undefined) return null;
  const exponent = suffix ? (suffix === "M" ? 6 : 3) : 0;
  return Number(`${whole.replaceAll(/\D/g, "")}${fraction}e${exponent}`);
}

/** The tighter of each cap and the part's capacity. Null if nothing is capped. */
export function readBudget(view: View, parts: readonly Target[]): Budget | null {
  const part = parts.find(({ name }) => name === view.part);
  const caps = new Map<FigureKey, number>();
  for (const figure of allFigures()) {
    const typed = readAmount(view.caps.get(figure.key) ?? "");
    const capacity = valueIn(part?.capacity ?? undefined, figure);
    const most = Math.min(typed ?? Infinity, capacity ?? Infinity);
    if (most < Infinity) caps.set(figure.key, most);
  }
  return caps.size > 0 ? { caps, part } : null;
}

/** Whether a row meets every cap. A figure that was not measured meets none. */
export function isWithin({ caps, part }: Budget, row: Row): boolean {
  for (const [cap, most] of caps)
    if ((figureNamed(cap).value(row) ?? Infinity) > most) return false;
  return !(row.result.does_not_fit && row.result.config.target === part?.name);
}

/** What follows a cap's amount, as in "20,000 LUT" or "5 µs". */
export function capUnit(key: FigureKey): string {
  return inSentence(figureNamed(key).short_heading);
}

export function budgetText({ caps, part }: Budget): string {
  const amounts = [...caps].map(([cap, most]) => `${formatCount(most)} ${capUnit(cap)}`);
  return amounts.join(", ") + (part ? `, to fit ${part.name}` : "");
}
