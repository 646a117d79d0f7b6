import { Text } from "@mantine/core";

import type { Job } from "../api/types";
import { DASH, formatCount } from "../ui/format";

/** Each operation's cycles, which are known as soon as simulation has ended. */
export function JobCycles({ job, most = Infinity }: { job: Job; most?: number }) {
  const operations = Object.entries(job.result?.operations ?? {});
  if (operations.length === 0) return DASH;
  return (
    <>
      {operations.slice(0, most).map(([name, { cycles }]) => (
        <div key={name} style={{ whiteSpace: "nowrap" }}>
          <Text span size="xs" c="dimmed">
            {name}
          </Text>{" "}
          {formatCount(cycles)}
        </div>
      ))}
      {operations.length > most && (
        <Text size="xs" c="dimmed">
          and {operations.length - most} more
        </Text>
      )}
    </>
  );
}
