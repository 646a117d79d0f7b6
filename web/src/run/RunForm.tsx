import { Alert, Button, Divider, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { useMay } from "../access/queries";
import { ApiError } from "../api/client";
import type { Job } from "../api/types";
import { configName } from "../catalogue/describe";
import type { Catalogue } from "../catalogue/queries";
import { isOpen, useSubmitJob } from "../jobs/queries";
import { Empty } from "../ui/Empty";
import { DesignFields } from "./DesignFields";
import { BLANK, type Draft, jobRequest, resolveDraft } from "./draft";
import { FlowFields } from "./FlowFields";
import classes from "./run.module.css";
import { SubjectFields } from "./SubjectFields";

export function RunForm({ catalogue }: { catalogue: Catalogue }) {
  const [draft, setDraft] = useState(BLANK);
  const submit = useSubmitJob();
  const maySubmit = useMay("submit");
  const choices = resolveDraft(catalogue, draft);
  if (!choices) return <Empty title="No designs">This server’s tree of cores is empty.</Empty>;

  const fields = {
    choices,
    draft,
    refused: submit.error instanceof ApiError ? submit.error.field : null,
    change: (changes: Partial<Draft>) => {
      setDraft((old) => ({ ...old, ...changes }));
      if (!submit.isPending) submit.reset();
    },
  };
  return (
    <form
      className={classes.form}
      onSubmit={(event) => {
        event.preventDefault();
        if (!submit.isPending) submit.mutate(jobRequest(choices, draft));
      }}
    >
      <Stack gap="sm">
        <SubjectFields {...fields} />
        <Divider />
        <DesignFields {...fields} />
        <Divider />
        <FlowFields {...fields} />
        <Stack gap={6} className={classes.footer}>
          {submit.error && (
            <Alert color="red" title="The job was not submitted">
              {submit.error.message}
            </Alert>
          )}
          <Button type="submit" disabled={!maySubmit} aria-busy={submit.isPending}>
            Submit job
          </Button>
          <Text size="xs" c="dimmed" role="status">
            {!maySubmit && "Submitting needs a token with the submit scope."}
            {submit.data && receipt(submit.data)}
          </Text>
        </Stack>
      </Stack>
    </form>
  );
}

function receipt(job: Job): string {
  const name = configName(job.config);
  return isOpen(job) ? `Submitted ${name}.` : `${name} was measured before; the job ${job.status}.`;
}
