import { Badge, Group, Text } from "@mantine/core";

import type { Job } from "../api/types";

const COLOURS: Record<Job["status"], string> = {
  queued: "gray",
  running: "indigo",
  succeeded: "teal",
  failed: "red",
  cancelled: "gray",
};

/** The status, the stage, and why the job waits. */
export function JobStatus({ job }: { job: Job }) {
  const { status, stage, waiting } = job;
  const last = job.config.until;
  return (
    <>
      <Group gap={6} style={{ rowGap: 0 }}>
        <Badge color={COLOURS[status]}>{status}</Badge>
        <Text size="xs" c="dimmed" style={{ whiteSpace: "nowrap" }}>
          {status === "succeeded" ? "after" : "in"} {stage}
          {stage !== last && `, until ${last}`}
        </Text>
      </Group>
      {waiting && (
        <Text size="xs" mt={2} fw={waiting.reason === "no-worker" ? 600 : undefined}>
          Waiting: {waiting.message}
        </Text>
      )}
    </>
  );
}
