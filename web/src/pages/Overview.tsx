import { Stack } from "@mantine/core";

import type { Catalogue } from "../catalogue/queries";
import { ChartPanel } from "../chart/ChartPanel";
import { JobsPanel } from "../jobs/JobsPanel";
import { useResultRows } from "../results/queries";
import { ResultsPanel } from "../results/ResultsPanel";
import { RunForm } from "../run/RunForm";
import { Panel } from "../ui/Panel";
import classes from "./Overview.module.css";

export function Overview({ catalogue }: { catalogue: Catalogue }) {
  const rows = useResultRows(catalogue);
  return (
    <Stack>
      <div className={classes.columns}>
        <Panel title="New job">
          <RunForm catalogue={catalogue} />
        </Panel>
        <Stack miw={0}>
          <ChartPanel query={rows} />
          <JobsPanel />
        </Stack>
      </div>
      <ResultsPanel query={rows} />
    </Stack>
  );
}
