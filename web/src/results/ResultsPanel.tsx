import { Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";

import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Panel } from "../ui/Panel";
import { ExportButtons } from "./ExportButtons";
import { ResultsTable } from "./ResultsTable";
import type { Row } from "./rows";

export function ResultsPanel({ query }: { query: UseQueryResult<Row[]> }) {
  return (
    <Panel title="Results" actions={query.data?.length ? <ExportButtons /> : null}>
      <Loaded query={query} what="the results" height={120}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty title="No results yet">
              A job’s figures are listed here once it has ended and its outputs were verified.
            </Empty>
          ) : (
            <>
              <ResultsTable rows={rows} />
              <Text size="xs" c="dimmed">
                A dash is a figure that was not measured. “Older” means that the RTL or the tools
                have changed since. Areas and clocks of different FPGA families do not compare, so
                they sort family by family.
              </Text>
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
