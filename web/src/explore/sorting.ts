import { type FigureKey, figureNamed, findFigure } from "../results/figures";
import type { Row } from "../results/rows";
import { naturalOrder, unique } from "../ui/lists";

const TEXTS: Record<string, (row: Row) => string> = {
  name: ({ result: { title } }: Row) => `${title.text} ${title.checks}`,
  level: ({ result: { config } }: Row) => String(config.level ?? "none"),
  target: ({ result: { config } }: Row) => config.target,
};

export interface Order {
  /** A figure's key, or one of `TEXTS`. */
  column: string;
  descending: boolean;
}

/** Reads the URL's `sort`: `cycles` ascends and `-cycles` descends. */
export function readOrder(text: string | null, fallback: FigureKey): Order {
  const name = text?.replace(/^-/, "") ?? "";
  const column = Object.hasOwn(TEXTS, name) ? name : findFigure(name)?.key;
  return column ? { column, descending: name !== text } : { column: fallback, descending: false };
}

/** Sorts by a column. What was not measured comes last in both directions. */
export function sortRows(rows: readonly Row[], { column, descending }: Order): Row[] {
  const text = TEXTS[column];
  const values = text ? ranks(rows.map(text)) : rows.map(figureNamed(column).value);
  const sign = descending ? -1 : 1;
  return rows
    .map((row, index) => ({ row, key: sign * (values[index] ?? sign * Number.MAX_VALUE) }))
    .sort((a, b) => a.key - b.key)
    .map(({ row }) => row);
}

function ranks(texts: string[]) {
  const places = new Map(
    unique(texts)
      .sort(naturalOrder)
      .map((text, place) => [text, place]),
  );
  return texts.map((text) => places.get(text));
}
