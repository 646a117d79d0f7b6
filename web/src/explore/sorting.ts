import { configName, configSettings } from "../catalogue/describe";
import { type FigureKey, FIGURES, isFigure } from "../results/figures";
import type { Row } from "../results/rows";
import { naturalOrder, unique } from "../ui/lists";

const TEXTS = {
  name: ({ result: { config } }: Row) => `${configName(config)} ${configSettings(config)}`,
  level: ({ result: { config } }: Row) => String(config.level ?? "none"),
  target: ({ result: { config } }: Row) => config.target,
};

export interface Order {
  column: FigureKey | keyof typeof TEXTS;
  descending: boolean;
}

/** `cycles` ascends and `-cycles` descends. */
export function readOrder(text: string | null, fallback: FigureKey): Order {
  const name = text?.replace(/^-/, "") ?? "";
  if (!isFigure(name) && !Object.hasOwn(TEXTS, name))
    return { column: fallback, descending: false };
  return { column: name as Order["column"], descending: name !== text };
}

/** What was not measured comes last either way. */
export function sortRows(rows: readonly Row[], { column, descending }: Order): Row[] {
  const values = isFigure(column)
    ? rows.map(FIGURES[column].value)
    : ranks(rows.map(TEXTS[column]));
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
