import { Stack } from "@mantine/core";

import type { Catalogue } from "../catalogue/queries";
import { ChartPanel } from "../chart/ChartPanel";
import { useResultRows } from "../results/queries";
import { ResultsPanel } from "../results/ResultsPanel";

export function Overview({ catalogue }: { catalogue: Catalogue }) {
  const rows = useResultRows(catalogue);
  return (
    <Stack>
      <ChartPanel query={rows} />
      <ResultsPanel query={rows} />
    </Stack>
  );
}
