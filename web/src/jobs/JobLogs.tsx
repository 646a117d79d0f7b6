import { Button, Group, Tabs, Text } from "@mantine/core";
import { useState } from "react";

import type { Job, Stage } from "../api/types";
import { Empty } from "../ui/Empty";
import { formatCount } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { saveFile } from "../ui/saveFile";
import classes from "./jobs.module.css";
import { useLog } from "./queries";

const STAGES: Stage[] = ["simulate", "synthesize", "route"];

/** Synthesis can print megabytes, which would stall the page at every refresh. */
const LINES_SHOWN = 2000;

export function JobLogs({ job }: { job: Job }) {
  const [chosen, setChosen] = useState<string | null>(null);
  const reached = STAGES.slice(0, STAGES.indexOf(job.stage) + 1);
  return (
    <Tabs value={chosen ?? job.stage} onChange={setChosen} keepMounted={false}>
      <Tabs.List>
        {reached.map((stage) => (
          <Tabs.Tab key={stage} value={stage}>
            {stage}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {reached.map((stage) => (
        <Tabs.Panel key={stage} value={stage} pt="xs">
          <StageLog job={job} stage={stage} />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

function StageLog({ job, stage }: { job: Job; stage: Stage }) {
  return (
    <Loaded query={useLog(job, stage)} what="the log">
      {(log) =>
        log === null ? (
          <Empty title="No log">The {stage} stage has not run.</Empty>
        ) : (
          <LogText log={log} name={`${job.id}-${stage}.log`} />
        )
      }
    </Loaded>
  );
}

function LogText({ log, name }: { log: string; name: string }) {
  const lines = log.split("\n");
  return (
    <>
      <div className={classes.log} role="group" aria-label="Log text" tabIndex={0}>
        <pre>{lines.slice(-LINES_SHOWN).join("\n")}</pre>
      </div>
      <Group justify="flex-end" mt="xs">
        {lines.length > LINES_SHOWN && (
          <Text size="xs" c="dimmed">
            The last {formatCount(LINES_SHOWN)} of {formatCount(lines.length)} lines
          </Text>
        )}
        <Button size="xs" variant="default" onClick={() => saveFile(new Blob([log]), name)}>
          Download the log
        </Button>
      </Group>
    </>
  );
}
