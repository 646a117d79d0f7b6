import type { components } from "../api/schema";
import { placeOf } from "../literature/describe";

export type Scoreboard = components["schemas"]["Scoreboard"];
export type Entry = components["schemas"]["Entry"];
export type Ours = components["schemas"]["Ours"];

export const RATIOS = {
  cycles_ratio: "Cycles",
  area_ratio: "Area",
  area_cycles_ratio: "Area × cycles",
} as const;
export type RatioName = keyof typeof RATIOS;
export const RATIO_NAMES = Object.keys(RATIOS) as RatioName[];

export interface TableSummary {
  source: string;
  table: string | null;
  entries: Entry[];
}

export function byTable(entries: readonly Entry[]): TableSummary[] {
  const tables = new Map<string, TableSummary>();
  for (const entry of entries) {
    const { source, table } = entry.published;
    const summary = tables.get(placeOf(entry.published)) ?? { source, table, entries: [] };
    summary.entries.push(entry);
    tables.set(placeOf(entry.published), summary);
  }
  return [...tables.values()];
}

export function bestRatios(entries: readonly Entry[], name: RatioName): number[] {
  return entries.flatMap(({ best }) => best?.[name] ?? []);
}

export function geometricMean(values: readonly number[]): number | null {
  if (!values.length) return null;
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Each distinct note with its number, in the order of first use. */
export function numberNotes(entries: readonly Entry[]): Map<string, number> {
  const notes = new Set(entries.flatMap((entry) => entry.notes));
  return new Map([...notes].map((note, place) => [note, place + 1]));
}
