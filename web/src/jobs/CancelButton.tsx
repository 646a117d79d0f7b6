import { Button, Text } from "@mantine/core";

import { useMay } from "../access/queries";
import type { Job } from "../api/types";
import { isOpen, useCancelJob } from "./queries";

export function CancelButton({ job }: { job: Job }) {
  const cancel = useCancelJob();
  if (!useMay("submit") || !isOpen(job)) return null;
  return (
    <>
      <Button
        size="compact-xs"
        variant="default"
        loading={cancel.isPending}
        onClick={() => cancel.mutate(job.id)}
      >
        Cancel
      </Button>
      {cancel.error && (
        <Text size="xs" c="var(--mantine-color-error)" role="alert">
          {cancel.error.message}
        </Text>
      )}
    </>
  );
}
