import { Alert, Anchor, Checkbox, Group, Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";

import type { Row } from "../results/rows";
import { Empty } from "../ui/Empty";
import { plural } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Panel } from "../ui/Panel";
import { ChartControls } from "./ChartControls";
import { LatencyPlot } from "./LatencyPlot";
import { PLOT_HEIGHT } from "./Plot";
import { useChartView } from "./useChartView";

export function ChartPanel({ query }: { query: UseQueryResult<Row[]> }) {
  return (
    <Panel title="Latency against area">
      <Loaded query={query} what="the results" height={PLOT_HEIGHT}>
        {(rows) => <Chart rows={rows} />}
      </Loaded>
    </Panel>
  );
}

function Chart({ rows }: { rows: Row[] }) {
  const { selection, log, following, choose, follow, setLog } = useChartView(rows);
  if (!selection) {
    return (
      <Empty title="Nothing to plot yet" height={PLOT_HEIGHT}>
        A point needs an area, so it appears when a job that runs until synthesize or route ends.
      </Empty>
    );
  }
  const { plotted, clockless, options } = selection;
  return (
    <>
      <ChartControls selection={selection} onChange={choose} />
      {clockless > 0 && (
        <Alert color="gray" py={6} role="status">
          This view leaves out {plural(clockless, "result")} with no routed clock.{" "}
          <Anchor component="button" inherit onClick={() => choose({ metric: "cycles" })}>
            Show all in cycles
          </Anchor>
        </Alert>
      )}
      <LatencyPlot selection={selection} log={log} />
      <Group justify="space-between" gap="xs">
        <Text size="xs" c="dimmed">
          {plural(plotted.length, "result")}
          {!options.metric.includes("latency") && ", in cycles since none has a routed clock"}.{" "}
          {following ? (
            "The view follows the latest job."
          ) : (
            <Anchor component="button" inherit onClick={follow}>
              Follow the latest job
            </Anchor>
          )}
        </Text>
        <Checkbox
          size="xs"
          label="Logarithmic axes"
          checked={log}
          onChange={(event) => setLog(event.currentTarget.checked)}
        />
      </Group>
    </>
  );
}
