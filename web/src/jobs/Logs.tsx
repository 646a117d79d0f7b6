import { Button, Group, Tabs } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { answer, api } from "../api/client";
import type { Stage } from "../api/types";
import { formatCount } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Note } from "../ui/Note";
import { saveFile } from "../ui/saveFile";
import classes from "./jobs.module.css";

/** How much of a log to show. Synthesis can print megabytes, which would stall the page. */
const LINES_SHOWN = 2000;
const REFRESH_MS = 2000;

interface Owner {
  resource: "jobs" | "results";
  id: string;
}

interface Props extends Owner {
  /** The stages that have begun. */
  stages: Stage[];
  /** The stages whose logs are still being written. */
  live?: Stage[];
  /** The stage to show until the user chooses another. */
  first?: Stage;
}

export function Logs({ stages, live = [], first, ...owner }: Props) {
  const [chosen, setChosen] = useState<string | null>(null);
  return (
    <Tabs value={chosen ?? first ?? stages[0]} onChange={setChosen} keepMounted={false}>
      <Tabs.List aria-label="Stage">
        {stages.map((stage) => (
          <Tabs.Tab key={stage} value={stage}>
            {stage}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {stages.map((stage) => (
        <Tabs.Panel key={stage} value={stage} pt="xs">
          <StageLog {...owner} stage={stage} isLive={live.includes(stage)} />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

function StageLog({ resource, id, stage, isLive }: Owner & { stage: Stage; isLive: boolean }) {
  const route = `/api/v1/${resource}/{id}/logs/{stage}` as const;
  const query = useQuery({
    // With `isLive` in the key, the end of a stage fetches its last lines.
    queryKey: ["log", id, stage, isLive],
    queryFn: () => answer(api.GET(route, { params: { path: { id, stage } }, parseAs: "text" })),
    placeholderData: keepPreviousData,
    refetchInterval: isLive && REFRESH_MS,
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={query} what="the log">
      {(log) => <LogText log={log} name={`${id}-${stage}.log`} />}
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
          <Note>
            The last {formatCount(LINES_SHOWN)} of {formatCount(lines.length)} lines
          </Note>
        )}
        <Button size="xs" variant="default" onClick={() => saveFile(new Blob([log]), name)}>
          Download the log
        </Button>
      </Group>
    </>
  );
}
