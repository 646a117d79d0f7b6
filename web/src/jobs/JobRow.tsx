import { Button, Group, Table, Text } from "@mantine/core";

import type { Job } from "../api/types";
import { ConfigSummary } from "../catalogue/ConfigSummary";
import { openResult } from "../results/detail/ResultDrawer";
import { CancelButton } from "./CancelButton";
import { JobCycles } from "./JobCycles";
import { openJob } from "./JobDrawer";
import { JobStatus } from "./JobStatus";

export function JobRow({ job }: { job: Job }) {
  const { config, error, result_id: resultId } = job;
  return (
    <Table.Tr>
      <Table.Td>
        <ConfigSummary
          config={config}
          labels={config.label ? [config.label] : []}
          onOpen={() => openJob(job.id)}
        />
      </Table.Td>
      <Table.Td style={{ whiteSpace: "nowrap" }}>{config.target}</Table.Td>
      <Table.Td maw={300}>
        <JobStatus job={job} />
        {error && (
          <Text size="xs" mt={2} lineClamp={2} style={{ overflowWrap: "anywhere" }}>
            <b>{error.kind}</b>: {error.message}
          </Text>
        )}
      </Table.Td>
      <Table.Td ta="right">
        <JobCycles job={job} most={2} />
      </Table.Td>
      <Table.Td>
        <Group gap={6} justify="flex-end">
          <CancelButton job={job} />
          {resultId && (
            <Button size="compact-xs" variant="default" onClick={() => openResult(resultId)}>
              Result
            </Button>
          )}
          <Button size="compact-xs" variant="default" onClick={() => openJob(job.id)}>
            Logs
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
