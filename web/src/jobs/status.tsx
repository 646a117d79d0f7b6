import { Badge, VisuallyHidden } from "@mantine/core";

import type { Job, Stage } from "../api/types";
import classes from "./jobs.module.css";
import type { Status } from "./queries";

export const STAGES: Stage[] = ["simulate", "synthesize", "route"];

export const COLOURS: Record<Status, string> = {
  succeeded: "teal",
  failed: "red",
  cancelled: "gray",
  running: "indigo",
  queued: "gray",
};

/** How each state looks. Each has its own shape, so colour is not needed to tell them apart. */
const MARKS = {
  succeeded: "✓",
  failed: "✕",
  cancelled: "–",
  running: "●",
  queued: "◐",
  later: "○",
};

export type State = keyof typeof MARKS;

export function StatusBadge({ status }: { status: Status }) {
  return <Badge color={COLOURS[status]}>{status}</Badge>;
}

export function stagesOf(job: Job): Stage[] {
  return STAGES.slice(0, STAGES.indexOf(job.config.until) + 1);
}

export function stageState(job: Job, stage: Stage): State {
  const ahead = STAGES.indexOf(stage) - STAGES.indexOf(job.stage);
  if (ahead) return ahead < 0 ? "succeeded" : "later";
  return job.waiting ? "queued" : job.status;
}

export function Step({ state, children }: { state: State; children: string }) {
  return (
    <span className={classes.step} data-state={state}>
      <span aria-hidden>{MARKS[state]}</span>
      {children}
      <VisuallyHidden>: {state === "later" ? "not begun" : state}. </VisuallyHidden>
    </span>
  );
}
