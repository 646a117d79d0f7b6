/** Published rows on our chart, only where a figure means the same. They are on no front. */

import type { ChartSpec, Mark, Series } from "../chart/spec";
import { placeOf, subjectOf } from "../literature/describe";
import type { Published } from "../literature/queries";
import type { FigureKey } from "../results/figures";
import { plural } from "../ui/format";
import { unique } from "../ui/lists";
import type { Selection } from "./selection";
import type { View } from "./view";

export interface Quote {
  row: Published;
  mark: Mark;
  /** How it differs from our figures. */
  remarks: string[];
}

const XILINX: (string | null)[] = ["xc7", "xcup"];

/** The row's figure as we define it on this family, or null. */
function quotedFigure(row: Published, key: FigureKey, family: string): number | null {
  const onXilinx = XILINX.includes(family);
  const sameCells = row.family
    ? row.family === family || (onXilinx && XILINX.includes(row.family))
    : onXilinx && Boolean(row.eslice ?? row.sec);
  const area = onXilinx ? row.eslice : null;
  const figures: Partial<Record<FigureKey, number | null>> = {
    cycles: row.cycles,
    // Beside cycles that count transfers, ours without them would flatter.
    compute: row.includes_transfers === false ? row.cycles : null,
    area,
    area_cycles: area && row.cycles && area * row.cycles,
    sec: onXilinx ? row.sec : null,
    ...(sameCells ? { lut: row.lut, ff: row.ff } : {}),
    ...(row.family === family ? { clock: row.fmax_mhz, latency: row.latency_us } : {}),
  };
  const value = figures[key];
  return value && value > 0 ? value : null;
}

export function quotesFor(rows: readonly Published[], selection: Selection, view: View): Quote[] {
  const { x, y, family } = selection;
  return rows.filter(isRelevant(selection, view)).flatMap((row) => {
    const [across, up] = [quotedFigure(row, x, family), quotedFigure(row, y, family)];
    if (up === null || (across === null && y !== "cycles" && y !== "compute")) return [];
    return [
      {
        row,
        mark: { id: `published-${row.id}`, x: across, y: up },
        remarks: remarks(row, selection),
      },
    ];
  });
}

/** Hardware of the kind in view. A co-design's cycles count the host, which ours leave out. */
function isRelevant({ operation, shown, overBudget }: Selection, { filters }: View) {
  const ours = [shown, overBudget].flat();
  const scopes = new Set<string | null>(ours.map(({ group }) => group.scope));
  const schemes = new Set(ours.map(({ result }) => result.config.scheme));
  const sets = new Set(ours.map(({ result }) => result.config.set));
  const passes = (name: string, value: string | number | null) =>
    filters.get(name)?.includes(String(value ?? "none")) ?? true;
  return (row: Published) => {
    const scope = row.scope === "ntt" ? "multiplier" : row.scope;
    const itsSchemes = [row.scheme, ...row.serves_schemes];
    return (
      row.operation === operation &&
      row.kind !== "software" &&
      scope !== "codesign" &&
      scopes.has(scope) &&
      passes("level", row.level) &&
      passes("set", row.set) &&
      (scope !== "multiplier" || row.set === null || sets.has(row.set)) &&
      (!(filters.has("scheme") || filters.has("design")) ||
        itsSchemes.some((each) => schemes.has(each)))
    );
  };
}

function remarks(row: Published, { x, y, family }: Selection): string[] {
  const usesArea = [x, y].some(
    (key) => !["cycles", "compute"].includes(key) && quotedFigure(row, key, family),
  );
  const wholeScheme = row.scope === "kem" || row.scope === "signature";
  const some = [
    row.kind === "asic" && "An ASIC.",
    row.kind === "estimate" && "An estimate.",
    row.includes_transfers === false && y !== "compute" && "Its cycles leave transfers out.",
    row.includes_transfers === null && "Not stated whether its cycles count transfers.",
    row.derived.includes("cycles") && "Its cycles are derived.",
    usesArea && row.includes_hash === false && "Its area leaves out the hash core.",
    usesArea &&
      row.includes_hash === null &&
      wholeScheme &&
      "Not stated whether its area has the hash core.",
    usesArea &&
      row.derived.includes(x === "sec" || y === "sec" ? "sec" : "eslice") &&
      "Its area is derived from its resources.",
    usesArea && row.family !== family && `Its FPGA family is ${row.family ?? "not stated"}.`,
    row.scope !== "multiplier" &&
      row.serves_operations.length > 0 &&
      `Its circuit serves ${row.serves_operations.join(", ")}.`,
    row.serves_levels.length > 1 && `Its circuit serves levels ${row.serves_levels.join(", ")}.`,
    row.serves_schemes.length > 1 && `Its circuit serves ${row.serves_schemes.join(", ")}.`,
    row.revision && `Algorithm revision: ${row.revision}.`,
  ];
  return some.filter((each) => typeof each === "string" && each !== "") as string[];
}

export function quoteName(row: Published): string {
  return `${row.design} · ${subjectOf(row)}`;
}

export function withQuotes(spec: ChartSpec, quotes: Quote[]): ChartSpec {
  if (quotes.length === 0) return spec;
  const cautioned = quotes.filter(({ row }) => row.caution);
  const designs = unique(quotes.map(({ row }) => row.design));
  const named = Map.groupBy(
    quotes,
    ({ row }) => `${row.design} (published${row.caution ? ", with a caution" : ""})`,
  );
  const stars = [...named].map(([name, some]): Series => {
    const [{ row }] = some as [Quote];
    const marks = some.map(({ mark }) => mark);
    return {
      name,
      marks,
      foreign: true,
      hollow: Boolean(row.caution),
      style: designs.indexOf(row.design),
    };
  });
  const tally = Map.groupBy(
    quotes.flatMap((quote) => quote.remarks),
    (remark) => remark,
  );
  return {
    ...spec,
    series: [...spec.series, ...stars],
    gutter: "cycles only",
    notes: [
      ...spec.notes,
      `Stars: ${plural(quotes.length, "published row")}, measured with other tools and on no front; their areas are only indicative.`,
    ],
    footnotes: [
      ...[...tally].map(
        ([remark, { length }]) =>
          `For ${length === quotes.length ? "each star" : plural(length, "star")}: ${remark}`,
      ),
      ...unique(cautioned.map(({ row }) => `Caution on ${quoteName(row)}: ${row.caution ?? ""}`)),
      ...unique(quotes.map(({ row }) => `Source: ${row.citation ?? placeOf(row)}`)),
    ],
  };
}
