import { Alert, Group, Stack } from "@mantine/core";

import type { Job } from "../api/types";
import { ConfigFacts } from "../catalogue/ConfigFacts";
import { formatMoment } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Section } from "../ui/Section";
import { UrlDrawer } from "../ui/UrlDrawer";
import { setUrlParams } from "../ui/useUrlParams";
import { CancelButton } from "./CancelButton";
import { JobCycles } from "./JobCycles";
import { JobLogs } from "./JobLogs";
import classes from "./jobs.module.css";
import { JobStatus } from "./JobStatus";
import { useJob } from "./queries";

export function openJob(id: string): void {
  setUrlParams({ job: id });
}

export function JobDrawer() {
  return (
    <UrlDrawer param="job" title="Job">
      {(id) => <LoadedJob key={id} id={id} />}
    </UrlDrawer>
  );
}

function LoadedJob({ id }: { id: string }) {
  return (
    <Loaded query={useJob(id)} what="the job">
      {(job) => <JobDetail job={job} />}
    </Loaded>
  );
}

function JobDetail({ job }: { job: Job }) {
  return (
    <Stack gap="lg">
      <Group justify="space-between" align="flex-start">
        <div>
          <JobStatus job={job} />
        </div>
        <CancelButton job={job} />
      </Group>
      {job.error && (
        <Alert color="red" title={job.error.kind}>
          <div className={classes.message}>{job.error.message}</div>
        </Alert>
      )}
      <ConfigFacts
        config={job.config}
        more={{
          Label: job.config.label,
          Cycles: <JobCycles job={job} />,
          Submitted: formatMoment(job.created_at),
          Finished: job.finished_at && formatMoment(job.finished_at),
          Id: job.id,
        }}
      />
      <Section title="Logs">
        <JobLogs job={job} />
      </Section>
    </Stack>
  );
}
