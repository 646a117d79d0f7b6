import { Table, VisuallyHidden } from "@mantine/core";
import { useState } from "react";

import type { Job } from "../api/types";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Pager } from "../ui/Pager";
import { Panel } from "../ui/Panel";
import { Scroller } from "../ui/Scroller";
import { JobRow } from "./JobRow";
import { useJobs } from "./queries";

export function JobsPanel() {
  const [cursors, setCursors] = useState<string[]>([]);
  const jobs = useJobs(cursors.at(-1));
  const next = jobs.data?.next;
  const forward = (cursor: string) => {
    if (cursor !== cursors.at(-1)) setCursors([...cursors, cursor]);
  };
  return (
    <Panel title="Jobs">
      <Loaded query={jobs} what="the jobs" height={120}>
        {({ items }) => <JobsTable jobs={items} />}
      </Loaded>
      <Pager
        position={`Page ${cursors.length + 1}`}
        onPrevious={cursors.length ? () => setCursors(cursors.slice(0, -1)) : undefined}
        onNext={next ? () => forward(next) : undefined}
      />
    </Panel>
  );
}

function JobsTable({ jobs }: { jobs: Job[] }) {
  if (jobs.length === 0) {
    return (
      <Empty title="No jobs yet">
        Submit one with the form, with “pqhw submit” or through the API, and follow it here.
      </Empty>
    );
  }
  return (
    <Scroller label="Table of jobs">
      <Table>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Configuration</Table.Th>
            <Table.Th>Target</Table.Th>
            <Table.Th>Status</Table.Th>
            <Table.Th ta="right">Cycles</Table.Th>
            <Table.Th pos="relative">
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {jobs.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
        </Table.Tbody>
      </Table>
    </Scroller>
  );
}
