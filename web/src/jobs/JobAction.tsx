import type { ButtonProps } from "@mantine/core";

import { ActionButton } from "../access/ActionButton";
import type { Job, Sweep } from "../api/types";
import { isOpen, useCancel, useMeasure, useRetrySweep } from "./queries";

/** Cancels a job that has not ended, and retries one that did not succeed. */
export function JobAction({ job, size }: { job: Job; size?: ButtonProps["size"] }) {
  const cancel = useCancel("jobs", job.id);
  const retry = useMeasure(job.config);
  if (job.status === "succeeded") return null;
  return (
    <ActionButton action={isOpen(job) ? cancel : retry} size={size ?? "xs"}>
      {isOpen(job) ? "Cancel" : "Retry"}
    </ActionButton>
  );
}

export function SweepAction({ sweep }: { sweep: Sweep }) {
  const cancel = useCancel("sweeps", sweep.id);
  const retry = useRetrySweep(sweep);
  if (sweep.status === "succeeded") return null;
  return (
    <ActionButton action={isOpen(sweep) ? cancel : retry}>
      {isOpen(sweep) ? "Cancel the sweep" : "Retry the sweep"}
    </ActionButton>
  );
}
