import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { useMay } from "../access/queries";
import { answer, api } from "../api/client";
import type { DryRun, JobRequest, Sweep } from "../api/types";
import { submitJob, sweepPath, useOpening } from "../jobs/queries";
import { namesSubject, sweepRequest } from "./draft";

const TYPING_MS = 200;

/** What the draft would submit. It is `current` unless it still answers an earlier draft. */
export function useDryRun(draft: URLSearchParams) {
  const [settled] = useDebouncedValue(draft.toString(), TYPING_MS);
  const asked = new URLSearchParams(settled);
  const body = sweepRequest(asked);
  const query = useQuery({
    queryKey: ["dry run", body],
    queryFn: () =>
      answer(
        api.POST("/api/v1/sweeps", { body, params: { query: { dry_run: true } } }),
      ) as Promise<DryRun>,
    enabled: useMay("submit") && namesSubject(asked),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { query, current: settled === draft.toString() && !query.isPlaceholderData };
}

/** A single configuration goes as a job, which is served before every sweep. */
export function useSubmitDraft(draft: URLSearchParams, { total, configs }: DryRun) {
  return useOpening(async () => {
    if (total === 1) return submitJob(configs[0] as JobRequest);
    const sweep = await answer(api.POST("/api/v1/sweeps", { body: sweepRequest(draft) }));
    return sweepPath((sweep as Sweep).id);
  });
}
