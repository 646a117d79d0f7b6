import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import { answer, api, hasStatus } from "../api/client";
import type { Job, JobRequest, Stage } from "../api/types";

const PAGE_SIZE = 6;
const BUSY_MS = 1000;
const IDLE_MS = 2000;

export function isOpen(job: Job): boolean {
  return job.status === "queued" || job.status === "running";
}

/** One page, newest first. It is polled even when idle, since jobs also come from scripts. */
export function useJobs(cursor?: string) {
  return useQuery({
    queryKey: ["jobs", "page", cursor],
    queryFn: () =>
      answer(api.GET("/api/v1/jobs", { params: { query: { cursor, limit: PAGE_SIZE } } })),
    placeholderData: keepPreviousData,
    staleTime: BUSY_MS,
    refetchInterval: ({ state }) => (state.data?.items.some(isOpen) ? BUSY_MS : IDLE_MS),
  });
}

export function useJob(id: string) {
  return useQuery({
    queryKey: ["jobs", "one", id],
    queryFn: () => answer(api.GET("/api/v1/jobs/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => (state.data && isOpen(state.data) ? BUSY_MS : false),
  });
}

/** Null until the stage has begun. The job's status is in the key, to fetch the log's last lines. */
export function useLog(job: Job, stage: Stage) {
  return useQuery({
    queryKey: ["log", job.id, stage, job.status],
    async queryFn() {
      const params = { path: { id: job.id, stage } };
      try {
        return await answer(api.GET("/api/v1/jobs/{id}/logs/{stage}", { params, parseAs: "text" }));
      } catch (error) {
        if (hasStatus(error, 404)) return null;
        throw error;
      }
    },
    placeholderData: keepPreviousData,
    refetchInterval: isOpen(job) && IDLE_MS,
  });
}

export function useSubmitJob() {
  // The route's other answer is for a dry run, which this is not.
  return useJobChange(
    (body: JobRequest) => answer(api.POST("/api/v1/jobs", { body })) as Promise<Job>,
  );
}

export function useCancelJob() {
  return useJobChange((id: string) =>
    answer(api.POST("/api/v1/jobs/{id}/cancel", { params: { path: { id } } })),
  );
}

function useJobChange<Input>(mutationFn: (input: Input) => Promise<Job>) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn,
    onSuccess: () => queries.invalidateQueries({ queryKey: ["jobs"] }),
  });
}
