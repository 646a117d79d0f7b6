import { Anchor } from "@mantine/core";

import { placeOf } from "../literature/describe";
import { FigureTable } from "../ui/FigureTable";
import { DASH } from "../ui/format";
import { setUrlParams } from "../ui/useUrlParams";
import { Ratio } from "./Ratio";
import {
  bestRatios,
  byTable,
  type Entry,
  geometricMean,
  RATIO_NAMES,
  RATIOS,
  type TableSummary,
} from "./summary";

/** One line for each table of the sources. */
export function Overview({ entries }: { entries: readonly Entry[] }) {
  const means = RATIO_NAMES.map((name) => [
    RATIOS[name],
    (each: TableSummary) => <Ratio value={geometricMean(bestRatios(each.entries, name))} />,
  ]);
  const losses = (each: TableSummary) => {
    const ratios = bestRatios(each.entries, "area_cycles_ratio");
    return ratios.length
      ? `${ratios.filter((ratio) => ratio > 1).length} of ${ratios.length}`
      : DASH;
  };
  return (
    <FigureTable
      label="Summary by table"
      rows={byTable(entries)}
      columns={{
        Table: ({ source, table }) => (
          <Anchor
            component="button"
            inherit
            onClick={() => setUrlParams({ source, table, page: null })}
          >
            {placeOf({ source, table })}
          </Anchor>
        ),
        "Rows with one of ours": (each) =>
          `${each.entries.filter(({ best }) => best).length} of ${each.entries.length}`,
        ...(Object.fromEntries(means) as Record<string, (each: TableSummary) => React.ReactNode>),
        Losses: losses,
      }}
    />
  );
}
